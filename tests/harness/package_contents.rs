//! `whowins tests`: full files, limits, validators, and what may be filed as accepted.

use std::fs::{self, File};
use std::process::Command;

use crate::common::{Folder, ROOT, outside};

/// Taking one or two, the player to move loses on the multiples of three.
fn one_or_two(keys: &str, limits: &str) -> String {
    format!(
        "format = 1\nname = 'g'\n{keys}\nparameter = [{{ name = 'n', {limits} }}]\n\
         move = [{{ each = {{ k = [1, 2] }}, when = 'k <= n', to = {{ n = 'n - k' }} }}]"
    )
}

/// Whether the validator takes this text on stdin.
fn takes(folder: &Folder, validator: &[&str], text: &str) -> bool {
    let mut command = Command::new(validator[0]);
    command.args(&validator[1..]).current_dir(folder.path());
    let run = command.stdin(File::open(folder.write("stdin", text)).unwrap()).output().unwrap();
    assert!(matches!(run.status.code(), Some(42 | 43)), "{run:?}");
    run.status.code() == Some(42)
}

fn has(folder: &Folder, path: &str) -> bool {
    folder.path().join(path).exists()
}

#[test]
fn the_time_limit_is_carried_over() {
    let folder = Folder::empty();
    folder.run("tests stones --over n=1..9 --time-limit 3 --out pkg").exits(0);
    assert_eq!(folder.read("pkg/.timelimit"), "3\n");
    for (time, lines) in
        [("3", "time_limit: 3.0\n"), ("1.5", "time_limit: 1.5\n  time_resolution: 1.5\n")]
    {
        let line =
            format!("tests stones --over n=1..9 --time-limit {time} --format 2025-09 --out pkg");
        folder.run(&line).exits(0);
        assert!(
            folder.read("pkg/problem.yaml").ends_with(lines) && !has(&folder, "pkg/.timelimit")
        );
    }
}

#[test]
#[ignore = "slow: writes 20 MB"]
fn the_output_limit_has_room_for_the_answers() {
    let folder = Folder::empty();
    let words = ["a", "b"].map(|letter| letter.repeat(31));
    folder.write(
        "g.toml",
        one_or_two(&format!("cases = 163840\nverdicts = {words:?}"), "limits = '1..9'"),
    );
    folder.run("tests g.toml --out pkg").exits(0);
    // 163,840 lines of 32 bytes are 5 MiB.
    assert!(folder.read("pkg/problem.yaml").contains("  output: 10\n"));
}

#[test]
#[ignore = "slow: waits for a time limit"]
fn a_formula_that_is_right_but_slow_is_no_wrong_answer() {
    let folder = Folder::empty();
    folder.write("g.toml", one_or_two("", "limits = '1..10^15'"));
    folder.write("slow.formula", "while (n > 2) n = n - 3;\nreturn n != 0;");
    let run = folder.run("tests g.toml slow.formula --for 1s --time-limit 0.2 --out pkg");
    run.says("slow.formula is not among the submissions");
    assert!(folder.read("pkg/kills.md").contains("| slow.formula | left out |"));
}

#[test]
#[ignore = "slow: waits for time limits"]
fn a_file_has_the_most_cases_that_a_total_allows_and_kills_a_price_for_each_case() {
    let folder = Folder::empty();
    folder.write("g.toml", one_or_two("cases = 50000", "limits = '1..50000', total = 50000"));
    let text = "#include <stdio.h>\nint main(void) { int t, n; scanf(\"%d\", &t);\n\
        while (t-- && scanf(\"%d\", &n)) { for (volatile int i = 0; i < 900000; i++) {}\n\
        puts(n % 3 ? \"First\" : \"Second\"); } }";
    folder.write("resets.c", text);
    folder.run("tests g.toml resets.c --for 1s --out pkg").exits(0).says("killing 1 of 1");
    assert_eq!(folder.read("pkg/data/secret/most.in"), format!("50000\n{}", "1\n".repeat(50000)));
    assert!(has(&folder, "pkg/submissions/time_limit_exceeded/resets.c"));
}

/// Nim on up to 60 piles, whose rules search whole positions and so reach only a few piles.
fn piles(keys: &str) -> Folder {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        format!(
            "format = 1\nname = 'g'\nlayout = ['n', 's']\nrules = 'rules.py'\n{keys}\nparameter = [\
             {{ name = 'n', limits = '1..60' }}, {{ name = 's', length = 'n', limits = '5..999' }}]"
        ),
    );
    folder.write(
        "rules.py",
        "def start(n, s):\n    return s\ndef moves(s):\n    \
         return (s[:i] + (left,) + s[i + 1:] for i in range(len(s)) for left in range(s[i]))\n",
    );
    let program = |verdict: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int t, n, s; scanf(\"%d\", &t);\n\
             while (t-- && scanf(\"%d\", &n)) {{ int x = 0;\n\
             for (int i = 0; i < n && scanf(\"%d\", &s); i++) x ^= s;\n\
             puts({verdict} ? \"First\" : \"Second\"); }} }}"
        )
    };
    folder.write("right.c", program("x"));
    folder.write("long.c", program("x && n < 60"));
    folder
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_is_wrong_only_on_the_longest_lists_is_never_accepted() {
    let folder = piles("solution = 'right.c'");
    folder.run("tests g.toml long.c --for 0.2s --out pkg").exits(0);
    assert!(has(&folder, "pkg/submissions/wrong_answer/long.c"));
    let folder = piles("");
    let run = folder.run("tests g.toml long.c --for 0.2s --out pkg --json");
    assert_eq!(run.json()["tests"]["has_the_largest"], false);
    assert!(folder.read("pkg/kills.md").contains("| long.c | left out |"));
}

