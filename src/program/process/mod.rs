//! Starts a process under a keeper, in a scratch folder, and holds it to limits.

mod keeper;
mod server;
mod streams;
mod usage;

use std::ffi::{CString, OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use tempfile::TempDir;

use super::options::Limits;
use crate::game::interrupt;
use keeper::Keeper;
pub(super) use server::{Served, Server};
use streams::Streams;
use usage::Usage;

/// How often a running program is measured. A quicker run costs no measuring at all.
const TICK: Duration = Duration::from_millis(20);
/// Judges ignore stderr, so only a flood of it counts against the output limit.
const STDERR_FLOOD_BYTES: u64 = 64 << 20;
const OUTPUT_FILE: &str = "whowins-output.txt";

/// A command line, and where it runs.
#[derive(Debug, Clone, Default)]
pub(super) struct Launch {
    pub words: Vec<OsString>,
    /// In place of the scratch folder.
    pub folder: Option<PathBuf>,
}

impl Launch {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub fn within(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// Runs it once, in a fresh process.
    pub fn run(&self, input: &str, limits: &Limits) -> io::Result<Run> {
        let mut process = Process::start(self, input, None)?;
        let end = match process.watch(process.lifeline.as_raw_fd(), limits) {
            Ok(()) => process.status()?,
            Err(end) => end,
        };
        Ok(process.collect(end, limits))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Exited(ExitStatus),
    Timeout,
    Memory,
    OutputLimit,
    Interrupted,
}

impl End {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

/// What came of one input file.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub end: End,
    /// The file named by `OUTPUT_PATH` if anything was written there, else stdout.
    pub output: String,
    pub stderr: String,
}

struct Process {
    keeper: Child,
    lifeline: UnixStream,
    streams: Streams,
    scratch: TempDir,
    ended: bool,
}

impl Process {
    fn start(launch: &Launch, input: &str, server_pipes: Option<[RawFd; 2]>) -> io::Result<Self> {
        let mut streams = Streams::new()?;
        streams.feed(input)?;
        let (lifeline, far_end) = UnixStream::pair()?;
        let scratch = tempfile::Builder::new().prefix("whowins-").tempdir()?;
        let mut command = Command::new(&launch.words[0]);
        command
            .args(&launch.words[1..])
            .current_dir(launch.folder.as_deref().unwrap_or(scratch.path()))
            .env("OUTPUT_PATH", scratch.path().join(OUTPUT_FILE))
            .env("TMPDIR", scratch.path())
            .stdin(streams.stdin.try_clone()?)
            .stdout(streams.stdout.try_clone()?)
            .stderr(streams.stderr.try_clone()?);
        let path = CString::new(scratch.path().as_os_str().as_bytes())?;
        let keeper = Keeper { lifeline: far_end.as_raw_fd(), server_pipes, scratch: path };
        // SAFETY: `pre_exec` runs it between fork and exec, as it requires.
        unsafe { command.pre_exec(move || keeper.split()) };
        Ok(Self { keeper: command.spawn()?, lifeline, streams, scratch, ended: false })
    }

    /// Waits until `news` can be read, or a limit is passed.
    ///
    /// Time is processor time plus time spent asleep, so a busy machine makes no program late.
    fn watch(&self, news: RawFd, limits: &Limits) -> Result<(), End> {
        let mut asleep = Duration::ZERO;
        let mut processor_at_start = None;
        while !is_readable(news, TICK) {
            let usage = Usage::below(self.keeper.id());
            // A warm server has used processor time before this run.
            let start = *processor_at_start.get_or_insert(usage.processor);
            asleep += if usage.busy { Duration::ZERO } else { TICK };
            if interrupt::requested() {
                return Err(End::Interrupted);
            } else if self.floods(limits) {
                return Err(End::OutputLimit);
            } else if usage.resident_bytes > limits.memory_bytes {
                return Err(End::Memory);
            } else if usage.processor.saturating_sub(start) + asleep >= limits.time {
                return Err(End::Timeout);
            }
        }
        Ok(())
    }

    fn floods(&self, limits: &Limits) -> bool {
        let written = fs::metadata(self.output_path()).map_or(0, |about| about.len());
        written.max(streams::length(&self.streams.stdout)) > limits.output_bytes
            || streams::length(&self.streams.stderr) > STDERR_FLOOD_BYTES.max(limits.output_bytes)
    }

    fn output_path(&self) -> PathBuf {
        self.scratch.path().join(OUTPUT_FILE)
    }

    /// Waits for the keeper's word that the program and all that it started are gone.
    fn status(&mut self) -> io::Result<End> {
        self.ended = true;
        Ok(exited(read_number(&mut self.lifeline)?))
    }

    fn collect(&self, end: End, limits: &Limits) -> Run {
        let written = File::open(self.output_path()).ok().filter(|file| streams::length(file) > 0);
        let output = written.as_ref().unwrap_or(&self.streams.stdout);
        let len = streams::length(output);
        let too_long = len > limits.output_bytes && end != End::Interrupted;
        Run {
            end: if too_long { End::OutputLimit } else { end },
            output: streams::text(output, 0, len.min(limits.output_bytes)),
            stderr: self.streams.complaints(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.ended && self.lifeline.write_all(b".").is_ok() {
            let _ = self.status();
        }
        // The folder goes first, so that it has a keeper for as long as it exists.
        let removed = fs::remove_dir_all(self.scratch.path()).is_ok();
        self.scratch.disable_cleanup(removed);
        let _ = self.keeper.kill();
        let _ = self.keeper.wait();
    }
}

fn exited(wait_status: i32) -> End {
    End::Exited(ExitStatus::from_raw(wait_status))
}

fn read_number(stream: &mut impl Read) -> io::Result<i32> {
    let mut bytes = [0; 4];
    stream.read_exact(&mut bytes)?;
    Ok(i32::from_ne_bytes(bytes))
}

fn is_readable(descriptor: RawFd, patience: Duration) -> bool {
    let mut request = libc::pollfd { fd: descriptor, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to exactly one request.
    unsafe { libc::poll(&mut request, 1, patience.as_millis() as i32) > 0 }
}
