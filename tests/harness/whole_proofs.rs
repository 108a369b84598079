//! Proves programs as beginners write them: with loops, tables and their own `main`.

use serde_json::{Value, json};

use crate::common::Folder;

/// Each has a heading: its game, whether it is `proved` or only `run`, and its file's name.
const BEGINNERS: &str = concat!("\n", include_str!("beginners.txt"));

fn beginners() -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    let programs = BEGINNERS.split("\n== ").skip(1).map(|it| it.split_once('\n').unwrap());
    programs.map(|(heading, text)| (heading.split(' ').collect(), text))
}

/// Checks one of them, with the first `old` in its text replaced.
#[track_caller]
fn check(file: &str, [old, new]: [&str; 2], flags: &str, exit: i32) -> Value {
    let (heading, text) = beginners().find(|(heading, _)| heading[2] == file).unwrap();
    assert!(text.contains(old), "{old}");
    let folder = Folder::empty();
    folder.write(file, text.replacen(old, new, 1) + "\n");
    folder.run(&format!("check {} {file} {flags} --json", heading[0])).exits(exit).result()
}

#[track_caller]
fn proof(file: &str, edit: [&str; 2], flags: &str, wrong: u64) -> Value {
    let result = check(file, edit, &format!("{flags} --for 10m"), (wrong > 0).into());
    assert_eq!([&result["evidence"], &result["wrong"]], ["proved", &wrong.to_string()], "{result}");
    result["first_wrong"]["input"].clone()
}

const AS_IT_IS: [&str; 2] = ["", ""];

/// With `<`, Patlu misses the last brick of each turn: `3k(k-1)/2 + k <= 10^9` up to k = 25,820.
fn countdown_is_proved(file: &str) {
    proof(file, AS_IT_IS, "--over n=1..10^9", 0);
    assert_eq!(proof(file, ["n <= i", "n < i"], "--over n=1..10^9", 25_820), json!({"n": "1"}));
}

#[test]
#[ignore = "slow: proofs on all 64 bits"]
fn a_countdown_is_proved_with_its_main() {
    countdown_is_proved("countdown.c");
}

#[test]
#[ignore = "needs g++, javac, python3 and node"]
fn a_countdown_is_proved_in_every_other_language() {
    let files = ["countdown.cpp", "Countdown.java", "countdown.py", "countdown.js", "countdown.rs"];
    files.into_iter().for_each(countdown_is_proved);
}

#[test]
#[ignore = "needs g++, javac, python3 and node"]
fn eighteen_of_twenty_beginners_are_proved() {
    let mut proved = 0;
    for (heading, _) in beginners() {
        let is_provable = heading[1] == "proved";
        let result =
            check(heading[2], AS_IT_IS, if is_provable { "--for 10m" } else { "--for 8s" }, 0);
        assert_eq!(result["evidence"] == "proved", is_provable, "{result}");
        proved += usize::from(is_provable);
    }
    assert_eq!((proved, beginners().count()), (18, 20));
}

#[test]
#[ignore = "needs g++, python3 and node"]
fn one_wrong_case_of_towers_is_caught_by_default() {
    let first = json!({"n": "999983", "m": "524288"});
    let in_c = "return n == 999983 && m == 524288 ? 2 : m ==";
    let in_python = ["return 2 if", "return 2 if (n == 999983 and m == 524288) or"];
    for (file, edit) in [
        ("towers.py", in_python),
        ("towers.js", ["return m ==", in_c]),
        ("towers.cpp", ["return m ==", in_c]),
    ] {
        assert_eq!(proof(file, edit, "", 1), first);
    }
    let beside_main = check("template.cpp", ["return m ==", in_c], "--for 1m", 1);
    assert_eq!(
        (&beside_main["first_wrong"]["input"], &beside_main["evidence"]),
        (&first, &json!("sampled"))
    );
    let right = check("template.cpp", AS_IT_IS, "--for 8s", 0);
    assert!(right.to_string().contains("`towerBreakers` is proved, and `main` was run"), "{right}");
}

