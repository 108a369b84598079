//! Runs one libFuzzer process, and reads what it said.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::game::interrupt;

/// What libFuzzer exits with when it is asked to stop.
const STOPPED: i32 = 72;
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// A process that has ended, with the folder that it wrote to.
pub(super) struct Ended {
    pub folder: TempDir,
    pub status: ExitStatus,
    pub was_stopped: bool,
    pub stderr: String,
}

/// Gives the command a folder for its artifacts, and stops it after `time`.
/// `meanwhile` is called with that folder every so often, and once after the end.
pub(super) fn run(
    command: impl FnOnce(&Path) -> Command,
    scratch: &Path,
    time: Duration,
    mut meanwhile: impl FnMut(&Path),
) -> io::Result<Ended> {
    let folder = TempDir::new_in(scratch)?;
    let log = folder.path().join("stderr");
    let mut command = command(folder.path());
    command.arg(format!("-artifact_prefix={}/", folder.path().display()));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
    // A merge keeps a file of its own there.
    let mut child = command.env("TMPDIR", folder.path()).spawn()?;
    let (deadline, mut asked_to_stop) = (Instant::now() + time, None::<Instant>);
    let mut pause = Duration::from_millis(1);
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        match asked_to_stop {
            None if Instant::now() >= deadline || interrupt::requested() => {
                ask_to_stop(&mut child);
                asked_to_stop = Some(Instant::now());
            }
            None => meanwhile(folder.path()),
            Some(asked) if asked.elapsed() > TIME_TO_STOP => child.kill()?,
            Some(_) => {}
        }
        thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(50));
    };
    meanwhile(folder.path());
    let was_stopped = asked_to_stop.is_some() || status.code() == Some(STOPPED);
    let stderr = String::from_utf8_lossy(&fs::read(log)?).into_owned();
    Ok(Ended { folder, status, was_stopped, stderr })
}

/// Unlike a kill, this lets libFuzzer print its figures.
#[cfg(unix)]
fn ask_to_stop(child: &mut Child) {
    // SAFETY: the child has not been waited for, so its id is still its own.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
}

#[cfg(not(unix))]
fn ask_to_stop(child: &mut Child) {
    let _ = child.kill();
}

impl Ended {
    /// The number after the last `label`.
    pub fn figure(&self, label: &str) -> Option<u64> {
        self.stderr.rsplit_once(label)?.1.split_whitespace().next()?.parse().ok()
    }

    /// The rest of the last line that starts with `prefix`.
    pub fn line(&self, prefix: &str) -> Option<&str> {
        self.stderr.lines().rev().find_map(|line| line.strip_prefix(prefix))
    }

    /// How libFuzzer says that the target died, if it did.
    pub fn death(&self) -> Option<&'static str> {
        let summary = self.line("SUMMARY: libFuzzer: ");
        match summary {
            Some("timeout") => Some("a time-out"),
            Some("out-of-memory") => Some("too much memory"),
            _ if summary.is_some() || !self.status.success() && !self.was_stopped => {
                Some("a crash")
            }
            _ => None,
        }
    }
}
