//! Starts a process under a keeper, in a scratch folder, and holds it to limits.

use std::cell::Cell;
use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use tempfile::TempDir;

use super::disk::{self, LARGEST_FILE_BYTES};
use super::environment;
use super::keeper::Keeper;
use super::launch::{End, Launch, Run};
use super::stopwatch::{Stopwatch, TICK};
use super::streams::{self, Streams};
use super::usage::Usage;
use crate::model::Budget;
use crate::program::options::Limits;

/// Judges ignore stderr, so only a flood of it counts against the output limit.
const STDERR_FLOOD_BYTES: u64 = 64 << 20;
const OUTPUT_FILE: &str = "whowins-output.txt";

impl Launch {
    /// Runs it once, in a fresh process.
    pub fn run(&self, input: &str, limits: &Limits, budget: &Budget) -> io::Result<Run> {
        let mut process = Process::start(self, input, None)?;
        let end = match process.watch(&process.lifeline, limits, budget) {
            Ok(()) => process.status()?,
            Err(end) => end,
        };
        let processor = Usage::processor_in_all(process.keeper.id());
        let is_suspect = !end.is_success() || streams::length(&process.streams.stdout) == 0;
        let mut run = Run { processor, ..process.collect(end, limits) };
        if is_suspect && run.disk_fault.is_none() {
            run.disk_fault = disk::space_fault(process.scratch.path());
        }
        Ok(run)
    }
}

pub(super) struct Process {
    pub keeper: Child,
    pub lifeline: UnixStream,
    pub streams: Streams,
    pub scratch: TempDir,
    /// When the present run began.
    pub started: Instant,
    /// Of the present run: its time at the last look, and the most memory at any.
    pub used: Cell<(Duration, u64)>,
    ended: bool,
}

impl Process {
    pub fn start(
        launch: &Launch,
        input: &str,
        server_pipes: Option<[RawFd; 2]>,
    ) -> io::Result<Self> {
        let mut streams = Streams::new()?;
        streams.feed(input)?;
        let (lifeline, far_end) = UnixStream::pair()?;
        let scratch = tempfile::Builder::new().prefix("whowins-").tempdir();
        let scratch = scratch.map_err(disk::no_temporary_file)?;
        let mut command = Command::new(&launch.words[0]);
        command
            .args(&launch.words[1..])
            .current_dir(launch.folder.as_deref().unwrap_or(scratch.path()))
            .env_clear()
            .envs(environment::variables())
            .env("TMPDIR", scratch.path())
            .stdin(streams.stdin.try_clone()?)
            .stdout(streams.stdout.try_clone()?)
            .stderr(streams.stderr.try_clone()?);
        if !launch.is_bare {
            command
                .env("ONLINE_JUDGE", "true")
                .env("OUTPUT_PATH", scratch.path().join(OUTPUT_FILE));
        }
        command.envs(launch.variables.iter().copied());
        let path = CString::new(scratch.path().as_os_str().as_bytes())?;
        let keeper = Keeper {
            lifeline: far_end.as_raw_fd(),
            server_pipes,
            scratch: path,
            file_bytes: *LARGEST_FILE_BYTES,
            stack_bytes: launch.stack_bytes,
            address_bytes: launch.address_bytes,
        };
        // SAFETY: `pre_exec` runs it between fork and exec, as it requires.
        unsafe { command.pre_exec(move || keeper.split()) };
        Ok(Self {
            keeper: command.spawn()?,
            lifeline,
            streams,
            scratch,
            started: Instant::now(),
            used: Cell::default(),
            ended: false,
        })
    }

    /// Waits until `news` can be read, or a limit is passed.
    pub fn watch(&self, news: &impl AsFd, limits: &Limits, budget: &Budget) -> Result<(), End> {
        let mut stopwatch = Stopwatch::default();
        while !is_readable(news) {
            let usage = Usage::below(self.keeper.id());
            let time = stopwatch.read(Instant::now(), &usage);
            self.used.update(|(_, bytes)| (time, bytes.max(usage.resident_bytes)));
            if budget.is_interrupted() {
                return Err(End::Interrupted);
            } else if self.floods(limits) {
                return Err(End::OutputLimit);
            } else if usage.resident_bytes > limits.memory_bytes {
                return Err(End::Memory);
            } else if time >= limits.time {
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
    pub fn status(&mut self) -> io::Result<End> {
        self.ended = true;
        Ok(exited(read_number(&mut self.lifeline)?))
    }

    pub fn collect(&self, end: End, limits: &Limits) -> Run {
        let written = File::open(self.output_path()).ok().filter(|file| streams::length(file) > 0);
        let output = written.as_ref().unwrap_or(&self.streams.stdout);
        let len = streams::length(output);
        let end = match end {
            End::Interrupted => end,
            _ if len > limits.output_bytes => End::OutputLimit,
            // Java says nothing when its output is cut short.
            _ if len >= *LARGEST_FILE_BYTES => exited(libc::SIGXFSZ),
            _ => end,
        };
        let (stderr, took) = (self.streams.complaints(), self.started.elapsed());
        let (counted, peak_bytes) = self.used.get();
        Run {
            end,
            disk_fault: disk::size_fault(end, &stderr, streams::length(&self.streams.stderr)),
            output: streams::text(output, 0, len.min(limits.output_bytes)),
            stderr,
            has_read: (&self.streams.stdin).stream_position().is_ok_and(|at| at > 0),
            took,
            // The stopwatch misses the time before its first look, and after its last.
            spent: took.min(counted + 2 * TICK),
            peak_bytes,
            ..Run::default()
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

pub(super) fn exited(wait_status: i32) -> End {
    End::Exited(ExitStatus::from_raw(wait_status))
}

pub(super) fn read_number(stream: &mut impl Read) -> io::Result<i32> {
    let mut bytes = [0; 4];
    stream.read_exact(&mut bytes)?;
    Ok(i32::from_ne_bytes(bytes))
}

fn is_readable(descriptor: &impl AsFd) -> bool {
    let timeout = TICK.try_into().ok();
    poll(&mut [PollFd::new(descriptor, PollFlags::IN)], timeout.as_ref()).is_ok_and(|it| it > 0)
}
