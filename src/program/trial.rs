//! Runs a file of cases, and believes a warm server only as far as fresh processes bear it out.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::audit::Audit;
use super::lock;
use super::output::Outcome;
use super::runner::Runner;
use crate::game::{Answer, Block, Input, Solver};

pub(super) struct Trials {
    pub runner: Runner,
    references: Vec<Arc<dyn Solver>>,
    audit: Mutex<Audit>,
}

impl Trials {
    pub fn new(runner: Runner, references: &[Arc<dyn Solver>]) -> Self {
        Self { runner, references: references.to_vec(), audit: Mutex::default() }
    }

    /// What the first reference that reaches each case says of it.
    pub fn expected(&self, cases: &[Input]) -> Vec<Answer> {
        let mut expected = vec![Answer::Unanswered; cases.len()];
        for reference in &self.references {
            let reach = reference.reach();
            let open =
                |&at: &usize| expected[at] == Answer::Unanswered && reach.contains(&cases[at]);
            let places: Vec<usize> = (0..cases.len()).filter(open).collect();
            if !places.is_empty() {
                let inputs: Vec<Input> = places.iter().map(|&at| cases[at]).collect();
                let mut answers = vec![Answer::Unanswered; places.len()];
                reference.answer(Block::List(&inputs), &mut answers);
                places.into_iter().zip(answers).for_each(|(at, answer)| expected[at] = answer);
            }
        }
        expected
    }

    pub fn run(&self, cases: &[Input], expected: &[Answer]) -> Outcome {
        let (outcome, warm) = self.runner.quickest(cases);
        if !warm {
            return outcome;
        }
        let answers = (0..cases.len()).map(|at| (cases[at], outcome.answer(at), expected[at]));
        let failure = answers.filter(|&(_, got, expected)| fails(got, expected)).min();
        let failure = failure.map(|(input, got, _)| (input, got));
        if !lock(&self.audit).wants_repeat(failure) {
            return outcome;
        }
        let started = Instant::now();
        let plain = self.runner.plain(cases);
        if plain.verdicts == outcome.verdicts {
            lock(&self.audit).confirmed(failure, started.elapsed());
        } else if ![&plain, &outcome].iter().any(|it| it.verdicts == Err(Answer::Unanswered)) {
            let at = (0..cases.len()).find(|&at| plain.answer(at) != outcome.answer(at));
            let input = self.runner.names.show_input(&cases[at.unwrap_or(0)]);
            self.runner.fall_back(&format!(
                "a warm run and a fresh process differed at {input}; --plain-processes checks every case that way"
            ));
        }
        plain
    }

    pub fn notes(&self) -> Vec<String> {
        self.runner.notes().chain(lock(&self.audit).note()).collect()
    }
}

/// Whether an answer is a fault, or a verdict other than a known right one.
pub(super) fn fails(got: Answer, expected: Answer) -> bool {
    match got.winner() {
        Some(winner) => expected.winner() == Some(!winner),
        None => got != Answer::Unanswered,
    }
}
