//! Seeded programs in every language and shape get the same verdict from whowins as from a plain
//! loop that compiles them, runs them on a few files and compares the output.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::desk::Desk;
use crate::common::Folder;

const SEED: u64 = 2024;

/// Texts for one language. `@` marks where the body, a condition or a call goes.
struct Language {
    file: &'static str,
    /// Declares `calls` and `last`.
    state: &'static str,
    /// Decides Stones, and takes a condition and then what goes wrong where that holds.
    body: &'static str,
    flip: &'static str,
    crash: &'static str,
    /// A function, and a method if the language has classes, each with a call of it.
    shapes: &'static [(&'static str, &'static str)],
    main: &'static str,
    /// What a judge puts around the text.
    around: &'static str,
    build: &'static str,
    run: &'static str,
}

const C: Language = Language {
    file: "a.c",
    state: "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\nint calls, last;\n",
    body: "bool win = n % 7 > 1; calls++; if (@) @; last = n; return win;",
    flip: "win = !win",
    crash: "abort()",
    shapes: &[("bool wins(int n) { @ }\n", "wins(n)")],
    main: r#"int main(void) { int t, n; scanf("%d", &t);
        while (t-- && scanf("%d", &n)) puts(@ ? "First" : "Second"); }"#,
    around: "@",
    build: "gcc -O2 a.c",
    run: "./a.out",
};

const LANGUAGES: [Language; 6] = [
    C,
    Language {
        file: "a.cpp",
        shapes: &[
            C.shapes[0],
            ("class Solution { public: bool wins(int n) { @ } };\n", "Solution().wins(n)"),
        ],
        build: "g++ -O2 a.cpp",
        ..C
    },
    Language {
        file: "Main.java",
        state: "class State { static int calls, last; }\n",
        body: "int calls = ++State.calls, last = State.last; boolean win = n % 7 > 1;
            if (@) @; State.last = n; return win;",
        crash: "throw new IllegalStateException()",
        shapes: &[
            ("class Result { static boolean wins(int n) { @ } }\n", "Result.wins(n)"),
            ("class Solution { public boolean wins(int n) { @ } }\n", "new Solution().wins(n)"),
        ],
        main: r#"public class Main { public static void main(String[] words) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            for (int t = in.nextInt(); t > 0; t--) {
                int n = in.nextInt(); System.out.println(@ ? "First" : "Second"); } } }"#,
        build: "javac -J-XX:TieredStopAtLevel=1 Main.java",
        run: "java -XX:TieredStopAtLevel=1 Main",
        ..C
    },
    Language {
        file: "a.py",
        state: "calls = last = 0\n",
        body: "\n  global calls, last\n  win = n % 7 > 1; calls += 1\n  if @: @\n  last = n\n  return win\n",
        flip: "win = not win",
        crash: "raise ValueError",
        shapes: &[
            ("def wins(n):@", "wins(n)"),
            ("class Solution:\n def wins(self, n):@", "Solution().wins(n)"),
        ],
        main: "for _ in range(int(input())):\n  n = int(input())\n  print('First' if @ else 'Second')\n",
        around: "@",
        build: "true",
        run: "python3 a.py",
    },
    Language {
        file: "a.js",
        state: "let calls = 0, last = 0;\n",
        body: "let win = n % 7 > 1; calls++; if (@) @; last = n; return win;",
        crash: "throw new Error()",
        shapes: &[
            ("var wins = function (n) { @ };\n", "wins(n)"),
            ("class Solution { wins(n) { @ } }\n", "new Solution().wins(n)"),
        ],
        main: r#"for (const n of require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1).map(Number))
            console.log(@ ? "First" : "Second");"#,
        build: "true",
        run: "node a.js",
        ..C
    },
    Language {
        file: "a.rs",
        state: "thread_local! { static STATE: std::cell::Cell<(i32, i32)> = Default::default(); }\n",
        body: "let (before, last) = STATE.get(); let calls = before + 1; let mut win = n % 7 > 1;
            if @ { @ } STATE.set((calls, n)); win",
        crash: "panic!()",
        shapes: &[
            ("fn wins(n: i32) -> bool { @ }\n", "wins(n)"),
            ("impl Solution { pub fn wins(n: i32) -> bool { @ } }\n", "Solution::wins(n)"),
        ],
        main: r#"fn main() { for line in std::io::stdin().lines().skip(1) {
            let n: i32 = line.unwrap().parse().unwrap(); println!("{}", if @ { "First" } else { "Second" }); } }"#,
        around: "struct Solution;\n@",
        build: "rustc -O -Awarnings --edition=2021 a.rs",
        run: "./a",
        ..C
    },
];

