//! Once a program has passed its cases, runs them again in fresh processes, as a judge might.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use super::collisions::colliding_files;
use super::output::Judged;
use super::passed::{Passed, Solved};
use super::solver::Program;
use crate::model::{Answer, Budget, Input, Kind};
use crate::support::lock;

const MOST_RUN_ALONE: usize = 128;
/// For a sample of the passed cases in shuffled files, and as much again for them alone.
const SAMPLE_TIME: Duration = Duration::from_millis(500);
/// A case that would pass the time limit on a full file is timed on enough copies to take this long.
const TIMED: Duration = Duration::from_millis(30);
const NOISE: Duration = Duration::from_millis(3);

const STRESSED: &str = "fresh processes also ran full files of repeated and largest cases";
const REPEATED: &str = "fresh processes also ran files of repeated cases";
const NOT_STRESSED: &str = "the time ran out before every further file of repeated cases was run";

impl Program {
    /// Runs cases that it has passed as a judge may send them: in fresh processes, repeated, alone,
    /// shuffled, and in files full of the largest. Gives each that fails, with what was expected and what came.
    pub fn run_as_a_judge_might(
        &self,
        is_proved: bool,
        budget: &Budget,
    ) -> BTreeMap<Input, [Answer; 2]> {
        // The files that are new come first, since the repeats may take all the time that is left.
        let passed = std::mem::take(&mut *lock(&self.passed));
        let mut found = self.run_stress_files(&passed, budget);
        // A proof rests neither on the company of a case nor on the warm runs.
        if found.is_empty() && !is_proved {
            found = self.run_in_other_company(&passed, budget);
        }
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

    /// Gives the cases to fresh processes, in this order and in as few files as will hold them. Where a
    /// whole file fails, one case is blamed and the others are left unanswered.
    pub fn answer_afresh(
        &self,
        mut cases: &[Input],
        expected: &[Answer],
        budget: &Budget,
    ) -> Vec<Answer> {
        let (mut answers, mut files) = (vec![Answer::Unanswered; cases.len()], Vec::new());
        let (mut expected, mut open) = (expected, &mut answers[..]);
        while !cases.is_empty() {
            let len = ..self.trials.runner.layout.fitting(cases);
            files.extend(
                cases.split_off(len).zip(expected.split_off(len)).zip(open.split_off_mut(len)),
            );
        }
        let hit_a_limit = AtomicBool::new(false);
        files.into_par_iter().enumerate().for_each(|(at, ((cases, expected), answers))| {
            if at > 0 && (budget.is_late() || hit_a_limit.load(Ordering::Relaxed)) {
                return;
            }
            let outcome = self.trials.plain(cases, expected, budget);
            hit_a_limit.fetch_or(outcome.is_costly(), Ordering::Relaxed);
            match outcome.verdicts {
                Err(Answer::Unanswered) => {}
                // One case may be to blame, rather than their number.
                Err(_) if outcome.is_costly() && cases.iter().any(|case| *case != cases[0]) => {
                    self.apportion(cases, expected, &outcome, answers, budget);
                }
                Err(_) if cases.len() > 1 => {
                    self.blame_shortest_prefix(cases, expected, &outcome, answers, budget)
                }
                _ => self.failures.record(cases, expected, &outcome, 0, answers),
            }
            // A file of one case over and over leaves no slower one to be found.
            if outcome.verdicts.is_ok() && cases.iter().any(|case| *case != cases[0]) {
                let mut file = Vec::from_iter(cases.iter().cloned().zip(expected.iter().cloned()));
                file.retain(|(case, _)| self.label.judge_limits.contains(&case.point()));
                lock(&self.passed).add_time(file, outcome.run.took);
            }
        });
        answers
    }

    /// The slowest of the cases that it has passed, if that is slow enough to matter. Several if the
    /// time ran out before one was singled out.
    pub fn slowest_passed(&self, budget: &Budget) -> Vec<Input> {
        let slowest = lock(&self.passed).slowest(&self.trials, budget).unwrap_or_default();
        if let [(only, _)] = &slowest[..] {
            self.slowest.get_or_init(|| only.clone());
        }
        slowest.into_iter().map(|(input, _)| input).collect()
    }

    /// The first of these cases, unless another takes much longer or ends in a fault.
    pub fn slowest_of(&self, cases: &[Input], budget: &Budget) -> Option<Input> {
        let (layout, start_up) = (&self.trials.runner.layout, lock(&self.passed).start_up());
        let share = (TIMED + start_up).div_duration_f64(self.trials.runner.limits.time).min(1.0);
        let mut slowest: Option<(&Input, Duration)> = None;
        for case in cases.iter().take_while(|_| !budget.is_spent()) {
            let copies = layout.fitting(std::iter::repeat(case));
            // Alone in its file, it has been run already.
            if copies == 1 {
                continue;
            }
            let copies = (copies as f64 * share).ceil() as usize;
            let ran =
                self.trials.run_again(&vec![(case.clone(), Answer::Unanswered); copies], budget);
            if ran.verdicts.is_err() {
                return Some(case.clone());
            }
            let took = ran.run.took.saturating_sub(start_up);
            if slowest.is_none_or(|(_, longest)| took > 2 * longest + NOISE + start_up / 4) {
                slowest = Some((case, took));
            }
        }
        slowest.map(|(case, _)| case.clone())
    }

    /// Runs a file of cases that have each passed, in a fresh process.
    fn run_stress_file(&self, file: &[Solved], budget: &Budget) -> Vec<(Solved, Answer)> {
        let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
        self.failures_that_count(file, self.answer_afresh(&cases, &expected, budget))
    }

    /// A case may owe its pass to the other cases of its file.
    fn run_in_other_company(&self, passed: &Passed, budget: &Budget) -> Vec<(Solved, Answer)> {
        let a_moment = || budget.at_most(SAMPLE_TIME.min(budget.time_left() / 3));
        let mut found = self.first_failing(&passed.smallest_alone(MOST_RUN_ALONE), budget);
        if found.is_empty() {
            // Unlike the files below, these are few, and are run however late it is.
            let files = colliding_files(&self.trials, passed, budget);
            found = self.first_failing(&files, &budget.without_deadline());
        }
        if found.is_empty() {
            found =
                self.first_failing(&passed.shuffled_files(&self.trials.runner.layout), &a_moment());
        }
        if found.is_empty() {
            found = self.first_failing(&passed.others_alone(MOST_RUN_ALONE), &a_moment());
        }
        found
    }

    fn first_failing(&self, files: &[Vec<Solved>], budget: &Budget) -> Vec<(Solved, Answer)> {
        let failing = |file: &Vec<Solved>| -> Option<Judged> {
            if budget.is_late() {
                return None;
            }
            let ran = self.trials.run_again(file, budget);
            ran.first_failure(&Vec::from_iter(file.iter().map(|case| case.1))).map(|_| ran)
        };
        let failed = files.par_iter().find_map_first(|file| Some((file, failing(file)?)));
        let Some((file, ran)) = failed else { return Vec::new() };
        let (cases, expected): (Vec<Input>, Vec<Answer>) = file.iter().cloned().unzip();
        let mut answers = vec![Answer::Unanswered; cases.len()];
        self.read(&cases, &expected, &ran, &mut answers, budget);
        self.failures_that_count(file, answers)
    }

    /// Only a file that a judge may send has to keep to the judge's time and memory.
    fn failures_that_count(&self, file: &[Solved], answers: Vec<Answer>) -> Vec<(Solved, Answer)> {
        let is_a_judges =
            file.iter().all(|(case, _)| self.label.judge_limits.contains(&case.point()));
        let mut found = failures(file, answers);
        found.retain(|(_, got)| is_a_judges || !got.kind().is_some_and(Kind::is_costly));
        found
    }

    fn run_stress_files(&self, passed: &Passed, budget: &Budget) -> Vec<(Solved, Answer)> {
        let runner = &self.trials.runner;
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
        let ran_all = others.par_iter().all(run_if_in_time);
        if !hit_a_limit() {
            let done = if passed.has_a_judges_case() { STRESSED } else { REPEATED };
            lock(&self.done).insert(if ran_all { done } else { NOT_STRESSED });
        }
        std::mem::take(&mut lock(&found))
    }
}

fn failures(file: &[Solved], answers: Vec<Answer>) -> Vec<(Solved, Answer)> {
    let both = file.iter().cloned().zip(answers);
    both.filter(|&((_, expected), got)| got.fails(expected)).collect()
}
