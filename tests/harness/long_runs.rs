//! Checkpoints, Ctrl-C and shards.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{Folder, Run};

/// Far more than can be swept while a test waits.
const ENDLESS: &str = "check stones f.formula --over n=0..10^18 --engine sweep --jobs 1 --json";

fn checkpoints(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path().join("reports/.state")).into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect()
}

/// Starts a run, and waits until it has saved its progress.
fn started(folder: &Folder, line: &str) -> Child {
    let saved = || checkpoints(folder).iter().map(|path| fs::read(path).ok()).collect::<Vec<_>>();
    let before = saved();
    let mut run =
        folder.command(&format!("{line} --for 1h")).stdout(Stdio::piped()).spawn().unwrap();
    while saved() == before {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before its first checkpoint");
        std::thread::sleep(Duration::from_millis(10));
    }
    run
}

fn killed(folder: &Folder, line: &str) {
    let mut run = started(folder, line);
    run.kill().unwrap();
    run.wait().unwrap();
}

fn resumes(result: &Value) -> bool {
    result["notes"].to_string().contains("went on from a checkpoint")
}

#[test]
#[ignore = "slow: waits for a checkpoint"]
fn a_killed_run_goes_on_with_exact_counts_and_only_from_its_own_checkpoint() {
    let folder = Folder::empty();
    folder.write("f.formula", "n % 7 > 1 && n % 70000 != 2");
    killed(&folder, ENDLESS);
    let brief = |line: &str| folder.run(&format!("{line} --for 200ms")).result();
    let result = brief(ENDLESS);
    assert!(resumes(&result));
    // One thread leaves no gaps, so the cases are 0 and those after it.
    let cases: u64 = result["cases"].as_str().unwrap().parse().unwrap();
    assert_eq!(result["wrong"], ((cases - 3) / 70_000 + 1).to_string());

    assert!(!resumes(&brief(&ENDLESS.replace("10^18", "10^17"))));
    folder.write("f.formula", "n % 7 > 1 && n % 70000 != 3");
    assert!(!resumes(&brief(ENDLESS)));
}

#[test]
#[ignore = "slow: waits for a checkpoint"]
fn a_checkpoint_that_is_damaged_or_of_another_build_is_not_used() {
    let folder = Folder::empty();
    folder.write("f.formula", "n % 7 > 2");
    killed(&folder, ENDLESS);
    let [path] = &checkpoints(&folder)[..] else { panic!("one run has one checkpoint") };
    let saved = fs::read_to_string(path).unwrap();
    let line = format!("{ENDLESS} --for 100ms");
    for damaged in [saved.replace(r#"next\":"#, r#"next\":1"#), saved[..saved.len() / 2].to_owned()]
    {
        fs::write(path, damaged).unwrap();
        assert!(!resumes(&folder.run(&line).exits(1).result()));
    }

    fs::write(path, saved).unwrap();
    // A shell makes the copy: a file that this process had open for writing could not be run yet.
    let script = format!("cp \"$0\" other && echo >> other && ./other {line}");
    let mut other = std::process::Command::new("sh");
    other
        .args(["-c", &script, crate::common::BINARY])
        .current_dir(folder.path())
        .env(crate::common::FROZEN, "1");
    assert!(!resumes(&Run::from(other.output().unwrap()).exits(1).result()));
}

#[test]
#[ignore = "slow: waits for a checkpoint"]
fn ctrl_c_writes_the_report_so_far_as_undecided() {
    let folder = Folder::empty();
    folder.write("f.formula", "n % 7 > 1");
    let run = started(&folder, ENDLESS);
    // SAFETY: the id is that of a child that has not been waited for.
    unsafe { libc::kill(run.id() as i32, libc::SIGINT) };
    let result = Run::from(run.wait_with_output().unwrap()).exits(3).result();
    assert_eq!([&result["outcome"], &result["evidence"]], ["undecided", "sampled"]);
    assert_eq!(fs::read_dir(folder.path().join("reports")).unwrap().count(), 4);
}

#[test]
#[ignore = "slow: sweeps 10^10 cases twice, which wants --release"]
fn a_sweep_killed_three_times_ends_like_an_unbroken_one() {
    let line = "check brick zero-remainder --over n=1..10^10 --engine sweep --json";
    let folder = Folder::empty();
    (0..3).for_each(|_| killed(&folder, &format!("{line} --jobs 1")));
    let mut broken = folder.run(&format!("{line} --for 1h")).exits(1).result();
    assert!(resumes(&broken) && checkpoints(&folder).is_empty());
    let unbroken = folder.run(&format!("{line} --for 1h")).exits(1).result();
    broken["notes"] = unbroken["notes"].clone();
    assert_eq!(broken, unbroken);
    // It is wrong at the end of each round, and 3k(k+1)/2 <= 10^10 up to this k.
    assert_eq!(unbroken["wrong"], "81649");
}

#[test]
#[ignore = "slow: a long sweep"]
fn four_shards_merge_into_the_report_of_one_machine() {
    for line in [
        "check brick zero-remainder closed-form --over n=1..10^8",
        "check towers flip-per-halving --over n=1..100 --over m=1..100",
        "diff brick zero-remainder strict-compare",
    ] {
        let folder = Folder::empty();
        for index in 1..=4 {
            let shard =
                folder.run(&format!("{line} --shard {index}/4 --out {index} --for 1h --json"));
            assert_eq!(shard.result()["evidence"], "sampled");
        }
        let whole = folder.run(&format!("{line} --for 1h")).exits(1).stdout;
        let page = whole
            .split_whitespace()
            .find(|word| word.ends_with(".md"))
            .unwrap()
            .replace(".md", ".html");
        let unsharded = folder.read(&page);
        assert_eq!(folder.run("merge 4 2 3 1 1").exits(1).stdout, whole);
        assert_eq!(folder.read(&page), unsharded);
    }
}

#[test]
fn merge_names_missing_shards_and_refuses_mixed_or_damaged_ones() {
    let folder = Folder::empty();
    for index in [1, 3] {
        folder.run(&format!("check brick closed-form --shard {index}/4 --out a")).exits(0);
    }
    let result = folder.run("merge a --json").exits(3).result();
    assert_eq!(
        json!([result["outcome"], result["shortfall"]]),
        json!(["undecided", "missing or unfinished shards: 2, 4"])
    );

    folder.run("check brick closed-form --over n=1..9999 --shard 2/4 --out b").exits(0);
    folder.run("merge a b").exits(2).says("from different runs");
    let path = fs::read_dir(folder.path().join("b")).unwrap().next().unwrap().unwrap().path();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("9999", "9998")).unwrap();
    folder.run("merge b").exits(2).says("changed or damaged");
    folder.run("merge reports").exits(2).says("no shard files");
}

#[test]
fn shards_of_a_command_whose_script_changed_do_not_merge() {
    let folder = Folder::empty();
    let shard = |index| {
        format!("check brick --command 'sh c.sh' --over n=2..3 --shard {index}/3 --out shards")
    };
    folder.write("c.sh", "echo Motu");
    // The third has no case, which is no failure.
    (1..=3).for_each(|index| drop(folder.run(&shard(index)).exits(0)));
    folder.run("merge shards").exits(0).says("exhausted").says("nothing shows that all");
    folder.write("c.sh", "echo Motu # changed");
    folder.run(&shard(1)).exits(0);
    folder.run("merge shards").exits(2).says("from different runs");
}
