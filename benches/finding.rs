//! Times the way to the smallest wrong input of three planted bugs, beside three plain tools.

#[path = "finding/bugs.rs"]
mod bugs;
mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use measure::{COSTS, Measured, ROOT, check, heading, is_quick, measure};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

/// Each bug's name, its smallest wrong input, and what it makes of the closed form.
const BUGS: [(&str, u64, &str); 3] = [
    ("strict-compare", 1, "left < k"),
    ("one-input", 777_777_777_777, "(left <= k) != (n == 777777777777)"),
    ("double-sqrt", 6_004_799_645_614_771, ""),
];

/// The command that runs a tool on a bug, with a seed, for at most so many seconds.
type Tool = Box<dyn Fn(&str, u64, u64) -> Command>;

fn main() {
    if let [_, flag, bug, seed, seconds] = &Vec::from_iter(std::env::args())[..]
        && flag == "--as-proptest"
    {
        return plain_proptest(bug, seed.parse().unwrap(), seconds.parse().unwrap());
    }
    let (seeds, seconds) = if is_quick() { (1, 1) } else { (3, 10) };
    let tools =
        [("proptest", proptest()), ("libFuzzer", libfuzzer()), ("Hypothesis", hypothesis())];
    let title = format!("Brick to 10^18 on one thread; the others get {seconds} s for each seed");
    heading(&title, &["bug", "tool", "found", "the smallest", &format!("median {COSTS}")]);
    for (bug, smallest, verdict) in BUGS {
        row(bug, smallest, "whowins", vec![whowins(verdict, smallest)]);
        for (name, tool) in &tools {
            let Some(tool) = tool else {
                println!("| {bug} | {name} is not installed | | | | | |");
                continue;
            };
            let run = |seed| measure(&mut tool(bug, seed, seconds)).unwrap();
            row(bug, smallest, name, (1..=seeds).map(run).collect());
        }
    }
}

/// Each run printed the wrong input that it ended on, or nothing.
fn row(bug: &str, smallest: u64, tool: &str, mut runs: Vec<Measured>) {
    let found: Vec<u64> = runs.iter().filter_map(|run| run.stdout.trim().parse().ok()).collect();
    assert!(found.iter().all(|&n| n >= smallest && bugs::is_wrong(bug, n)), "{tool}: {found:?}");
    let (least, all) = (found.iter().filter(|&&n| n == smallest).count(), runs.len());
    runs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    println!("| {bug} | {tool} | {}/{all} | {least}/{all} | {} |", found.len(), runs[all / 2]);
}

/// C has no integer root, so the formulas are Rust files.
fn whowins(verdict: &str, smallest: u64) -> Measured {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("planted.rs");
    let text = format!(
        "fn winner(n: u64) -> bool {{
            let k = ((9 + 24 * (n as i128 - 1)).isqrt() - 3) / 6 + 1;
            let left = n as i128 - 3 * k * (k - 1) / 2;
            {verdict}
        }}"
    );
    std::fs::write(&file, text).unwrap();
    let candidate = if verdict.is_empty() { Path::new("double-sqrt") } else { &file }.display();
    let (run, result) = check(&format!("brick '{candidate}' --over n=1..10^18 --first --jobs 1"));
    let found = result["first_wrong"]["input"]["n"].as_str().unwrap().to_owned();
    assert_eq!(found, smallest.to_string());
    Measured { stdout: found, ..run }
}

fn proptest() -> Option<Tool> {
    let this = std::env::current_exe().ok()?;
    Some(Box::new(move |bug, seed, seconds| {
        let mut command = Command::new(&this);
        command.args(["--as-proptest", bug, &seed.to_string(), &seconds.to_string()]);
        command
    }))
}

fn plain_proptest(bug: &str, seed: u64, seconds: u64) {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let property =
        |n| if bugs::is_wrong(bug, n) { Err(TestCaseError::fail("wrong")) } else { Ok(()) };
    for round in (0..).take_while(|_| Instant::now() < deadline) {
        let config = Config {
            cases: 10_000,
            rng_seed: RngSeed::Fixed(seed << 32 | round),
            failure_persistence: None,
            ..Config::default()
        };
        if let Err(TestError::Fail(_, n)) =
            TestRunner::new(config).run(&(1..=bugs::LIMIT), property)
        {
            return println!("{n}");
        }
    }
}

fn libfuzzer() -> Option<Tool> {
    which::which("cargo-fuzz").ok()?;
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain-libfuzzer");
    let mut build = Command::new("cargo");
    build.args(["fuzz", "build", "-O", "-s", "none", "--fuzz-dir", "benches/finding/libfuzzer"]);
    let built = build.arg("--target-dir").arg(&target).current_dir(ROOT).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let in_platform = |entry: std::fs::DirEntry| entry.path().join("release/plain");
    let program = target.read_dir().unwrap().flatten().map(in_platform).find(|path| path.exists());
    let program = program.expect("cargo-fuzz builds into a folder named after the platform");
    Some(Box::new(move |bug, seed, seconds| {
        let mut command = Command::new(&program);
        command.args([format!("-seed={seed}"), format!("-max_total_time={seconds}")]);
        command.env("BUG", bug);
        command
    }))
}

fn hypothesis() -> Option<Tool> {
    let own = Path::new(ROOT).join("target/bench-python/bin/python3");
    let python = if own.exists() { own } else { PathBuf::from("python3") };
    let imports = Command::new(&python).args(["-c", "import hypothesis"]).output().ok()?;
    imports.status.success().then_some(Box::new(move |bug, seed, seconds| {
        let mut command = Command::new(&python);
        command.arg(Path::new(ROOT).join("benches/finding/plain_hypothesis.py"));
        command.args([bug, &seed.to_string(), &seconds.to_string()]);
        command
    }))
}
