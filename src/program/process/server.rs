//! A warm process that runs a program afresh for each input file.
//!
//! The server reads one byte from descriptor 3 for each run, and answers on descriptor 4 with a
//! 32-bit number in the machine's byte order: 0 once when it is ready, then each run's wait status,
//! or -1 if it cannot behave as a fresh process would. It may also end a run by exiting.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use super::launch::{Launch, Run};
use super::running::{Process, exited, read_number};
use crate::model::Budget;
use crate::program::options::Limits;

const READY: i32 = 0;
const DECLINED: i32 = -1;
const START_TIME: Duration = Duration::from_secs(10);

pub(in crate::program) struct Server {
    process: Process,
    requests: PipeWriter,
    replies: PipeReader,
    /// The keeper's list of children, which are the server and any orphans of the program.
    children: Option<File>,
}

pub(in crate::program) enum Served {
    /// The server comes back if it is as clean as before.
    Ran(Box<Run>, Option<Server>),
    Declined,
}

impl Server {
    /// `None` if it declines the program, or ends before it is ready.
    pub fn start(launch: &Launch, limits: &Limits, budget: &Budget) -> io::Result<Option<Self>> {
        let (their_requests, requests) = io::pipe()?;
        let (mut replies, their_replies) = io::pipe()?;
        let pipes = [their_requests.as_raw_fd(), their_replies.as_raw_fd()];
        let process = Process::start(launch, "", Some(pipes))?;
        drop((their_requests, their_replies));
        let limits = Limits { time: START_TIME, ..*limits };
        let is_ready = process.watch(&replies, &limits, budget).is_ok()
            && read_number(&mut replies).is_ok_and(|reply| reply == READY);
        let children = File::open(format!("/proc/{0}/task/{0}/children", process.keeper.id())).ok();
        Ok(is_ready.then_some(Self { process, requests, replies, children }))
    }

    pub fn run(mut self, input: &str, limits: &Limits, budget: &Budget) -> io::Result<Served> {
        self.process.streams.feed(input)?;
        self.process.started = Instant::now();
        self.process.used.take();
        self.requests.write_all(b".")?;
        let watched = self.process.watch(&self.replies, limits, budget);
        let (end, alive) = match watched.map(|()| read_number(&mut self.replies)) {
            Ok(Ok(DECLINED)) => return Ok(Served::Declined),
            Ok(Ok(status)) => (exited(status), true),
            Ok(Err(_)) => match self.process.watch(&self.process.lifeline, limits, budget) {
                Ok(()) => (self.process.status()?, false),
                Err(end) => (end, false),
            },
            Err(end) => (end, false),
        };
        let run = self.process.collect(end, limits);
        let clean = alive && !self.has_orphans() && self.empty_scratch().is_ok();
        Ok(Served::Ran(Box::new(run), clean.then_some(self)))
    }

    fn has_orphans(&self) -> bool {
        let mut list = [0; 32];
        let len = self.children.as_ref().and_then(|file| file.read_at(&mut list, 0).ok());
        list[..len.unwrap_or(0)].trim_ascii().contains(&b' ')
    }

    fn empty_scratch(&self) -> io::Result<()> {
        fs::read_dir(self.process.scratch.path())?.try_for_each(|entry| {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
        })
    }
}
