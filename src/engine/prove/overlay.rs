//! Compares two one-parameter formulas from the wrong inputs of each.

use std::collections::BTreeMap;

use super::ledger::{GaveUp, Ledger, Settling, span};
use crate::model::{Answer, Cell, Domain, Player};

/// A slab with more wrong spans than this is better cut smaller.
const MOST_SPANS: usize = 1 << 20;

/// One formula's wrong spans by their first input: the last, what is expected, and what it gives.
#[derive(Default)]
pub struct WrongSpans(BTreeMap<u64, (u64, Player, Answer)>);

impl WrongSpans {
    pub fn add(&mut self, cell: Cell, expected: Player, got: Answer) {
        if cell.step[0] == 1 && self.0.len() <= MOST_SPANS {
            self.0.insert(cell.low[0], (cell.high[0], expected, got));
            return;
        }
        for input in cell.points().take((MOST_SPANS + 1).saturating_sub(self.0.len())) {
            self.0.insert(input[0], (input[0], expected, got));
        }
    }

    /// What is wrong at an input, and the last input of which the same can be said.
    fn at(&self, input: u64) -> (Option<(Player, Answer)>, u64) {
        match self.0.range(..=input).next_back() {
            Some((_, &(last, expected, got))) if input <= last => (Some((expected, got)), last),
            _ => (None, self.0.range(input..).next().map_or(u64::MAX, |(first, _)| first - 1)),
        }
    }
}

pub fn settle(wrong: &[WrongSpans; 2], slab: &Domain, ledger: &mut Ledger) -> Settling {
    if wrong.iter().any(|spans| spans.0.len() > MOST_SPANS) {
        return Err(GaveUp);
    }
    let mut next = Some(slab.low()[0]);
    while let Some(first) = next.filter(|&first| first <= slab.high()[0]) {
        let [(old, old_last), (new, new_last)] = wrong.each_ref().map(|spans| spans.at(first));
        let last = old_last.min(new_last).min(slab.high()[0]);
        match old.or(new) {
            None => ledger.enter_right(u128::from(last - first) + 1),
            Some((expected, _)) => {
                let answers = [old, new].map(|wrong| wrong.map_or(expected.into(), |(_, got)| got));
                ledger.enter(span([first, last]), expected, answers)?;
            }
        }
        next = last.checked_add(1);
    }
    Ok(())
}