#[test]
#[ignore = "needs python3"]
fn the_rules_get_the_time_to_answer_a_full_size_case() {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\ninput = 'single'\nrules = 'rules.py'\n\
         parameter = [{ name = 'row', length = '1..300', limits = '1..9' }]",
    );
    // A long row takes a tenth of `--for`, and a check gives a case half of that.
    folder.write(
        "rules.py",
        "import time\ndef start(row):\n    end = time.process_time() + 0.3 * (len(row) > 200)\n    \
         while time.process_time() < end: pass\n    return len(row)\n\
         def moves(n):\n    return range(max(n - 2, 0), n)\n",
    );
    folder.run("tests g.toml --for 3s --out pkg").exits(0);
    assert_eq!(folder.read("pkg/data/secret/longest-01.in").split(' ').count(), 300);
    assert_eq!(folder.read("pkg/data/secret/longest-01.ans"), "Second\n");
}

#[test]
#[ignore = "needs g++"]
fn a_comment_in_a_condition_is_no_part_of_the_validator() {
    outside::require("g++");
    let folder = Folder::empty();
    folder.run(&format!("tests '{ROOT}/tests/package-games/ordered.toml' --out pkg")).exits(0);
    for (tool, source, output) in [
        ("g++", "pkg/input_validators/validate.cpp", "validate"),
        ("cc", "pkg/submissions/accepted/table.c", "table"),
    ] {
        let mut build = Command::new(tool);
        assert!(
            build
                .args([source, "-o", output])
                .current_dir(folder.path())
                .status()
                .unwrap()
                .success()
        );
    }
    let validator = folder.path().join("validate").display().to_string();
    let cases = ["1\n2 3\n", "1\n3 3\n", "1\n2 9\n"];
    assert_eq!(cases.map(|text| takes(&folder, &[&validator], text)), [true, false, false]);
    // Taking up to three, the player to move loses on the multiples of four.
    let input = File::open(folder.write("stdin", "3\n4 5\n5 6\n24 25\n")).unwrap();
    let table = Command::new(folder.path().join("table")).stdin(input).output().unwrap();
    assert_eq!(table.stdout, b"Second\nFirst\nSecond\n");
}

#[test]
#[ignore = "needs python3"]
fn the_rules_valid_is_a_validator_that_needs_no_other_file() {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "game/g.toml",
        "format = 1\nname = 'g'\nrules = 'own.py'\nlayout = ['n', 'a word', 'x[i] grid[i]']\nparameter = [\n\
         { name = 'n', limits = '1..3' },\n\
         { name = 'a', length = '(n + 1) / 2 // rounded up', limits = '1..9' },\n\
         { name = 'word', length = '1..3', letters = 'ab' },\n\
         { name = 'x', length = 'n', limits = '1..9' },\n\
         { name = 'grid', length = ['n', '2'], limits = '1..9' }]",
    );
    folder.write(
        "game/helpers/banned.py",
        "CASE = (3, (4, 5), 'ab', (1, 2, 3), ((4, 5), (6, 7), (8, 9)))",
    );
    folder.write(
        "game/own.py",
        "from whowins import *\nfrom helpers.banned import CASE\n\
         def valid(*case):\n    return case != CASE\n\
         def start(n, *rest):\n    return n\ndef moves(n):\n    return range(n)\n",
    );
    folder.run("tests game/g.toml --for 1s --out pkg").exits(0);
    fs::remove_dir_all(folder.path().join("game")).unwrap();
    let takes = |text: &str| takes(&folder, &["python3", "pkg/input_validators/valid.py"], text);
    let banned = "3\n4 5 ab\n1 4 5\n2 6 7\n3 8 9\n";
    let other = banned.replace("ab", "ba");
    assert!(takes(&format!("2\n{other}{other}")) && !takes(&format!("2\n{other}{banned}")));
    assert!(takes(&folder.read("pkg/data/secret/longest-01.in")));
}

#[test]
#[ignore = "needs python3"]
fn the_answer_validator_holds_a_text_to_its_form_and_to_the_rules() {
    outside::require("python3");
    let folder = Folder::empty();
    let game = format!("'{ROOT}/tests/package-games/advice.toml'");
    folder.run(&format!("tests {game} --format 2025-09 --out pkg")).exits(0);
    let takes = |input, text| {
        takes(&folder, &["python3", "pkg/answer_validators/validate.py", input], text)
    };
    assert_eq!(folder.read("pkg/data/sample/01.in"), "1\n1\n");
    let answers = ["take 1\n", "TAKE 1\n", "take 1 42\n"];
    assert_eq!(answers.map(|text| takes("pkg/data/sample/01.in", text)), [true, false, false]);
    folder.write("own.in", "2\n39\n40\n");
    let answers = ["take 3\nresign\n", "take 3\n", "take 3 \nresign\n", "take 3\nresign"];
    assert_eq!(answers.map(|text| takes("own.in", text)), [true, false, false, false]);
}

#[test]
#[ignore = "slow: builds Rust four times"]
fn rust_is_built_in_the_edition_of_the_formats_verifier() {
    let folder = Folder::empty();
    let line = format!("tests stones '{ROOT}/tests/package-games/edition_2021.rs' --out pkg");
    let filed = "pkg/submissions/accepted/edition_2021.rs";
    folder.run(&line).exits(0);
    assert!(has(&folder, filed));
    folder.run(&format!("{line} --format 2025-09")).exits(0).says("edition 2018");
    assert!(!has(&folder, filed));
}
