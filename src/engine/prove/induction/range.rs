//! Finds positions that hold every start and that no move leaves.
//!
//! Widening and narrowing only guess. What counts is the check of each guess against every move.

use super::measure::{Increments, Measure};
use super::steps::{Proving, RuleMoves, Unproved, slot_before, value};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};
use crate::model::{Biases, Domain, Point};
use crate::rules::written::RuleBook;

const MAX_GUESSES: usize = 7;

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
    pub increments: Increments,
}

/// Moves that take one variable out of the box, past one of its ends.
struct Escape {
    at: usize,
    /// What they make of it.
    held: Word,
    moves: Set,
    is_upward: bool,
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

    fn positions(&self, diagrams: &Diagrams) -> DiagramResult<Set> {
        let held = &self.held();
        let boxed = diagrams.within(held, &self.bounds)?;
        let Some((sum, most)) = &self.cut else { return Ok(boxed) };
        diagrams.without(&boxed, &diagrams.less(&Word::constant(*most), &sum.of(diagrams, held)?)?)
    }

    fn escapes(&self, diagrams: &Diagrams, steps: &[RuleMoves]) -> DiagramResult<Vec<Escape>> {
        let mut escapes = Vec::new();
        for step in steps {
            for &(at, ref word) in &step.to {
                let held = diagrams.held(word, self.biases[at])?;
                let below = diagrams.less(&held, &Word::constant(self.bounds.low()[at]))?;
                let above = diagrams.less(&Word::constant(self.bounds.high()[at]), &held)?;
                for (outside, is_upward) in [(below, false), (above, true)] {
                    let moves = diagrams.and(&step.legal, &outside)?;
                    if !moves.is_empty() {
                        escapes.push(Escape { at, held: held.clone(), moves, is_upward });
                    }
                }
            }
        }
        Ok(escapes)
    }

    fn keeps_its_cut(&self, diagrams: &Diagrams, increments: &Increments) -> DiagramResult<bool> {
        let Some((sum, _)) = &self.cut else { return Ok(true) };
        Ok(increments.keeping(diagrams, sum)?.is_some())
    }

    /// The smallest box that holds the start of each case.
    fn of_starts(diagrams: &Diagrams, rules: &RuleBook, limits: &Domain) -> Proving<Self> {
        let (start, cases) = starts(diagrams, rules, limits)?;
        let mut ranges = limits.ranges();
        for state in &start[limits.parameters()..] {
            let end = |is_greatest| natural(diagrams.extreme(state, &cases, is_greatest)?);
            ranges.push(end(false)?..=end(true)?);
        }
        Ok(Self { bounds: Domain::new(&ranges), biases: rules.biases, cut: None })
    }

    /// Takes in what these moves reach. The box grows faster after the first round.
    fn widen(&mut self, diagrams: &Diagrams, escapes: &[Escape], round: usize) -> Proving<()> {
        let (mut low, mut high) = (self.bounds.low(), self.bounds.high());
        for &Escape { at, ref held, ref moves, is_upward } in escapes {
            let reached = natural(diagrams.extreme(held, moves, is_upward)?)?;
            if is_upward {
                high[at] = high[at].max(reached);
            } else {
                low[at] = if round == 0 { low[at].min(reached) } else { 0 };
            }
        }
        self.bounds = Domain::between(low, high);
        Ok(())
    }

    /// Raises each lower bound that widening has dropped to 0, as far as `floor` and the moves allow.
    /// Says whether any rose.
    fn narrow(&mut self, diagrams: &Diagrams, steps: &[RuleMoves], floor: Point) -> Proving<bool> {
        let mut low = self.bounds.low();
        for at in 0..low.len() {
            if low[at] > 0 || floor[at] == 0 {
                continue;
            }
            low[at] = floor[at];
            for step in steps.iter().filter(|step| !step.legal.is_empty()) {
                for (_, word) in step.to.iter().filter(|(changed, _)| *changed == at) {
                    let held = diagrams.held(word, self.biases[at])?;
                    low[at] = low[at].min(natural(diagrams.extreme(&held, &step.legal, false)?)?);
                }
            }
        }
        let has_risen = low != self.bounds.low();
        self.bounds = Domain::between(low, self.bounds.high());
        Ok(has_risen)
    }

    /// Bounds play by a sum that no move raises, if there is one.
    fn cut_by_a_sum(
        &mut self,
        diagrams: &Diagrams,
        increments: &Increments,
        summed: &[usize],
    ) -> Proving<bool> {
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

/// Those of them that may be negative.
pub fn signed(rules: &RuleBook) -> Vec<usize> {
    moving(rules).into_iter().filter(|&at| rules.biases[at].is_signed()).collect()
}

impl Closed {
    pub fn find(diagrams: &Diagrams, rules: &RuleBook, limits: &Domain) -> Proving<Self> {
        let mut range = PlayRange::of_starts(diagrams, rules, limits)?;
        let summed =
            Vec::from_iter(moving(rules).into_iter().filter(|&at| at < limits.parameters()));
        // Narrowing stays at or below this, so each range holds the starts.
        let mut floor = range.bounds.low();
        for round in 0..MAX_GUESSES {
            let position = range.position(diagrams)?;
            let positions = range.positions(diagrams)?;
            let steps =
                rules.moves.iter().map(|rule| RuleMoves::of(diagrams, rule, &position, &positions));
            let steps = steps.collect::<Proving<Vec<_>>>()?;
            let increments = || Increments::of(diagrams, &steps, &position, &signed(rules));
            let mut escapes = range.escapes(diagrams, &steps)?;
            if escapes.is_empty()
                && let increments = increments()?
                && range.keeps_its_cut(diagrams, &increments)?
            {
                if range.narrow(diagrams, &steps, floor)? {
                    continue;
                }
                return Ok(Self { range, positions, steps, increments });
            }
            let grows = |it: &Escape| it.is_upward && summed.contains(&it.at);
            if escapes.iter().any(grows)
                && range.cut.is_none()
                && range.cut_by_a_sum(diagrams, &increments()?, &summed)?
            {
                escapes.retain(|it| !grows(it));
            }
            range.widen(diagrams, &escapes, round)?;
            if round == 0 {
                floor = range.bounds.low();
            }
        }
        Err(Unproved::Unbounded)
    }
}
