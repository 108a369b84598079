//! Runs a built program on one input file: in a warm server where it can, else in a fresh process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::build::Built;
use super::lock;
use super::options::Limits;
use super::output::Outcome;
use super::process::{End, Run, Served, Server};
use crate::game::{Game, Input, Layout, Names, interrupt};

/// A run that takes longer gains little from a warm start, and only a plain one can be called late.
const WARM_TIME: Duration = Duration::from_millis(400);
/// How often a warm run may be cut short where a plain one finishes.
const FREE_WASTED_RUNS: u64 = 3;
const USEFUL_RUNS_PER_WASTED: u64 = 100;

pub(super) struct Runner {
    // Dropped before the folders that they run from.
    idle: Mutex<Vec<Server>>,
    pub built: Built,
    pub names: Names,
    pub layout: Layout,
    pub limits: Limits,
    driven: bool,
    useful_runs: AtomicU64,
    wasted_runs: AtomicU64,
    /// Why warm runs were given up.
    fallback: OnceLock<String>,
    /// Why a process could not be started at all.
    breakdown: OnceLock<String>,
}

impl Runner {
    pub fn new(game: &Game, built: Built, limits: Limits, driven: bool) -> Self {
        Self {
            idle: Mutex::default(),
            built,
            names: game.names.clone(),
            layout: game.layout,
            limits,
            driven,
            useful_runs: AtomicU64::new(0),
            wasted_runs: AtomicU64::new(0),
            fallback: OnceLock::new(),
            breakdown: OnceLock::new(),
        }
    }

    pub fn plain(&self, cases: &[Input]) -> Outcome {
        let not_run =
            || Run { end: End::Interrupted, output: String::new(), stderr: String::new() };
        if interrupt::requested() {
            return self.read(not_run(), cases);
        }
        let run = self.built.plain.run(&self.layout.write(cases), &self.process_limits());
        let run = run.unwrap_or_else(|error| {
            let _ = self
                .breakdown
                .set(format!("cases were left unanswered, as it could not be started: {error}"));
            not_run()
        });
        self.read(run, cases)
    }

    /// The outcome, and whether it is a warm server's.
    pub fn quickest(&self, cases: &[Input]) -> (Outcome, bool) {
        match self.warm(cases) {
            None => (self.plain(cases), false),
            Some(outcome) if !outcome.is_costly() => {
                self.useful_runs.fetch_add(1, Ordering::Relaxed);
                (outcome, true)
            }
            Some(_) => {
                let plain = self.plain(cases);
                if !plain.is_costly() {
                    self.count_wasted_run();
                }
                (plain, false)
            }
        }
    }

    fn count_wasted_run(&self) {
        let earned = self.useful_runs.load(Ordering::Relaxed) / USEFUL_RUNS_PER_WASTED;
        if self.wasted_runs.fetch_add(1, Ordering::Relaxed) >= FREE_WASTED_RUNS + earned {
            self.fall_back("its runs are too long to gain from a warm start");
        }
    }

    /// Stops the idle servers. Later runs start new ones.
    pub fn rest(&self) {
        lock(&self.idle).clear();
    }

    pub fn fall_back(&self, why: &str) {
        let _ = self.fallback.set(format!("fell back to plain processes: {why}"));
        self.rest();
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        [Some(&self.built.note), self.fallback.get(), self.breakdown.get()]
            .into_iter()
            .flatten()
            .cloned()
    }

    fn warm(&self, cases: &[Input]) -> Option<Outcome> {
        let wanted = self.fallback.get().is_none() && !interrupt::requested();
        let launch = self.built.warm.as_ref().filter(|_| wanted)?;
        let limits = Limits { time: self.limits.time.min(WARM_TIME), ..self.process_limits() };
        let idle = lock(&self.idle).pop();
        let server = idle.or_else(|| Server::start(launch, &limits));
        match server.map(|server| server.run(&self.layout.write(cases), &limits)) {
            Some(Ok(Served::Ran(run, server))) => {
                lock(&self.idle).extend(server);
                return Some(self.read(run, cases));
            }
            // A server that died while idle is replaced at the next run.
            Some(Err(_)) => {}
            _ if interrupt::requested() => {}
            Some(Ok(Served::Declined)) | None => {
                self.fall_back("it uses something that a warm runner cannot imitate");
            }
        }
        None
    }

    fn process_limits(&self) -> Limits {
        let memory_bytes = self.limits.memory_bytes.saturating_add(self.built.overhead_bytes);
        Limits { memory_bytes, ..self.limits }
    }

    fn read(&self, run: Run, cases: &[Input]) -> Outcome {
        Outcome::of(run, cases.len(), &self.names, self.driven)
    }
}
