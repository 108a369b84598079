//! Negative parameters and items, through each command, stored file and language.

use serde_json::json;

use crate::common::{Folder, Run, outside};

/// A token moves up to three steps towards 0, so the multiples of 4 lose.
const WALK: &str = "format = 1\nname = 'walk'\n[[parameter]]\nname = 'x'\nlimits = '-10^18..10^18'\n\
    [[move]]\neach = { k = '1..3' }\nwhen = 'abs(x) >= k'\nto = { x = 'x > 0 ? x - k : x + k' }\n";
/// Nim on the magnitudes.
const PILES: &str = "format = 1\nname = 'piles'\nlayout = ['n', 'a']\nfunction = 'wins'\n\
    [[parameter]]\nname = 'n'\nlimits = '1..1000'\n\
    [[parameter]]\nname = 'a'\nlength = 'n'\nlimits = '-10^9..10^9'\n\
    [[move]]\neach = { i = '0..n - 1', k = '1..abs(a[i])' }\n\
    to = { 'a[i]' = 'a[i] > 0 ? a[i] - k : a[i] + k' }\n";
const PILES_IN_C: &str = "#include <stdio.h>\nint main(void) { int t, n, a; scanf(\"%d\", &t);\n\
    while (t--) { int x = 0; scanf(\"%d\", &n);\n\
    for (int i = 0; i < n; i++) { scanf(\"%d\", &a); x ^= a < 0 ? -a : a; }\n\
    puts(x ? \"First\" : \"Second\"); } }\n";

fn with(game: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("g.toml", game);
    folder
}

fn counts(run: &Run) -> [String; 3] {
    ["evidence", "cases", "wrong"].map(|field| run.result()[field].as_str().unwrap().to_owned())
}

#[test]
fn a_formula_is_proved_on_both_sides_of_zero_and_refuted_nearest_to_it() {
    let folder = with(WALK);
    let right = folder.run("check g.toml --formula 'x % 4 != 0' --json").exits(0);
    assert_eq!(counts(&right), ["proved", "2000000000000000001", "0"]);
    // In C, no remainder of a negative number is positive.
    let wrong = folder.run("check g.toml --formula 'x % 4 > 0' --json").exits(1);
    assert_eq!(counts(&wrong), ["proved", "2000000000000000001", "750000000000000000"]);
    assert_eq!(wrong.result()["first_wrong"]["input"], json!({"x": "-1"}));
    assert_eq!(wrong.result()["first_wrong"]["input_file"], "1\n-1\n");
}

#[test]
fn a_remainder_by_three_is_proved_on_both_sides_of_zero() {
    let folder = with(&WALK.replace("1..3", "1..2"));
    for formula in ["x % 3 != 0", "abs(x) % 3 > 0"] {
        folder.run(&format!("check g.toml --formula '{formula}' --require proved")).exits(0);
    }
    let wrong = folder.run("check g.toml --formula 'x % 3 > 0 || x % 3 == -1' --json").exits(1);
    assert_eq!(counts(&wrong), ["proved", "2000000000000000001", "333333333333333333"]);
    assert_eq!(wrong.result()["first_wrong"]["input"], json!({"x": "-2"}));
}

#[test]
#[ignore = "needs python3"]
fn what_a_language_lets_a_negative_number_do_is_no_fault() {
    outside::require("python3");
    let folder = with(&format!("input = 'single'\n{}", WALK.replace("10^18", "10^9")));
    let unsigned = "#include <stdio.h>\nint main(void) { unsigned x; scanf(\"%u\", &x);\n\
        puts(x % 4 ? \"First\" : \"Second\"); }\n";
    folder.write("unsigned.c", unsigned);
    folder.write("shift.py", "x = int(input())\nprint('First' if x >> 2 << 2 < x else 'Second')\n");
    for file in ["unsigned.c", "shift.py"] {
        folder.run(&format!("check g.toml {file} --require proved")).exits(0);
    }
    folder.write("wrong.c", unsigned.replace("x % 4", "x % 4 || x > 2000000000"));
    let wrong = folder.run("check g.toml wrong.c --json").exits(1).result();
    assert_eq!(wrong["first_wrong"]["input"], json!({"x": "-4"}));
}

#[test]
fn a_sweep_and_its_shards_count_what_the_proof_counts() {
    let folder = with(WALK);
    let check = "check g.toml --formula 'x % 4 != 0 || x < -20 || x == 28' --over x=-40..30";
    let proved = folder.run(&format!("{check} --json")).exits(1);
    assert_eq!(counts(&proved), ["proved", "71", "6"]);
    assert_eq!(proved.result()["over"], json!({"x": ["-40", "30"]}));
    for shard in 1..=2 {
        folder.run(&format!("{check} --engine sweep --shard {shard}/2 --out parts"));
    }
    let merged = folder.run("merge parts --json").exits(1);
    assert_eq!(counts(&merged), ["exhausted", "71", "6"]);
    for run in [proved, merged] {
        assert_eq!(run.result()["first_wrong"]["input"], json!({"x": "-24"}));
    }
}

