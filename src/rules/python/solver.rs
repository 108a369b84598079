//! One of the two methods of a Python rules file, as a solver.

use std::sync::Arc;

use super::script::{About, Cutoff, RulesFile};
use crate::model::{Answer, Block, Diagnostic, Domain, Input, Patience, Solver};
use crate::support::interrupt;

/// Few enough that little is sent again after a case that is given up.
const CASES_AT_ONCE: usize = 256;
const ITEMS_AT_ONCE: usize = 20_000;

pub(super) struct Scripted {
    pub name: &'static str,
    pub reach: Domain,
    pub script: Arc<RulesFile>,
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
    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        answers.fill(Answer::Unanswered);
        if self.script.broken.get().is_some() {
            return answers.fill(Answer::Crash);
        }
        let (mut next, mut at_once) = (0, CASES_AT_ONCE);
        while !Patience::grant().is_late() && !interrupt::requested() {
            let places = next_places(block, next, at_once);
            let cases: Vec<Input> = places.iter().map(|&at| block.case(at)).collect();
            if cases.is_empty() {
                return;
            }
            let response = self.script.ask(About::Result, self.name, &cases);
            for (&at, result) in places.iter().zip(&response.results) {
                (answers[at], next) = (self.script.read(result).unwrap_or(Answer::Crash), at + 1);
            }
            let Some(&open) = places.get(response.results.len()) else { continue };
            match response.stop {
                _ if response.fault.is_some() => return answers[open] = Answer::Crash,
                _ if Patience::grant().is_late() => return,
                Some(Cutoff::Killed) if places.len() > 1 => at_once = 1,
                // The time for the whole question ran out, which is not this case's fault.
                Some(Cutoff::Late) | None if !response.results.is_empty() => {}
                _ => {
                    Patience::give_up(Some(&block.case(open)), response.allowed);
                    next = open + 1;
                }
            }
        }
    }

    fn diagnose(&self, input: &Input) -> Diagnostic {
        let detail = self.script.broken.get().cloned().or_else(|| {
            if Patience::is_hopeless(input) {
                return Some(Patience::HOPELESS.to_owned());
            }
            let response = self.script.ask(About::Result, self.name, std::slice::from_ref(input));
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
fn next_places(block: Block<'_>, first: usize, most: usize) -> Vec<usize> {
    let (mut places, mut items) = (Vec::new(), 0);
    for at in first..block.len() {
        let input = block.case(at);
        if Patience::is_hopeless(&input) {
            continue;
        }
        items += input.size();
        if places.len() == most || items > ITEMS_AT_ONCE && !places.is_empty() {
            break;
        }
        places.push(at);
    }
    places
}
