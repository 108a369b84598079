//! One of the two methods of a Python rules file, as a solver.

use std::sync::Arc;

use super::play;
use super::response::NoResult;
use super::script::{About, RulesFile};
use crate::model::play::Explanation;
use crate::model::{Answer, Block, Budget, Diagnostic, Domain, Input, KnownAnswers, Solver};

/// Few enough that little is sent again after a case that is given up.
const CASES_PER_BATCH: usize = 256;
const ITEMS_PER_BATCH: usize = 20_000;

pub(crate) struct Scripted {
    name: &'static str,
    reach: Domain,
    script: Arc<RulesFile>,
    /// A program asks about each case again, to know which of its files have failed.
    known: KnownAnswers,
}

impl Scripted {
    pub fn new(name: &'static str, reach: Domain, script: Arc<RulesFile>) -> Self {
        let known = KnownAnswers::new(script.names.verdicts.texts.clone());
        Self { name, reach, script, known }
    }

    pub fn explain(&self, input: &Input, budget: &Budget) -> Option<Explanation> {
        let mut told = self.script.ask(About::Play, self.name, std::slice::from_ref(input), budget);
        play::explanation(told.results.pop()?.0, self.answer_one(input, budget), self.script.play)
    }

    /// Leaves the rest unanswered after a fault.
    fn solve(&self, inputs: &[Input], budget: &Budget) -> Vec<Answer> {
        let (mut answers, mut next) = (vec![Answer::Unanswered; inputs.len()], 0);
        while !budget.is_spent() {
            let places = next_places(&self.script, inputs, next, budget);
            let cases: Vec<Input> = places.iter().map(|&at| inputs[at].clone()).collect();
            if cases.is_empty() {
                break;
            }
            let allowed = RulesFile::allowed(budget);
            let response = self.script.solve(self.name, &cases, budget);
            for (&at, (result, _)) in places.iter().zip(&response.results) {
                (answers[at], next) = (self.script.read(result).unwrap_or(Answer::Crash), at + 1);
            }
            let Some(&open) = places.get(response.results.len()) else { continue };
            match response.failure {
                Some(NoResult::Fault(_)) => {
                    answers[open] = Answer::Crash;
                    break;
                }
                Some(NoResult::GivenUp(_)) if !budget.is_spent() => {
                    budget.waste(allowed);
                    budget.mark_too_large(&self.script.names.biases.ranked(&inputs[open]));
                    next = open + 1;
                }
                _ => {}
            }
        }
        answers
    }
}

impl Solver for Scripted {
    fn name(&self) -> &str {
        self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn may_give_up(&self) -> bool {
        true
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        if self.script.broken.get().is_some() {
            return answers.fill(Answer::Crash);
        }
        let inputs = Vec::from_iter(block.cases());
        answers.copy_from_slice(&self.known.recalled_or(&inputs, |new| self.solve(new, budget)));
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        let detail = self.script.broken.get().cloned().or_else(|| {
            let hang = self.script.hang();
            if self.script.is_past_a_hang(input, budget)
                || hang.as_ref().is_some_and(|it| it.input == *input)
            {
                return hang.map(|hang| hang.cause);
            }
            if budget.is_too_large(&self.script.names.biases.ranked(input)) {
                return Some(Budget::TOO_LARGE.to_owned());
            }
            let (allowed, case) = (RulesFile::allowed(budget), std::slice::from_ref(input));
            let mut response = self.script.ask(About::Result, self.name, case, budget);
            if response.has_died {
                let traced = self.script.ask(About::Trace, self.name, case, budget);
                response = if traced.has_died { traced } else { response };
            }
            match (response.results.first(), response.failure) {
                (Some((result, _)), _) => self.script.read(result).err(),
                (None, Some(NoResult::Fault(fault))) => Some(fault),
                (None, _) => {
                    Some(format!("too many positions: the search gave up after {allowed:.1?}"))
                }
            }
        });
        Diagnostic::of_no_verdict(detail)
    }

    /// It is lost as soon as the rules read anything else.
    fn fingerprint(&self) -> Option<String> {
        (!self.script.reads_more()).then(|| self.name.to_owned())
    }

    fn breakdown(&self) -> Option<&str> {
        self.script.broken.get().map(String::as_str)
    }
}

/// The places of the next cases to send, from `first` on.
pub(super) fn next_places(
    script: &RulesFile,
    inputs: &[Input],
    first: usize,
    budget: &Budget,
) -> Vec<usize> {
    let (mut places, mut items) = (Vec::new(), 0);
    for (at, input) in inputs.iter().enumerate().skip(first) {
        if budget.is_too_large(&script.names.biases.ranked(input))
            || script.is_past_a_hang(input, budget)
        {
            continue;
        }
        items += input.size();
        if places.len() == CASES_PER_BATCH || items > ITEMS_PER_BATCH && !places.is_empty() {
            break;
        }
        places.push(at);
    }
    places
}
