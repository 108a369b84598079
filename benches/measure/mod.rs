//! Runs a process for a benchmark, and says what it cost.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Measured {
    /// In seconds, of the process and of the children that it waited for.
    pub cpu: f64,
    pub wall: f64,
    pub peak_mib: f64,
    pub stdout: String,
}

/// `cargo bench -- --quick` shows that the benchmarks work. Its figures mean little.
pub fn is_quick() -> bool {
    std::env::args().any(|argument| argument == "--quick")
}

/// Runs it in an empty folder. `None` if the program is not there.
pub fn measure(command: &mut Command) -> Option<Measured> {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| File::create(folder.path().join(name)).unwrap();
    command.current_dir(folder.path()).stdout(file("stdout")).stderr(file("stderr"));
    let started = Instant::now();
    let process = command.spawn().ok()?.id() as libc::pid_t;
    // SAFETY: all zeros are a valid `rusage`, and both pointers outlive the call.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(process, &mut 0, 0, &mut usage), usage)
    };
    assert_eq!(waited, process, "{}", io::Error::last_os_error());
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Some(Measured {
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        wall: started.elapsed().as_secs_f64(),
        peak_mib: usage.ru_maxrss as f64 / 1024.0,
        stdout: fs::read_to_string(folder.path().join("stdout")).unwrap(),
    })
}

/// Runs `whowins check`, and gives its result too. `line` is quoted as for a shell.
pub fn check(line: &str) -> (Measured, Value) {
    let mut command = Command::new(Path::new(env!("CARGO_BIN_EXE_whowins")));
    command.arg("check").args(shlex::split(line).unwrap()).args(["--for", "1h", "--json"]);
    let run = measure(&mut command).unwrap();
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{line}"));
    (run, report["results"][0].clone())
}

/// Begins a table in Markdown.
pub fn heading(title: &str, columns: &[&str]) {
    let names = columns.join(" | ");
    println!("\n{title}\n\n| {names} |\n|{}", "---|".repeat(names.split('|').count()));
}

impl std::fmt::Display for Measured {
    /// Three cells of a table.
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:.3} | {:.3} | {:.0}", self.cpu, self.wall, self.peak_mib)
    }
}

pub const COSTS: &str = "CPU s | wall s | MiB";
