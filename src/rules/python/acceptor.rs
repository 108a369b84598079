//! Asks the function `accepts` of a Python rules file whether a line is a right answer.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::response::NoResult;
use super::script::{About, RulesFile};
use super::solver::next_places;
use crate::model::{Acceptor, Answer, Budget, Input, Ruling};
use crate::support::lock;
use crate::support::text::{printable, quote};

const MOST_ITEMS_KEPT: usize = 1 << 22;
/// Keeping a ruling takes about as much room as this many items of its case.
const ITEMS_TO_KEEP_ONE: usize = 24;

type Rulings = BTreeMap<(Input, Answer), Ruling>;

pub(crate) struct Accepts {
    /// What its `solve` solves by.
    method: &'static str,
    script: Arc<RulesFile>,
    /// A program is run on a case many times. With how many items they hold.
    known: Mutex<(Rulings, usize)>,
}

impl Accepts {
    pub fn new(method: &'static str, script: Arc<RulesFile>) -> Self {
        Self { method, script, known: Mutex::default() }
    }

    /// Leaves the rest open after a fault, which the script keeps for a solver to report.
    fn ask(&self, inputs: &[Input], lines: &[String], budget: &Budget) -> Vec<Ruling> {
        let (script, mut rulings, mut next) = (&self.script, vec![Ruling::Open; inputs.len()], 0);
        while !budget.is_spent() && script.broken.get().is_none() {
            let places = next_places(script, inputs, next, budget);
            if places.is_empty() {
                break;
            }
            let cases = Vec::from_iter(places.iter().map(|&at| inputs[at].clone()));
            let printed = Vec::from_iter(places.iter().map(|&at| &*lines[at]));
            let allowed = RulesFile::allowed(budget);
            let response = script.ask_of(About::Accepts, self.method, &cases, &printed, budget);
            for (&at, (result, _)) in places.iter().zip(&response.results) {
                rulings[at] = match result {
                    Value::Bool(true) => Ruling::Right,
                    _ => Ruling::Wrong(result.as_str().map(printable)),
                };
                next = at + 1;
            }
            let Some(&open) = places.get(response.results.len()) else { continue };
            match response.failure {
                Some(NoResult::Fault(cause)) => {
                    let (input, line) = (script.names.show_input(&inputs[open]), &lines[open]);
                    script.broken.get_or_init(|| {
                        format!("`accepts` gave no result for {} at {input}: {cause}", quote(line))
                    });
                }
                // The line may be to blame, so the case is not marked as too large.
                Some(NoResult::GivenUp(_)) => {
                    budget.waste(allowed);
                    next = open + 1;
                }
                None => {}
            }
        }
        rulings
    }
}

impl Acceptor for Accepts {
    fn rule(&self, answers: &[(Input, Answer)], budget: &Budget) -> Vec<Ruling> {
        let mut rulings = BTreeMap::new();
        let (mut new, mut inputs, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for answer in answers {
            let recalled = lock(&self.known).0.get(answer).cloned();
            let is_known = recalled.is_some();
            let is_repeated = rulings.insert(answer, recalled.unwrap_or(Ruling::Open)).is_some();
            if !is_known
                && !is_repeated
                && let Some(line) = self.script.names.verdicts.spell(answer.1)
            {
                new.push(answer);
                inputs.push(answer.0.clone());
                lines.push(line);
            }
        }
        let asked = self.ask(&inputs, &lines, budget);
        let (known, items) = &mut *lock(&self.known);
        if *items > MOST_ITEMS_KEPT {
            (*known, *items) = Default::default();
        }
        for (answer, ruling) in new.into_iter().zip(asked).filter(|it| it.1 != Ruling::Open) {
            *items += answer.0.size() + ITEMS_TO_KEEP_ONE;
            known.insert(answer.clone(), ruling.clone());
            rulings.insert(answer, ruling);
        }
        answers.iter().map(|answer| rulings[answer].clone()).collect()
    }
}
