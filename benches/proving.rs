//! Proofs of programs with loops, beside CBMC, CrossHair and z3 where they are on the PATH.

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use std::path::Path;
use std::process::Command;

use measure::{COSTS, check, heading, is_quick, measure};

const COUNTDOWN: &str = "int winner(long long n) {
    for (long long i = 1;; i++) {
        if (n <= i) return 1;
        n -= i;
        if (n <= 2 * i) return 2;
        n -= 2 * i;
    }
}
";
const CORRECTED_ROOT: &str = "#include <math.h>
int winner(long long n) {
    long long k = sqrt(2.0 * n / 3);
    while (3 * k * (k + 1) / 2 < n) k++;
    while (k > 1 && 3 * (k - 1) * k / 2 >= n) k--;
    return n - 3 * k * (k - 1) / 2 <= k ? 1 : 2;
}
";
/// Brick's regions, as whowins has them: the round `k` holds the brick `n`.
const CLAIM: &str = "long long nondet(void);
int main(void) {
    long long n = nondet(), k = nondet();
    __CPROVER_assume(1 <= n && n <= LIMIT && 1 <= k && k <= ROUNDS);
    long long left = n - 3 * k * (k - 1) / 2;
    __CPROVER_assume(1 <= left && left <= 3 * k);
    __CPROVER_assert(winner(n) == (left <= k ? 1 : 2), \"the winner\");
}
";
/// The docstring is CrossHair's contract.
const TOWERS: &str = r#"def tower_breakers(n: int, m: int) -> int:
    """
    pre: 1 <= n <= 1000000 and 1 <= m <= 1000000
    post: __return__ == (2 if m == 1 or n % 2 == 0 else 1)
    """
    return 2 if m == 1 or n % 2 == 0 or (n == 999983 and m == 524288) else 1
"#;
/// A game among the examples, a program, and both as a fold for z3: a step of the
/// program's `x` and `y` and of the reference's `r` and `s` on the item `a` at the place `i`, and their verdicts.
const FOLDS: [[&str; 5]; 4] = [
    [
        "last-stone",
        "right.cpp",
        "(bvxor x a) (ite (= a ONE) (bvadd y ONE) y) (bvxor r a) (ite (bvugt a ONE) ONE s)",
        "(ite (= y i) (= (bvand i ONE) ZERO) (distinct x ZERO))",
        "(= (= r ZERO) (= s ZERO))",
    ],
    [
        "last-stone",
        "wrong.cpp",
        "(bvxor x a) (ite (= a ONE) ((_ sign_extend 16) ((_ extract 15 0) (bvadd y ONE))) y) (bvxor r a) (ite (bvugt a ONE) ONE s)",
        "(ite (= y i) (= (bvand i ONE) ZERO) (distinct x ZERO))",
        "(= (= r ZERO) (= s ZERO))",
    ],
    [
        "two-boxes",
        "right.cpp",
        "(ite (= (bvurem (bvudiv i TWO) TWO) ONE) (bvxor x a) x) y (bvxor r (ite (= (bvand i TWO) TWO) a ZERO)) s",
        "(distinct x ZERO)",
        "(distinct r ZERO)",
    ],
    [
        "nimble",
        "right.cpp",
        "(ite (= (bvurem a TWO) ONE) (bvxor x i) x) y (bvxor r (ite (= (bvand a ONE) ONE) i ZERO)) s",
        "(distinct x ZERO)",
        "(distinct r ZERO)",
    ],
];
/// `sat` means that the two agree on every list. z3 is given the reference, which whowins first proves.
const HORN: &str = "(set-logic HORN)
(declare-fun reached (WORD WORD WORD WORD WORD) Bool)
(assert (reached ZERO ZERO ZERO ZERO ZERO))
(assert (forall ((i WORD) (x WORD) (y WORD) (r WORD) (s WORD) (a WORD))
  (=> (and (reached i x y r s) (bvult i (_ bv100000 32)) (bvuge a LEAST) (bvule a (_ bv1000000000 32)))
      (reached (bvadd i ONE) STEP))))
(assert (forall ((i WORD) (x WORD) (y WORD) (r WORD) (s WORD))
  (=> (and (reached i x y r s) (distinct i ZERO) (distinct PROGRAM REFERENCE)) false)))
(check-sat)
";

fn peer_seconds() -> &'static str {
    if is_quick() { "3" } else { "30" }
}

