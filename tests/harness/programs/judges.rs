//! What real judges allow, whowins allows.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::desk::{BRICK_PY, Desk, brick_c, brick_java, check, stones_c};
use super::warm::BRICK_JS;
use crate::common::outside::require;
use crate::common::{BINARY, Run};

/// A game in which a move takes one or two, so that the multiples of three lose.
fn thirds(keys: &str) -> String {
    format!(
        "format = 1\nname = 'thirds'\n{keys}\n[[parameter]]\nname = 'n'\nlimits = '0..30'\n\
         [[move]]\neach = {{ k = [1, 2] }}\nwhen = 'k <= n'\nto = {{ n = 'n - k' }}\n"
    )
}

const JAVA_DESCENT: &str =
    "static int descend(int n) { return n < 7 ? n : descend(n - 1) % 7 + 1; }
    static boolean gameOfStones(int n) { return descend(n) % 7 > 1; }";

#[test]
#[ignore = "needs javac and node"]
fn java_and_node_have_a_judges_stack_unless_more_is_allowed() {
    let script =
        "const down = (n) => n && (down(n - 1) + 1) % 7, gameOfStones = (n) => down(n) > 1;";
    for (file, text, n) in [("a.js", script, "50000"), ("a.java", JAVA_DESCENT, "6000000")] {
        let (desk, over) =
            (Desk::with(file, text), format!("--over n={n} --engine sweep --time-limit 1m"));
        desk.check("stones", &over).fails("crash", n).says("--stack-limit 256M allows more");
        desk.check("stones", &format!("{over} --stack-limit 1G --memory-limit 2G")).agrees();
    }
}

#[test]
#[ignore = "needs python3"]
fn a_declared_encoding_is_honoured() {
    // In Shift JIS the second byte of this letter is a backslash.
    let text = [
        b"# coding: shift_jis\nassert len('\x95\x5c') == 1\n",
        BRICK_PY.as_bytes(),
        b"print(winner)",
    ];
    Desk::with("a.py", text.concat()).check("brick", "--over n=1..5").agrees();
}

#[test]
#[ignore = "needs python3"]
fn python_2_is_named_and_not_called_wrong() {
    for (start, name) in [
        ("raw_input()", "raw_input"),
        ("import sys; sys.maxint", "maxint"),
        ("import Queue", "Queue"),
    ] {
        let desk = Desk::with("a.py", format!("{start}\n{BRICK_PY}print(winner)"));
        desk.run("check brick a.py").exits(2).says(&format!("`{name}` belongs to Python 2"));
    }
    let either =
        format!("import sys\nif sys.version_info[0] < 3: range = xrange\n{BRICK_PY}print(winner)");
    check("brick", "--over n=1..5", "a.py", &either, |it| it.agrees());
    let slip = "def wins(n) -> bool: return reduce(min, [n % 7]) > 1";
    check("stones", "--over n=1", "a.py", slip, |it| it.fails("crash", "1"));
}

#[test]
#[ignore = "slow: builds Rust four times"]
fn a_rust_submission_wraps_unless_its_flags_check_overflow() {
    let desk = Desk::with("a.rs", "fn wins(n: u32) -> bool { (n - 9 + 16) % 7 > 1 }");
    desk.check("stones", "").agrees().has("evidence", "proved");
    desk.check("stones", "--engine sweep").agrees();
    desk.check("stones", "--build-flags=-g").fails("overflow", "1");
}

