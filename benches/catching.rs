//! How many wrong solutions each tool catches on one core, and how soon.
//!
//! Words after `--` choose rows: each must be part of `TOOL PROBLEM/FILE`. `--one-seed` saves time.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{ROOT, heading, is_quick, measure};
use serde_json::Value;

/// What `whowins check` takes by default.
const SECONDS: f64 = 10.0;
const SEEDS: [u64; 3] = [1, 2, 3];
/// What `--quick` runs: one in each language, which a slow machine also catches in time.
const QUICK_ROWS: [&str; 3] = [
    "permutation-jumps/wrong-near-jumps.cpp",
    "palindrome-bits/wrong-long-mask.java",
    "silver-dollars/wrong-text-sort.py",
];
/// As whowins builds, so that an index past an array is a crash for the peers too.
const CPP_FLAGS: &str =
    "-O2 -std=gnu++20 -fsanitize=bounds -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS";

enum Tool {
    Whowins(PathBuf),
    /// A script in `catching/`, and what runs it.
    Peer([&'static str; 2]),
}

struct Solution {
    /// `PROBLEM/FILE`
    name: String,
    path: PathBuf,
}

fn main() {
    keep_to_one_core();
    let released = std::env::var_os("WHOWINS_RELEASED").map(PathBuf::from);
    let tools = [
        ("whowins", Some(Tool::Whowins(env!("CARGO_BIN_EXE_whowins").into()))),
        ("released", released.map(Tool::Whowins)),
        ("Hypothesis", has_hypothesis().then_some(Tool::Peer(["python3", "plain_strategies.py"]))),
        ("bash", Some(Tool::Peer(["bash", "stress_loop.sh"]))),
    ];
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")));
    let mut totals = Vec::new();
    heading("Seconds to each find, for each seed", &["tool", "solution", "seconds"]);
    for (name, tool) in &tools {
        let Some(tool) = tool else {
            totals.push(format!("| {name} is not installed | | | |"));
            continue;
        };
        // A miss costs a tool all its time, so the others get one seed.
        let is_short = is_quick() || std::env::args().any(|word| word == "--one-seed");
        let seeds = if is_short || *name != "whowins" { &SEEDS[..1] } else { &SEEDS };
        let mut all = solutions();
        all.retain(|it| words.iter().all(|word| format!("{name} {}", it.name).contains(word)));
        all.retain(|it| !is_quick() || QUICK_ROWS.contains(&&*it.name));
        let (wrong, right): (Vec<_>, Vec<_>) =
            all.iter().partition(|it| it.name.contains("/wrong"));
        let mut times = Vec::new();
        for solution in wrong {
            let own = tool.seconds_to_a_find(solution, seeds);
            let cells = Vec::from_iter(own.iter().map(|&time| show(time)));
            println!("| {name} | {} | {} |", solution.name, cells.join(", "));
            assert!(!is_quick() || *name != "whowins" || own[0].is_finite(), "it was missed");
            times.push(own);
        }
        for solution in right.into_iter().filter(|_| *name == "whowins") {
            let is_blamed = tool.seconds_to_a_find(solution, &seeds[..1])[0].is_finite();
            assert!(!is_blamed, "{} is right", solution.name);
            println!("| {name} | {} | not blamed |", solution.name);
        }
        if !times.is_empty() {
            totals.push(total(name, &times));
        }
    }
    let in_time = format!("within {SECONDS} s");
    heading("In all", &["tool", "caught, for each seed", &in_time, "median s"]);
    println!("{}", totals.join("\n"));
}

/// A miss counts as endless, so catching only the easy ones gains no tool a low median.
fn total(tool: &str, times: &[Vec<f64>]) -> String {
    let caught = |within: f64| {
        let count =
            |seed: usize| times.iter().filter(|own| own[seed] <= within).count().to_string();
        format!("{} of {}", Vec::from_iter((0..times[0].len()).map(count)).join(", "), times.len())
    };
    let mut all = times.concat();
    all.sort_by(f64::total_cmp);
    format!(
        "| {tool} | {} | {} | {} |",
        caught(f64::MAX),
        caught(SECONDS),
        show(all[all.len() / 2])
    )
}

fn show(seconds: f64) -> String {
    if seconds.is_finite() { format!("{seconds:.2}") } else { "missed".to_owned() }
}

impl Tool {
    /// For each seed, by the clock; infinite for a miss. No tool is charged for the first build.
    fn seconds_to_a_find(&self, solution: &Solution, seeds: &[u64]) -> Vec<f64> {
        let game = solution.path.with_file_name("game.toml");
        let time = |(seconds, is_found)| if is_found { seconds } else { f64::INFINITY };
        match self {
            Self::Whowins(binary) => {
                let check = |flags: &[&str]| {
                    let mut command = Command::new(binary);
                    command.arg("check").args([&game, &solution.path]).arg("--json").args(flags);
                    let run = measure(&mut command).expect("whowins starts");
                    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
                    (run.wall, report["results"][0]["outcome"] == "disagrees")
                };
                check(&["--for", "1ms"]);
                seeds.iter().map(|seed| time(check(&["--seed", &seed.to_string()]))).collect()
            }
            Self::Peer([interpreter, script]) => {
                let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
                let (right, _) = built(&game.with_file_name("right.cpp"), folders[0].path());
                let (candidate, limit) = built(&solution.path, folders[1].path());
                let run = |seed: &u64| {
                    let mut command = Command::new(interpreter);
                    command.env("PYTHONPYCACHEPREFIX", env!("CARGO_TARGET_TMPDIR"));
                    command.arg(Path::new(ROOT).join("benches/catching").join(script)).arg(&game);
                    let seconds = if is_quick() { 1.0 } else { SECONDS };
                    command.args([seed.to_string(), seconds.to_string(), limit.to_string()]);
                    let run = measure(command.args([&right, &candidate])).expect("the peer starts");
                    time((run.wall, run.stdout.trim() == "found"))
                };
                seeds.iter().map(run).collect()
            }
        }
    }
}

/// The command that runs it, and the seconds that whowins would allow it for a file.
fn built(source: &Path, folder: &Path) -> (String, u32) {
    let quoted = |path: &Path| shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned();
    let compile = |command: &mut Command| assert!(command.arg(source).status().unwrap().success());
    match source.extension().and_then(|it| it.to_str()) {
        Some("cpp") => {
            let program = folder.join("program");
            compile(Command::new("g++").args(CPP_FLAGS.split(' ')).arg("-o").arg(&program));
            (quoted(&program), 2)
        }
        Some("java") => {
            compile(Command::new("javac").arg("-d").arg(folder));
            (format!("java -Xss64m -Xmx512m -XX:+UseSerialGC -cp {} Main", quoted(folder)), 4)
        }
        _ => (format!("python3 {}", quoted(source)), 5),
    }
}

fn solutions() -> Vec<Solution> {
    let problems = Path::new(ROOT).join("benches/catching/problems");
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(entries(&problems).flat_map(|problem| entries(&problem)));
    paths.sort();
    let solution = |path: PathBuf| {
        let name = path.strip_prefix(&problems).ok()?.to_str()?.to_owned();
        let is_one = ["/wrong", "/right"].iter().any(|start| name.to_lowercase().contains(start));
        is_one.then_some(Solution { name, path })
    };
    paths.into_iter().filter_map(solution).collect()
}

fn has_hypothesis() -> bool {
    let imported = Command::new("python3").args(["-c", "import hypothesis"]).output();
    imported.is_ok_and(|it| it.status.success())
}

/// Whatever it starts inherits that.
fn keep_to_one_core() {
    // SAFETY: all zeros are an empty set, and the size is that of the set.
    unsafe {
        let mut cores: libc::cpu_set_t = std::mem::zeroed();
        libc::CPU_SET(libc::sched_getcpu() as usize, &mut cores);
        assert_eq!(libc::sched_setaffinity(0, size_of_val(&cores), &cores), 0);
    }
}
