//! Remembers the file in which each case failed, and explains a failure from it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::fault::FailedRun;
use super::output::Judged;
use super::runner::Runner;
use super::trial::Trials;
use crate::model::shorten;
use crate::model::{Answer, Budget, Diagnostic, Input, Names};
use crate::support::lock;
use crate::support::number::grouped;

/// How long one file is searched for the cases to blame, once one is known.
pub(super) const NARROWING_TIME: Duration = Duration::from_secs(3);
/// The smallest failures are remembered, as those are the ones that reports ask about.
const MAX_FAILURES: usize = 10_000;
const MOST_MISFORMATTED: usize = 1_000_000;

#[derive(Default)]
pub(super) struct FailureLog {
    smallest: Mutex<BTreeMap<Input, FailedFile>>,
    misformatted: Mutex<Misformatted>,
}

/// The file in which a case failed.
#[derive(Clone)]
struct FailedFile {
    cases: Arc<[Input]>,
    expected: Arc<[Answer]>,
    blamed: usize,
    answer: Answer,
    /// A run that passed a limit, which is too dear to repeat.
    costly: Option<Arc<Judged>>,
}

/// What could be made out in output of the wrong format.
#[derive(Default)]
struct Misformatted {
    has_right_verdicts: bool,
    has_illegible_ones: bool,
    /// The cases whose verdict is wrong as well, each with that verdict.
    wrong: BTreeMap<Input, [Answer; 2]>,
}

impl FailureLog {
    /// Writes the answers to the cases from `first` on, and remembers the file of each failure.
    pub fn record(
        &self,
        cases: &[Input],
        expected: &[Answer],
        outcome: &Judged,
        first: usize,
        answers: &mut [Answer],
    ) {
        let mut file = None;
        for at in first..cases.len().min(answers.len()) {
            let answer = outcome.answer(at);
            answers[at] = answer;
            if answer == Answer::WrongFormat {
                lock(&self.misformatted).add(cases[at].clone(), expected[at], outcome.meant(at));
            }
            if answer.fails(expected[at]) {
                let (file, expected) =
                    file.get_or_insert_with(|| (Arc::from(cases), Arc::from(expected))).clone();
                let costly = outcome.is_costly().then(|| Arc::new(outcome.clone()));
                let mut failures = lock(&self.smallest);
                if failures.len() >= MAX_FAILURES {
                    failures.pop_last();
                }
                failures.insert(
                    cases[at].clone(),
                    FailedFile { cases: file, expected, blamed: at, answer, costly },
                );
            }
        }
    }

    pub fn known_costly(&self, cases: &[Input]) -> Option<Judged> {
        let failures = lock(&self.smallest);
        let failed_file = failures.get(&cases[0]).filter(|it| *it.cases == *cases)?;
        failed_file.costly.as_deref().cloned()
    }

    pub fn diagnose(&self, trials: &Trials, input: &Input, budget: &Budget) -> Diagnostic {
        let runner = &trials.runner;
        let failed_file = lock(&self.smallest).get(input).cloned();
        let (cases, blamed, outcome) = match &failed_file {
            None => (vec![input.clone()], 0, runner.plain(std::slice::from_ref(input), budget)),
            Some(failed_file) => match failed_file.reproduce(trials, budget) {
                Some(found) => found,
                None => return failed_file.unrepeatable(runner, budget),
            },
        };
        let may_credit = lock(&self.misformatted).wrong.is_empty();
        let expected = &trials.expected(&cases, budget);
        let mut diagnostic =
            FailedRun { outcome: &outcome, expected, runner, may_credit }.diagnose();
        if cases.len() > 1 {
            let (place, count) = (blamed + 1, cases.len());
            let cause = diagnostic
                .detail
                .as_deref()
                .unwrap_or("the other cases of the file change what it prints");
            // A file that passes a limit is too dear to take apart.
            let how = if outcome.is_costly() {
                "it passes a limit"
            } else {
                "it passes alone, and fails"
            };
            diagnostic.detail =
                Some(format!("{how} as case {place} in a file of {count} cases: {cause}"));
            diagnostic.input_file = Some(runner.layout.write(&cases));
        }
        let got = outcome.answer(blamed);
        let is_about_the_line = got.is_result() || got == Answer::WrongFormat;
        let refusal = is_about_the_line.then(|| trials.references.on_refusing(input, got, budget));
        let hint = FailedRun { outcome: &outcome, expected, runner, may_credit }.hint();
        let details = diagnostic.detail.into_iter().chain(refusal.flatten()).chain(hint);
        Diagnostic { detail: details.reduce(|all, next| format!("{all}\n{next}")), ..diagnostic }
    }

    /// What a wrong format would otherwise hide.
    pub fn note(&self, names: &Names) -> Option<String> {
        let seen = lock(&self.misformatted);
        let Some((input, &[expected, got])) = seen.wrong.first_key_value() else {
            return (seen.has_right_verdicts && !seen.has_illegible_ones)
                .then(|| "wherever the format is wrong, the verdicts themselves are right".into());
        };
        let least = if seen.wrong.len() < MOST_MISFORMATTED { "" } else { "at least " };
        Some(format!(
            "besides the format, the verdict is wrong on {least}{} of them, first at {}: \
             expected {}, got {}",
            grouped(seen.wrong.len() as u128),
            names.show_input(input),
            names.show_briefly(expected),
            names.show_briefly(got)
        ))
    }
}

impl Misformatted {
    fn add(&mut self, input: Input, expected: Answer, meant: Option<Answer>) {
        match meant {
            None => self.has_illegible_ones = true,
            Some(got) if !got.fails(expected) => self.has_right_verdicts = true,
            Some(got) => {
                self.wrong.insert(input, [expected, got]);
                if self.wrong.len() > MOST_MISFORMATTED {
                    self.wrong.pop_last();
                }
            }
        }
    }
}

impl FailedFile {
    /// The shortest file that fails in a fresh process as this did, the case to blame, and that run.
    fn reproduce(&self, trials: &Trials, budget: &Budget) -> Option<(Vec<Input>, usize, Judged)> {
        if let Some(outcome) = &self.costly {
            return Some((self.cases.to_vec(), self.blamed, Judged::clone(outcome)));
        }
        let failing = |places: &[usize], run: &dyn Fn(&[Input], &[Answer]) -> Judged| {
            let blamed = places.iter().position(|&at| at == self.blamed)?;
            let cases: Vec<Input> = places.iter().map(|&at| self.cases[at].clone()).collect();
            let outcome = run(&cases, &Vec::from_iter(places.iter().map(|&at| self.expected[at])));
            (outcome.answer(blamed) == self.answer).then_some((cases, blamed, outcome))
        };
        let in_fresh_process = |places: &[usize]| {
            failing(places, &|cases, expected| trials.plain(cases, expected, budget))
        };
        let alone = in_fresh_process(&[self.blamed]);
        if alone.is_some() || self.cases.len() == 1 {
            return alone;
        }
        let all = Vec::from_iter(0..self.cases.len());
        let short = shorten(&all, &budget.at_most(NARROWING_TIME), |places| {
            failing(places, &|cases, expected| trials.quickest(cases, expected, budget).0).is_some()
        });
        in_fresh_process(&short).or_else(|| in_fresh_process(&all))
    }

    fn unrepeatable(&self, runner: &Runner, budget: &Budget) -> Diagnostic {
        let detail =
            "it did not fail in the same way when run again: its answers vary from run to run";
        Diagnostic {
            got: None,
            detail: (!budget.is_interrupted()).then(|| detail.to_owned()),
            input_file: Some(runner.layout.write(&self.cases)),
        }
    }
}
