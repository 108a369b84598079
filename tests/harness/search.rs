//! The search reaches every size, learns from a program's branches, and climbs to slow inputs.

use serde_json::{Value, json};

use crate::common::{Folder, Run, outside};
use crate::interrupts::interrupted_once_started;

/// The players take one item in turn, so the first wins if the length is odd. The rules reach 40 items.
fn odd_length(keys: &str, lengths: &str) -> Folder {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        format!(
            "format = 1\nname = 'g'\ninput = 'single'\nlayout = ['n', 'a']\nrules = 'r.py'\n{keys}\n\
             parameter = [{{ name = 'n', limits = '{lengths}' }},\
             {{ name = 'a', length = 'n', limits = '1..10^9' }}]\n"
        ),
    );
    folder.write(
        "r.py",
        "def start(n, a): return n + 10**12 * (n > 40)\n\
         def moves(n):\n    if n: yield n - 1\n",
    );
    folder.write("right.c", in_c(""));
    folder
}

/// Right unless `mistake` changes `wins`. It is C++ too.
fn in_c(mistake: &str) -> String {
    format!(
        "#include <stdio.h>\nstatic int n, a[200000];\nint main(void) {{\n\
         if (scanf(\"%d\", &n) != 1) return 1;\n\
         for (int i = 0; i < n; i++) if (scanf(\"%d\", a + i) != 1) return 1;\n\
         int wins = n % 2;\n{mistake}\nputs(wins ? \"First\" : \"Second\");\n}}\n"
    )
}

fn items(result: &Value) -> Vec<i64> {
    let items = result["first_wrong"]["input"]["a"].as_array().unwrap();
    items.iter().map(|item| item.as_str().unwrap().parse().unwrap()).collect()
}

fn notes(run: &Run) -> String {
    run.result()["notes"].to_string()
}

