//! Cases a second for a countdown solution to Brick, beside a bash loop with diff, on one core.
//!
//! The loop is the usual stress test: write an input, run the solution, run a compiled reference,
//! diff the two. Neither side is charged for compiling. Seconds are processor seconds of the whole
//! process tree, so that other work on the machine counts against neither.

#[path = "../tests/harness/programs/countdown.rs"]
mod countdown;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{fs, mem};

use countdown::Solution;

const CASES: u32 = 10_000;
const ROUNDS: usize = 3;

struct Contest {
    language: &'static str,
    solution: Solution,
    build: &'static str,
    run: &'static str,
    /// About a second's worth.
    loop_cases: u32,
    least_ratio: f64,
}

const CONTESTS: [Contest; 6] = [
    Contest {
        language: "C",
        solution: countdown::C,
        build: "gcc -O2 brick.c -o solution",
        run: "./solution",
        loop_cases: 300,
        least_ratio: 1.0,
    },
    Contest {
        language: "C++",
        solution: countdown::CPP,
        build: "g++ -O2 brick.cpp -o solution",
        run: "./solution",
        loop_cases: 300,
        least_ratio: 15.0,
    },
    Contest {
        language: "Rust",
        solution: countdown::RUST,
        build: "rustc -O brick.rs -o solution",
        run: "./solution",
        loop_cases: 300,
        least_ratio: 1.0,
    },
    // The link leads past any version manager's shim, which would slow the loop unfairly.
    Contest {
        language: "Python",
        solution: countdown::PYTHON,
        build: "ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" python",
        run: "./python brick.py",
        loop_cases: 60,
        least_ratio: 15.0,
    },
    Contest {
        language: "JavaScript",
        solution: countdown::JAVASCRIPT,
        build: "true",
        run: "node brick.js",
        loop_cases: 30,
        least_ratio: 1.0,
    },
    Contest {
        language: "Java",
        solution: countdown::JAVA,
        build: "javac Brick.java",
        run: "java Brick",
        loop_cases: 15,
        least_ratio: 100.0,
    },
];

fn main() -> ExitCode {
    keep_to_one_core();
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    println!("{:<12}{:>10}{:>11}{:>8}", "cases/s", "whowins", "bash loop", "ratio");
    let mut fast_enough = true;
    for contest in
        CONTESTS.iter().filter(|it| wanted.is_empty() || wanted.contains(&it.language.into()))
    {
        if which::which(contest.solution.tool).is_err() {
            println!("{:<12}SKIPPED: {} is not installed", contest.language, contest.solution.tool);
            continue;
        }
        let (ours, theirs) = contest.measure();
        let ratio = ours / theirs;
        let remark = if ratio < contest.least_ratio { "  below the target" } else { "" };
        println!("{:<12}{ours:>10.0}{theirs:>11.1}{ratio:>7.1}x{remark}", contest.language);
        fast_enough &= remark.is_empty();
    }
    if fast_enough { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Contest {
    /// The rates of whowins and of the loop, in the round whose ratio is the median.
    fn measure(&self) -> (f64, f64) {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join(self.solution.file), self.solution.text).unwrap();
        fs::write(folder.join("reference.cpp"), countdown::CPP.text).unwrap();
        let check = |cases| {
            let over = format!(
                "--over n=1..{cases} --engine sweep --require exhausted --for 10m --jobs 1"
            );
            format!("\"$WHOWINS\" check brick {} {over}", self.solution.file)
        };
        bash(folder, &format!("g++ -O2 reference.cpp -o reference; {}; {}", self.build, check(1)));
        let stress = format!(
            "for ((n = 1; n <= {}; n++)); do
                echo $n > in; {} < in > got; ./reference < in > expected; diff got expected
            done",
            self.loop_cases, self.run
        );
        let mut rounds = [(); ROUNDS].map(|()| {
            let ours = f64::from(CASES) / bash(folder, &check(CASES));
            (ours, f64::from(self.loop_cases) / bash(folder, &stress))
        });
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        rounds[ROUNDS / 2]
    }
}

/// The processor seconds that a script took. It must succeed.
fn bash(folder: &Path, script: &str) -> f64 {
    let before = children_seconds();
    let mut bash = Command::new("bash");
    bash.args(["-ec", script]).current_dir(folder).stdout(Stdio::null());
    bash.env("WHOWINS", env!("CARGO_BIN_EXE_whowins")).env("WHOWINS_CACHE", folder.join("cache"));
    assert!(bash.status().unwrap().success(), "failed: {script}");
    children_seconds() - before
}

fn children_seconds() -> f64 {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|it| it.tv_sec as f64 + it.tv_usec as f64 / 1e6)
        .sum()
}

fn keep_to_one_core() {
    // SAFETY: all zeros is the empty set, and the size is the set's own.
    #[cfg(target_os = "linux")]
    unsafe {
        let mut cores: libc::cpu_set_t = mem::zeroed();
        libc::CPU_SET(libc::sched_getcpu() as usize, &mut cores);
        assert_eq!(libc::sched_setaffinity(0, size_of_val(&cores), &cores), 0);
    }
}
