//! Proves programs on lists for every length, and finds the shortest list that a wrong one fails.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Folder, ROOT, Run};

/// Right programs for the game `last-stone`. Each has a heading: its file's name, a part of its text,
/// what makes it wrong in place of that, and how many piles show that.
const PASSES: &str = concat!("\n", include_str!("passes.txt"));

fn example(path: &str) -> String {
    format!("{ROOT}/examples/games/{path}")
}

fn check(game: &str, file: &str, text: &str, flags: &str) -> Run {
    let folder = Folder::empty();
    folder.write(file, text);
    folder
        .run(&format!("check '{}' {file} {flags} --for 20s", example(&format!("{game}/game.toml"))))
}

#[track_caller]
fn proof(game: &str, file: &str, text: &str, exit: i32) -> Value {
    let result = check(game, file, text, "--engine prove --json").exits(exit).result();
    assert_eq!(result["evidence"], "proved", "{result}");
    result
}

/// A C program whose cases end with `wins`.
fn program(outside: &str, case: &str) -> String {
    format!(
        "#include <stdio.h>\n{outside}\nint main(void) {{\n int t, n;\n scanf(\"%d\", &t);\n while (t--) {{\n \
         scanf(\"%d\", &n);\n {case}\n puts(wins ? \"First\" : \"Second\");\n }}\n}}\n"
    )
}

fn nim(ending: &str) -> String {
    let pass = "long long x = 0, a; for (int i = 0; i < n; i++) scanf(\"%lld\", &a), x ^= a;";
    program("", &format!("{pass} int wins = {ending};"))
}

/// The many-piles game, with nothing but its rules.
fn many_piles(folder: &Folder) {
    let text = fs::read_to_string(example("many-piles/game.toml")).unwrap();
    folder.write("game.toml", text.replace("solution = \"solution.cpp\"\n", ""));
}

fn prove_and_refute(is_wanted: impl Fn(&str) -> bool) {
    for (heading, text) in PASSES.split("\n== ").skip(1).map(|it| it.split_once('\n').unwrap()) {
        let [file, old, new, piles] = Vec::from_iter(heading.split(" | "))[..] else {
            panic!("{heading}")
        };
        if is_wanted(file) {
            assert_eq!(proof("last-stone", file, text, 0)["on_trust"], "0");
            let wrong = proof("last-stone", file, &text.replacen(old, new, 1), 1);
            assert_eq!(wrong["first_wrong"]["input"]["n"], piles, "{file}");
        }
    }
}

#[test]
fn passes_in_c_are_proved_and_refuted() {
    prove_and_refute(|file| file.ends_with(".c"));
}

#[test]
#[ignore = "needs g++, javac, python3 and node"]
fn passes_in_every_other_language_are_proved_and_refuted() {
    prove_and_refute(|file| !file.ends_with(".c"));
}

#[test]
#[ignore = "needs g++"]
fn the_examples_are_proved_from_their_rules_alone() {
    for game in ["last-stone", "two-boxes", "nimble", "moores-nim", "divided-towers"] {
        let text = fs::read_to_string(example(&format!("{game}/right.cpp"))).unwrap();
        let result = proof(game, "right.cpp", &text, 0);
        assert_eq!([&result["over"]["n"][1], &result["on_trust"]], ["100000", "0"], "{game}");
    }
}

