//! A built program as a [`Solver`]: cases go in as the judge's files, and failures are narrowed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::failures::{FailureLog, NARROWING_TIME};
use super::output::Judged;
use super::passed::Passed;
use super::sharing::SharedRuns;
use super::tracer::{Trace, Tracer};
use super::trial::Trials;
use crate::model::{
    Answer, Block, Budget, Diagnostic, Domain, Input, Note, References, Solver, Source, Topic,
};
use crate::support::lock;

const BACKWARDS: &str = "files that passed were also run backwards";

/// What is known of a program apart from how to run it.
pub(super) struct Label {
    pub name: String,
    pub reach: Domain,
    pub judge_limits: Domain,
    pub function: Option<String>,
    pub source: Option<Source>,
    pub text: Option<String>,
    pub fingerprint: Option<String>,
    pub notes: Vec<Note>,
}

pub(crate) struct Program {
    pub(super) label: Label,
    pub(super) trials: Trials,
    sharing: SharedRuns,
    tracer: Option<Tracer>,
    pub(super) failures: FailureLog,
    pub(super) passed: Mutex<Passed>,
    pub(super) slowest: OnceLock<Input>,
    has_finished_a_case: AtomicBool,
    /// What was done beyond running each case once.
    pub(super) done: Mutex<BTreeSet<&'static str>>,
}

impl Program {
    pub(super) fn new(
        label: Label,
        trials: Trials,
        sharing: SharedRuns,
        tracer: Option<Tracer>,
    ) -> Self {
        let (failures, passed, slowest, has_finished_a_case, done) = Default::default();
        Self {
            label,
            trials,
            sharing,
            tracer,
            failures,
            passed,
            slowest,
            has_finished_a_case,
            done,
        }
    }

    /// The function that is called for each case, where that is not the whole program.
    pub fn function(&self) -> Option<&str> {
        self.label.function.as_deref()
    }

    pub fn text(&self) -> Option<&str> {
        self.label.text.as_deref()
    }

    /// Its text, if a prover may reason about that in its place.
    pub fn source(&self) -> Option<&Source> {
        self.label.source.as_ref()
    }

    /// Those by which its runs are judged.
    pub fn references(&self) -> &References {
        &self.trials.references
    }

    pub fn shares_processes(&self) -> bool {
        self.sharing.is_allowed()
    }

    /// The case that is much the slowest, in the judge's files or else alone.
    pub fn slowest_case(&self) -> Option<Input> {
        self.slowest.get().cloned().or_else(|| lock(&self.trials.runner.costs).slowest().cloned())
    }

    /// What its slowest case has added to the time of a run, and the time limit.
    pub fn slowest_time(&self) -> (Duration, Duration) {
        (lock(&self.trials.runner.costs).slowest_time(), self.trials.runner.limits.time)
    }

    /// The few cases on which it has taken the most time or memory alone.
    pub fn dearest_cases(&self) -> Vec<Input> {
        lock(&self.trials.runner.costs).dearest()
    }

    /// Says whether it can be traced. The first call may have to build it for that.
    pub fn prepare_traces(&self, budget: &Budget) -> bool {
        self.tracer.as_ref().is_some_and(|tracer| tracer.prepare(budget))
    }

    /// What it does on each of the first of these cases, alone in a file.
    pub fn trace(&self, cases: &[Input], budget: &Budget) -> Vec<Trace> {
        let files = cases.chunks(1).map(|case| self.trials.runner.file(case));
        self.tracer.as_ref().map_or_else(Vec::new, |tracer| tracer.trace(files, budget))
    }

    /// What a search has learnt of it: the lines that were not reached, and its worst run.
    pub fn search_notes(&self) -> impl Iterator<Item = Note> {
        let runner = &self.trials.runner;
        let unreached = self.tracer.as_ref().and_then(|tracer| tracer.note(self.text()?));
        unreached.into_iter().chain(lock(&runner.costs).note(&runner.names, &runner.limits))
    }

    /// Ends the processes that it keeps warm. A later call starts new ones.
    pub fn rest(&self) {
        self.trials.runner.rest();
        self.tracer.iter().for_each(Tracer::rest);
    }

    /// A case that it failed once, and passed when that run was repeated.
    pub fn unsteady_case(&self) -> Option<&Input> {
        self.trials.unsteady.get()
    }

    /// How it was built and run.
    pub fn notes(&self) -> Vec<Note> {
        let of_the_format = self.failures.note(&self.trials.runner.names);
        let mut notes = Vec::from_iter(of_the_format.map(|it| Topic::Find.note(it)));
        notes.extend(self.label.notes.iter().cloned());
        notes.extend(self.sharing.note().map(|it| Topic::Method.note(it)));
        notes.extend(lock(&self.done).iter().map(|&done| Topic::Method.note(done)));
        notes.extend(self.trials.notes());
        notes
    }

    /// Answers the cases of one file. Says whether more files are worth running.
    fn answer_file(&self, cases: &[Input], answers: &mut [Answer], budget: &Budget) -> bool {
        let expected = self.trials.expected(cases, budget);
        let mut first = 0;
        // A program that never finishes would cost one limit for the file and another for its case.
        if cases.len() > 1 && !self.has_finished_a_case.load(Ordering::Relaxed) {
            if !self.run_file(&cases[..1], &expected[..1], &mut answers[..1], budget) {
                return false;
            }
            self.has_finished_a_case.store(true, Ordering::Relaxed);
            // A failure alone stands, whatever the case would get in company.
            first = usize::from(answers[0].fails(expected[0]));
        }
        if !self.run_file(&cases[first..], &expected[first..], &mut answers[first..], budget) {
            return false;
        }
        if cases.len() == 1 || *answers != *expected {
            return true;
        }
        // Engines count upwards, which hides a program that leans on the cases before this one.
        let cases: Vec<Input> = cases.iter().rev().cloned().collect();
        let expected: Vec<Answer> = expected.into_iter().rev().collect();
        lock(&self.done).insert(BACKWARDS);
        answers.fill(Answer::Unanswered);
        let goes_on = self.run_file(&cases, &expected, answers, budget);
        answers.reverse();
        goes_on
    }

