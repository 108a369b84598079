//! Times the sweep and the prover beside hand-written C and z3. A wrong result stops the run.

mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{COSTS, Measured, ROOT, check, heading, is_quick, measure};

const DOUBLE_SQRT: &str = "--formula 'long long k = ceil((sqrt(9 + 24.0 * n) - 3) / 6); \
    return n - 3 * k * (k - 1) / 2 <= k;'";
const FIRST_FAILURE: u64 = 6_004_799_645_614_771;
const C_FLAGS: &str = "-O3 -march=native -fno-math-errno -ffp-contract=off";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    sweeps(folder.path());
    proofs(folder.path());
    heaps(folder.path());
    beside_z3(folder.path());
    inductions(folder.path());
}

/// Builds one of the C programs, which are not in the repository.
fn peer(name: &str, flags: &str, folder: &Path) -> Option<PathBuf> {
    let beside = Path::new(ROOT).join("../shared/baseline");
    let source = std::env::var_os("WHOWINS_BASELINE").map_or(beside, PathBuf::from).join(name);
    if !source.exists() {
        println!("\n{} is absent, so there are no ratios to it.", source.display());
        return None;
    }
    let (program, mut gcc) = (folder.join(name).with_extension(""), Command::new("gcc"));
    gcc.args(C_FLAGS.split(' ').chain(flags.split_whitespace())).arg(source);
    assert!(gcc.args(["-lm", "-o"]).arg(&program).status().unwrap().success());
    Some(program)
}

/// A long run evens out its own noise, and is not repeated.
fn best_of_three(run: impl Fn() -> Measured) -> Measured {
    let first = run();
    let more = (0..if is_quick() || first.cpu > 2.5 { 0 } else { 2 }).map(|_| run());
    more.fold(first, |best, next| if next.cpu < best.cpu { next } else { best })
}

fn time_peer(program: &Path, limit: u64, prints: &str) -> Measured {
    let run = best_of_three(|| measure(Command::new(program).arg(limit.to_string())).unwrap());
    assert_eq!(run.stdout.trim(), prints);
    run
}

fn time_check(line: &str, evidence: &str, wrong: u64) -> Measured {
    best_of_three(|| {
        let (run, result) = check(&format!("{line} --require {evidence}"));
        assert_eq!([&result["evidence"], &result["wrong"]], [evidence, &wrong.to_string()]);
        run
    })
}

fn row(name: &str, run: &Measured, peer: Option<&Measured>) {
    let ratio = peer.map_or("no peer".to_owned(), |peer| format!("{:.4}", run.cpu / peer.cpu));
    println!("| {name} | {run} | {ratio} |");
}

fn sweeps(folder: &Path) {
    let limit = 10u64.pow(if is_quick() { 8 } else { 10 });
    let peer = peer("sweep.c", "-mprefer-vector-width=512 -fno-trapping-math", folder);
    let peer = peer.map(|program| time_peer(&program, limit, "0"));
    let sweep = |candidate: &str, limit: u64, jobs: u32| {
        let line = format!("brick {candidate} --over n=1..{limit} --engine sweep --jobs {jobs}");
        time_check(&line, "exhausted", 0)
    };
    heading(&format!("Sweeping Brick to {limit:e}"), &["one thread", COSTS, "CPU / sweep.c"]);
    peer.iter().for_each(|peer| row("sweep.c", peer, Some(peer)));
    let as_text = sweep(DOUBLE_SQRT, limit, 1);
    row("double-sqrt as text", &as_text, peer.as_ref());
    for name in ["double-sqrt", "closed-form"] {
        row(&format!("{name} built in"), &sweep(name, limit, 1), peer.as_ref());
    }
    heading(
        "Sweeping as many cases of the other games",
        &["one thread", COSTS, "CPU / double-sqrt as text"],
    );
    for (game, top) in [("stones", limit), ("towers", limit / 1_000_000)] {
        let line = format!("{game} closed-form --over n=1..{top} --engine sweep --jobs 1");
        row(game, &time_check(&line, "exhausted", 0), Some(&as_text));
    }
    heading("Scaling of double-sqrt as text", &["run", COSTS, "times as fast, by the wall"]);
    for (name, limit, jobs) in [("two threads", limit, 2), ("a tenth of the range", limit / 10, 1)]
    {
        let run = sweep(DOUBLE_SQRT, limit, jobs);
        println!("| {name} | {run} | {:.2} |", as_text.wall / run.wall);
    }
}

fn proofs(folder: &Path) {
    let peer = peer("turn_ends.c", "", folder);
    let failures = (FIRST_FAILURE, format!("2 {FIRST_FAILURE}"), 1);
    let (limit, prints, wrong) =
        if is_quick() { (10u64.pow(13), "0 0".into(), 0) } else { failures };
    let peer = peer.map(|program| time_peer(&program, limit, &prints));
    heading(&format!("Proving Brick to {limit}"), &["one thread", COSTS, "CPU / turn_ends.c"]);
    peer.iter().for_each(|peer| row("turn_ends.c", peer, Some(peer)));
    let prove = |candidate: &str, limit: u64, wrong| {
        time_check(&format!("brick {candidate} --over n=1..{limit} --jobs 1"), "proved", wrong)
    };
    row("double-sqrt", &prove("double-sqrt", limit, wrong), peer.as_ref());
    row("closed-form", &prove("closed-form", limit, 0), peer.as_ref());
    row("closed-form, on to 10^18", &prove("closed-form", 10u64.pow(18), 0), peer.as_ref());
    row("closed-form, on to 2^64-1", &prove("closed-form", u64::MAX, 0), peer.as_ref());
}