#[test]
#[ignore = "needs javac and python3"]
fn recursion_may_go_deep() {
    for (file, text) in [
        (
            "a.c",
            "int descend(int n) { volatile int pad[16] = {n}; return n < 7 ? n : (descend(n - 1) + 1) % 7 + pad[1]; }
            int gameOfStones(int n) { return descend(n) > 1 ? 1 : 2; }".to_owned(),
        ),
        (
            "a.rs",
            "fn descend(n: u64) -> u64 { if n < 7 { n } else { (std::hint::black_box([descend(n - 1); 4])[0] + 1) % 7 } }
            fn game_of_stones(n: u64) -> bool { descend(n) > 1 }".to_owned(),
        ),
        (
            "a.java",
            JAVA_DESCENT.to_owned(),
        ),
        (
            "a.py",
            "class Solution:\n  def canWin(self, n):\n    down = lambda n: n and (down(n - 1) + 1) % 7\n    return down(n) > 1".to_owned(),
        ),
    ] {
        let flags = "--over n=500000 --engine sweep";
        check("stones", flags, file, &text, |it| it.agrees());
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_of_any_standard_that_judges_use() {
    let newer = "#include <bit>\nbool wins(unsigned n) { return std::bit_width(n % 7) > 1; }";
    check("stones", "", "a.cpp", newer, |it| it.agrees().says("gnu++20"));
    let older = "#include <cstdio>\nbool wins(int n) { int concept = n % 7; return concept > 1; }";
    check("stones", "--engine sweep", "a.cpp", older, |it| it.agrees().says("gnu++17"));
}

#[test]
#[ignore = "needs g++"]
fn only_flags_that_can_change_the_meaning_turn_proofs_off() {
    let desk = Desk::with("a.cpp", "#include <cstdio>\nbool wins(int n) { return n % 7 > 1; }");
    let harmless = desk.check("stones", "--build-flags '-O3 -g -Wall -std=c++20'").agrees();
    assert!(!harmless.has("evidence", "proved").result.to_string().contains("changes that"));
    let other = desk.check("stones", "--build-flags -fwrapv --function wins --require proved");
    assert!(!other.result["notes"].to_string().contains("--function"));
    other.has("evidence", "exhausted").says("`-fwrapv` may change its meaning");
}

#[test]
#[ignore = "needs python3 and node"]
fn online_judge_is_in_the_environment() {
    let python = format!("import os\nos.environ['ONLINE_JUDGE']\n{BRICK_PY}print(winner)");
    let script = format!(
        "{BRICK_JS}\nconsole.log(winner(+require('fs').readFileSync(process.env.ONLINE_JUDGE ? 0 : 'in.txt')));"
    );
    for (file, text) in [("a.py", python), ("a.js", script)] {
        check("brick", "--over n=1..5", file, &text, |it| it.agrees());
    }
}

#[test]
#[ignore = "needs python3"]
fn the_first_line_chooses_the_interpreter() {
    let desk = Desk::with("a.py", format!("#!/usr/bin/env pypy3.0\n{BRICK_PY}print(winner)"));
    desk.run("check brick a.py").exits(2).says("needs pypy3.0");
    let named = desk.folder.write("bin/pypy3.0", "#!/bin/sh\n: >\"$0.ran\"\nexec python3 \"$@\"\n");
    fs::set_permissions(&named, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", named.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let ran = desk.command("check brick a.py --over n=1..5 --json").env("PATH", path).output();
    Run::from(ran.unwrap()).exits(0).says("run with `pypy3.0`");
    assert!(named.with_file_name("pypy3.0.ran").exists());
}

#[test]
fn a_program_that_uses_its_authors_files_is_told_which() {
    let text =
        stones_c("puts(right);").replace("int t,", r#"freopen("stones.out", "w", stdout); int t,"#);
    check("stones", "--over n=1..3", "a.c", &text, |it| {
        it.fails("wrong-format", "1").says("it opens `stones.out`")
    });
}

#[test]
#[ignore = "needs unshare, to mount a small disk"]
fn a_full_disk_is_not_blamed_on_the_program() {
    require("unshare");
    let main =
        r#"FILE *out = fopen(getenv("OUTPUT_PATH"), "w"); fputs(winner(n), out); fclose(out);"#;
    let desk = Desk::with("a.c", brick_c(main));
    let script = r#"mkdir small && mount -t tmpfs -o size=4k none small && "$0" check brick a.c --over n=1..3 &&
        head -c 4096 /dev/zero >small/filler && TMPDIR=$PWD/small "$0" check brick a.c --over n=1..3"#;
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, BINARY]);
    let ran = command.current_dir(desk.folder.path()).env("WHOWINS_CACHE", "cache").output();
    Run::from(ran.unwrap())
        .exits(2)
        .says("agrees on all 3")
        .says("the disk that holds")
        .says("/small");
}

#[test]
#[ignore = "needs python3, node and javac"]
fn slow_languages_get_more_time_unless_a_limit_is_given() {
    let java = "public static void main(String[] a) throws Exception { Thread.sleep(2500);
        System.out.println(winner(new Scanner(System.in).nextInt())); }";
    for (file, text) in [
        ("a.py", format!("import time\ntime.sleep(3)\n{BRICK_PY}print(winner)")),
        (
            "a.js",
            format!(
                "{BRICK_JS}\nsetTimeout(() => console.log(winner(+require('fs').readFileSync(0))), 3000);"
            ),
        ),
        ("a.java", brick_java(java)),
    ] {
        let desk = Desk::with(file, text);
        desk.check("brick", "--over n=1").agrees();
        let late = desk.check("brick", "--over n=1 --time-limit 1").fails("timeout", "1");
        assert_eq!(late.result["first_wrong"]["detail"], "still running after 1s");
    }
}

#[test]
#[ignore = "slow: builds four times"]
fn returned_values_mean_the_same_to_a_proof_and_to_a_run() {
    for (verdicts, value, outcome) in [
        ("'1000', '-300'", "int f(int n) { return n % 3 ? 1000 : -300; }", "agrees"),
        ("'1000', '-300'", "int f(int n) { return n % 3 ? 1 : 2; }", "disagrees"),
        ("'2', '1'", "int f(int n) { return n % 3 ? 2 : 1; }", "agrees"),
        ("'false', 'true'", "_Bool f(int n) { return n % 3 == 0; }", "agrees"),
    ] {
        let desk = Desk::with("a.c", value);
        desk.folder.write("thirds.toml", thirds(&format!("verdicts = [{verdicts}]")));
        desk.check("thirds.toml", "").has("outcome", outcome).has("evidence", "proved");
        desk.check("thirds.toml", "--engine sweep").has("outcome", outcome);
    }
}

#[test]
fn a_judge_may_take_any_letter_case() {
    let desk = Desk::with(
        "a.sh",
        "read t; while read n; do [ $((n % 3)) = 0 ] && echo nO || echo Yes; done",
    );
    let check = |keys: &str, candidate: &str| {
        desk.folder.write("thirds.toml", thirds(keys));
        desk.run(&format!("check thirds.toml {candidate}"))
    };
    let (program, any) = ("--command 'sh a.sh'", "verdicts = ['YES', 'NO']\nletter_case = 'any'");
    check("verdicts = ['YES', 'NO']", program).exits(1).says("letter case");
    check(any, program).exits(0);
    check(any, r#"--formula 'n % 3 ? "Yes" : "no"'"#).exits(0);
    check("verdicts = ['NO', 'YES']\nletter_case = 'any'", program)
        .exits(1)
        .says("expected YES, got NO");
    check("verdicts = ['a', 'A']\nletter_case = 'any'", program).exits(2).says("line 4");
    desk.folder.write("thirds.toml", thirds(any));
    desk.run("tests thirds.toml --out pkg").exits(0);
    assert!(!desk.folder.read("pkg/problem.yaml").contains("case_sensitive"));
}

#[test]
#[ignore = "needs g++ and javac"]
fn arithmetic_that_the_language_defines_is_no_fault() {
    let shift = "int towerBreakers(int n, int m) { return (n << 31) < 0 && m > 1 && (1 << 31) < 0 ? 1 : 2; }";
    check("towers", "", "a.cpp", shift, |it| it.agrees().has("evidence", "proved"));
    let wraps =
        "static int towerBreakers(int n, int m) { return m > 1 && n * 65536 * 32768 < 0 ? 1 : 2; }";
    check("towers", "--over n=1..300 --over m=1..3", "a.java", wraps, |it| it.agrees());
    let too_wide =
        "static int towerBreakers(int n, int m) { return n % 2 == 1 && m * m > 1 ? 1 : 2; }";
    check("towers", "--over n=1", "a.java", too_wide, |it| {
        it.fails("wrong-verdict", "1 46341").says("overflow")
    });
}
