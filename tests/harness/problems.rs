//! The example problems: each solution agrees, and each wrong one is caught on a small input.

use serde_json::{Value, json};

use crate::common::{ROOT, Run, outside, whowins};

fn check(problem: &str, candidate: &str, flags: &str) -> Run {
    ["g++", "python3"].into_iter().for_each(outside::require);
    let folder = format!("{ROOT}/examples/games/{problem}");
    whowins(&format!("check '{folder}/game.toml' '{folder}/{candidate}' --json {flags}"))
}

fn size(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        _ => 1,
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn each_wrong_solution_is_caught_and_shrunk_and_each_right_one_agrees_with_the_rules() {
    let entries = std::fs::read_dir(format!("{ROOT}/examples/games")).unwrap().map(Result::unwrap);
    // The others are proved from their rules alone, in `folds.rs`.
    let problems: Vec<_> = entries.filter(|it| it.path().join("solution.cpp").exists()).collect();
    assert!(problems.len() >= 9);
    for problem in problems.iter().map(|entry| entry.file_name().into_string().unwrap()) {
        let first = check(&problem, "wrong.cpp", "").exits(1).result()["first_wrong"].clone();
        // It takes many items for a lead to pass 2^31.
        let small = if problem == "both-ends" { 100 } else { 16 };
        assert!(
            first["kind"] == "wrong-verdict" && size(&first["input"]) < small,
            "{problem}: {first}"
        );
        check(&problem, "solution.cpp", "--for 2s").exits(0);
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn plain_xor_is_wrong_first_on_one_pile_of_one() {
    let first = check("misere-piles", "wrong.cpp", "").exits(1).result()["first_wrong"].clone();
    assert_eq!(first["input"], json!({"n": "1", "s": ["1"]}));
    assert_eq!(first["input_file"], "1\n1\n1\n");
    assert!(first["play"].as_str().unwrap().contains("has no move, and wins"));
}
