//! Runs a built program on one input file: in a warm server where it can, else in a fresh process.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::build::Built;
use super::calls;
use super::costs::Costs;
use super::options::{Limits, Options};
use super::output::{Judged, Printer, why_uncalled};
use super::process::{Run, Served, Server};
use crate::model::{Answer, Budget, Domain, Input, Layout, Names, Note, Topic};
use crate::problem::Problem;
use crate::support::lock;

/// A run that takes longer gains little from a warm start, and only a plain one can be called late.
const WARM_TIME: Duration = Duration::from_millis(400);
/// How often a warm run may be cut short where a plain one finishes.
const FREE_WASTED_RUNS: u64 = 3;
const USEFUL_RUNS_PER_WASTED: u64 = 100;
/// A case of this many items may be slow for its length alone.
const MANY_ITEMS: usize = 500;

/// What it takes to put a failure in the user's own terms.
#[derive(Default)]
pub(super) struct Wording {
    /// The file's own name.
    pub origin: String,
    pub files_opened: Vec<String>,
    pub given: Options,
}

pub(super) struct Runner {
    // Dropped before the folders that they run from.
    idle: Mutex<Vec<Server>>,
    pub built: Built,
    pub names: Names,
    pub layout: Layout,
    pub limits: Limits,
    pub wording: Wording,
    pub costs: Mutex<Costs>,
    judge_limits: Domain,
    printer: Printer,
    /// The fewest items of a long file that was too slow for a warm run.
    slow_items: AtomicUsize,
    useful_runs: AtomicU64,
    wasted_runs: AtomicU64,
    /// Why warm runs were given up.
    fallback: OnceLock<Note>,
    /// What is wrong with the machine or with the way it is run, so that nothing can be said of the program.
    breakdown: OnceLock<String>,
}

impl Runner {
    pub fn new(
        problem: &Problem,
        mut built: Built,
        limits: Limits,
        printer: Printer,
        wording: Wording,
    ) -> Self {
        // The stack may take all the memory, and it is the memory limit that ends a runaway.
        let most_bytes = limits.memory_bytes.max(wording.given.stack_bytes.unwrap_or(0));
        for launch in [&mut built.plain].into_iter().chain(&mut built.warm) {
            launch.stack_bytes = Some(most_bytes.saturating_mul(2).max(8 << 20));
        }
        Self {
            idle: Mutex::default(),
            built,
            names: problem.names.clone(),
            layout: problem.layout.clone(),
            limits,
            wording,
            costs: Mutex::default(),
            judge_limits: problem.judge_limits,
            printer,
            slow_items: AtomicUsize::new(usize::MAX),
            useful_runs: AtomicU64::new(0),
            wasted_runs: AtomicU64::new(0),
            fallback: OnceLock::new(),
            breakdown: OnceLock::new(),
        }
    }

    pub fn plain(&self, cases: &[Input], budget: &Budget) -> Judged {
        if budget.is_interrupted() || self.breakdown().is_some() {
            return self.read(Run::default(), cases);
        }
        let run = self.built.plain.run(&self.file(cases), &self.process_limits(), budget);
        let cause = match run.map(|run| self.read(run, cases)) {
            Ok(outcome) => match outcome.run.disk_fault.clone() {
                Some(fault) if outcome.verdicts.is_err() && !outcome.is_costly() => fault,
                _ => return outcome,
            },
            Err(error) => format!("it could not be started: {error}"),
        };
        let _ = self.breakdown.set(cause);
        self.read(Run::default(), cases)
    }

    pub fn breakdown(&self) -> Option<&str> {
        self.breakdown.get().map(String::as_str)
    }