#[test]
#[ignore = "slow: builds many programs"]
fn one_wrong_xor_and_a_short_array_are_found() {
    let folder = Folder::empty();
    many_piles(&folder);
    let first_wrong = |text: String| {
        folder.write("nim.c", text);
        let result = folder.run("check game.toml nim.c --for 10m --json").exits(1).result();
        assert_eq!(result["evidence"], "proved", "{result}");
        result["first_wrong"].clone()
    };
    assert_eq!(
        first_wrong(nim("x && x != 987654321"))["input"],
        json!({"n": "1", "s": ["987654321"]})
    );
    let case = "long long x = 0; for (int i = 0; i < n; i++) scanf(\"%lld\", &a[i]), x ^= a[i]; int wins = x != 0;";
    let wrong = first_wrong(program("long long a[100000];", case));
    assert_eq!([&wrong["input"]["n"], &wrong["kind"]], ["100001", "crash"]);
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_proof_against_a_solution_says_so_and_keeps_the_wrap_of_a_sum() {
    let case = "TYPE sum = 0; int x = 0; for (int i = 0, a; i < n; i++) scanf(\"%d\", &a), sum += a, x ^= a;\n\
                int wins = sum == n ? n % 2 == 0 : x != 0;";
    let [right, wrong] = ["long long", "int"].map(|ty| program("", &case.replace("TYPE", ty)));
    let run = check("misere-piles", "sum.c", &right, "--require proved");
    assert!(run.exits(0).stdout.lines().next().unwrap().contains("resting on "));
    let result = proof("misere-piles", "sum.c", &wrong, 1);
    assert_ne!(result["on_trust"], "0");
    assert_eq!(
        [&result["first_wrong"]["input"]["n"], &result["first_wrong"]["kind"]],
        ["5", "wrong-verdict"]
    );
}

/// The last pile is in no pair, and a pass that is left early has kept no later item.
#[test]
#[ignore = "needs python3"]
fn a_list_of_some_of_the_items_holds_no_others() {
    let program = |kept: &str| {
        format!(
            "def wins(a):\n    x = 0\n    for pile in a:\n        x ^= pile\n{kept}\n    \
             return sum(kept) == a.count(777123) and (x != 0) == (max(a) > 1)\n"
        )
    };
    let whole = "    kept = [1 for p in a if p == 777123]";
    proof("last-stone", "kept.py", &program(whole), 0);
    let paired = "    kept = [1 for p, q in zip(a, a[1:]) if p == 777123]";
    let wrong = proof("last-stone", "kept.py", &program(paired), 1);
    assert_eq!(wrong["first_wrong"]["input"], json!({"n": "1", "a": ["777123"]}));
    let left = "    kept = []\n    for p in a:\n        if p == 555:\n            break\n        if p == 777123:\n            kept.append(1)";
    check("last-stone", "kept.py", &program(left), "--engine prove").exits(2).says("left early");
}

#[test]
#[ignore = "slow: over a second"]
fn the_first_shard_does_all_of_a_proof() {
    let folder = Folder::empty();
    many_piles(&folder);
    folder.write("nim.c", nim("x && x != 5"));
    let shard =
        |index| folder.run(&format!("check game.toml nim.c --shard {index}/2 --out shards"));
    let claim = "WRONG at 1 item, and at no fewer   proved";
    shard(1).exits(1).says(claim);
    shard(2).exits(0);
    folder.run("merge shards").exits(1).says(claim);
}

#[test]
fn an_index_that_the_items_choose_is_named() {
    let case = "int x = 0; for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n\
                for (int i = 0; i < n; i++) if (i + 1 < n && a[i] == a[i + 1]) i++; else x ^= a[i];\nint wins = x;";
    let run = check("nimble", "pairs.c", &program("int a[100000];", case), "--engine prove");
    run.exits(2).says("pairs.c, line 9: a loop whose items choose its next index");
}

#[test]
#[ignore = "slow: a whole search"]
fn what_one_case_leaves_for_the_next_is_not_proved() {
    let folder = Folder::empty();
    many_piles(&folder);
    folder.write(
        "nim.c",
        nim("x != 0")
            .replace("long long x = 0, a;", "")
            .replace("int t, n;", "int t, n; long long x = 0, a;"),
    );
    folder
        .run("check game.toml nim.c --for 3s --json")
        .exits(1)
        .says("no proof")
        .says("may depend on the others of its file");
}

#[test]
#[ignore = "slow: a whole search"]
fn what_is_not_settled_names_its_line_and_is_judged_at_full_size() {
    let case = "int x = 0, big = 0; for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n\
                for (int i = 0; i < n; i++) x ^= a[i], big |= a[n - 1 - i] > 1;\nint wins = (x != 0) == big;";
    let folder = Folder::empty();
    folder.write("ends.c", program("int a[100000];", case));
    let run =
        folder.run(&format!("check '{}' ends.c --for 2s --json", example("last-stone/game.toml")));
    let result = run.says("ends.c, line 9: a pass that reads items far apart").exits(0).result();
    assert_eq!(
        [&result["evidence"], &result["over"]["n"][1], &result["left_out"]],
        ["sampled", "100000", "0"]
    );
}

#[test]
#[ignore = "slow: builds many programs"]
fn reading_ends_where_the_program_does_not() {
    let pass = "int wins = 0, a = 0; for (int i = 0; i < n && scanf(\"%d\", &a); i++) wins ^= a;";
    let endless =
        program("", pass).replace("t--) {\n scanf(\"%d\", &n);", "t++ && scanf(\"%d\", &n)) {");
    check("last-stone", "up.c", &endless, "--engine prove").exits(2).says("past the limit");
    // The range has 2^64 - 1 numbers where the list has one.
    let wraps = "fn wins(a: Vec<u64>) -> bool { (0..a.len() - 2).count() > 5 }";
    let result = proof("last-stone", "wraps.rs", wraps, 1);
    assert_eq!(result["first_wrong"]["input"]["n"], "1");
}

#[test]
#[ignore = "slow: builds many programs"]
fn a_string_is_read_into_any_array_of_char_that_has_room() {
    let folder = Folder::empty();
    let parity = |outside: &str, inside: &str| {
        let pass =
            "scanf(\"%s\", s); int wins = 0; for (int i = 0; i < n; i++) wins ^= s[i] == 'a';";
        program(outside, &format!("{inside} {pass}"))
    };
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nlayout = ['n', 's']\nreference = 'local.c'\nsolution = 'local.c'\n\
         parameter = [{ name = 'n', limits = '1..99' }, { name = 's', length = 'n', letters = 'ab' }]",
    );
    folder.write("local.c", parity("", "char s[100];"));
    for (outside, inside, exit, claim) in [
        ("char s[100];", "", 0, "agrees on every input"),
        ("", "char s[100] = {0};", 0, "agrees on every input"),
        ("char s[50] = \"\";", "", 1, "n = 50"),
    ] {
        folder.write("mine.c", parity(outside, inside));
        folder.run("check g.toml mine.c --for 5s").exits(exit).says(claim);
    }
}

