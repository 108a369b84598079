//! A game whose play is proved to end within a range, and the two inductions over that range.
//!
//! A set that is passed in or out has variable `i` in slot `i`. Within, it is in `slot_before(i)`.

use super::measure::Measure;
use super::range::{Closed, PlayRange, moving, signed, starts};
use super::steps::{
    FIRST_CHOICE_SLOT, Proving, RuleMoves, Unproved, VALUE_SLOT, slot_after, slot_before,
    variable_of,
};
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};
use crate::model::{Domain, MAX_PARAMETERS};
use crate::rules::written::RuleBook;
use crate::source::Expression;

pub struct TransitionSystem {
    pub range: PlayRange,
    /// Why play ends.
    descent: Vec<Measure>,
    positions: Set,
    relations: Vec<Relation>,
    /// Where the player to move wins for want of a move.
    terminal_wins: Set,
    /// Each case of the limits, with the state that it starts in.
    starts: Set,
    parameters: usize,
}

/// The moves of one rule.
struct Relation {
    /// Positions, with what a move may make of the `changed` variables.
    pairs: Set,
    changed: Vec<usize>,
}

impl Relation {
    fn of(diagrams: &Diagrams, step: &RuleMoves, range: &PlayRange) -> DiagramResult<Self> {
        let mut pairs = step.legal.clone();
        for (at, word) in &step.to {
            let after = Word::up_to(slot_after(*at), range.bounds.high()[*at]);
            let after = diagrams.value(&after, range.biases[*at])?;
            pairs = diagrams.and(&pairs, &diagrams.equal(&after, word)?)?;
        }
        let pairs = diagrams.exists(&pairs, |slot| slot >= FIRST_CHOICE_SLOT)?;
        Ok(Self { pairs, changed: step.to.iter().map(|(at, _)| *at).collect() })
    }
}

impl TransitionSystem {
    /// `ceiling` is the most that the rules let play make of each parameter.
    pub fn new(
        diagrams: &Diagrams,
        rules: &RuleBook,
        limits: &Domain,
        ceiling: &[u64],
    ) -> Proving<Self> {
        if rules.variables.len() > MAX_PARAMETERS {
            return Err(DiagramError::Unsupported("so many variables").into());
        }
        let Closed { range, positions, steps, increments } = Closed::find(diagrams, rules, limits)?;
        if range.bounds.high().iter().zip(ceiling).any(|(high, most)| high > most) {
            return Err(Unproved::Unbounded);
        }
        let position = range.position(diagrams)?;
        let descent =
            increments.descent(diagrams, &moving(rules), &signed(rules), position.len())?;
        let relations = steps.iter().map(|step| Relation::of(diagrams, step, &range));
        let relations = relations.collect::<DiagramResult<_>>()?;
        let (start, mut starts) = starts(diagrams, rules, limits)?;
        for (state, first) in position.iter().zip(&start).skip(limits.parameters()) {
            starts = diagrams.and(&starts, &diagrams.equal(state, first)?)?;
        }
        let (terminal_wins, parameters) = (Set::all_if(false), limits.parameters());
        let mut system =
            Self { range, descent, positions, relations, terminal_wins, starts, parameters };
        if rules.is_misere {
            system.terminal_wins = system.one_move_from(diagrams, &Set::all_if(true))?.complement();
        }
        Ok(system)
    }

    /// As in `each move lowers a + b`.
    pub fn why_play_ends(&self, names: &[String]) -> String {
        let measures: Vec<String> = self.descent.iter().map(|it| it.show(names)).collect();
        if measures.is_empty() {
            return "there is no move".to_owned();
        }
        format!("each move lowers {}", measures.join(", or keeps that and lowers "))
    }

    /// Whether play starts at this position in some case of the limits.
    pub fn is_a_start(&self, position: &[u64]) -> bool {
        self.starts.renamed(variable_of).contains(position)
    }