/// Each heap is the largest that the game's period needs, or for Grundy's game the judge's limit.
fn heaps(folder: &Path) {
    let Some(peer) = peer("octal.c", "", folder) else { return };
    let whole = |k| format!("[[move]]\nwhen = 'n == {k}'\nto = {{ n = '0' }}\n");
    let take = |k| format!("[[move]]\nwhen = 'n > {k}'\nto = {{ n = 'n - {k}' }}\n");
    let split = |k| format!("[[move]]\nsplit = 'n - {k}'\n");
    let games = [
        ("0.127", 93_166, [whole(1), take(2), whole(3), take(3), split(3)].concat()),
        ("0.16", 509_621, [whole(1), take(2), split(2)].concat()),
        ("0.56", 653_569, [whole(1), split(1), take(2), split(2)].concat()),
        ("grundy", 1_000_000, split(0) + "unequal = true"),
    ];
    heading("Grundy values of heaps that split", &["game, heap", COSTS, "CPU / octal.c sparse"]);
    for (code, heap, moves) in &games[..if is_quick() { 1 } else { games.len() }] {
        let arguments = ["sparse", code, &heap.to_string()];
        let theirs = best_of_three(|| measure(Command::new(&peer).args(arguments)).unwrap());
        let (game, input) = (folder.join("game.toml"), folder.join("input"));
        let header = "format = 1\nname = 'g'\ninput = 'single'\n[[parameter]]\nname = 'n'";
        std::fs::write(&game, format!("{header}\nlimits = '0..10^6'\n{moves}")).unwrap();
        std::fs::write(&input, heap.to_string()).unwrap();
        let solve = || {
            let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
            measure(command.arg("solve").args([&game, &input])).unwrap()
        };
        let ours = best_of_three(solve);
        assert_eq!(ours.stdout == "First\n", !theirs.stdout.contains(&format!("G({heap})=0 ")));
        row(&format!("{code}, {heap}"), &ours, Some(&theirs));
    }
}

fn beside_z3(folder: &Path) {
    heading("Proving closed forms", &["one thread", "CPU s", "z3's CPU s", "z3 says"]);
    for (game, over) in
        [("towers", "full"), ("stones", "full"), ("brick", "n=1..10000"), ("brick", "full")]
    {
        let line = format!("{game} closed-form --over {over}");
        z3_row(folder, &format!("{game}, {over}"), &line, 60);
    }
}

fn z3_row(folder: &Path, title: &str, line: &str, seconds: u32) {
    let (claim, limit) = (folder.join("claim.smt2"), if is_quick() { 1 } else { seconds });
    let ours = time_check(&format!("{line} --jobs 1"), "proved", 0);
    check(&format!("{line} --emit-smt '{}'", claim.display()));
    let z3 = match measure(Command::new("z3").arg(format!("-T:{limit}")).arg(&claim)) {
        Some(z3) => format!("{:.3} | {}", z3.cpu, z3.stdout.lines().next().unwrap_or("nothing")),
        None => "| z3 is not installed".to_owned(),
    };
    println!("| {title} | {:.3} | {z3} |", ours.cpu);
}

fn inductions(folder: &Path) {
    heading("Proving from the rules, to 10^18", &["one thread", "CPU s", "z3's CPU s", "z3 says"]);
    let row = |title: &str, play: &str, piles: &str, moves: &[String], formula: &str| {
        let pile = |name| format!("[[parameter]]\nname = '{name}'\nlimits = '0..10^18'\n");
        let (piles, file) = (piles.chars().map(pile).collect::<String>(), folder.join("game.toml"));
        let text = format!("format = 1\nname = 'g'\nplay = '{play}'\n{piles}{}", moves.concat());
        std::fs::write(&file, text).unwrap();
        z3_row(folder, title, &format!("'{}' --formula '{formula}'", file.display()), 10);
    };
    let rule = |each: &str, when: &str, to: &str| {
        format!("[[move]]\neach = {{ k = {each} }}\nwhen = '{when}'\nto = {{ {to} }}\n")
    };
    let any = |pile| rule(&format!("'1..{pile}'"), "1", &format!("{pile} = '{pile} - k'"));
    let nim = |piles: &str| Vec::from_iter(piles.chars().map(any));
    row("Nim, 3 piles", "normal", "abc", &nim("abc"), "(a ^ b ^ c) != 0");
    row("Nim, 4 piles", "normal", "abcd", &nim("abcd"), "(a ^ b ^ c ^ d) != 0");
    row("misère Nim", "misere", "abc", &nim("abc"), "((a ^ b ^ c) != 0) != ((a | b | c) <= 1)");
    let shifts = [("x", "y"), ("y", "x")].map(|(from, to)| {
        rule(
            &format!("'1..{from} / 2'"),
            "1",
            &format!("{from} = '{from} - 2 * k', {to} = '{to} + k'"),
        )
    });
    row("take 2k, and put k on the other pile", "normal", "xy", &shifts, "abs(x - y) > 1");
    for (title, each, taken, formula) in [
        ("take up to half", "'1..n / 2'", "k", "(n & (n + 1)) != 0"),
        ("take a power of two", "'0..60'", "(1 << k)", "n % 3 != 0"),
        ("take 2, 3 or 5", "[2, 3, 5]", "k", "n % 7 > 1"),
        ("take 1 to 100", "'1..100'", "k", "n % 101 != 0"),
    ] {
        let taking = rule(each, &format!("{taken} <= n"), &format!("n = 'n - {taken}'"));
        row(title, "normal", "n", &[taking], formula);
    }
}