    /// The outcome, and whether it is a warm server's.
    pub fn quickest(&self, cases: &[Input], budget: &Budget) -> (Judged, bool) {
        let items: usize = cases.iter().filter(|it| it.has_lists()).map(Input::size).sum();
        if items >= self.slow_items.load(Ordering::Relaxed) {
            return (self.plain(cases, budget), false);
        }
        match self.warm(cases, budget) {
            None => (self.plain(cases, budget), false),
            Some(outcome) if !outcome.is_costly() => {
                self.useful_runs.fetch_add(1, Ordering::Relaxed);
                (outcome, true)
            }
            Some(_) => {
                let plain = self.plain(cases, budget);
                if items >= MANY_ITEMS * cases.len() {
                    self.slow_items.fetch_min(items, Ordering::Relaxed);
                } else if !plain.is_costly() {
                    self.count_wasted_run();
                }
                (plain, false)
            }
        }
    }

    fn count_wasted_run(&self) {
        let earned = self.useful_runs.load(Ordering::Relaxed) / USEFUL_RUNS_PER_WASTED;
        if self.wasted_runs.fetch_add(1, Ordering::Relaxed) >= FREE_WASTED_RUNS + earned {
            self.fall_back(Topic::Method, "its runs are too long to gain from a warm start");
        }
    }

    /// Stops the idle servers. Later runs start new ones.
    pub fn rest(&self) {
        lock(&self.idle).clear();
    }

    pub fn is_warm(&self) -> bool {
        self.fallback.get().is_none()
    }

    pub fn fall_back(&self, topic: Topic, why: &str) {
        let _ = self.fallback.set(topic.note(format!("fell back to plain processes: {why}")));
        self.rest();
    }

    pub fn notes(&self) -> impl Iterator<Item = Note> {
        [Topic::Method.note(&self.built.note)].into_iter().chain(self.fallback.get().cloned())
    }

    fn warm(&self, cases: &[Input], budget: &Budget) -> Option<Judged> {
        let wanted =
            self.fallback.get().is_none() && self.breakdown().is_none() && !budget.is_interrupted();
        if !wanted {
            return None;
        }
        let launch = self.built.warm.as_ref()?;
        let limits = Limits { time: self.limits.time.min(WARM_TIME), ..self.process_limits() };
        let idle = lock(&self.idle).pop();
        let server = idle.or_else(|| Server::start(launch, &limits, budget).ok()?);
        match server.map(|server| server.run(&self.file(cases), &limits, budget)) {
            Some(Ok(Served::Ran(run, server))) => {
                lock(&self.idle).extend(server);
                return Some(self.read(*run, cases));
            }
            // A server that died while idle is replaced at the next run.
            Some(Err(_)) => {}
            _ if budget.is_interrupted() => {}
            Some(Ok(Served::Declined)) | None => {
                self.fall_back(
                    Topic::Method,
                    "it uses something that a warm runner cannot imitate",
                );
            }
        }
        None
    }

    pub fn file(&self, cases: &[Input]) -> String {
        match &self.built.arguments {
            Some(arguments) => calls::write(arguments, cases),
            None => self.layout.write(cases),
        }
    }

    fn process_limits(&self) -> Limits {
        let memory_bytes = self.limits.memory_bytes.saturating_add(self.built.overhead_bytes);
        Limits { memory_bytes, ..self.limits }
    }

    fn read(&self, mut run: Run, cases: &[Input]) -> Judged {
        if !self.built.alias.is_empty() {
            run.stderr = run.stderr.replace(&self.built.alias, &self.wording.origin);
        }
        let is_a_judges = self.layout.fitting(cases) == cases.len()
            && cases.iter().all(|it| self.judge_limits.contains(&it.point()));
        if run.end.is_success() && is_a_judges {
            lock(&self.costs).add(cases, &run);
        }
        let judged = Judged::of(run, cases.len(), &self.names, self.printer);
        if judged.verdicts == Err(Answer::Crash)
            && let Some(cause) = self.misfit(&judged.run.stderr)
        {
            let _ = self.breakdown.set(cause);
        }
        judged
    }

    /// Why a crash is not the program's fault.
    fn misfit(&self, stderr: &str) -> Option<String> {
        let uncalled = if self.printer == Printer::Program { None } else { why_uncalled(stderr) };
        uncalled.or_else(|| self.built.misfit?(stderr))
    }
}
