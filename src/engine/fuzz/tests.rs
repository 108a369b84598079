//! Planted bugs for the differential oracle, and scripted targets for the campaign.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::campaign::{Campaign, Checkpoint, Target, Turn};
use super::checkout::Scratch;
use super::corpus::{Corpus, files};
use super::differential::probe;
use super::find::{Find, shrink_bytes};
use super::log::{Driver, Log, Record};
use crate::engine::regressions;
use crate::game::files::digest;
use crate::game::{Answer, Error, Function, Game, Input, Player, Result};
use crate::games;
use crate::judge::{Judge, Shard};

/// Gives the other verdict where `is_wrong`, as an implementation and as a reference.
fn plant(game: &mut Game, name: &str, is_wrong: fn(&[u64]) -> bool) {
    let right = game.solver(name).unwrap();
    let wrong = Function::new(name, right.reach()).plain(move |values| {
        let says_first = right.answer_one(&Input::new(values)) == Answer::First;
        Player::first_if(says_first != is_wrong(values))
    });
    let solvers = game.implementations.iter_mut().map(|entry| &mut entry.solver);
    for solver in solvers.chain(&mut game.references).filter(|solver| solver.name() == name) {
        *solver = wrong.clone();
    }
}

/// Each cause that some fixed inputs show, with its smallest input.
fn causes(game: &Game) -> Vec<(String, Vec<u64>)> {
    let mut causes = std::collections::BTreeMap::new();
    for number in 0..1500u32 {
        let hexadecimal = digest([number.to_le_bytes()]);
        let bytes = u128::from_str_radix(&hexadecimal, 16).unwrap().to_le_bytes().repeat(3);
        let Some(suspect) = probe(game, &bytes) else { continue };
        causes.entry(suspect.cause()).or_insert_with(|| {
            suspect.examine(&bytes).outcome.unwrap().wrong(0).first().unwrap().0.to_vec()
        });
    }
    causes.into_iter().collect()
}

fn cause(name: &str, smallest: &[u64]) -> (String, Vec<u64>) {
    (name.to_owned(), smallest.to_vec())
}

#[test]
fn a_faulty_reference_is_one_cause() {
    let mut game = games::brick();
    plant(&mut game, "simulation", |n| n[0] % 100 == 37);
    assert_eq!(causes(&game), [cause("brick · simulation", &[37])]);
}

#[test]
fn faults_that_outvote_the_truth_are_told_apart() {
    let mut game = games::brick();
    plant(&mut game, "simulation", |n| n[0] < 50);
    plant(&mut game, "binary-search", |n| (20..50).contains(&n[0]));
    plant(&mut game, "closed-form", |n| n[0] >= 30);
    let expected = [
        cause("brick · binary-search", &[20]),
        cause("brick · closed-form", &[30]),
        cause("brick · simulation", &[1]),
    ];
    assert_eq!(causes(&game), expected);
}

#[test]
fn a_fault_is_placed_where_only_two_implementations_reach() {
    let mut game = games::towers();
    plant(&mut game, "grundy", |case| case[0] > 2 && case[1] > 5000);
    assert_eq!(causes(&game), [cause("towers · grundy", &[3, 5001])]);
}

#[test]
fn bytes_shrink_to_those_that_matter() {
    let holds_both = |bytes: &[u8]| bytes.contains(&b'(') && bytes.ends_with(b"zz");
    assert_eq!(shrink_bytes(b"a long text (with a bracket) and a buzz", holds_both), b"(zz");
}

#[test]
fn every_saved_regression_is_fixed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(regressions::FOLDER);
    for regression in regressions::load(&folder).unwrap() {
        let game = match &regression.game[..] {
            [_, _, moves] => games::stones_with_moves(&games::parse_moves(moves).unwrap()).ok(),
            words => games::all().into_iter().find(|game| game.selector == words),
        };
        // The rest are of game files, which `check` replays.
        let Some(game) = game else { continue };
        for entry in &game.implementations {
            let found = Judge::new(&game, &[&*entry.solver]).compare_one(&regression.input);
            let (name, wrong) = (entry.solver.name(), found.wrong[0].first());
            assert_eq!(wrong, None, "{name} differs from its reference: {regression:?}");
        }
    }
}

/// Does what its script says for the turn with this number.
struct Scripted {
    name: &'static str,
    turns: AtomicU64,
    script: fn(u64, &Turn<'_>) -> Result<()>,
}

impl Target for Scripted {
    fn record(&self) -> Record {
        Record { name: self.name.to_owned(), ..Record::default() }
    }