    fn run_file(
        &self,
        cases: &[Input],
        expected: &[Answer],
        answers: &mut [Answer],
        budget: &Budget,
    ) -> bool {
        let known = self.failures.known_costly(cases);
        let outcome = known.unwrap_or_else(|| self.trials.run(cases, expected, budget));
        let most = self.file_cases();
        if most > 1 && outcome.verdicts.is_ok() {
            let is_right =
                |&at: &usize| expected[at].is_result() && outcome.answer(at) == expected[at];
            let right = (0..cases.len()).filter(is_right);
            let right = right.map(|at| (cases[at].clone(), expected[at])).collect();
            lock(&self.passed).add(right, outcome.run.took, &self.label.judge_limits, most);
        }
        self.read(cases, expected, &outcome, answers, budget)
    }

    pub(super) fn read(
        &self,
        cases: &[Input],
        expected: &[Answer],
        ran: &Judged,
        answers: &mut [Answer],
        budget: &Budget,
    ) -> bool {
        match ran.verdicts {
            Err(Answer::Unanswered) => false,
            _ if cases.len() > self.file_cases() => {
                self.retry_alone(cases, expected, ran, answers, budget)
            }
            Err(_) if cases.len() > 1 => self.apportion(cases, expected, ran, answers, budget),
            _ => {
                self.failures.record(cases, expected, ran, 0, answers);
                !ran.is_costly()
            }
        }
    }

    /// The judge would run each of these cases alone, so only a failure alone counts. Nor does a pass
    /// count unless it was returned: of printed lines, none can tell which call printed which.
    fn retry_alone(
        &self,
        cases: &[Input],
        expected: &[Answer],
        shared: &Judged,
        answers: &mut [Answer],
        budget: &Budget,
    ) -> bool {
        (0..cases.len()).all(|at| {
            let got = shared.answer(at);
            if shared.has_returned && got.is_result() && !got.fails(expected[at]) {
                answers[at] = got;
                return true;
            }
            let goes_on =
                self.run_file(&cases[at..=at], &expected[at..=at], &mut answers[at..=at], budget);
            if !shared.has_returned || answers[at] != shared.answer(at) {
                self.sharing.end();
            }
            goes_on
        })
    }

    /// Finds whom to blame for a fault of a whole file: the cases that fail alone, else the first
    /// that fails behind the others.
    pub(super) fn apportion(
        &self,
        cases: &[Input],
        expected: &[Answer],
        whole: &Judged,
        answers: &mut [Answer],
        budget: &Budget,
    ) -> bool {
        let started = Instant::now();
        let mut explained = false;
        for at in 0..cases.len() {
            let has_had_its_time =
                (explained || whole.is_costly()) && started.elapsed() > NARROWING_TIME;
            if has_had_its_time || budget.is_late() {
                break;
            }
            let (case, expected) = (&cases[at..=at], &expected[at..=at]);
            let alone = self.trials.run(case, expected, budget);
            self.failures.record(case, expected, &alone, 0, &mut answers[at..]);
            if alone.is_costly() || alone.verdicts == Err(Answer::Unanswered) {
                return false;
            }
            explained |= alone.verdicts.is_err();
        }
        if whole.is_costly() || !explained {
            self.blame_shortest_prefix(cases, expected, whole, answers, budget);
        }
        !whole.is_costly()
    }

    /// For a fault of a file whose cases pass alone: blames the last case of the shortest start that
    /// has it, or the largest where each try would cost a limit.
    pub(super) fn blame_shortest_prefix(
        &self,
        cases: &[Input],
        expected: &[Answer],
        ran: &Judged,
        answers: &mut [Answer],
        budget: &Budget,
    ) {
        if ran.is_costly() {
            let largest = (0..cases.len()).max_by_key(|&at| &cases[at]).unwrap_or_default();
            return self.failures.record(cases, expected, ran, largest, &mut answers[..=largest]);
        }
        let (mut outcome, mut passing, mut len) = (ran.clone(), 1, cases.len());
        while passing + 1 < len && !budget.is_spent() {
            let middle = passing.midpoint(len);
            let shorter = self.trials.run(&cases[..middle], &expected[..middle], budget);
            if shorter.verdicts == ran.verdicts {
                (outcome, len) = (shorter, middle);
            } else {
                passing = middle;
            }
        }
        self.failures.record(&cases[..len], &expected[..len], &outcome, len - 1, answers);
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        &self.label.name
    }

    fn reach(&self) -> Domain {
        self.label.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        answers.fill(Answer::Unanswered);
        let cases: Vec<Input> = block.cases().collect();
        let mut start = 0;
        while start < cases.len() {
            let fitting = || self.trials.runner.layout.fitting(&cases[start..]);
            let file =
                start..start + self.sharing.next_run(&cases[start..]).unwrap_or_else(fitting);
            if !self.answer_file(&cases[file.clone()], &mut answers[file.clone()], budget)
                || budget.is_late()
            {
                return;
            }
            start = file.end;
        }
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        self.failures.diagnose(&self.trials, input, budget)
    }

    fn file_cases(&self) -> usize {
        self.trials.runner.layout.batch()
    }

    fn is_program(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> Option<String> {
        self.label.fingerprint.clone()
    }

    fn breakdown(&self) -> Option<&str> {
        self.trials.runner.breakdown()
    }
}