#[test]
#[ignore = "needs python3"]
fn a_fault_at_middle_lengths_alone_is_found_and_shrunk() {
    let folder = odd_length("solution = 'right.c'", "1..2*10^5");
    for (least, most) in [(17, 25), (300, 700), (9_000, 20_000)] {
        let mistake = format!("if (n / 3 >= {} && n / 3 <= {}) wins = !wins;", least / 3, most / 3);
        folder.write("a.c", in_c(&mistake));
        let result = folder.run("check g.toml a.c --json").exits(1).result();
        let length: usize = result["first_wrong"]["input"]["n"].as_str().unwrap().parse().unwrap();
        assert!((least - 2..=most + 2).contains(&length), "{length}");
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn two_items_are_brought_to_a_difference_that_the_text_does_not_hold() {
    outside::require("g++");
    let folder = odd_length("", "1..30");
    // 31,607 × 23,459 = 741,468,613.
    let mistake = "volatile int p = 31607, q = 23459;\n\
                   for (int i = 0; i < n; i++) for (int j = 0; j < i; j++)\n\
                   if (a[i] - a[j] == p * q) wins = 1 - n % 2;";
    folder.write("a.cpp", in_c(mistake));
    let items = items(&folder.run("check g.toml a.cpp --json").exits(1).result());
    assert!(items.iter().any(|item| items.contains(&(item + 741_468_613))), "{items:?}");
}

#[test]
#[ignore = "needs python3"]
fn sixteen_nested_conditions_are_met_one_by_one() {
    let folder = odd_length("", "1..30");
    let wanted = |depth: usize| (depth * depth * 37 + 11) % 101;
    let mut text =
        "n = int(input())\na = list(map(int, input().split()))\nwins = n % 2\nif n >= 16:\n"
            .to_owned();
    for depth in 0..16 {
        text += &format!("{}if a[{depth}] % 101 == {}:\n", " ".repeat(depth + 1), wanted(depth));
    }
    text += &format!("{}wins = not wins\nprint('First' if wins else 'Second')\n", " ".repeat(17));
    folder.write("a.py", text);
    let items = items(&folder.run("check g.toml a.py --for 30s --json").exits(1).result());
    assert!((0..16).all(|depth| items[depth] % 101 == wanted(depth) as i64), "{items:?}");
}

#[test]
#[ignore = "needs python3"]
fn the_lines_that_no_input_reached_and_the_slowest_run_are_named() {
    let folder = odd_length("", "1..30");
    folder.write("a.c", in_c("if (n > 30)\nputs(\"too long\");"));
    folder.write(
        "a.py",
        "n = int(input())\nif n > 30:\n    print('too long')\nprint('First' if n % 2 else 'Second')\n",
    );
    for (program, line, seconds) in [("a.c", 8, 2), ("a.py", 3, 5)] {
        let said = notes(&folder.run(&format!("check g.toml {program} --for 4s --json")).exits(0));
        assert!(said.contains(&format!("never reached line {line}\"")), "{said}");
        assert!(said.contains(&format!(" s of the {seconds} s allowed")), "{said}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_writes_to_the_judges_file_is_traced() {
    let folder = odd_length("", "1..30");
    let opens = "freopen(getenv(\"OUTPUT_PATH\"), \"w\", stdout);";
    folder.write("a.c", format!("#include <stdlib.h>\n{}", in_c(opens)));
    folder.write(
        "a.py",
        "import os\nwith open(os.environ['OUTPUT_PATH'], 'w') as out:\n    \
         out.write('First' if int(input()) % 2 else 'Second')\n",
    );
    for program in ["a.c", "a.py"] {
        let said = notes(&folder.run(&format!("check g.toml {program} --for 4s --json")).exits(0));
        assert!(said.contains("reached every line"), "{said}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_mistake_that_only_the_traced_build_makes_is_no_find() {
    let folder = odd_length("", "1..30");
    folder.write(
        "a.py",
        "import sys\nn = int(input())\nif sys.gettrace():\n    raise SystemExit(1)\n\
         print('First' if n % 2 else 'Second')\n",
    );
    let said = notes(&folder.run("check g.toml a.py --for 4s --json").exits(0));
    assert!(said.contains("traced runs"), "{said}");
}

#[test]
#[ignore = "slow: waits out the time limit"]
fn a_rare_slow_input_is_climbed_to() {
    let folder = Folder::empty();
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\ninput = 'single'\nparameter = [{ name = 'n', limits = '1..10^9' }]\n\
         move = [{ when = 'n >= 1', to = { n = 'n - 1' } }]\n",
    );
    // It sleeps past the limit on one input in 140, and for less the further off it is.
    folder.write(
        "a.c",
        "#include <math.h>\n#include <stdio.h>\n#include <unistd.h>\n\
         int main(void) { int n; scanf(\"%d\", &n); double off = fabs(n / 1e9 - atan(0.9));\n\
         usleep(off < 0.2 ? 600000 * exp(-50 * off) : 0); puts(n % 2 ? \"First\" : \"Second\"); }\n",
    );
    let result = folder.run("check g.toml a.c --time-limit 0.5 --json").exits(1).result();
    assert_eq!(result["first_wrong"]["kind"], "timeout");
}

#[test]
#[ignore = "needs python3"]
fn candidates_that_differ_past_the_rules_reach_are_a_discrepancy_that_blames_neither() {
    let folder = odd_length("", "1..1000");
    folder.write("a.c", in_c("if (n / 100 == 5) wins = !wins;"));
    let report = folder.run("check g.toml right.c a.c --for 4s --json").exits(1).json();
    let results = report["results"].as_array().unwrap();
    assert!(results.iter().all(|result| result["outcome"] == "undecided"), "{report}");
    let length = report["diffs"][0]["first_difference"]["n"].as_str().unwrap();
    assert!((500..600).contains(&length.parse::<u32>().unwrap()), "{length}");
    let saved = folder.read(report["diffs"][0]["input_path"].as_str().unwrap());
    assert_eq!(saved.lines().next(), Some(length));

    folder.write("a.c", in_c("wins = n & 1;"));
    folder
        .run("check g.toml right.c a.c --for 4s --json")
        .exits(0)
        .says("no input was found on which it differs");
}

/// Two right programs, of which `a.c` does this once `b.c` has run, and so only beside it.
fn changing_in_company(change: &str) -> Folder {
    let folder = odd_length("", "1..1000");
    let [ran, started] = ["ran", "started"].map(|name| folder.path().join(name));
    let a =
        format!("const char *started = {started:?};\nif (fopen({ran:?}, \"r\")) {{ {change} }}");
    folder.write("a.c", format!("#include <unistd.h>\n{}", in_c(&a)));
    folder.write("b.c", in_c(&format!("fopen({ran:?}, \"w\");")));
    folder
}

#[test]
#[ignore = "needs python3"]
fn a_candidate_that_the_rules_fault_in_a_comparison_is_wrong_in_its_own_result() {
    let folder = changing_in_company("if (n == 3) wins = 0;");
    let report = folder.run("check g.toml a.c b.c --for 3s --json").exits(1).json();
    let [a, b] = [0, 1].map(|at| &report["results"][at]);
    assert_eq!([&a["outcome"], &b["outcome"]], ["disagrees", "agrees"], "{report}");
}

#[test]
#[ignore = "needs python3"]
fn an_interrupted_comparison_is_undecided() {
    let folder = changing_in_company("fclose(fopen(started, \"w\")); sleep(3600);");
    interrupted_once_started(&folder, "check g.toml a.c b.c --for 3s --time-limit 1h").exits(3);
}

#[test]
#[ignore = "needs python3"]
fn a_difference_that_no_reference_judges_is_counted_once() {
    let folder = odd_length("", "1..1000");
    folder.write("a.c", in_c("wins = !wins;"));
    let line = "diff g.toml right.c a.c --over n=100 --over a=1 --for 2s";
    folder.run(line).exits(1).says("DIFFER on 1 of 1 input");
}

#[test]
#[ignore = "needs python3"]
fn a_night_says_how_far_the_rules_judged() {
    odd_length("", "1..1000").run("fuzz g.toml right.c --for 3s").exits(0).says(" of 1..1000");
}

#[test]
#[ignore = "needs python3"]
fn a_night_starts_from_the_corpus_of_the_night_before() {
    let folder = odd_length("", "1..30");
    // No comparison leads to the item whose hash this is.
    let program = |mistake: &str| {
        format!(
            "import hashlib\nn = int(input())\nwins = n % 2\n\
             if hashlib.md5(input().encode()).hexdigest().startswith('6ebe76c9fb41'):\n    {mistake}\n\
             print('First' if wins else 'Second')\n"
        )
    };
    let (night, corpus) =
        ("fuzz g.toml a.py --for 4s --jobs 1 --json", "reports/corpus/g-a.py.json");
    folder.write(corpus, include_str!("../fixtures/corpus-format-1.json"));
    folder.write("a.py", program("pass"));
    folder.run(night).exits(0);
    folder.write("a.py", program("wins = not wins"));
    assert_eq!(
        folder.run(night).exits(1).result()["first_wrong"]["input"]["a"],
        json!(["987654321"])
    );

    folder.write(corpus, "{ \"format\": 1,\n  \"inputs\": 7 }");
    folder.run(night).exits(2).says("g-a.py.json").says("line 2");
}

#[test]
#[ignore = "needs pypy3"]
fn pypy_solves_the_rules_of_a_long_run_only_if_they_mean_the_same_to_it() {
    outside::require("pypy3");
    let folder = odd_length("", "1..5");
    folder.write("a.c", in_c(""));
    // Only PyPy holds equal floats to be one object.
    let rules = "def start(n, a): return n + (float(n) is float(n))\ndef moves(n):\n    if n: yield n - 1\n";
    for rules in [rules, &rules.replace(" is ", " != ")] {
        folder.write("r.py", rules);
        folder.run("check g.toml a.c --over a=1..3 --for 1m").exits(0).says("exhausted");
    }
}
