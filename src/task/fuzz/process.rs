//! Runs one libFuzzer process, and reads what it said.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::model::Budget;

/// What libFuzzer exits with when it is asked to stop.
const STOPPED: i32 = 72;
/// What it prints once it has run its corpus.
const BEGUN: &[u8] = b"\tINITED ";
const STDERR: &str = "stderr";
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// A process that is running in a folder of its own, where its artifacts go.
pub(super) struct Fuzzer {
    pub folder: TempDir,
    child: Child,
    started: Instant,
}

/// A process that has ended, with the folder that it wrote to.
pub(super) struct Ended {
    pub folder: TempDir,
    pub status: ExitStatus,
    was_stopped: bool,
    stderr: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Death {
    Timeout,
    OutOfMemory,
    Crash,
}

impl Death {
    pub fn name(self) -> &'static str {
        match self {
            Self::Timeout => "a time-out",
            Self::OutOfMemory => "too much memory",
            Self::Crash => "a crash",
        }
    }
}

impl Fuzzer {
    /// `command` is given the new folder.
    pub fn start(workspace: &Path, command: impl FnOnce(&Path) -> Command) -> io::Result<Self> {
        let folder = TempDir::new_in(workspace)?;
        let mut command = command(folder.path());
        command.current_dir(folder.path()).arg("-artifact_prefix=./");
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(File::create(folder.path().join(STDERR))?);
        // A merge keeps a file of its own there.
        let child = command.env("TMPDIR", ".").spawn()?;
        Ok(Self { folder, child, started: Instant::now() })
    }

    pub fn has_run_for(&self, time: Duration) -> bool {
        self.started.elapsed() >= time
    }

    pub fn is_past_its_corpus(&self) -> bool {
        self.stderr().is_ok_and(|said| memchr::memmem::find(&said, BEGUN).is_some())
    }

    fn stderr(&self) -> io::Result<Vec<u8>> {
        fs::read(self.folder.path().join(STDERR))
    }

    /// Waits for its end, and brings that about after `time`.
    pub fn stop_after(self, time: Duration, budget: &Budget) -> io::Result<Ended> {
        self.stop_when(budget, |fuzzer| fuzzer.has_run_for(time))
    }

    /// Waits for its end, and brings that about once `is_due`, which is asked every so often.
    pub fn stop_when(
        mut self,
        budget: &Budget,
        mut is_due: impl FnMut(&Self) -> bool,
    ) -> io::Result<Ended> {
        let (mut pause, mut asked_to_stop) = (Duration::from_millis(1), None::<Instant>);
        let status = loop {
            if let Some(status) = self.child.try_wait()? {
                break status;
            }
            match asked_to_stop {
                None if budget.is_interrupted() || is_due(&self) => {
                    // Unlike a kill, this lets libFuzzer print its figures.
                    let _ = kill_process(Pid::from_child(&self.child), Signal::INT);
                    asked_to_stop = Some(Instant::now());
                }
                Some(asked) if asked.elapsed() > TIME_TO_STOP => self.child.kill()?,
                _ => {}
            }
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(50));
        };
        let was_stopped = asked_to_stop.is_some() || status.code() == Some(STOPPED);
        let stderr = String::from_utf8_lossy(&self.stderr()?).into_owned();
        Ok(Ended { folder: self.folder, status, was_stopped, stderr })
    }
}

impl Ended {
    /// The number after the last `label`.
    pub fn figure(&self, label: &str) -> Option<u64> {
        self.stderr.rsplit_once(label)?.1.split_whitespace().next()?.parse().ok()
    }

    /// The rest of each line that starts with `prefix`.
    pub fn lines(&self, prefix: &str) -> impl Iterator<Item = &str> {
        self.stderr.lines().filter_map(move |line| line.strip_prefix(prefix))
    }

    /// The last of those.
    pub fn line(&self, prefix: &str) -> Option<&str> {
        self.lines(prefix).last()
    }

    /// How libFuzzer says that the target died, if it did.
    pub fn death(&self) -> Option<Death> {
        let summary = self.line("SUMMARY: libFuzzer: ");
        match summary {
            Some("timeout") => Some(Death::Timeout),
            Some("out-of-memory") => Some(Death::OutOfMemory),
            _ if summary.is_some() || !self.status.success() && !self.was_stopped => {
                Some(Death::Crash)
            }
            _ => None,
        }
    }
}