    /// The positions from which some move leads into the set.
    fn one_move_from(&self, diagrams: &Diagrams, set: &Set) -> DiagramResult<Set> {
        self.relations.iter().try_fold(Set::all_if(false), |before, Relation { pairs, changed }| {
            let after =
                set.renamed(|slot| match changed.iter().find(|&&at| slot_before(at) == slot) {
                    Some(&at) => slot_after(at),
                    None => slot,
                });
            let is_after = |slot, _| changed.iter().any(|&at| slot_after(at) == slot);
            diagrams.or(&before, &diagrams.exists_in_both(pairs, &after, is_after)?)
        })
    }

    fn require_none(&self, diagrams: &Diagrams, faulty: &Set) -> Proving<()> {
        if diagrams.and(&self.positions, faulty)?.is_empty() {
            Ok(())
        } else {
            Err(Unproved::Refuted)
        }
    }

    /// Where a condition holds. It must have a value at every position.
    pub fn satisfying(&self, diagrams: &Diagrams, condition: &Expression) -> Proving<Set> {
        let word = condition.word(diagrams, &self.range.position(diagrams)?, &self.positions)?;
        Ok(diagrams.nonzero(&word.ok_or(Unproved::Refuted)?)?.renamed(variable_of))
    }

    /// Where the verdict does not follow from the verdicts one move on.
    fn unsupported(&self, diagrams: &Diagrams, winning: &Set) -> Proving<Set> {
        let can_win = self.one_move_from(diagrams, &winning.complement())?;
        Ok(diagrams.xor(&diagrams.or(&can_win, &self.terminal_wins)?, winning)?)
    }

    /// The positions from which no move leaves `inside`.
    pub fn staying(&self, diagrams: &Diagrams, inside: &Domain) -> DiagramResult<Set> {
        let outside = diagrams.within(&self.range.held(), inside)?.complement();
        Ok(self.one_move_from(diagrams, &outside)?.complement().renamed(variable_of))
    }

    /// These positions, and those that have a move to one.
    pub fn next_to(&self, diagrams: &Diagrams, positions: &Set) -> DiagramResult<Set> {
        let before = self.one_move_from(diagrams, &positions.renamed(slot_before))?;
        diagrams.or(positions, &before.renamed(variable_of))
    }

    /// The positions at which [`Self::prove_verdicts`] fails.
    pub fn counterexamples(&self, diagrams: &Diagrams, winning: &Set) -> Proving<Set> {
        let unsupported = self.unsupported(diagrams, &winning.renamed(slot_before))?;
        Ok(diagrams.and(&self.positions, &unsupported)?.renamed(variable_of))
    }

    /// Proves that the player to move wins exactly in `winning`, and gives the cases that start
    /// there. The set may read no bit that the range's bounds lack.
    pub fn prove_verdicts(&self, diagrams: &Diagrams, winning: &Set) -> Proving<Set> {
        let winning = winning.renamed(slot_before);
        self.require_none(diagrams, &self.unsupported(diagrams, &winning)?)?;
        let is_state = |slot| slot >= slot_before(self.parameters);
        let cases = diagrams.exists(&diagrams.and(&self.starts, &winning)?, is_state)?;
        Ok(cases.renamed(variable_of))
    }

    /// Proves that the formula gives each position's Grundy value: no move keeps it, and some move
    /// reaches each smaller one.
    pub fn prove_values(&self, diagrams: &Diagrams, formula: &Expression) -> Proving<()> {
        let own = formula.word(diagrams, &self.range.position(diagrams)?, &self.positions)?;
        let own = own.ok_or(Unproved::Refuted)?;
        self.require_none(diagrams, own.negative())?;
        let any = Word::spanning(VALUE_SLOT, std::slice::from_ref(&own));
        let is_own = diagrams.equal(&any, &own)?;
        let is_reached = self.one_move_from(diagrams, &is_own)?;
        self.require_none(diagrams, &diagrams.and(&is_own, &is_reached)?)?;
        let is_smaller = diagrams.without(&diagrams.less(&any, &own)?, any.negative())?;
        self.require_none(diagrams, &diagrams.without(&is_smaller, &is_reached)?)
    }
}
