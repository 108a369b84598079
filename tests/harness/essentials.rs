//! The largest inputs and the fullest files are run, and a result says how much was judged.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::common::{Folder, outside};

const NIM: &str =
    "sum = { pile = 's' }\nmove = [{ each = { left = '0..pile - 1' }, to = { pile = 'left' } }]";

/// A game of `n` piles, and a program that XORs them and runs `each_case` before it answers.
fn piles(keys: &str, n: &str, each_case: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        format!(
            "format = 1\nname = 'g'\nlayout = ['n', 's']\n{keys}\n\
             parameter = [{{ name = 'n', {n} }}, {{ name = 's', length = 'n', limits = '1..10^9' }}]\n"
        ),
    );
    folder.write(
        "a.c",
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
             int main(void) {{ int t = 1, n; if (!{}) scanf(\"%d\", &t); int all = t;\n\
             while (t--) {{ long long x = 0, s; scanf(\"%d\", &n);\n\
             for (int i = 0; i < n; i++) {{ scanf(\"%lld\", &s); x ^= s; }}\n\
             {each_case}\nputs(x ? \"First\" : \"Second\"); }} }}\n",
            u8::from(keys.contains("single"))
        ),
    );
    folder
}

/// The same with rules in Python, which solve only short lists of small piles.
fn scripted_piles(each_case: &str) -> Folder {
    outside::require("python3");
    let folder = piles("rules = 'r.py'", "limits = '1..100'", each_case);
    folder.write(
        "r.py",
        "def start(n, s): return s\ndef moves(s):\n    for i, pile in enumerate(s):\n        \
         for left in range(pile): yield (*s[:i], left, *s[i + 1:])\n",
    );
    folder
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn the_file_with_the_most_cases_is_run() {
    let folder = piles(
        &format!("cases = 50000\n{NIM}"),
        "limits = '1..50000', total = '50000'",
        "if (all > 40000) usleep(100);",
    );
    let result = folder.run("check g.toml a.c --time-limit 0.5 --json").exits(1).result();
    assert_eq!(result["first_wrong"]["kind"], "timeout");
    assert!(folder.read("reports/g-a.c.in").starts_with("50000\n1\n1\n"));
}

#[test]
#[ignore = "needs python3"]
fn a_fault_on_the_largest_inputs_needs_no_reference() {
    let result = scripted_piles("if (n > 60) abort();")
        .run("check g.toml a.c --for 4s --json")
        .exits(1)
        .result();
    let first = &result["first_wrong"];
    assert_eq!([&first["kind"], &first["expected"]], ["crash", "unknown"]);
    let in_a_full_file = scripted_piles("if (n == 100 && all > 50) abort();");
    in_a_full_file.run("check g.toml a.c --for 4s").exits(1).says("it passes alone");
}

#[test]
#[ignore = "needs python3"]
fn the_first_line_says_how_much_was_judged_and_a_note_how_to_reach_the_rest() {
    let run = scripted_piles("").run("check g.toml a.c --for 4s").exits(0);
    let first_line = run.stdout.lines().next().unwrap().to_owned();
    assert!(
        first_line.contains("sampled, n = 1..") && first_line.contains(" of 1..100, s = 1.."),
        "{first_line}"
    );
    run.says("ran without a crash or a timeout").says("Name a fast `solution` in the game file");
}

#[test]
#[ignore = "needs python3"]
fn the_lengths_that_were_judged_are_given_where_no_parameter_does() {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\ninput = 'single'\nrules = 'r.py'\n\
         parameter = [{ name = 's', length = '1..90', limits = '1..2' }]\n",
    );
    folder.write(
        "r.py",
        "def start(s): return s\ndef moves(s):\n    for i, pile in enumerate(s):\n        \
         for left in range(pile): yield (*s[:i], left, *s[i + 1:])\n",
    );
    folder.write("a.py", "s = input().split()\nprint('First' if s.count('1') % 2 or s.count('2') % 2 else 'Second')\n");
    folder.run("check g.toml a.py --for 4s").exits(0).says("|s| = 1..").says(" of 1..90");
    let report: serde_json::Value =
        serde_json::from_str(&folder.read("reports/g-a.py.json")).unwrap();
    let longest = report["results"][0]["lengths"]["s"][1].as_str().unwrap();
    assert!(longest.parse::<u32>().unwrap() < 40, "{longest}");
}

#[test]
fn time_that_ends_before_the_largest_inputs_leaves_it_undecided() {
    let folder = piles(
        &format!("input = 'single'\n{NIM}"),
        "limits = '1..100'",
        "usleep(150000); if (n > 12) x = !x;",
    );
    folder
        .run("check g.toml a.c --for 0.1s")
        .exits(3)
        .says("the time ran out before the largest inputs");
}

#[test]
#[ignore = "slow: proves a Grundy formula three times"]
fn again_replays_the_saved_input_and_leaves_it_in_place() {
    let folder = piles(NIM, "limits = '1..10'", "if (n == 10 && s > 1000) x = !x;");
    let result = folder.run("check g.toml a.c --json").exits(1).result();
    assert_eq!(result["again"], "whowins check g.toml a.c --input reports/g-a.c.in");
    let (again, saved) =
        ("check g.toml a.c --input reports/g-a.c.in --json", folder.read("reports/g-a.c.in"));
    let replayed = folder.run(again).exits(1).result();
    assert_eq!(
        [&replayed["cases"], &replayed["first_wrong"]["input"]],
        [&json!("1"), &result["first_wrong"]["input"]]
    );
    folder.write("a.c", folder.read("a.c").replace("x = !x", ""));
    folder.run(again).exits(0);
    assert_eq!(folder.read("reports/g-a.c.in"), saved);
}

#[test]
fn an_input_file_is_read_as_people_save_it_and_refused_with_its_line() {
    let folder = Folder::empty();
    let check = |text: &str| {
        folder.write("a.in", text);
        folder.run("check stones --formula 'n % 7 > 1 && n != 9' --input a.in")
    };
    check("\u{feff}2\r\n\r\n 4\t\r\n8").exits(0).says("agrees on 2 inputs");
    check("2\n4\n9\n").exits(1).says("n = 9: expected First");
    check("2\n4\nnine\n").exits(2).says("a.in, line 3");
    folder.run("check stones closed-form --input a.in --over n=1").exits(2);
    folder.run("check stones closed-form --input absent.in").exits(2).says("absent.in");
}

#[test]
#[ignore = "slow: shrinks a million items"]
fn a_long_input_stands_only_in_its_own_file_and_shrinking_it_ends() {
    let folder = piles(
        &format!("input = 'single'\n{NIM}"),
        "limits = '1..10^6'",
        "if (n > 900000) abort();",
    );
    let started = Instant::now();
    let run = folder.run("check g.toml a.c --over n=1000000 --for 5s --json").exits(1);
    assert!(started.elapsed() < Duration::from_secs(120), "it went on far past its time");
    let first = &run.result()["first_wrong"];
    assert_eq!(
        [&first["input"], &first["input_file"]],
        [&json!({"n": "1000000", "s": null}), &json!(null)]
    );
    assert!(
        run.stdout.len() < 10_000
            && folder.read(first["input_path"].as_str().unwrap()).len() > 2_000_000
    );
}

#[test]
#[ignore = "needs python3"]
fn reading_a_text_ends_with_the_time() {
    outside::require("python3");
    let folder = Folder::empty();
    let branches: String =
        (0..1500).map(|at| format!("    if n == {}: x += n % 5\n", 10_000 + at)).collect();
    folder.write("a.py", format!("for _ in range(int(input())):\n    n = int(input())\n    x = 0\n{branches}    print('First' if n % 7 > 1 else 'Second')\n"));
    folder
        .run("check stones a.py --over n=5 --for 0.01s")
        .says("the time ran out while it was read");
}

#[test]
#[ignore = "needs python3"]
fn a_limit_that_the_rules_reach_only_from_the_bottom_is_judged() {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nrules = 'r.py'\nparameter = [{ name = 'n', limits = '0..1500' }]",
    );
    folder.write("r.py", "def start(n): return n\ndef moves(n):\n    sum(range(40000))\n    return [n - 1] if n else []\n");
    let result =
        folder.run("check g.toml --formula 'n % 2 == 1 || n == 1500' --json").exits(1).result();
    assert_eq!([&result["evidence"], &result["first_wrong"]["input"]["n"]], ["exhausted", "1500"]);
}

#[test]
fn an_array_that_is_one_item_short_is_caught_in_a_program_that_cannot_be_read() {
    let folder = Folder::empty();
    folder.write("a.c", "#include <stdio.h>\nint main(void) { static volatile char wins[100]; int t, n; scanf(\"%d\", &t);\n\
        while (t--) { scanf(\"%d\", &n); wins[n] = n % 7 > 1; puts(wins[n] ? \"First\" : \"Second\"); } }");
    folder.run("check stones a.c").exits(1).says("n = 100").says("outside its array");
}

#[test]
#[ignore = "needs python3"]
fn a_valid_that_no_long_draw_passes_leaves_it_undecided_until_a_sample_is_long() {
    let folder = scripted_piles("");
    folder.write(
        "r.py",
        folder.read("r.py") + "def valid(n, s): return n < 4 or s == (7, 8, 8) * (n // 3)\n",
    );
    folder.run("check g.toml a.c --for 3s").exits(3).says("no long input was found");
    let sample = format!("samples = [{{ input = \"99\\n{}\" }}]\nlayout", "7 8 8 ".repeat(33));
    folder.write("g.toml", folder.read("g.toml").replace("layout", &sample));
    folder.run("check g.toml a.c --for 3s").exits(0);
}
