//! `whowins diff`.

use std::process::Command;

use serde_json::json;

use crate::common::{Folder, outside, whowins};

#[test]
fn it_counts_what_was_fixed_and_broken() {
    for engine in ["prove", "sweep"] {
        let counts = |pair: &str| {
            let diff = &whowins(&format!("diff brick {pair} --engine {engine} --json"))
                .exits(1)
                .json()["diff"];
            json!([diff["fixed"], diff["broken"], diff["still_wrong"], diff["first_difference"]])
        };
        assert_eq!(counts("zero-remainder closed-form"), json!(["81", "0", "0", {"n": "3"}]));
        assert_eq!(counts("closed-form zero-remainder"), json!(["0", "81", "0", {"n": "3"}]));
    }
}

#[test]
fn two_wrong_candidates_differ_where_they_differ() {
    let line = "diff towers flip-per-halving flip-per-tower --over n=1..100 --over m=1..100 --json";
    let diff = &whowins(line).exits(1).json()["diff"];
    assert_eq!(diff["first_difference"], json!({"n": "1", "m": "6"}));
    assert_eq!([&diff["fixed"], &diff["broken"], &diff["still_wrong"]], ["1600", "0", "50"]);
}

#[test]
fn equal_behaviour_exits_with_0_even_if_it_is_wrong() {
    whowins("diff stones --formula 'n%7>2' --formula 'n%7>=3'").exits(0).says("still wrong  15;");
}

#[test]
fn old_may_be_a_file_as_git_has_it() {
    if !outside::has("git") {
        return;
    }
    let (folder, path) = (Folder::empty(), "src/games/brick/closed_form.rs");
    let original = "use super::{MOTU, PATLU};
pub fn winner(n: u64) -> Player {
    let round = ((24 * n - 15).isqrt() + 3) / 6;
    let left = n - 3 * round * (round - 1) / 2;
    if left <= round { PATLU } else { MOTU }
}";
    folder.write(path, original);
    for line in
        ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm test"]
    {
        let git = Command::new("git").args(line.split(' ')).current_dir(folder.path()).status();
        assert!(git.unwrap().success());
    }
    folder.write(path, original.replace("left <= round", "left < round"));
    let run = folder.run(&format!("diff brick HEAD:{path} {path}")).exits(1);
    run.says("+    if left < round")
        .says("81; smallest n = 1")
        .says("each is the last brick of a turn");
    folder.run(&format!("diff brick HEAD:nothing.rs {path}")).exits(2).says("git says");
}

#[test]
fn old_is_the_one_typed_first_whatever_their_kinds() {
    let (wrong, right) = ("--formula 'n%7>2'", "closed-form");
    for (pair, fixed, broken) in [
        ([wrong, right], "1", "0"),
        ([right, wrong], "0", "1"),
        (["--command 'echo First'", wrong], "0", "1"),
        ([wrong, "--command 'echo First'"], "1", "0"),
    ] {
        let line = format!("diff stones {} --over n=2 --json", pair.join(" "));
        let diff = &whowins(&line).exits(1).json()["diff"];
        assert_eq!([&diff["fixed"], &diff["broken"]], [fixed, broken], "{line}");
    }
}
