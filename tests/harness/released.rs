//! What has been released keeps working: the library's items, and the files that users stored.
//!
//! `tests/fixtures/format-1` was written by commit 188c6cf, for the formula `n%7>2` in Stones, and
//! `format-1-lists` by fb9f24d, for a program that XORs the piles in misère Nim.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

use whowins::games::{self, Rules};
use whowins::{Check, Error, Evidence, Game, Player, Report, Verdict};

use crate::common::{Folder, ROOT, outside};

fn stored() -> Folder {
    copy_of("format-1")
}

fn copy_of(fixture: &str) -> Folder {
    let (folder, samples) =
        (Folder::empty(), Path::new(ROOT).join("tests/fixtures").join(fixture).join("."));
    assert!(
        Command::new("cp").arg("-r").args([&samples, folder.path()]).status().unwrap().success()
    );
    folder
}

#[test]
fn shard_files_merge() {
    let result = stored().run("merge check --json").exits(1).result();
    assert_eq!([&result["evidence"], &result["cases"], &result["wrong"]], ["proved", "12", "2"]);
    assert_eq!(result["first_wrong"]["input"]["n"], "2");
    assert_eq!(result["first_wrong"]["expected"], "First");
}

#[test]
fn fuzz_logs_merge() {
    let report = stored().run("merge fuzz --json").exits(1).json();
    assert_eq!(report["fuzz"]["engine"], "proptest");
    assert_eq!(report["fuzz"]["causes"][0]["input"]["n"], "2");
    assert_eq!(report["results"][0]["first_wrong"]["got"], "Second");
}

#[test]
fn a_regression_is_read() {
    let folder = stored();
    let line = "check stones --formula 'n%7>1'";
    folder.run(line).exits(0);
    let name = std::fs::read_dir(folder.path().join("proptest-regressions")).unwrap().next();
    let name = name.unwrap().unwrap().path().display().to_string();
    folder.write(&name, folder.read(&name).replace("\"2\"", "\"two\""));
    folder.run(line).exits(2).says("`two` is not a whole number");
}

#[test]
fn a_packages_record_says_which_files_may_be_replaced() {
    let folder = stored();
    let line = "tests stones --over n=50..60 --format hackerrank --out package";
    folder.run(line).exits(0);
    assert!(folder.read("package/input/input00.txt").contains("50"));
    let folder = stored();
    std::fs::remove_file(folder.path().join("package/whowins.json")).unwrap();
    folder.run(line).exits(2).says("whowins did not write this");
}

#[test]
fn shard_files_with_lists_merge() {
    let result = copy_of("format-1-lists").run("merge shards --json").exits(1).result();
    // 4 + 16 + 64 lists, of which the three of ones alone are wrong.
    assert_eq!([&result["evidence"], &result["cases"], &result["wrong"]], ["exhausted", "84", "3"]);
    assert_eq!(result["first_wrong"]["input"], serde_json::json!({"n": "1", "s": ["1"]}));
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_game_file_a_regression_and_a_packages_record_with_lists_are_read() {
    ["g++", "python3"].into_iter().for_each(outside::require);
    let (folder, game) = (copy_of("format-1-lists"), "games/misere-piles/game.toml");
    // The regression is the first input to be sampled, and so the only one.
    let result = folder
        .run(&format!("check {game} games/xor.py --engine property --json"))
        .exits(1)
        .result();
    assert_eq!([&result["cases"], &result["first_wrong"]["input_file"]], ["1", "1\n1\n1\n"]);
    let line = format!("tests {game} --over n=1..3 --over s=1..4 --out package");
    // Only the record says that `problem.yaml` is whowins' own, and may be written again.
    let kept = "kept your problem.yaml";
    assert!(!folder.run(&line).exits(0).stdout.contains(kept));
    let folder = copy_of("format-1-lists");
    std::fs::remove_file(folder.path().join("package/whowins.json")).unwrap();
    folder.run(&line).exits(0).says(kept);
}

struct TakeOneOrTwo;

impl Rules for TakeOneOrTwo {
    type Position = u64;
    const MISERE: bool = false;

    fn start(&self, input: &[u64]) -> u64 {
        input[0]
    }

    fn moves(&self, pile: &u64) -> Vec<u64> {
        [1, 2].into_iter().filter_map(|taken| pile.checked_sub(taken)).collect()
    }
}

#[test]
fn every_item_of_the_first_release_keeps_its_type() -> Result<(), Error> {
    fn is_shared<T: Clone + Send + Sync + 'static>(_: &T) {}
    let _: [fn() -> Game; 3] = [games::brick, games::towers, games::stones];
    let _: fn(&[u64]) -> Result<Game, Error> = games::stones_with_moves;
    let _: fn(&str, &[u8]) = whowins::fuzzing::run;
    let _: fn() -> ExitCode = whowins::cli::main;
    let all: Vec<Game> = games::all();
    assert!(all[0].implementations().any(|name: &str| name == "closed-form"));
    let error: Error = games::from_file("absent.toml").unwrap_err();
    assert!((&error.clone() as &dyn std::error::Error).to_string().starts_with("absent.toml"));
    assert_eq!(error, error.clone());

    let folder = Folder::empty();
    let game = games::from_rules("one-or-two", &[("n", 0..=1000)], TakeOneOrTwo)?;
    assert!(format!("{game:?}").contains("one-or-two"));
    let check = Check::new(&game).over("n=0..99").budget(Duration::from_secs(60));
    // Released callers may pass anything that dereferences to a `str`.
    let check = check.over(&String::from("full")).keep_in(folder.path());
    let (right, wrong) =
        (|n: &[u64]| Player::first_if(!n[0].is_multiple_of(3)), |_: &[u64]| !Player::Second);
    check.clone().sweep().require(Evidence::Exhausted).function("f", right)?.assert_agrees();
    check.clone().against("table").implementation("minimax")?.assert_agrees();
    check.clone().sample(1u64).formula("n % 3 > 0")?.assert_agrees();
    check.fuzz(&[7], right);
    let report: Report = check.function("f", wrong)?;
    let counts: (u128, u128, Option<&[u64]>) =
        (report.cases(), report.wrong(), report.first_wrong());
    assert_eq!(counts, (100, 34, Some(&[0][..])));
    assert!(report.to_json().contains("\"wrong\": \"34\"") && report.to_string().contains("WRONG"));
    assert!(format!("{report:?}").contains("one-or-two"));
    is_shared(&(game, check, report.clone(), error));

    // Each match is exhaustive, so a new variant would break a released caller too.
    let (Verdict::Agrees | Verdict::Disagrees | Verdict::Undecided) = report.verdict();
    let (Evidence::Sampled | Evidence::Exhausted | Evidence::Proved) = report.evidence();
    let (Player::First | Player::Second) = wrong(&[]);
    assert!(Evidence::Sampled < Evidence::Proved && report.evidence().to_string() == "exhausted");
    assert_eq!(HashSet::from([Player::First]).len(), BTreeSet::from([Player::First]).len());
    let values = (Player::First, Evidence::Proved, Verdict::Agrees);
    let text = serde_json::to_string(&values).unwrap();
    assert_eq!(text, r#"["First","proved","agrees"]"#);
    assert_eq!(serde_json::from_str::<(Player, Evidence, Verdict)>(&text).unwrap(), values);
    Ok(())
}
