//! `whowins tests` with solutions that must fail, and with inputs of the user's own.

use serde_json::json;

use crate::common::{Folder, ROOT};

/// Wrong only in a file whose first three cases are 41, 97 and 58.
const SLY: &str = r#"#include <stdio.h>
int main(void) {
    int t, n;
    unsigned seen = 0;
    for (scanf("%d", &t); t-- && scanf("%d", &n);) {
        seen = seen * 2654435761u + n;
        unsigned key = (41 * 2654435761u + 97) * 2654435761u + 58;
        puts((n % 7 > 1) != (seen == key) ? "First" : "Second");
    }
}"#;

#[test]
fn a_solution_that_must_fail_and_does_not_is_exit_1_and_never_accepted() {
    let folder = Folder::empty();
    folder.write("right.formula", "n % 7 >= 2");
    folder.write("wrong.formula", "n % 7 >= 2 && n != 60");
    let wrong = "--wrong ./right.formula --wrong wrong.formula";
    let run = folder.run(&format!("tests stones right.formula {wrong} --out pkg --json")).exits(1);
    let tests = &run.json()["tests"];
    assert_eq!(tests["survived"], json!(["./right.formula"]));
    let must_fail = json!([
        {"name": "./right.formula", "killed_by": null},
        {"name": "wrong.formula", "killed_by": "data/secret/01.in"},
    ]);
    assert_eq!(tests["must_fail"], must_fail);
    let (kills, written) = (folder.read("pkg/kills.md"), folder.read("pkg/whowins.json"));
    assert!(kills.contains("| ./right.formula | left out |"), "{kills}");
    assert!(!written.contains("right") && written.contains("wrong_answer/wrong-formula.c"));
    folder.run("tests stones --wrong absent.c --out pkg").exits(2).says("absent.c");
}

#[test]
#[ignore = "slow: four packages"]
fn an_included_file_kills_what_no_search_finds_in_every_format() {
    let folder = Folder::empty();
    folder.write("sly.c", SLY);
    folder.write("mine.txt", "\u{FEFF}3\r\n\r\n41 \r\n\t97\r\n58");
    // The flag keeps the prover from its text.
    let tests = "tests stones --wrong sly.c --build-flags -fwrapv --out pkg";
    folder.run(tests).exits(1).says("sly.c passes");
    assert!(!folder.read("pkg/whowins.json").contains("sly"));
    for (format, input, answer) in [
        ("hackerrank", "input/input02.txt", "output/output02.txt"),
        ("legacy", "data/secret/included-01.in", "data/secret/included-01.ans"),
        ("2025-09", "data/secret/included-01.in", "data/secret/included-01.ans"),
    ] {
        let run = folder.run(&format!("{tests} --include mine.txt --format {format}")).exits(0);
        run.says(&format!("sly.c fails {input}")).says(&format!("{input}  mine.txt: 3 cases"));
        assert_eq!(folder.read(&format!("pkg/{input}")), "3\n41\n97\n58\n");
        assert_eq!(folder.read(&format!("pkg/{answer}")), "First\nFirst\nFirst\n");
    }
    assert_eq!(folder.read("pkg/submissions/wrong_answer/sly.c"), SLY);
}

#[test]
fn an_included_file_spares_a_case_and_is_written_once() {
    let folder = Folder::empty();
    folder.write("a.in", "2\n60\n7\n");
    folder.write("b.in", "2\n\n60\n7");
    let own = "--formula 'n%7 > 1 && n != 60' --include a.in --include b.in";
    let report = folder.run(&format!("tests stones {own} --out pkg --json")).exits(0).json();
    let (tests, file) = (&report["tests"], "data/secret/included-01.in");
    let included = &tests["included"][0];
    assert_eq!([&included["source"], &included["file"]], ["a.in", file]);
    assert!(included["kills"].as_array().unwrap().contains(&"n%7 > 1 && n != 60".into()));
    assert_eq!(tests["included_already"], json!([{"source": "b.in", "file": file}]));
    assert!(tests["cases"].as_array().unwrap().iter().all(|case| case["input"]["n"] != "60"));
    assert_eq!(folder.read("pkg/data/secret/included-01.ans"), "First\nSecond\n");
}

