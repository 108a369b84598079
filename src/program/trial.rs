//! Runs a file of cases, and believes a warm server only as far as fresh processes bear it out.

use std::sync::Mutex;

use super::audit::{Failure, Repeats};
use super::output::Judged;
use super::runner::Runner;
use crate::model::{Answer, Budget, Input, References};
use crate::support::lock;

pub(super) struct Trials {
    pub runner: Runner,
    references: References,
    audit: Mutex<Repeats>,
}

impl Trials {
    pub fn new(runner: Runner, references: &References) -> Self {
        Self { runner, references: references.clone(), audit: Mutex::default() }
    }

    /// What the first reference that reaches each case says of it.
    pub fn expected(&self, cases: &[Input], budget: &Budget) -> Vec<Answer> {
        self.references.answer_list(cases, budget).0
    }

    pub fn run(&self, cases: &[Input], expected: &[Answer], budget: &Budget) -> Judged {
        let (outcome, warm) = self.runner.quickest(cases, budget);
        if !warm {
            return outcome;
        }
        let answers = (0..cases.len()).map(|at| (&cases[at], outcome.answer(at), expected[at]));
        let failure = answers.filter(|&(_, got, expected)| fails(got, expected)).min();
        let failure = failure.map(|(input, got, _)| (input.clone(), got));
        let file = cases.iter().cloned().zip(expected.iter().cloned()).collect();
        if !lock(&self.audit).wants_repeat(file, failure.clone()) {
            return outcome;
        }
        self.confirm(cases, |at| outcome.answer(at), failure, budget)
    }

    /// The agreeing files that are still to be repeated, and the budget for them.
    pub fn take_owed(&self, budget: &Budget) -> (Vec<Vec<(Input, Answer)>>, Budget) {
        lock(&self.audit).take_owed(budget)
    }

    /// Runs one of those in a fresh process.
    pub fn repeat(&self, cases: &[Input], expected: &[Answer], budget: &Budget) -> Judged {
        self.confirm(cases, |at| expected[at], None, budget)
    }

    fn confirm(
        &self,
        cases: &[Input],
        warm: impl Fn(usize) -> Answer,
        failure: Option<Failure>,
        budget: &Budget,
    ) -> Judged {
        let plain = self.runner.plain(cases, budget);
        let differs = |&at: &usize| warm(at) != Answer::Unanswered && plain.answer(at) != warm(at);
        match (0..cases.len()).find(differs) {
            _ if plain.verdicts == Err(Answer::Unanswered) => {}
            None => lock(&self.audit).confirmed(failure, plain.run.took),
            Some(at) => self.runner.fall_back(&format!(
                "a warm run and a fresh process differed at {}; --plain-processes checks every case that way",
                self.runner.names.show_input(&cases[at])
            )),
        }
        plain
    }

    pub fn notes(&self) -> Vec<String> {
        self.runner.notes().chain(lock(&self.audit).note()).collect()
    }
}

/// Whether an answer is a fault, or a verdict other than a known right one.
pub(super) fn fails(got: Answer, expected: Answer) -> bool {
    if got.is_result() {
        expected.is_result() && got != expected
    } else {
        got != Answer::Unanswered
    }
}
