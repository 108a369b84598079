//! Going on from a checkpoint, and never from another run's.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::check::checkpoint::{Checkpoint, build, remove};
use crate::engine::cover::Covered;
use crate::judge::Findings;
use crate::support::files::digest_file;

fn saving_in(folder: &Path, over: &str) -> Request {
    let request = request(&games::stones(), &[over], Some(Engine::Sweep));
    Request { checkpoints: Some(folder.join("state")), ..request }
}

/// Saves that the first 25 cases were swept, and that 3 is wrong among them.
fn saved(request: &Request) -> Option<PathBuf> {
    let game = games::stones();
    let mut findings = Findings { compared: 25, ..Findings::new(1, Default::default()) };
    findings.record(Domain::new(&[3..=3]).into(), Player::First, &[Answer::Second]);
    let candidate = wrong_where(&game, |_| false);
    let judge = game.judge(&[&candidate]);
    let mut checkpoint =
        Checkpoint::new(&game.fingerprint, &judge, request, &request.over, "sweeping").unwrap();
    let covered = Covered { next: 25, findings };
    checkpoint.save(&covered);
    checkpoint.close(&covered)
}

/// Checks a candidate that is wrong at 50 alone.
fn go_on(request: &Request) -> Outcome {
    let game = games::stones();
    run(&game, &wrong_where(&game, |n| n[0] == 50), request)
}

#[test]
fn a_run_goes_on_from_its_own_checkpoint_alone() {
    let folder = tempfile::tempdir().unwrap();
    let request = saving_in(folder.path(), "n=1..100");
    assert!(saved(&request).is_some());
    assert_eq!(first(&go_on(&saving_in(folder.path(), "n=1..99"))), [50]);
    assert_eq!(first(&go_on(&Request { first: true, ..request.clone() })), [50]);
    let outcome = go_on(&request);
    assert_eq!((outcome.findings.compared, outcome.wrong(0).count()), (100, 2));
    assert_eq!(outcome.note_texts(), ["went on from a checkpoint at 25.0%"]);
}

#[test]
fn a_checkpoint_that_was_changed_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let request = saving_in(folder.path(), "n=1..100");
    for (from, to) in [(":25,", ":75,"), ("\"format\":1", "\"format\":2")] {
        saved(&request);
        let path =
            fs::read_dir(folder.path().join("state")).unwrap().next().unwrap().unwrap().path();
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
        assert_eq!(first(&go_on(&request)), [50]);
    }
}

#[test]
fn only_the_checkpoint_of_a_run_that_ended_is_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let endless = saving_in(folder.path(), "n=1..10^18");
    let endless = Request { time: Duration::from_millis(20), ..endless };
    assert!(!go_on(&endless).note_texts().concat().contains("goes on"), "nothing was saved");
    let stopped_early = Request { first: true, ..saving_in(folder.path(), "n=1..200") };
    for (request, is_left) in
        [(saving_in(folder.path(), "n=1..100"), false), (stopped_early, false), (endless, true)]
    {
        saved(&request);
        let outcome = go_on(&request);
        let notes = outcome.note_texts().concat();
        assert!(folder.path().join("state").exists());
        outcome.spent_checkpoints.iter().for_each(|path| remove(path));
        assert_eq!(folder.path().join("state").exists(), is_left);
        assert_eq!(notes.ends_with("the same command goes on from there"), is_left, "{notes}");
    }
}

#[test]
#[ignore = "slow: waits for a checkpoint"]
fn progress_is_saved_each_second_and_a_failure_to_save_ends_nothing() {
    let (game, folder) = (games::stones(), tempfile::tempdir().unwrap());
    let request = Request { jobs: 1, ..saving_in(folder.path(), "n=1..100") };
    fs::write(folder.path().join("state"), "in the way").unwrap();
    assert!(saved(&request).is_none());
    let slow = function("slow", request.over, |n| {
        std::thread::sleep(Duration::from_secs((n[0] == 1).into()));
        by_the_rules(n)
    });
    let outcome = run(&game, &slow, &request);
    assert_eq!((outcome.verdict(0), outcome.evidence), (Verdict::Agrees, Evidence::Exhausted));
    assert!(outcome.note_texts()[0].starts_with("no checkpoint: "), "{:?}", outcome.note_texts());
}

#[test]
fn a_build_is_known_by_the_bytes_of_the_running_program() {
    let bytes = digest_file(&std::env::current_exe().unwrap()).unwrap();
    assert_eq!(build(), Some(&*bytes));
}