/// No usual term has stripes four places wide.
#[test]
fn a_candidates_own_term_is_proved_from_the_rules() {
    let folder = Folder::empty();
    let text = fs::read_to_string(example("two-boxes/game.toml")).unwrap();
    folder.write("game.toml", text.replace("2..n", "4..n").replace("i - 2", "i - 4"));
    let case = "int x = 0; for (int i = 0, a; i < n; i++) { scanf(\"%d\", &a); if (i % 8 >= 4) x ^= a; } int wins = x != 0;";
    folder.write("four.c", program("", case));
    folder
        .run("check game.toml four.c --require proved --over n=1..1000")
        .exits(0)
        .says("what four.c makes of each item");
}

#[test]
#[ignore = "slow: proves every mutant"]
fn a_change_and_the_mutants_of_a_fold_are_settled_and_a_package_kills_them() {
    let folder = Folder::empty();
    many_piles(&folder);
    folder.write("old.c", nim("x != 0"));
    folder.write("new.c", nim("x > 1"));
    let diff = folder.run("diff game.toml old.c new.c --json").exits(1).json()["diff"].clone();
    assert_eq!(
        [&diff["fixed"], &diff["first_broken"]],
        [&json!("0"), &json!({"n": "1", "s": ["1"]})]
    );
    folder.run("tests game.toml old.c --out package --format hackerrank --over n=1..50").exits(0);
    let run = folder.run("mutate game.toml old.c --tests package --over n=1..50").exits(0);
    assert!(run.stdout.contains(" killed") && !run.stdout.contains("survived"), "{}", run.stdout);
}

