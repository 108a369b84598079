//! A program of our own that stays alive, and answers one question after another.

use std::ffi::OsStr;
use std::os::unix::process::ExitStatusExt;
use std::sync::Mutex;
use std::time::Duration;

use super::build::Tool;
use super::options::Limits;
use super::process::{End, Launch, Served, Server};
use crate::model::Budget;
use crate::support::text::excerpt;
use crate::support::{Error, Result, lock};

const RUN_MODULES: &str = include_str!("support/run_modules.py");
const MEMORY_BYTES: u64 = 2 << 30;
const OUTPUT_BYTES: u64 = 256 << 20;

pub(crate) struct Service {
    launch: Launch,
    /// One for each thread that has asked.
    idle: Mutex<Vec<Server>>,
}

pub(crate) struct ServiceReply {
    /// All that it printed, even if it then died.
    pub output: String,
    pub death: Option<ServiceDeath>,
}

pub(crate) enum ServiceDeath {
    /// Also by a timer of its own on processor time.
    Time,
    Memory,
    Interrupted,
    /// How it ended.
    Other(String),
}

impl Service {
    /// The program reads each question from stdin, and speaks as a warm [`Server`] does. It ends each
    /// reply with an empty line, by which an early exit with status 0 shows.
    pub(super) fn new(launch: Launch) -> Self {
        Self { launch, idle: Mutex::default() }
    }

    /// Runs the last of the modules, with the first of these interpreters that is installed.
    pub fn python(names: &[&str], modules: &[[&str; 2]], argument: &OsStr) -> Result<Self> {
        let python = Tool::find(names)?.launch();
        // The seed fixes the order of a set of strings.
        let launch = Launch { variables: &[("PYTHONHASHSEED", "0")], ..python };
        let launch = launch.args(["-B", "-c", RUN_MODULES]).args(modules.as_flattened());
        Ok(Self::new(launch.arg(argument)))
    }

    /// Stops its idle processes. A later question starts a new one.
    pub(super) fn rest(&self) {
        lock(&self.idle).clear();
    }

    pub fn ask(&self, question: &str, time: Duration, budget: &Budget) -> Result<ServiceReply> {
        let limits = Limits { time, memory_bytes: MEMORY_BYTES, output_bytes: OUTPUT_BYTES };
        let idle = lock(&self.idle).pop();
        let server = match idle {
            None => Server::start(&self.launch, &limits, budget).map_err(Error::new)?,
            idle => idle,
        };
        let served = server.map(|server| server.run(question, &limits, budget)).transpose();
        let Some(Served::Ran(run, server)) = served.map_err(Error::new)? else {
            if budget.is_interrupted() {
                return Ok(ServiceReply {
                    output: String::new(),
                    death: Some(ServiceDeath::Interrupted),
                });
            }
            return Err(Error::new("python3 did not start"));
        };
        let death = match run.end {
            end if end.is_success() && run.output.ends_with("\n\n") => None,
            _ if let Some(fault) = run.disk_fault => return Err(Error::new(fault)),
            End::Exited(status) if status.signal() == Some(libc::SIGPROF) => {
                Some(ServiceDeath::Time)
            }
            End::Exited(status) => {
                let stderr = excerpt(run.stderr.trim(), 300);
                let colon = if stderr.is_empty() { "" } else { ": " };
                Some(ServiceDeath::Other(format!("{status}{colon}{stderr}")))
            }
            End::Timeout => Some(ServiceDeath::Time),
            End::Memory => Some(ServiceDeath::Memory),
            End::OutputLimit => Some(ServiceDeath::Other("too much output".to_owned())),
            End::Interrupted => Some(ServiceDeath::Interrupted),
        };
        lock(&self.idle).extend(server);
        Ok(ServiceReply { output: run.output, death })
    }
}
