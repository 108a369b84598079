//! A Python script of our own that stays alive, and answers one question after another.

use std::ffi::OsStr;
use std::sync::Mutex;
use std::time::Duration;

use super::build::Tool;
use super::options::Limits;
use super::process::{End, Launch, Served, Server};
use crate::model::Budget;
use crate::support::text::excerpt;
use crate::support::{Error, Result, lock};

const MEMORY_BYTES: u64 = 2 << 30;
const OUTPUT_BYTES: u64 = 256 << 20;

pub(crate) struct Service {
    launch: Launch,
    /// One for each thread that has asked.
    idle: Mutex<Vec<Server>>,
}

impl Service {
    /// The script reads each question from stdin, and speaks as a warm [`Server`] does.
    pub fn python(script: &str, argument: &OsStr) -> Result<Self> {
        let launch = Tool::find(&["python3", "python"])?.launch().args(["-B", "-c", script]);
        Ok(Self { launch: launch.arg(argument), idle: Mutex::default() })
    }

    /// What it printed; or nothing if it ran out of time or memory, or was interrupted.
    pub fn ask(&self, question: &str, time: Duration, budget: &Budget) -> Result<Option<String>> {
        let limits = Limits { time, memory_bytes: MEMORY_BYTES, output_bytes: OUTPUT_BYTES };
        let idle = lock(&self.idle).pop();
        let server = idle.or_else(|| Server::start(&self.launch, &limits, budget));
        match server
            .map(|server| server.run(question, &limits, budget))
            .transpose()
            .map_err(Error::new)?
        {
            Some(Served::Ran(run, server)) => {
                lock(&self.idle).extend(server);
                match run.end {
                    end if end.is_success() => Ok(Some(run.output)),
                    End::Exited(status) => {
                        let stderr = excerpt(run.stderr.trim(), 300);
                        Err(Error::new(format!("Python ended with {status}: {stderr}")))
                    }
                    _ => Ok(None),
                }
            }
            _ if budget.is_interrupted() => Ok(None),
            _ => Err(Error::new("python3 did not start")),
        }
    }
}