fn fill(text: &str, part: &str) -> String {
    text.replacen('@', part, 1)
}

fn shell(folder: &Path, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder);
    command
}

/// Who wins each pile, by the rules: a move takes 2, 3 or 5 stones.
fn winners() -> Vec<&'static str> {
    let mut winners = Vec::new();
    for n in 0..=100usize {
        let wins = [2, 3, 5].iter().any(|&take| take <= n && winners[n - take] == "Second");
        winners.push(if wins { "First" } else { "Second" });
    }
    winners
}

/// The kind of the first failure, or `agrees`.
fn by_plain_loop(language: &Language, whole: &str) -> &'static str {
    let (folder, winners) = (Folder::empty(), winners());
    folder.write(language.file, fill(language.around, whole));
    let built = shell(folder.path(), language.build).output().unwrap();
    assert!(built.status.success(), "{whole}\n{}", String::from_utf8_lossy(&built.stderr));
    let twice = Vec::from_iter((2..202).map(|at| at / 2));
    let files = [
        Vec::from_iter(1..=100),
        (1..=100).rev().collect(),
        twice[..100].into(),
        twice[100..].into(),
    ];
    for piles in files {
        let lines = |line: &dyn Fn(usize) -> String| {
            piles.iter().map(|&n| line(n) + "\n").collect::<String>()
        };
        let input = folder.path().join("input");
        fs::write(&input, format!("100\n{}", lines(&|n| n.to_string()))).unwrap();
        let ran =
            shell(folder.path(), language.run).stdin(File::open(input).unwrap()).output().unwrap();
        if !ran.status.success() {
            return "crash";
        } else if ran.stdout != lines(&|n| winners[n].to_owned()).as_bytes() {
            return "wrong-verdict";
        }
    }
    "agrees"
}

fn compare(language: &Language) {
    let mut state = SEED + language.run.len() as u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let functions = language.shapes.iter().map(|&shape| (shape, false));
    let (mut next_slip, mut verdicts) = (below(4), Vec::new());
    for ((function, call), is_whole) in functions.chain([(language.shapes[0], true)]) {
        for is_right in [true, false, false] {
            let pile = 1 + below(100);
            let slips = [
                format!("n == {pile}"),
                format!("1000 * last + n == {}", 1001 * pile),
                "calls == 100".to_owned(),
                "last > n".to_owned(),
            ];
            next_slip += u64::from(!is_right);
            let condition = if is_right { "n > 100" } else { &slips[next_slip as usize % 4] };
            let effect = if below(3) == 0 { language.crash } else { language.flip };
            let body = fill(&fill(language.body, condition), effect);
            let alone = language.state.to_owned() + &fill(function, &body);
            let whole = alone.clone() + &fill(language.main, call);
            let text = if is_whole { &whole } else { &alone };
            let result = Desk::with(language.file, text).check("stones", "").result;
            let ours = result["first_wrong"]["kind"].as_str().or(result["outcome"].as_str());
            let theirs = by_plain_loop(language, &whole);
            assert_eq!(ours, Some(theirs), "{text}\n{result:#}");
            assert_eq!(result["function"].is_null(), is_whole, "{text}");
            verdicts.push((is_right, theirs));
        }
    }
    assert!(verdicts.iter().all(|&(is_right, it)| is_right == (it == "agrees")), "{verdicts:?}");
}

#[test]
#[ignore = "needs g++"]
fn c_and_cpp() {
    LANGUAGES[..2].iter().for_each(compare);
}

#[test]
#[ignore = "needs javac"]
fn java() {
    compare(&LANGUAGES[2]);
}

#[test]
#[ignore = "needs python3 and node"]
fn python_and_javascript() {
    LANGUAGES[3..5].iter().for_each(compare);
}

#[test]
#[ignore = "slow: builds Rust eighteen times"]
fn rust() {
    compare(&LANGUAGES[5]);
}
