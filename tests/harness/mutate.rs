//! `whowins mutate`, alone and on a judge's tests.

use crate::common::{Folder, outside, whowins};
use serde_json::{Value, json};

/// The changes of the mutants with this status.
fn with_status(report: &Value, status: &str) -> Vec<String> {
    let mutants = report["mutants"].as_array().unwrap().iter();
    let matching = mutants.filter(|mutant| mutant["status"] == status);
    matching.map(|mutant| mutant["change"].as_str().unwrap().to_owned()).collect()
}

fn mutant<'a>(report: &'a Value, change: &str) -> &'a Value {
    let mut mutants = report["mutants"].as_array().unwrap().iter();
    mutants.find(|mutant| mutant["change"].as_str().unwrap().ends_with(change)).expect(change)
}

fn flaws(report: &Value) -> Vec<String> {
    let flaws = report["tests"]["flaws"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    flaws.map(|flaw| format!("{}: {}", text(&flaw["kind"]), text(&flaw["text"]))).collect()
}

#[test]
fn each_mutant_gets_its_smallest_witness() {
    let report = whowins("mutate stones --formula n%7>1 --json").exits(0).json();
    let witnesses = [("`n%8`", "7"), ("`n%6`", "6"), ("`n%7>=1`", "1"), ("`n%7>2`", "2")];
    for (change, n) in witnesses {
        assert_eq!(mutant(&report, change)["witness"], json!({"n": n}), "{change}");
    }
    assert_eq!(with_status(&report, "equivalent"), ["every parameter → `int`"]);
    let wider = whowins("mutate stones --formula n%7>1 --over n=0..10^18 --json").exits(0).json();
    assert_eq!(mutant(&wider, "→ `int`")["witness"], json!({"n": "2147483648"}));
}

#[test]
fn no_mutant_of_bricks_closed_form_is_undecided() {
    let report = whowins("mutate brick closed-form --json").exits(0).json();
    assert!(with_status(&report, "undecided").is_empty());
    assert!(with_status(&report, "killed").len() > 30);
    assert_eq!(mutant(&report, "`left < round`")["witness"], json!({"n": "1"}));
    assert_eq!(mutant(&report, "bricks as u32;`")["status"], "equivalent");
}

#[test]
fn the_suggested_cases_leave_no_survivor() {
    let folder = Folder::empty();
    folder.write("data/input00.txt", "13\n");
    folder.write("data/output00.txt", "Motu\n");
    let report = folder.run("mutate brick closed-form --tests data --json").exits(1).json();
    let survivors = with_status(&report, "survived");
    for (specimen, passes) in [("strict-compare", true), ("motu-first", true), ("quoted", false)] {
        assert_eq!(survivors.contains(&specimen.to_owned()), passes, "{specimen}");
    }
    assert_eq!(mutant(&report, "double-sqrt")["status"], "equivalent");
    assert_eq!(report["tests"]["is_fewest"], true);
    let added = folder.path().join("reports/brick-closed-form-mutants-to-add");
    std::fs::rename(added, folder.path().join("data/added")).unwrap();
    let after = folder.run("mutate brick closed-form --tests data --json").exits(0).json();
    assert!(with_status(&after, "survived").is_empty());
    let cases = 1 + report["tests"]["add"].as_array().unwrap().len();
    assert_eq!(after["tests"]["cases"], cases.to_string());
}

#[test]
fn flaws_of_the_files_are_reported() {
    let folder = Folder::empty();
    folder.write("t/secret/1.IN", "\u{FEFF}3\r\n7\r\n\r\n2\r\n7");
    folder.write("t/secret/1.ans", "Second\r\nSecond\r\nSecond\r\n");
    folder.write("t/input/input2.txt", "2\n100\n101\n");
    folder.write("t/output/output2.txt", "First\n");
    folder.write("t/3.in", "1\n6\n");
    let report = folder.run("mutate stones closed-form --tests t --json").exits(1).json();
    let expected = [
        "no-answer: 3.in has no answer file",
        "outside-limits: input/input2.txt, line 3: n = 101 is outside the limits",
        "wrong-answer: output/output2.txt has 1 answer for 2 cases",
        "duplicate: secret/1.IN, line 5: n = 7 is also in secret/1.IN, line 2",
        "wrong-answer: secret/1.ans, line 2: n = 2 is First, not `Second`",
        "limit-not-reached: no case has the least n, 1",
    ];
    assert_eq!(flaws(&report), expected);
}

#[test]
#[ignore = "needs the judges' files"]
fn the_real_towers_tests_let_mutants_through() {
    let tests = outside::published("judge/towers");
    let line = format!("mutate towers closed-form --json --tests '{}'", tests.display());
    let report = whowins(&line).exits(1).json();
    // No case there has towers of height 2 in an odd number.
    assert!(with_status(&report, "survived").contains(&"flip-per-tower".to_owned()));
    assert!(flaws(&report).iter().all(|flaw| !flaw.starts_with("wrong-answer")));
}

#[test]
fn what_cannot_be_mutated_is_refused() {
    let folder = Folder::empty();
    folder.run("mutate brick").exits(2).says("one formula");
    folder.run("mutate brick simulation").exits(2).says("simulation is not a formula");
    folder.run("mutate brick zero-remainder").exits(1).says("WRONG on 81");
    folder.write("long.formula", "n += 0;".repeat(500) + "return n%7 > 1;");
    folder.run("mutate stones long.formula").exits(2).says("too large to mutate");
    folder.run("mutate brick closed-form --tests absent").exits(2).says("absent: ");
    folder.write("empty/notes.txt", "");
    folder.run("mutate brick closed-form --tests empty").exits(2).says("no tests here");
    folder.write("bad/1.in", "\nthirteen\n");
    folder.run("mutate brick closed-form --tests bad").exits(2).says("1.in, line 2");
}

#[test]
fn cases_that_the_judge_may_not_use_kill_nothing() {
    let folder = Folder::empty();
    folder.write("t/a.in", "8\n1\n105\n106\n107\n108\n109\n110\n111\n");
    let report = folder.run("mutate stones --formula n%7>1 --tests t --json").exits(1).json();
    assert_eq!(mutant(&report, "`n%7>2`")["status"], "survived");
}
