//! What a stretch of work found. Findings on disjoint inputs add up.

use std::collections::BTreeSet;

use super::{InputSize, Miss, Sizes, Tally};
use crate::model::{Answer, Biases, Cell, Domain, Input};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Findings {
    /// At most `u128::MAX`.
    pub compared: u128,
    /// The smallest ranges that hold every compared case.
    pub extent: Option<Domain>,
    /// The same for the [`Input::lengths`] of cases that hold lists.
    pub lengths: Option<Domain>,
    pub sizes: Sizes,
    /// Cases that a candidate or every reference left unanswered.
    pub left_out: u128,
    /// One for each candidate.
    pub wrong: Vec<Tally>,
    /// Empty unless there are two candidates.
    pub change: Change,
    pub references: BTreeSet<String>,
    /// Why some case has no expected verdict.
    pub reference_fault: Option<String>,
    pub reach: RulesReach,
}

/// How far the rules went, in a game where they may fall short.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RulesReach {
    /// Cases left out as too large for every reference.
    pub unreached: u128,
    /// Cases that only a solution judged.
    pub on_trust: u128,
}

/// What going from the first candidate to the second did.
#[derive(Debug, Clone, PartialEq, Eq)]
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
    /// The biases of the game say which of two inputs is the smaller.
    pub fn new(candidates: usize, biases: Biases) -> Self {
        let [fixed, broken, still_wrong, different] = [biases; 4].map(Tally::new);
        Self {
            compared: 0,
            extent: None,
            lengths: None,
            sizes: Sizes::default(),
            left_out: 0,
            wrong: vec![Tally::new(biases); candidates],
            change: Change { fixed, broken, still_wrong, different },
            references: BTreeSet::new(),
            reference_fault: None,
            reach: RulesReach::default(),
        }
    }

    /// No findings, of the same candidates in the same game.
    pub fn emptied(&self) -> Self {
        Self::new(self.wrong.len(), self.change.different.biases())
    }

    /// Counts every case of a domain as compared.
    pub fn count_all(&mut self, cases: &Domain) {
        self.compared = self.compared.saturating_add(cases.cases());
        widen(&mut self.extent, Some(*cases));
    }

    /// Counts one input as compared, and takes each candidate's answer on it.
    pub fn count_one(&mut self, input: &Input, expected: Answer, answers: &[Answer]) {
        self.count(input);
        self.record_one(input, expected, answers);
    }

    /// Takes each candidate's answer where no reference has one. Only a fault, or two results that
    /// differ, say anything; else the input is not counted.
    pub fn count_unjudged(&mut self, input: &Input, answers: &[Answer]) {
        let expected = Answer::Unanswered;
        let fault = |&got: &Answer| if got.is_result() { expected } else { got };
        let faults = Vec::from_iter(answers.iter().map(fault));
        match *answers {
            _ if faults.iter().any(|&got| got != expected) => {
                self.count_one(input, expected, &faults)
            }
            [old, got] if old != got && old.is_result() && got.is_result() => {
                self.count(input);
                self.change.different.record_one(input, Miss { expected, got });
            }
            _ => {}
        }
    }

    fn count(&mut self, input: &Input) {
        self.compared += 1;
        widen(&mut self.extent, Some(Domain::around(input)));
        if input.has_lists() {
            widen(&mut self.lengths, Some(Domain::single(&input.lengths())));
            self.sizes.judged.insert(InputSize::of(input, &self.change.different.biases()));
        }
    }

    /// Takes each candidate's answer on a whole cell. The caller counts the cell as compared.
    pub fn record(&mut self, cell: Cell, expected: impl Into<Answer>, answers: &[Answer]) {
        self.sort(expected.into(), answers, |tally, miss| tally.record(cell, miss));
    }

    /// The same for one input, which may hold lists.
    pub fn record_one(&mut self, input: &Input, expected: Answer, answers: &[Answer]) {
        self.sort(expected, answers, |tally, miss| tally.record_one(input, miss));
    }

    pub fn record_members(
        &mut self,
        members: &super::Members,
        expected: Answer,
        answers: &[Answer],
    ) {
        self.sort(expected, answers, |tally, miss| tally.record_members(members, miss));
    }

    fn sort(&mut self, expected: Answer, answers: &[Answer], add: impl Fn(&mut Tally, Miss)) {
        let is_wrong = |got: Answer| got != expected;
        let note = |tally: &mut Tally, got| add(tally, Miss { expected, got });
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

    /// Adds findings on other inputs than these.
    pub fn merge(&mut self, other: &Self) {
        self.compared = self.compared.saturating_add(other.compared);
        self.left_out += other.left_out;
        self.reach.unreached += other.reach.unreached;
        self.reach.on_trust += other.reach.on_trust;
        widen(&mut self.extent, other.extent);
        widen(&mut self.lengths, other.lengths);
        self.sizes.include(&other.sizes);
        let theirs = other.wrong.iter().chain(other.change.tallies());
        self.tallies_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
        self.references.extend(other.references.iter().cloned());
        self.reference_fault = self.reference_fault.take().or(other.reference_fault.clone());
    }

    /// Adds findings whose inputs may be among these. Their finds are kept, and each count becomes
    /// the least that both make certain.
    pub fn include(&mut self, other: &Self) {
        let theirs = other.wrong.iter().chain(other.change.tallies());
        for (ours, theirs) in self.tallies_mut().zip(theirs) {
            for (input, miss) in theirs.listed() {
                if ours.holds(&input) == Some(false) {
                    ours.record_one(&input, miss);
                }
            }
        }
        self.compared = self
            .wrong
            .iter()
            .chain([&self.change.different])
            .map(Tally::count)
            .fold(self.compared, u128::max);
        widen(&mut self.extent, other.extent);
        widen(&mut self.lengths, other.lengths);
        self.sizes.include(&other.sizes);
        if other.reach.unreached > self.reach.unreached {
            self.left_out += other.reach.unreached - self.reach.unreached;
            self.reach.unreached = other.reach.unreached;
        }
        self.reach.on_trust = self.reach.on_trust.max(other.reach.on_trust);
        self.references.extend(other.references.iter().cloned());
        self.reference_fault = self.reference_fault.take().or(other.reference_fault.clone());
    }

    /// The input that a report tells of: the smallest that is sought, or else that is wrong.
    pub fn focus(&self) -> Option<Input> {
        self.first_sought().or_else(|| Some(self.wrong[0].first()?.0))
    }

    /// The smallest input that the run is looking for: a wrong one, or where two candidates differ.
    pub fn first_sought(&self) -> Option<Input> {
        self.sought().first().map(|(input, _)| input)
    }

    pub fn sought(&self) -> &Tally {
        if self.wrong.len() == 1 { &self.wrong[0] } else { &self.change.different }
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

fn widen(ours: &mut Option<Domain>, theirs: Option<Domain>) {
    *ours = match (*ours, theirs) {
        (Some(ours), Some(theirs)) => Some(ours.hull(&theirs)),
        (ours, theirs) => ours.or(theirs),
    };
}
