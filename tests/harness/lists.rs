//! Games on lists and strings, and rules in Python.

use serde_json::json;

use crate::common::{Folder, outside, python_game};

const NIM: &str = "format = 1\nname = 'nim'\nlayout = ['n', 's']\nsum = { pile = 's' }\n\
    [[parameter]]\nname = 'n'\nlimits = '1..40'\n[[parameter]]\nname = 's'\nlength = 'n'\nlimits = '1..10^18'\n\
    [[move]]\neach = { left = '0..pile - 1' }\nto = { pile = 'left' }\n";
const NIM_IN_C: &str = "#include <stdio.h>\nlong long s[40];\nint main(void) { int t, n; scanf(\"%d\", &t);\n\
    while (t--) { long long x = 0; scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%lld\", &s[i]);\n\
    for (int i = 0; i < n; i++) x ^= s[i];\nputs(x ? \"First\" : \"Second\"); } }\n";
const SMALL: &str = "--over n=1..3 --over s=1..4";

/// Has `g.toml` with a solution, and `mine.c` with one change to that.
fn nim(from: &str, to: &str) -> Folder {
    let folder = Folder::empty();
    folder.write("g.toml", format!("solution = 'fast.c'\n{NIM}"));
    folder.write("fast.c", NIM_IN_C);
    folder.write("mine.c", NIM_IN_C.replace(from, to));
    folder
}

/// A game whose rules are `r.py`.
pub fn scripted(keys: &str, parameters: &str, rules: &str) -> Folder {
    python_game(&format!("{keys}\nparameter = [{parameters}]"), rules)
}

#[test]
#[ignore = "slow: five runs, each of which proves a Grundy formula"]
fn a_small_domain_is_exhausted_alone_and_in_shards() {
    let folder = nim("x ^= s[i]", "x ^= n == 3 ? 1 : s[i]");
    // Of the 4 + 16 + 64 lists, only the six orders of 1 2 3 have three items and are lost.
    let result = folder.run(&format!("check g.toml mine.c {SMALL} --json")).exits(1).result();
    assert_eq!([&result["evidence"], &result["cases"], &result["wrong"]], ["exhausted", "84", "6"]);
    assert_eq!(result["first_wrong"]["input"], json!({"n": "3", "s": ["1", "2", "3"]}));
    assert_eq!(result["first_wrong"]["input_file"], "1\n3\n1 2 3\n");
    for shard in 1..=2 {
        folder.run(&format!("check g.toml mine.c {SMALL} --shard {shard}/2 --out parts"));
    }
    let merged = folder.run("merge parts --json").exits(1).result();
    for field in ["evidence", "cases", "wrong", "first_wrong"] {
        assert_eq!(merged[field], result[field]);
    }
    folder.run(&format!("diff g.toml mine.c fast.c {SMALL}")).exits(1).says("DIFFER on 6 of 84");
}

#[test]
#[ignore = "slow: exhausts the small lists first"]
fn items_past_32_bits_and_the_longest_list_are_tried_and_shrunk() {
    let first = |folder: Folder| {
        folder.run("check g.toml mine.c --json").exits(1).result()["first_wrong"].clone()
    };
    assert_eq!(first(nim("long long x", "int x"))["input"], json!({"n": "1", "s": ["4294967296"]}));
    assert_eq!(first(nim("s[40]", "s[39]"))["input"], json!({"n": "40", "s": vec!["1"; 40]}));
}

#[test]
#[ignore = "slow: exhausts the small lists first"]
fn an_item_that_is_the_square_of_a_large_prime_is_tried() {
    let square = 999_999_937u64.pow(2);
    let folder = nim("x ^= s[i]", &format!("x ^= s[i] == {square} ? 0 : s[i]"));
    let result = folder.run("check g.toml mine.c --for 30s --json").exits(1).result();
    let items = result["first_wrong"]["input"]["s"].as_array().unwrap();
    assert!(items.contains(&json!(square.to_string())), "{result}");
}

