//! Once a program has passed its cases, runs them again in fresh processes, as a judge might.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::passed::{Solved, filled};
use super::solver::Program;
use super::trial::fails;
use crate::model::{Answer, Budget, Input, Kind};
use crate::support::lock;

const STRESSED: &str = "fresh processes also ran full files of repeated, largest and slowest cases";
const REPEATED: &str = "fresh processes also ran files of repeated cases";
const NOT_STRESSED: &str =
    "the time ran out before every full file of repeated, largest and slowest cases was run";

impl Program {
    /// Runs cases that it has passed as a judge may send them: in fresh processes, repeated, and in
    /// files full of the largest and the slowest. Gives each that fails, with what was expected and
    /// what came.
    pub fn run_as_a_judge_might(
        &self,
        is_proved: bool,
        budget: &Budget,
    ) -> BTreeMap<Input, [Answer; 2]> {
        // The files that are new come first, since the repeats may take all the time that is left.
        let mut found = self.run_stress_files(budget);
        // A proof does not rest on the warm runs.
        if found.is_empty() && !is_proved {
            found = self.repeat_fresh(budget);
        }
        found.into_iter().map(|((input, expected), got)| (input, [expected, got])).collect()
    }

    /// Repeats in fresh processes the files that only a warm one has passed.
    fn repeat_fresh(&self, budget: &Budget) -> Vec<(Solved, Answer)> {
        let (files, budget) = self.trials.take_owed(budget);
        let budget = &budget;
        let hit_a_limit = AtomicBool::new(false);
        let repeat = |file: Vec<Solved>| {
            let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
            let mut answers = expected.clone();
            if !budget.is_late() && !hit_a_limit.load(Ordering::Relaxed) {
                let fresh = self.trials.repeat(&cases, &expected, budget);
                let goes_on = self.read(&cases, &expected, &fresh, &mut answers, budget);
                hit_a_limit.fetch_or(!goes_on, Ordering::Relaxed);
            }
            failures(&file, answers)
        };
        files.into_iter().par_bridge().flat_map_iter(repeat).collect()
    }

    /// Runs a file of cases that have each passed, in a fresh process.
    fn run_stress_file(&self, file: &[Solved], budget: &Budget) -> Vec<(Solved, Answer)> {
        let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
        let (outcome, mut answers) = (self.trials.runner.plain(&cases, budget), expected.clone());
        let is_a_judges = cases.iter().all(|case| self.label.judge_limits.contains(&case.point()));
        match outcome.verdicts {
            Err(Answer::Unanswered) => {}
            Err(_) if outcome.is_costly() && !is_a_judges => {}
            Err(_) if cases.len() > 1 => {
                self.blame_shortest_prefix(&cases, &expected, &outcome, &mut answers, budget)
            }
            _ => self.failures.record(&cases, &expected, &outcome, 0, &mut answers),
        }
        failures(file, answers)
    }

    fn run_stress_files(&self, budget: &Budget) -> Vec<(Solved, Answer)> {
        let (passed, runner) = (std::mem::take(&mut *lock(&self.passed)), &self.trials.runner);
        let files = passed.files(&runner.layout);
        let Some((first, others)) = files.split_first() else { return Vec::new() };
        // The first goes alone, so that a program which is too slow is always blamed for that file.
        let found = Mutex::new(self.run_stress_file(first, budget));
        let hit_a_limit =
            || lock(&found).iter().any(|(_, got)| got.kind().is_some_and(Kind::is_costly));
        let run_if_in_time = |file: &Vec<Solved>| {
            let is_due = !hit_a_limit() && !budget.is_late();
            if is_due {
                let failures = self.run_stress_file(file, budget);
                lock(&found).extend(failures);
            }
            is_due
        };
        let mut ran_all = others.par_iter().all(run_if_in_time);
        if !hit_a_limit()
            && let Some(slowest) = passed.slowest(runner, budget)
        {
            self.slowest.get_or_init(|| slowest.0.clone());
            ran_all &= run_if_in_time(&filled(&[slowest], &runner.layout));
        }
        if !hit_a_limit() {
            let done = if passed.has_a_judges_case() { STRESSED } else { REPEATED };
            lock(&self.done).insert(if ran_all { done } else { NOT_STRESSED });
        }
        std::mem::take(&mut lock(&found))
    }
}

fn failures(file: &[Solved], answers: Vec<Answer>) -> Vec<(Solved, Answer)> {
    let both = file.iter().cloned().zip(answers);
    both.filter(|&((_, expected), got)| expected.is_result() && fails(got, expected)).collect()
}
