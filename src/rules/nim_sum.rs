//! Finds each part's Grundy value by trying all its moves, and adds the values by XOR.

use rustc_hash::FxHashMap;

use super::graph::{Allowance, MAX_OPEN, Method, Unsolved};
use super::sum::{Summands, Whole};
use crate::model::{Answer, Player};

const MAX_KNOWN: usize = 3_600_000;

pub struct NimSum<S: Summands> {
    /// `None` while a part waits for those that its moves leave.
    values: FxHashMap<S::Part, Option<u32>>,
}

impl<S: Summands> Method<Whole<S>> for NimSum<S> {
    const WORK: u64 = 600_000_000;

    fn new(_: &Whole<S>) -> Self {
        Self { values: FxHashMap::default() }
    }

    fn verdict(
        &mut self,
        Whole(rules): &Whole<S>,
        parts: &Vec<S::Part>,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        Ok(Player::first_if(self.value(rules, parts, allowance)? != 0).into())
    }
}

impl<S: Summands> NimSum<S> {
    pub fn value(
        &mut self,
        rules: &S,
        parts: &[S::Part],
        allowance: &mut Allowance,
    ) -> Result<u32, Unsolved> {
        let mut due = parts.to_vec();
        if let Err(fault) = self.settle(rules, &mut due, allowance) {
            self.values.retain(|_, value| value.is_some());
            return Err(fault);
        }
        Ok(parts.iter().fold(0, |sum, part| sum ^ self.values[part].expect("it is settled")))
    }

    /// A part stays on the stack below those that it lacks, and is looked at again after them.
    fn settle(
        &mut self,
        rules: &S,
        due: &mut Vec<S::Part>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let mut options = Vec::new();
        while let Some(part) = due.last().cloned() {
            if self.values.entry(part.clone()).or_default().is_some() {
                due.pop();
                continue;
            }
            let (before, mut looping) = (due.len(), None);
            options.clear();
            rules.find(&part, allowance, &mut |left| {
                let mut sum = 0;
                for next in left {
                    match self.values.get(next) {
                        Some(Some(value)) => sum ^= value,
                        Some(None) => looping = Some(next.clone()),
                        None => due.push(next.clone()),
                    }
                }
                options.push(sum);
                looping.is_some() || due.len() > MAX_OPEN
            })?;
            if let Some(next) = looping {
                let [from, to] = [&part, &next].map(|it| rules.show(it));
                return Err(Unsolved::on_line(
                    None,
                    format!("the moves loop: {to} → … → {from} → {to}"),
                ));
            }
            if due.len() > MAX_OPEN {
                return Err(Unsolved::too_many_open(&rules.show(&part)));
            }
            if self.values.len() > MAX_KNOWN {
                return Err(Unsolved::Full(format!(
                    "too many parts are known at {}",
                    rules.show(&part)
                )));
            }
            if due.len() == before {
                self.values.insert(part, Some(least_missing(&options)));
            } else {
                // The smallest are settled first, so that each of the others is ready in its turn.
                due[before..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Ok(())
    }
}

fn least_missing(values: &[u32]) -> u32 {
    let mut is_there = vec![false; values.len() + 1];
    for &value in values {
        is_there[values.len().min(value as usize)] = true;
    }
    is_there.iter().position(|&it| !it).unwrap_or(values.len()) as u32
}
