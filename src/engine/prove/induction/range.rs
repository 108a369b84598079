//! Finds positions that hold every start and that no move leaves.
//!
//! Widening only guesses. What counts is the check of each guess against every move.

use super::measure::{Increments, Measure};
use super::steps::{Proving, RuleMoves, Unproved, slot_before, value};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};
use crate::model::{Biases, Domain, Point};
use crate::rules::written::RuleBook;

const MAX_WIDENINGS: usize = 5;

/// A box of the parameters and the state, perhaps with a corner cut off.
#[derive(Clone)]
pub struct PlayRange {
    /// Of held numbers, as are the variables of its diagrams.
    pub bounds: Domain,
    pub biases: Biases,
    /// A sum, and the most that it may be.
    pub cut: Option<(Measure, i128)>,
}

/// A range that no move leaves, with its moves.
pub struct Closed {
    pub range: PlayRange,
    pub positions: Set,
    pub steps: Vec<RuleMoves>,
}

impl PlayRange {
    /// A word for each variable's value.
    pub fn position(&self, diagrams: &Diagrams) -> DiagramResult<Vec<Word>> {
        diagrams.values(&self.held(), &self.biases)
    }

    /// The same with their biases.
    pub fn held(&self) -> Vec<Word> {
        let highs = self.bounds.high();
        highs.iter().enumerate().map(|(at, &high)| Word::up_to(slot_before(at), high)).collect()
    }

    pub fn holds(&self, held: &[u64]) -> bool {
        self.bounds.contains(held)
            && self.cut.as_ref().is_none_or(|(sum, most)| sum.at(held) <= *most)
    }

    /// Values past its variables do not count.
    pub fn holds_position(&self, values: &[i64]) -> bool {
        let held = (0..self.bounds.parameters()).map(|at| self.biases[at].held(values[at].into()));
        held.collect::<Option<Point>>().is_some_and(|held| self.holds(&held))
    }

    fn holding(&self, diagrams: &Diagrams, position: &[Word]) -> DiagramResult<Set> {
        let held = position.iter().enumerate().map(|(at, it)| diagrams.held(it, self.biases[at]));
        let position = &held.collect::<DiagramResult<Vec<_>>>()?;
        let boxed = diagrams.within(position, &self.bounds)?;
        let Some((sum, most)) = &self.cut else { return Ok(boxed) };
        diagrams
            .without(&boxed, &diagrams.less(&Word::constant(*most), &sum.of(diagrams, position)?)?)
    }

    fn is_closed_under(&self, diagrams: &Diagrams, steps: &[RuleMoves]) -> DiagramResult<bool> {
        let position = self.position(diagrams)?;
        for step in steps {
            let inside = self.holding(diagrams, &step.after(&position))?;
            if !diagrams.without(&step.legal, &inside)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The smallest box that holds the start of each case.
    fn of_starts(diagrams: &Diagrams, rules: &RuleBook, limits: &Domain) -> Proving<Self> {
        let (start, cases) = starts(diagrams, rules, limits)?;
        let mut ranges = limits.ranges();
        for state in &start[limits.parameters()..] {
            let [low, high] = extent(diagrams, state, &cases)?;
            ranges.push(low..=high);
        }
        Ok(Self { bounds: Domain::new(&ranges), biases: rules.biases, cut: None })
    }

    /// The wider box that these moves reach, which grows faster after the first round.
    fn reached(&self, diagrams: &Diagrams, steps: &[RuleMoves], round: usize) -> Proving<Domain> {
        let (mut low, mut high) = (self.bounds.low(), self.bounds.high());
        for step in steps.iter().filter(|step| !step.legal.is_empty()) {
            for (at, word) in &step.to {
                let [least, greatest] =
                    extent(diagrams, &diagrams.held(word, self.biases[*at])?, &step.legal)?;
                if least < low[*at] {
                    low[*at] = if round == 0 { least } else { 0 };
                }
                high[*at] = high[*at].max(greatest);
            }
        }
        Ok(Domain::between(low, high))
    }

    /// Bounds play by a sum that no move raises, if there is one.
    fn cut_by_a_sum(
        &mut self,
        diagrams: &Diagrams,
        steps: &[RuleMoves],
        summed: &[usize],
    ) -> Proving<bool> {
        let increments = Increments::of(diagrams, steps, &self.position(diagrams)?, &[])?;
        for sum in Measure::sums(summed, self.bounds.parameters()) {
            if increments.keeping(diagrams, &sum)?.is_some() {
                let mut high = self.bounds.high();
                let most = sum.at(&high);
                for &at in summed {
                    high[at] = natural(most / i128::from(sum.0[at]))?;
                }
                (self.bounds, self.cut) =
                    (Domain::between(self.bounds.low(), high), Some((sum, most)));
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn natural(value: i128) -> Proving<u64> {
    i64::try_from(value).and_then(u64::try_from).map_err(|_| Unproved::Unbounded)
}

fn extent(diagrams: &Diagrams, word: &Word, set: &Set) -> Proving<[u64; 2]> {
    Ok([
        natural(diagrams.extreme(word, set, false)?)?,
        natural(diagrams.extreme(word, set, true)?)?,
    ])
}

/// The position at which play starts, and the cases of the limits.
pub fn starts(diagrams: &Diagrams, rules: &RuleBook, limits: &Domain) -> Proving<(Vec<Word>, Set)> {
    let range = PlayRange { bounds: *limits, biases: rules.biases, cut: None };
    let (mut start, cases) = (range.position(diagrams)?, diagrams.within(&range.held(), limits)?);
    for clause in &rules.state {
        start.push(value(diagrams, clause, &start, &cases)?);
    }
    Ok((start, cases))
}

/// The variables that some move changes.
pub fn moving(rules: &RuleBook) -> Vec<usize> {
    let changes = |&at: &usize| rules.moves.iter().flat_map(|rule| &rule.to).any(|it| it.0 == at);
    (0..rules.variables.len()).filter(changes).collect()
}

impl Closed {
    pub fn find(diagrams: &Diagrams, rules: &RuleBook, limits: &Domain) -> Proving<Self> {
        let mut range = PlayRange::of_starts(diagrams, rules, limits)?;
        let summed =
            Vec::from_iter(moving(rules).into_iter().filter(|&at| at < limits.parameters()));
        // Each range holds the one before it, and so the starts.
        for round in 0..=MAX_WIDENINGS {
            let position = range.position(diagrams)?;
            let positions = range.holding(diagrams, &position)?;
            let steps =
                rules.moves.iter().map(|rule| RuleMoves::of(diagrams, rule, &position, &positions));
            let steps = steps.collect::<Proving<Vec<_>>>()?;
            if range.is_closed_under(diagrams, &steps)? {
                return Ok(Self { range, positions, steps });
            }
            let reached = range.reached(diagrams, &steps, round)?;
            let grows = summed.iter().any(|&at| reached.high()[at] > range.bounds.high()[at]);
            let mut high = reached.high();
            if grows && range.cut.is_none() && range.cut_by_a_sum(diagrams, &steps, &summed)? {
                for &at in &summed {
                    high[at] = range.bounds.high()[at];
                }
            }
            range.bounds = Domain::between(reached.low(), high);
        }
        Err(Unproved::Unbounded)
    }
}