#[test]
fn solve_explain_and_explore_take_negative_numbers() {
    let folder = with(WALK);
    folder.write("in.txt", "3\r\n-8\r\n-7\r\n\r\n12\r\n");
    assert_eq!(folder.run("solve g.toml in.txt").exits(0).stdout, "Second\nFirst\nSecond\n");
    folder.run("explain g.toml x=-6").exits(0).says("moves to x = -4");
    folder
        .run("explore g.toml --over x=-9..9")
        .exits(0)
        .says("x = 0, 4, -4, 8, -8")
        .says("abs(x) % 4");
    folder.run("explain g.toml x=-2*10^18").exits(2).says("outside the limits");
    folder
        .run("check stones --formula 1 --over n=-1..5")
        .exits(2)
        .says("n = -1 is outside the limits");
}

#[test]
fn a_regression_holds_plain_values_and_is_tried_under_other_limits() {
    let folder = with(WALK);
    let keeping = |limits: &str, wrong_at: i64| {
        let game = whowins::games::from_file(
            folder.write("g.toml", WALK.replace("-10^18..10^18", limits)),
        );
        let winner = |x: &[u64]| {
            whowins::Player::first_if(!x[0].is_multiple_of(4) || x[0] as i64 == wrong_at)
        };
        let check = whowins::Check::new(&game.unwrap()).keep_in(folder.path());
        let check = if limits == "-10^18..10^18" { check.sample(0) } else { check };
        check.function("mine", winner).unwrap().first_wrong().map(<[u64]>::to_vec)
    };
    let wrong = Some(vec![-123_456i64 as u64]);
    assert_eq!(keeping("-123460..-123450", -123_456), wrong);
    let mut kept = std::fs::read_dir(folder.path().join("proptest-regressions")).unwrap();
    assert!(
        std::fs::read_to_string(kept.next().unwrap().unwrap().path())
            .unwrap()
            .contains("\"-123456\"")
    );
    assert_eq!(keeping("-10^18..10^18", -123_456), wrong);
}

#[test]
#[ignore = "slow: builds and proves two programs"]
fn a_program_on_negative_items_is_proved_or_refuted_from_the_moves() {
    let folder = with(PILES);
    folder.write("right.c", PILES_IN_C);
    folder.run("check g.toml right.c --require proved").exits(0);
    folder.write("wrong.c", PILES_IN_C.replace("a < 0 ? -a : a", "a"));
    let result = folder.run("check g.toml wrong.c --json").exits(1).result();
    assert_eq!(result["evidence"], "proved");
    assert_eq!(result["first_wrong"]["input"], json!({"n": "2", "a": ["1", "-1"]}));
}

#[test]
#[ignore = "needs g++, javac, node and python3"]
fn a_function_in_each_language_gets_signed_numbers() {
    ["g++", "javac", "node", "python3"].into_iter().for_each(outside::require);
    let folder = with(
        "format = 1\nname = 'g'\nfunction = 'wins'\nrules = 'r.py'\ninput = 'single'\nparameter = [\
         { name = 'k', limits = '-2..1' }, { name = 'a', length = '1..2', limits = '-2..1' }]",
    );
    folder.write("r.py", "def start(k, a): return k < min(a)\ndef moves(p): return [False] * p\n");
    for (file, text) in [
        (
            "f.c",
            "#include <stdbool.h>\nbool wins(double k, short *a, int n) { return k < a[0] && k < a[n - 1]; }",
        ),
        (
            "f.cpp",
            "#include <vector>\nbool wins(long k, std::vector<__int128> &a) { return k < a[0] && k < a.back(); }",
        ),
        (
            "F.java",
            "class F { boolean wins(int k, long[] a) { return k < a[0] && k < a[a.length - 1]; } }",
        ),
        ("f.js", "function wins(k, a) { return k < Math.min(...a); }"),
        ("f.py", "def wins(k, a):\n    return all(k < it for it in a)\n"),
        ("f.rs", "fn wins(k: i8, a: Vec<i8>) -> bool { a.iter().all(|&it| k < it) }"),
    ] {
        folder.write(file, text);
        assert_eq!(
            counts(&folder.run(&format!("check g.toml {file} --json")).exits(0)),
            ["exhausted", "80", "0"]
        );
    }
}