#[test]
#[ignore = "slow: five runs, each of which proves a Grundy formula"]
fn a_list_is_read_from_a_judges_file_and_from_the_command_line() {
    let folder = Folder::empty();
    folder.write("g.toml", NIM);
    folder.write("in", "\u{FEFF}2\r\n3\r\n1\t2 3 \r\n\r\n1\r\n7");
    assert_eq!(folder.run("solve g.toml in").exits(0).stdout, "Second\nFirst\n");
    folder.run("explain g.toml n=2 s=3,5").exits(0).says("n = 2, s = [3, 5]   First");
    folder.run("explain g.toml n=3 s=3,5").exits(2).says("s has the wrong length");
    folder.write("in", "1\n3\n1 2\n");
    folder.run("solve g.toml in").exits(2).says("line 3: expected 3 numbers (s), found 2");
    folder.run("check g.toml --formula 1").exits(2).says("needs a program");
}

#[test]
fn mistakes_about_lists_name_their_line() {
    for (from, to, message) in [
        ("['n', 's']", "['s', 'n']", "line 3: `s` comes before `n`"),
        ("['n', 's']", "['n']", "line 3: `layout` has no place for `s`"),
        ("'1..40'", "'1..10^8'", "line 10: a list has at most 10,000,000 items"),
        ("length = 'n'", "length = 'n'\nitems = 'tree'", "line 11: a tree needs"),
        (
            "sum =",
            "samples = [{ input = \"2\\n4 4\", answer = 'First' }]\nsum =",
            "line 4: the sample says First",
        ),
    ] {
        let folder = Folder::empty();
        folder.write("g.toml", NIM.replace(from, to));
        folder.run("list g.toml").exits(2).says(message);
    }
}