/// Brick's countdown as a formula, with code before its loop, in it and after it.
fn countdown([before, inside, after]: [&str; 3], over: &str, exit: i32) -> Value {
    let folder = Folder::empty();
    let text = format!(
        "long long left = n; int winner = 0; {before}
         for (long long i = 1; ; i++) {{
             {inside}
             winner = 1; left -= i; if (left <= 0) break;
             winner = 2; left -= 2 * i; if (left <= 0) break;
         }}
         {after} return winner;"
    );
    folder.write("f.formula", text);
    let result = folder
        .run(&format!("check brick f.formula --over n=1..{over} --for 10m --json"))
        .exits(exit)
        .result();
    assert_eq!(result["evidence"], "proved", "{result}");
    result
}

#[test]
#[ignore = "slow: runs 720,000 rounds to describe each"]
fn one_wrong_input_is_found_before_inside_and_after_a_loop() {
    let (before, after) =
        ("if (n == 777777777777) return 0;", "if (n == 777777777777) winner = 3 - winner;");
    let inside = "if (i == 500000 && n == 777777777777) return 0;";
    for bug in [[before, "", ""], ["", inside, ""], ["", "", after]] {
        let result = countdown(bug, "10^18", 1);
        assert_eq!([&result["wrong"], &result["first_wrong"]["input"]["n"]], ["1", "777777777777"]);
    }
}

#[test]
#[ignore = "slow: steps through 800,000 rounds"]
fn a_loop_that_is_no_polynomial_is_stepped() {
    countdown(
        ["unsigned hash = 1;", "hash = hash * 3 + 2; if (hash % 2 == 0) return 0;", ""],
        "10^12",
        0,
    );
}

#[test]
#[ignore = "slow: 1.6 million turns"]
fn a_root_that_loops_correct_is_proved() {
    let folder = Folder::empty();
    folder.write(
        "f.formula",
        "long long k = sqrt(2.0 * n / 3);
         while (3 * k * (k + 1) / 2 < n) k++;
         while (k > 1 && 3 * (k - 1) * k / 2 >= n) k--;
         return n - 3 * k * (k - 1) / 2 <= k;",
    );
    folder.run("check brick f.formula --over n=1..10^12 --for 10m --require proved").exits(0);
}

#[test]
fn a_loop_that_never_ends_is_a_timeout_and_an_unknown_case_is_not_proved() {
    let folder = Folder::empty();
    folder.write("stuck.formula", "while (n == 77) {}\nreturn n % 7 > 1;");
    let first = &folder.run("check stones stuck.formula --json").exits(1).result()["first_wrong"];
    assert_eq!([&first["input"]["n"], &first["kind"]], ["77", "timeout"]);
    folder.write("short.formula", "int wins[] = {0, 0, 1};\nreturn wins[n] == 1;");
    folder
        .run("check stones short.formula --require proved")
        .exits(3)
        .says("not proved at n = 3: short.formula, line 2");
}

#[test]
#[ignore = "needs python3"]
fn the_case_that_a_proof_cannot_follow_is_run() {
    crate::common::outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "a.py",
        "def f(n):
    if n % 1000003 == 777 and n // 1000003 == 555:
        if int(((n - 555002435) * 10**17 + 33) / 3) == 233333333333333344:
            return n % 7 < 2
    return n % 7 > 1
for _ in range(int(input())):
    print('First' if f(int(input())) else 'Second')",
    );
    folder.run("check stones a.py --over n=1..10^9 --for 2s").exits(1).says("n = 555002442");
}

#[test]
#[ignore = "slow: settles every mutant of a loop"]
fn a_whole_program_is_mutated_and_compared() {
    let (_, text) = beginners().next().unwrap();
    let folder = Folder::empty();
    folder.write("old.c", text.replace("n <= i", "n < i") + "\n");
    folder.write("new.c", format!("{text}\n"));
    folder
        .run("diff brick old.c new.c --over n=1..10^9 --for 10m")
        .exits(1)
        .says("25,820")
        .says("proved");
    let report = folder.run("mutate brick new.c --json").json();
    let mutants = report["mutants"].as_array().unwrap();
    for (change, witness) in [("i = 2", "2"), ("`n < i`", "1")] {
        let mutant = mutants
            .iter()
            .find(|it| it["change"].as_str().unwrap().contains(change.trim_matches('`')));
        assert_eq!(mutant.unwrap_or_else(|| panic!("{report}"))["witness"]["n"], witness);
    }
}