    fn fingerprint(&self) -> String {
        self.name.to_owned()
    }

    fn take(&self, turn: &Turn<'_>) -> Result<Record> {
        (self.script)(self.turns.fetch_add(1, Ordering::Relaxed), turn)?;
        // Three turns end it, so that the result does not depend on the clock.
        let is_spent = self.turns.load(Ordering::Relaxed) == 3;
        Ok(Record { executions: 10, is_spent, ..Record::default() })
    }
}

type Script = (&'static str, fn(u64, &Turn<'_>) -> Result<()>);

fn campaign(folder: &Path, scripts: &[Script]) -> (Log, Option<Checkpoint>) {
    let target = |&(name, script): &Script| -> Box<dyn Target> {
        Box::new(Scripted { name, turns: AtomicU64::new(0), script })
    };
    Campaign {
        driver: Driver::LibFuzzer,
        targets: scripts.iter().map(target).collect(),
        budget: Duration::from_secs(600),
        jobs: 1,
        seed: 0,
        shard: Shard::WHOLE,
        root: folder.to_owned(),
        checkpoints: folder.join("state"),
        progress: &|_, _| {},
        announce: &|_| {},
    }
    .run()
}

const QUIET: Script = ("quiet", |_, _| Ok(()));
const FAILING: Script = ("failing", |number, turn| {
    let cause = format!("cause {}", number % 2);
    (turn.found)(Find { cause, detail: String::new(), bytes: vec![number as u8], outcome: None });
    Ok(())
});

#[test]
fn a_campaign_goes_on_after_a_find_and_saves_each_cause_once() {
    let folder = tempfile::tempdir().unwrap();
    let (log, _) = campaign(folder.path(), &[FAILING, QUIET]);
    assert_eq!(log.targets.iter().map(|it| it.executions).collect::<Vec<_>>(), [30, 30]);
    let saved = log.causes.values().map(|it| std::fs::read(folder.path().join(&it.regression)));
    assert_eq!(saved.map(|bytes| bytes.unwrap()).collect::<Vec<_>>(), [[0], [1]]);
    assert_eq!(files(&folder.path().join("fuzz/regressions/failing")).len(), 2);
}

#[test]
fn a_target_that_could_not_run_leaves_a_doubt() {
    let folder = tempfile::tempdir().unwrap();
    let stumbling: Script =
        ("stumbling", |number, _| if number == 0 { Err(Error::new("no room")) } else { Ok(()) });
    let (log, _) = campaign(folder.path(), &[stumbling]);
    assert_eq!(Vec::from_iter(log.doubts), ["stumbling: no room"]);
}

#[test]
fn a_checkpoint_serves_only_the_same_run_and_one_run_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let resumed = |log: &Log| log.notes.contains("went on from a checkpoint");
    let (first, held) = campaign(folder.path(), &[FAILING]);
    assert!(!resumed(&campaign(folder.path(), &[FAILING]).0));
    drop(held);
    assert!(!resumed(&campaign(folder.path(), &[QUIET]).0));
    let (again, _) = campaign(folder.path(), &[FAILING]);
    assert!(resumed(&again));
    assert_eq!((again.targets, again.causes), (first.targets, first.causes));
}

#[test]
fn minimising_keeps_one_copy_of_each_useful_input_and_every_newcomer() {
    let [corpus, kept] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let put = |folder: &Path, name, bytes: &str| std::fs::write(folder.join(name), bytes).unwrap();
    for (name, bytes) in [("a", "useful"), ("b", "useful"), ("c", "idle"), ("d", "fatal")] {
        put(corpus.path(), name, bytes);
    }
    Corpus { folder: corpus.path().to_owned() }.drop_input(b"fatal");
    let considered = files(corpus.path());
    assert_eq!(considered.len(), 3);
    put(kept.path(), "renamed", "useful");
    put(corpus.path(), "e", "new");
    Corpus::keep_only(&considered, kept.path());
    assert_eq!(files(corpus.path()), ["a", "e"].map(|name| corpus.path().join(name)));
}

#[test]
fn only_the_scratch_folders_of_dead_campaigns_are_cleared() {
    let campaigns = tempfile::tempdir().unwrap();
    let living = Scratch::within(campaigns.path()).unwrap();
    let dead = campaigns.path().join("dead");
    std::fs::create_dir(&dead).unwrap();
    std::fs::write(dead.join("lock"), "").unwrap();
    Scratch::within(campaigns.path()).unwrap();
    assert!(living.folder.path().exists() && !dead.exists());
}