#[test]
#[ignore = "needs python3"]
fn only_legal_inputs_are_counted() {
    let rules = "def start(*case): return 0\ndef moves(position): return []\n";
    let n = "{ name = 'n', limits = '1..4' }";
    for (keys, parameter, more_rules, cases) in [
        ("", "{ name = 'p', length = 'n', items = 'permutation' }", "", 1 + 2 + 6 + 24),
        ("", "{ name = 'a', length = 'n', limits = '1..4', items = 'increasing' }", "", 15),
        // Cayley's count of trees, times the orders and directions of their edges.
        (
            "",
            "{ name = 'e', length = ['n - 1', '2'], items = 'tree' }",
            "",
            1 + 2 + 3 * 2 * 4 + 16 * 6 * 8,
        ),
        ("valid = 'n % 2 == 0'", "{ name = 'k', limits = '1..n' }", "", 2 + 4),
        ("", "{ name = 's', length = '0..n', letters = 'a-b' }", "", 3 + 7 + 15 + 31),
        (
            "",
            "{ name = 's', length = 'n', letters = 'ab' }",
            "def valid(n, s): return s == s[::-1]",
            2 + 2 + 4 + 4,
        ),
    ] {
        let folder = scripted(keys, &format!("{n}, {parameter}"), &format!("{rules}{more_rules}"));
        let result = folder.run("check g.toml table --json --for 1m").exits(0).result();
        assert_eq!([&result["evidence"], &result["cases"]], ["exhausted", &cases.to_string()]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_fault_in_python_rules_is_told_with_its_position_and_traceback() {
    let n = "{ name = 'n', limits = '0..9' }";
    let run = |keys, moves: &str| {
        let rules =
            format!("from whowins import *\ndef start(n): return n\ndef moves(n):\n    {moves}\n");
        scripted(keys, n, &rules).run("check g.toml").exits(2)
    };
    run("", "return range(n + 0 // (n - 3))")
        .says("at the position 3")
        .says("File \"r.py\", line 4, in moves")
        .says("ZeroDivisionError");
    run("", "yield n").says("the moves loop: 0 → 0");
    run("", "yield [n]").says("must be hashable");
    run("", "yield (").says("SyntaxError");
    run("play = 'score'", "return range(n + 1)").says("(gain, position)");
    run("play = 'score'", "return []").says("no third word");
    run("play = 'misere'", "return [Sum([])] * n").says("needs normal play");
    for test in ["solve(n)", "solve(n) == True"] {
        let answer = format!("return []\ndef answer(solve, n): return WIN if {test} else LOSE");
        run("", &answer).says("write `solve(…) == WIN`");
    }
    run("", "return []\ndef valid(n): pass").says("must return True or False");
}

#[test]
#[ignore = "needs python3"]
fn a_parameter_that_the_rules_keep_outside_the_position_counts() {
    let parameters = "{ name = 'n', limits = '1..9' }, { name = 'k', limits = '1..4' }";
    for (before, keep, most) in [
        ("", "global K; K = k", "K"),
        ("case = {}", "case['k'] = k", "case['k']"),
        ("class Case: pass", "Case.k = k", "Case.k"),
        ("ks = []\ndef keep(k): ks.append(k)", "keep(k)", "ks[-1]"),
        ("nested = ([0],)", "nested[0][0] = k", "nested[0][0]"),
        ("ks = []\npush = ks.append", "push(k)", "ks[-1]"),
        ("import os", "os.environ['K'] = str(k)", "int(os.environ['K'])"),
        ("def box(*, ks=[]): return ks", "box().append(k)", "box()[-1]"),
        ("def box(): pass", "box.__dict__['k'] = k", "box.k"),
        ("import functools\n@functools.cache\ndef box(): return {}", "box()[0] = k", "box()[0]"),
        (
            "import enum\nclass Box(enum.Enum): ONE = [0]",
            "Box.ONE.value[0] = k",
            "Box.ONE.value[0]",
        ),
    ] {
        let rules = format!(
            "{before}\ndef start(n, k):\n    {keep}\n    return n\n\
             def moves(n): return range(max(n - {most}, 0), n)"
        );
        // Bachet's game.
        let run = scripted("", parameters, &rules).run("check g.toml --formula 'n % (k + 1) != 0'");
        run.exits(0).says("all 36 inputs");
    }
}

#[test]
#[ignore = "needs python3"]
fn rules_that_import_a_neighbour_get_no_checkpoint() {
    for (moves, is_kept) in [("def moves(n): return []", true), ("from mine import moves", false)] {
        let rules = format!("def start(n): return n\n{moves}");
        let folder = scripted("", "{ name = 'n', limits = '1..10^9' }", &rules);
        folder.write("mine.py", "def moves(n): return []");
        let run = folder.run("check g.toml --formula false --engine sweep --for 4s").exits(0);
        assert_eq!(run.stdout.contains("the same command goes on"), is_kept, "{}", run.stdout);
        let shard = folder.run("check g.toml --formula false --over n=1..9 --shard 1/2").exits(0);
        assert_eq!(shard.stdout.contains("the same in each shard"), !is_kept, "{}", shard.stdout);
    }
}

#[test]
#[ignore = "slow: fuzzes until it has a find"]
fn fuzzing_shrinks_a_list_and_keeps_it_as_a_regression() {
    let folder = nim("x ^= s[i]", "x ^= n == 3 ? 1 : s[i]");
    let cause = folder.run("fuzz g.toml mine.c --json").exits(1).json()["fuzz"]["causes"][0].take();
    // No smaller list of three piles is lost.
    assert_eq!(cause["input"], json!({"n": "3", "s": ["1", "2", "3"]}));
    assert!(folder.read(cause["regression"].as_str().unwrap()).contains("1 2 3"));
}

#[test]
#[ignore = "needs g++, javac, node and python3"]
fn a_function_gets_lists_strings_and_grids_in_every_language() {
    ["g++", "javac", "node"].into_iter().for_each(outside::require);
    let folder = scripted(
        "answer = 'number'\nfunction = 'f'",
        "{ name = 'a', length = '1..2', limits = '1..2' }, { name = 's', length = '1..2', letters = 'xy' }, \
         { name = 'n', limits = '1..2' }, { name = 'g', length = ['n', '2'], limits = '1..2' }",
        "def start(*case): return 0\ndef moves(position): return []\n\
         def answer(solve, a, s, n, g): return a[-1] + 3 * (s[0] == 'y') + 9 * g[n - 1][1]",
    );
    for (file, text) in [
        (
            "f.c",
            "int f(long long *a, int size, char *s, int n, int **g) { return a[size - 1] + 3 * (s[0] == 'y') + 9 * g[n - 1][1]; }",
        ),
        (
            "typedefs.c",
            "typedef long long big;\n#define int long long\nint f(const big a[], int size, char s[], int n, short **g) { return a[size - 1] + 3 * (s[0] == 'y') + 9 * g[n - 1][1]; }",
        ),
        (
            "f.cpp",
            "class Solution { public: int f(vector<int> &a, string s, int n, const vector<vector<long>> &g) { return a.back() + 3 * (s[0] == 'y') + 9 * g[n - 1][1]; } };",
        ),
        (
            "f.java",
            "class Solution { long f(List<Long> a, String s, int n, int[][] g) { return a.get(a.size() - 1) + 3 * (s.charAt(0) - 'x') + 9 * g[n - 1][1]; } }",
        ),
        (
            "narrow.java",
            "class Solution { int f(short[] a, String s, byte n, List<List<Short>> g) { return a[a.length - 1] + 3 * (s.charAt(0) - 'x') + 9 * g.get(n - 1).get(1); } }",
        ),
        (
            "f.js",
            "function f(a, s, n, g) { return a[a.length - 1] + 3 * (s[0] === 'y') + 9 * g[n - 1][1]; }",
        ),
        ("f.py", "def f(a, s, g): return a[-1] + 3 * (s[0] == 'y') + 9 * g[-1][1]"),
        (
            "f.rs",
            "fn f(a: &[i32], s: &str, n: usize, g: Vec<Vec<i32>>) -> i32 { a[a.len() - 1] + 3 * s.starts_with('y') as i32 + 9 * g[n - 1][1] }",
        ),
    ] {
        folder.write(file, text);
        folder.run(&format!("check g.toml {file} --for 1m")).exits(0).says("all 720 inputs");
    }
    folder.write("f.py", "def f(a, s, g): return a[0] + 3 * (s[0] == 'y') + 9 * g[-1][1]");
    folder
        .run("check g.toml f.py")
        .exits(1)
        .says("a = [1, 2], s = \"x\", n = 1, g = [[1, 1]]: expected 11, got 10");
}

#[test]
#[ignore = "needs g++"]
fn a_packages_validator_takes_its_files_and_refuses_spoiled_ones() {
    outside::require("g++");
    let folder = nim("long long x", "int x");
    folder.write(
        "g.toml",
        format!("solution = 'fast.c'\n{}", NIM.replace("'1..40'", "'1..40'\ntotal = 50")),
    );
    folder.run("tests g.toml --for 2s --out set").exits(0).says("rest on fast.c");
    assert!(folder.read("set/kills.md").contains("rest on fast.c"));
    let command = |program: &str| {
        let mut command = std::process::Command::new(program);
        command.current_dir(folder.path());
        command
    };
    assert!(
        command("g++")
            .args(["set/input_validators/validate.cpp", "-o", "validate"])
            .status()
            .unwrap()
            .success()
    );
    let code = |text: &str| {
        let file = std::fs::File::open(folder.write("in", text)).unwrap();
        command(folder.path().join("validate").to_str().unwrap())
            .stdin(file)
            .output()
            .unwrap()
            .status
            .code()
    };
    for name in ["sample/01", "secret/longest-01", "secret/random-1"] {
        assert_eq!(code(&folder.read(&format!("set/data/{name}.in"))), Some(42), "{name}");
    }
    let thirty = format!("30\n{}\n", ["1"; 30].join(" "));
    for text in [
        "1\n2\n1\n",
        "1\n1\n1 1\n",
        "1\n1\n0\n",
        "1\n1\n01\n",
        "1\n1\n1",
        &format!("2\n{thirty}{thirty}"),
    ] {
        assert_eq!(code(text), Some(43), "{text}");
    }
}
