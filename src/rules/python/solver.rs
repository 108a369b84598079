//! One of the two methods of a Python rules file, as a solver.

use std::sync::Arc;

use super::play;
use super::script::{About, Cutoff, RulesFile};
use crate::model::play::Explanation;
use crate::model::{Answer, Block, Budget, Diagnostic, Domain, Input, Solver};

/// Few enough that little is sent again after a case that is given up.
const CASES_PER_BATCH: usize = 256;
const ITEMS_PER_BATCH: usize = 20_000;

pub(crate) struct Scripted {
    pub name: &'static str,
    pub reach: Domain,
    pub script: Arc<RulesFile>,
}

impl Scripted {
    pub fn explain(&self, input: &Input, budget: &Budget) -> Option<Explanation> {
        let mut told = self.script.ask(About::Play, self.name, std::slice::from_ref(input), budget);
        play::explanation(told.results.pop()?, self.answer_one(input, budget), self.script.play)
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

    /// Leaves the rest of a block unanswered after a fault.
    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        answers.fill(Answer::Unanswered);
        if self.script.broken.get().is_some() {
            return answers.fill(Answer::Crash);
        }
        let (mut next, mut batch_size) = (0, CASES_PER_BATCH);
        while !budget.is_spent() {
            let places = next_places(block, next, batch_size, budget);
            let cases: Vec<Input> = places.iter().map(|&at| block.case(at)).collect();
            if cases.is_empty() {
                return;
            }
            let response = self.script.ask(About::Result, self.name, &cases, budget);
            for (&at, result) in places.iter().zip(&response.results) {
                (answers[at], next) = (self.script.read(result).unwrap_or(Answer::Crash), at + 1);
            }
            let Some(&open) = places.get(response.results.len()) else { continue };
            match response.stop {
                _ if response.fault.is_some() => return answers[open] = Answer::Crash,
                _ if budget.is_late() => return,
                Some(Cutoff::Killed) if places.len() > 1 => batch_size = 1,
                // The time for the whole question ran out, which is not this case's fault.
                Some(Cutoff::Late) | None if !response.results.is_empty() => {}
                _ => {
                    budget.waste(response.allowed);
                    budget.mark_too_large(&block.case(open));
                    next = open + 1;
                }
            }
        }
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        let detail = self.script.broken.get().cloned().or_else(|| {
            if budget.is_too_large(input) {
                return Some(Budget::TOO_LARGE.to_owned());
            }
            let response =
                self.script.ask(About::Result, self.name, std::slice::from_ref(input), budget);
            let too_large =
                format!("too many positions: the search gave up after {:.1?}", response.allowed);
            match response.results.first() {
                Some(result) => self.script.read(result).err(),
                None => Some(response.fault.unwrap_or(too_large)),
            }
        });
        Diagnostic::of_no_verdict(detail)
    }

    fn fingerprint(&self) -> Option<String> {
        (!self.script.has("neighbours")).then(|| self.name.to_owned())
    }
}

/// The places of the next cases to send, from `first` on.
fn next_places(block: Block<'_>, first: usize, most: usize, budget: &Budget) -> Vec<usize> {
    let (mut places, mut items) = (Vec::new(), 0);
    for at in first..block.len() {
        let input = block.case(at);
        if budget.is_too_large(&input) {
            continue;
        }
        items += input.size();
        if places.len() == most || items > ITEMS_PER_BATCH && !places.is_empty() {
            break;
        }
        places.push(at);
    }
    places
}
