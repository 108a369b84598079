//! The fuzz targets' seeds and regressions, and `whowins fuzz` outside a checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{BINARY, FROZEN, Folder, ROOT, Run, whowins};
use serde_json::json;

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// On a thread of its own, since a regression may be an input that never ends.
fn replay(target: &str, path: &Path) {
    let (target, bytes) = (target.to_owned(), fs::read(path).unwrap());
    let (done, ended) = mpsc::channel();
    let thread = std::thread::Builder::new().name(path.display().to_string()).stack_size(8 << 20);
    thread
        .spawn(move || {
            whowins::fuzzing::run(&target, &bytes);
            done.send(())
        })
        .unwrap();
    assert!(ended.recv_timeout(Duration::from_secs(120)).is_ok(), "{} fails", path.display());
}

#[test]
fn every_target_has_seeds_and_passes_them_and_its_regressions() {
    let fuzz = Path::new(ROOT).join("fuzz");
    let mut targets = files(&fuzz.join("fuzz_targets"));
    // The games' inputs are replayed on the live implementations, by the equivalence test.
    let games = whowins::games::all();
    let names = Vec::from_iter(games.iter().map(|game| game.name()).chain(["any_game"]));
    targets.retain(|source| !names.contains(&source.file_stem().unwrap().to_str().unwrap()));
    assert!(targets.len() > 10);
    for source in targets {
        let target = source.file_stem().unwrap().to_str().unwrap();
        assert!(fs::read_to_string(&source).unwrap().contains(&format!("run(\"{target}\"")));
        let [seeds, regressions] =
            ["seeds", "regressions"].map(|it| files(&fuzz.join(it).join(target)));
        assert!(!seeds.is_empty(), "{target} has no seeds");
        seeds.iter().chain(&regressions).for_each(|path| replay(target, path));
    }
}

#[test]
fn outside_a_checkout_proptest_drives_every_implementation() {
    let folder = Folder::empty();
    let report = folder.run("fuzz towers --over n=1..5 --over m=1..40 --json").exits(0).json();
    assert_eq!(report["fuzz"]["engine"], "proptest");
    assert_eq!(report["fuzz"]["targets"].as_array().unwrap().len(), 4);
    let minimax = &report["fuzz"]["targets"][0];
    assert_eq!(minimax["coverage"], "180");
    assert_eq!(minimax["not_reached"], json!(["minimax outside n = 1..5, m = 1..36"]));
    assert_eq!(files(&folder.path().join("reports")).len(), 3, "a checkpoint was left behind");
}

#[test]
fn each_wrong_candidate_is_a_cause_with_its_smallest_input_and_a_regression() {
    let folder = Folder::empty();
    let line = "fuzz brick closed-form zero-remainder --over n=1..3000 \
                --formula 'n == 2500 || n % 2 == 0 ? \"Patlu\" : \"Motu\"'";
    let report = folder.run(&format!("{line} --json")).exits(1).json();
    let causes = report["fuzz"]["causes"].as_array().unwrap();
    let inputs: Vec<_> = causes.iter().map(|cause| &cause["input"]["n"]).collect();
    assert_eq!(inputs, ["1", "3"]);
    for cause in causes {
        assert!(folder.read(cause["regression"].as_str().unwrap()).contains("brick"));
    }
    assert_eq!(report["results"][2]["outcome"], "agrees");
    folder
        .run(line)
        .exits(1)
        .says("2 CAUSES")
        .says("proptest was used")
        .says("n = 3: expected Motu");
}

#[test]
#[ignore = "slow: fuzzes for some seconds"]
fn fuzzing_finds_where_doubles_fail() {
    let report =
        whowins("fuzz brick double-sqrt --over n=1..10^18 --for 3s --json").exits(1).json();
    let first: u64 = report["fuzz"]["causes"][0]["input"]["n"].as_str().unwrap().parse().unwrap();
    assert!(first >= 6_004_799_645_614_771);
}

#[test]
fn shards_merge_and_a_missing_or_foreign_one_is_named() {
    let folder = Folder::empty();
    let line = "fuzz stones closed-form --jobs 1 --out shards --shard";
    folder.run(&format!("{line} 1/2")).exits(0);
    folder.run("merge shards").exits(3).says("missing or unfinished shards: 2");
    folder.run(&format!("{line} 2/2")).exits(0);
    let report = folder.run("merge shards --json").exits(0).json();
    assert_eq!(report["fuzz"]["targets"][0]["executions"], "200");
    folder.run(&format!("{line} 2/2 --seed 5")).exits(0);
    folder.run("merge shards").exits(2).says("different runs");
}

/// Starts a long run, and waits for its first find.
fn start(folder: &Folder) -> Child {
    let line = "fuzz brick strict-compare closed-form --over full --for 1h --jobs 1 --json";
    let child = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_a_find =
        |path: &PathBuf| fs::read_to_string(path).is_ok_and(|it| it.contains("wrong at"));
    for _ in 0..6000 {
        let saved = files(&folder.path().join("reports/.state"));
        if saved
            .iter()
            .filter(|path| path.extension().is_some_and(|it| it == "json"))
            .any(has_a_find)
        {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn ctrl_c_gives_the_report_so_far() {
    let folder = Folder::empty();
    let child = start(&folder);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let report = Run::from(child.wait_with_output().unwrap()).exits(1).json();
    assert_eq!(report["fuzz"]["causes"][0]["input"]["n"], "1");
    assert_eq!(report["fuzz"]["undecided"][0], "it was interrupted");
}

#[test]
fn bad_requests_are_refused() {
    whowins("fuzz --target brick").exits(2).says("needs a checkout");
    whowins("fuzz --formula 1").exits(2).says("name the game first");
    whowins("fuzz brick no-such-thing").exits(2).says("no implementation");
}

#[test]
fn a_checkout_without_cargo_fuzz_says_how_to_get_it() {
    let folder = Folder::empty();
    folder.write("fuzz/Cargo.toml", "[package]\nname = \"whowins-fuzz\"\n");
    let output = folder.command("fuzz").env("PATH", folder.path()).output().unwrap();
    Run::from(output).exits(2).says("cargo install cargo-fuzz");
}

#[test]
#[ignore = "slow: waits for a run to end"]
fn a_hang_up_ends_a_run_unless_it_is_ignored() {
    for (wrapper, undecided) in [("env", json!(["it was interrupted"])), ("nohup", json!([]))] {
        let folder = Folder::empty();
        // The tests themselves may be running under nohup.
        let mut command = Command::new("env");
        command
            .args(["--default-signal=HUP", wrapper])
            .arg(BINARY)
            .args("fuzz stones closed-form --over full --for 2s --jobs 1 --json".split(' '));
        command.env(FROZEN, "1").current_dir(folder.path()).stdin(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path().join("reports/.state").exists() && child.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
        let report = Run::from(child.wait_with_output().unwrap()).json();
        assert_eq!(report["fuzz"]["undecided"].get(0), undecided.get(0), "{wrapper}");
    }
}