fn ours(task: &str, line: &str, wrong: &str) {
    let (run, result) = check(line);
    assert_eq!([&result["evidence"], &result["wrong"]], ["proved", wrong], "{line}");
    println!("| {task} | whowins | proved, {wrong} wrong | {run} |");
}

/// `signs` are what it prints, each with what that means.
fn peer(task: &str, words: &[&str], file: &Path, signs: [[&str; 2]; 2]) {
    if which::which(words[0]).is_err() {
        return println!("| {task} | {} | not installed | | | |", words[0]);
    }
    let run = measure(Command::new("timeout").arg(peer_seconds()).args(words).arg(file)).unwrap();
    let sign = signs.iter().find(|[printed, _]| run.stdout.contains(printed));
    println!("| {task} | {} | {} | {run} |", words[0], sign.map_or("no answer", |it| it[1]));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    heading(
        &format!("Proofs; a peer gets {} s", peer_seconds()),
        &["task", "tool", "result", COSTS],
    );
    let (task, file) = ("Python Towers, wrong at one input", write("towers.py", TOWERS));
    ours(task, &format!("towers {}", file.display()), "1");
    let signs = [["999983, 524288", "finds it"], ["Confirmed", "proved"]];
    peer(task, &["crosshair", "check", "--report_all"], &file, signs);
    for [game, program, step, own, known] in &FOLDS[..if is_quick() { 1 } else { FOLDS.len() }] {
        let (task, home) = (
            format!("{game}, {program}, 10^5 items"),
            format!("{}/examples/games/{game}", env!("CARGO_MANIFEST_DIR")),
        );
        let wrong = u8::from(program.starts_with("wrong")).to_string();
        ours(&task, &format!("'{home}/game.toml' '{home}/{program}'"), &wrong);
        let least = if *game == "last-stone" { "ONE" } else { "ZERO" };
        let numbers = [
            ("ZERO", "(_ bv0 32)"),
            ("ONE", "(_ bv1 32)"),
            ("TWO", "(_ bv2 32)"),
            ("WORD", "(_ BitVec 32)"),
        ];
        let parts = [("STEP", *step), ("PROGRAM", own), ("REFERENCE", known), ("LEAST", least)];
        let claim = parts
            .iter()
            .chain(&numbers)
            .fold(HORN.to_owned(), |text, (name, part)| text.replace(name, part));
        peer(
            &task,
            &["z3"],
            &write("fold.smt2", &claim),
            [["unsat", "finds it"], ["sat", "proved"]],
        );
    }
    let tasks = [
        ("Brick's countdown", COUNTDOWN, 4),
        ("Brick's countdown", COUNTDOWN, 9),
        ("Brick's countdown", COUNTDOWN, 18),
        ("a float root corrected by `while`", CORRECTED_ROOT, 12),
    ];
    for (name, text, exponent) in &tasks[..if is_quick() { 1 } else { tasks.len() }] {
        let (task, limit) = (format!("{name}, to 10^{exponent}"), 10u64.pow(*exponent));
        ours(&task, &format!("brick {} --over n=1..{limit}", write("f.c", text).display()), "0");
        let rounds = (2 * limit / 3).isqrt() + 2;
        let claim = CLAIM.replace("LIMIT", &limit.to_string());
        let claim =
            write("claim.c", &format!("{text}{}", claim.replace("ROUNDS", &rounds.to_string())));
        let unwind = if *text == COUNTDOWN { rounds } else { 4 }.to_string();
        let signs = [["VERIFICATION SUCCESSFUL", "proved"], ["VERIFICATION FAILED", "fails"]];
        peer(&task, &["cbmc", "--unwinding-assertions", "--unwind", &unwind], &claim, signs);
    }
}