#[test]
fn moves_on_items_are_played_and_their_faults_are_named() {
    let (folder, text) =
        (Folder::empty(), fs::read_to_string(example("two-boxes/game.toml")).unwrap());
    let run = |old: &str, new: &str| {
        assert!(text.contains(old), "{old}");
        folder.write("game.toml", text.replace(old, new));
        folder.run("explain game.toml n=4 a=0,0,3,1")
    };
    run("", "")
        .exits(0)
        .says("changes a[0] from 0 to 2 and a[2] from 3 to 1, leaving n = 4, a = [2, 0, 1, 1]");
    run("\"2..n", "\"1..n")
        .exits(2)
        .says("line 19: a[-1] is outside the list at n = 2, a = [0, 1] with i = 1, k = 1");
    run("\"a[i - 2]\" =", "\"a[i + 0]\" =").exits(2).says("is a third");
    run("i - 2", "i + 0").exits(2).says("two keys of `to` name a[2] at n = 3, a = [0, 0, 1]");
    run("a[i] - k", "a[i] - k - 1").exits(2).says("a[2] becomes -1, below 0");
    run("\"a[i]\" =", "n =").exits(2).says("a list's length never changes");
    run("1..a[i]", "1..a[a[i]]").exits(2).says("an index may not read an item");
    run("1..a[i]", "1..a").exits(2).says("`a` is a list");
}

/// One list of the whole total has about 11,000 bytes, and a thousand lists of one item have 13,000.
#[test]
#[ignore = "needs python3"]
fn a_buffer_that_only_many_short_lists_overfill_is_found() {
    let folder = Folder::empty();
    let game = fs::read_to_string(example("last-stone/game.toml")).unwrap();
    folder.write("game.toml", game.replace("10^5", "1000"));
    let program = "import functools, sys\nwords = map(int, sys.stdin.read(12500).split())\n\
                   for _ in range(next(words)):\n    a = [next(words) for _ in range(next(words))]\n    \
                   wins = (functools.reduce(int.__xor__, a) != 0) == (max(a) > 1)\n    \
                   print('First' if wins else 'Second')\n";
    folder.write("buffer.py", program);
    folder.run("check game.toml buffer.py").exits(1).says("n = 1, a = [1000000000]");
}

/// The reference counts vowels by comparing letters, and each candidate seeks them in a string.
#[test]
#[ignore = "needs javac and node"]
fn a_letter_is_sought_in_a_string() {
    let folder = Folder::empty();
    let pass = "scanf(\"%s\", s); int wins = 0;\n\
                for (int i = 0; i < n; i++) wins ^= s[i] == 'a' || s[i] == 'e';";
    folder.write("vowels.c", program("char s[1001];", pass));
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nlayout = ['n', 's']\nreference = 'vowels.c'\nsolution = 'vowels.c'\n\
         parameter = [{ name = 'n', limits = '1..999' }, { name = 's', length = 'n', letters = 'abe' }]",
    );
    let java = "class Solution { public boolean wins(int n, String s) {\n\
                return s.chars().filter(c -> TEST).count() % 2 == 1; } }";
    let script = "function wins(n, s) { return s.split('').filter(c => TEST).length % 2 == 1; }";
    for (file, text, test, exit) in [
        ("Solution.java", java, "\"ae\".indexOf(c) >= 0", 0),
        ("Solution.java", java, "\"baeb\".indexOf(c) > 0", 0),
        ("Solution.java", java, "\"ae\".indexOf(c) > 0", 1),
        ("wins.js", script, "'ae'.includes(c)", 0),
        ("wins.js", script, "'baeb'.indexOf(c) > 0", 0),
        ("wins.js", script, "'a'.includes(c)", 1),
    ] {
        folder.write(file, text.replace("TEST", test));
        let run = folder.run(&format!("check g.toml {file} --engine prove --for 20s --json"));
        assert_eq!(run.exits(exit).result()["evidence"], "proved", "{test}");
    }
}

#[test]
fn the_grundy_formula_that_a_proof_names_does_not_name_the_length() {
    let folder = Folder::empty();
    let game = fs::read_to_string(example("last-stone/game.toml")).unwrap();
    folder.write(
        "g.toml",
        game.replace("play = \"misere\"", "")
            .replace("\"1..pile\" }", "[2, 3, 7] }\nwhen = 'k <= pile'"),
    );
    folder.write(
        "a.c",
        "_Bool wins(int n, int *a) { int x = 0; for (int i = 0; i < n; i++) x ^= a[i] % 5 / 2; return x; }",
    );
    folder
        .run("check g.toml a.c --engine prove --for 60s")
        .exits(0)
        .says("Grundy values `(pile % 5) / 2` is 0");
}