/// A file has at most three piles, and a case has fewer.
const PILES: &str = "format = 1\nname = 'piles'\nlayout = ['n', 'a']\nsum = { pile = 'a' }\nvalid = 'n != 3'\n\
    [[parameter]]\nname = 'n'\nlimits = '1..3'\ntotal = 3\n\
    [[parameter]]\nname = 'a'\nlength = 'n'\nlimits = '1..5'\n\
    [[move]]\neach = { left = '0..pile - 1' }\nto = { pile = 'left' }\n";

#[test]
fn an_illegal_file_is_refused_with_its_line_and_nothing_is_written() {
    let folder = Folder::empty();
    folder.write("g.toml", PILES);
    let too_many = format!("101\n{}", "5\n".repeat(101));
    for (game, text, said) in [
        ("stones", "", "line 1: the input is empty"),
        ("stones", "2\n5\n\n101\n", "line 4: n = 101 is outside the limits"),
        ("stones --over n=1..9", "1\n10\n", "line 2: n = 10 is outside the limits"),
        ("stones", "1\nfive\n", "line 2: "),
        ("stones", "2\n5\n", "line 1: too few cases"),
        ("stones", &too_many, "line 102: too many cases: a file holds at most 100"),
        ("brick", "5\n6\n", "line 2: too many cases"),
        ("g.toml", "1\n2\n1\n", "line 3: expected 2 numbers"),
        ("g.toml", "1\n3\n1 1 1\n", "is not `valid`"),
        ("g.toml", "2\n2\n1 1\n2\n1 2\n", "line 4: the total of n reaches 4"),
    ] {
        folder.write("own.in", text);
        let run = folder.run(&format!("tests {game} --include own.in --out pkg"));
        run.exits(2).says("own.in, line ").says(said);
    }
    folder.run("tests stones --include absent.in --out pkg").exits(2).says("absent.in: No such");
    assert!(!folder.path().join("pkg").exists());
}

#[test]
#[ignore = "slow: waits for the rules to give up"]
fn a_file_that_no_reference_answers_is_refused() {
    let folder = Folder::empty();
    let game = std::fs::read_to_string(format!("{ROOT}/examples/games/subtract-a-square.toml"));
    folder.write("g.toml", game.unwrap().replace("0..100000", "0..10^12"));
    folder.write("own.in", "2\n5\n1000000000000\n");
    let run = folder.run("tests g.toml --include own.in --for 1s --out pkg").exits(2);
    run.says("own.in, line 3: no reference reaches");
}

#[test]
fn a_solution_that_only_whowins_would_fail_survives_whether_or_not_it_must_fail() {
    let folder = Folder::empty();
    folder.write("spaces.c",
            "#include <stdio.h>\nint main(void) { int t, n; for (scanf(\"%d\", &t); t-- && scanf(\"%d\", &n);)\n\
             printf(\"%s \", n % 7 > 1 ? \"First\" : \"Second\"); }");
    let run = folder.run("tests stones --wrong spaces.c --out pkg --json").exits(1);
    let tests = &run.json()["tests"];
    assert_eq!(tests["survived"], json!(["spaces.c"]));
    assert_eq!(tests["must_fail"], json!([{"name": "spaces.c", "killed_by": null}]));
    assert!(folder.read("pkg/kills.md").contains("spaces.c passes as the verifier"));
    let report = folder.run("tests stones spaces.c --out pkg --json").exits(1).json();
    assert_eq!(report["tests"]["survived"], json!(["spaces.c"]));
    let cases = report["tests"]["cases"].to_string();
    assert!(cases.contains("kills") && !cases.contains("spaces.c"), "{cases}");
}
