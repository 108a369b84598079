//! What a stretch of work found. Findings on disjoint inputs add up.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Miss, Tally};
use crate::game::{Answer, Cell, Input, Player};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub compared: u128,
    /// Cases that a candidate or every reference left unanswered.
    pub left_out: u128,
    /// One for each candidate.
    pub wrong: Vec<Tally>,
    /// Empty unless there are two candidates.
    pub change: Change,
    pub references: BTreeSet<String>,
    /// Why some case has no expected verdict.
    pub reference_fault: Option<String>,
}

/// What going from the first candidate to the second did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub fixed: Tally,
    pub broken: Tally,
    pub still_wrong: Tally,
    pub different: Tally,
}

impl Change {
    fn tallies(&self) -> [&Tally; 4] {
        [&self.fixed, &self.broken, &self.still_wrong, &self.different]
    }

    fn tallies_mut(&mut self) -> [&mut Tally; 4] {
        [&mut self.fixed, &mut self.broken, &mut self.still_wrong, &mut self.different]
    }
}

impl Findings {
    pub fn new(candidates: usize) -> Self {
        Self {
            compared: 0,
            left_out: 0,
            wrong: vec![Tally::default(); candidates],
            change: Change::default(),
            references: BTreeSet::new(),
            reference_fault: None,
        }
    }

    /// Takes each candidate's answer on a whole cell. The caller counts the cell as compared.
    pub fn record(&mut self, cell: Cell, expected: Player, answers: &[Answer]) {
        let is_wrong = |got: Answer| got != expected.into();
        let note = |tally: &mut Tally, got| tally.record(cell, Miss { expected, got });
        for (tally, &got) in self.wrong.iter_mut().zip(answers) {
            if is_wrong(got) {
                note(tally, got);
            }
        }
        let &[old, new] = answers else { return };
        match (is_wrong(old), is_wrong(new)) {
            (true, false) => note(&mut self.change.fixed, old),
            (false, true) => note(&mut self.change.broken, new),
            (true, true) => note(&mut self.change.still_wrong, new),
            (false, false) => {}
        }
        if old != new {
            note(&mut self.change.different, new);
        }
    }

    pub fn judged_by(&mut self, reference: &str) {
        if !self.references.contains(reference) {
            self.references.insert(reference.to_owned());
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.compared += other.compared;
        self.left_out += other.left_out;
        let theirs = other.wrong.iter().chain(other.change.tallies());
        self.tallies_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
        self.references.extend(other.references.iter().cloned());
        self.reference_fault = self.reference_fault.take().or(other.reference_fault.clone());
    }

    /// The smallest input that the run is looking for: a wrong one, or where two candidates differ.
    pub fn first_sought(&self) -> Option<Input> {
        let sought = if self.wrong.len() == 1 { &self.wrong[0] } else { &self.change.different };
        sought.first().map(|(input, _)| input)
    }

    /// Whether going on would cost a whole limit for each further case, or could compare nothing.
    pub fn is_dead_end(&self) -> bool {
        self.reference_fault.is_some() || self.hit_a_limit()
    }

    pub fn hit_a_limit(&self) -> bool {
        self.wrong.iter().any(Tally::hit_a_limit)
    }

    fn tallies_mut(&mut self) -> impl Iterator<Item = &mut Tally> {
        self.wrong.iter_mut().chain(self.change.tallies_mut())
    }
}
