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
    beside_z3(folder.path());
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

fn beside_z3(folder: &Path) {
    let (claim, limit) = (folder.join("claim.smt2"), if is_quick() { "-T:2" } else { "-T:60" });
    heading("Proving closed forms", &["one thread", "CPU s", "z3's CPU s", "z3 says"]);
    for (game, over) in
        [("towers", "full"), ("stones", "full"), ("brick", "n=1..10000"), ("brick", "full")]
    {
        let line = format!("{game} closed-form --over {over} --jobs 1");
        let ours = time_check(&line, "proved", 0);
        check(&format!("{line} --emit-smt '{}'", claim.display()));
        let z3 = match measure(Command::new("z3").arg(limit).arg(&claim)) {
            Some(z3) => {
                format!("{:.3} | {}", z3.cpu, z3.stdout.lines().next().unwrap_or("nothing"))
            }
            None => "| z3 is not installed".to_owned(),
        };
        println!("| {game}, {over} | {:.3} | {z3} |", ours.cpu);
    }
}
