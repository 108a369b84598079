//! All the moves of each rule at once: where one is legal, and what it leaves.

use crate::ir::diagram::{DiagramError, Diagrams, Set, Word};
use crate::model::MAX_PARAMETERS;
use crate::rules::written::{Choice, Clause, MAX_EACH, Rule};

/// A variable has two slots side by side, for before a move and after it. The rule's own follow.
pub const FIRST_CHOICE_SLOT: usize = 2 * MAX_PARAMETERS;
pub const VALUE_SLOT: usize = FIRST_CHOICE_SLOT + MAX_EACH;

pub fn slot_before(variable: usize) -> usize {
    2 * variable
}

pub fn slot_after(variable: usize) -> usize {
    2 * variable + 1
}

/// The variable that a slot of either kind belongs to.
pub fn variable_of(slot: usize) -> usize {
    slot / 2
}

/// Why induction has shown nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    #[error(transparent)]
    Diagram(#[from] DiagramError),
    #[error("line {0} may have no value at some position")]
    Undefined(usize),
    #[error("line {0} of the game file has {1}")]
    Beyond(usize, &'static str),
    #[error("no range was found that play stays in")]
    Unbounded,
    #[error("nothing was found that each move lowers, so play may not end")]
    Endless,
    #[error("the formula does not follow the rules at some position, which may be no starting one")]
    Refuted,
}

pub type Proving<T> = Result<T, Unproved>;

pub struct RuleMoves {
    /// Positions, with values of the rule's own variables.
    pub legal: Set,
    /// The variables that change, and their new values.
    pub to: Vec<(usize, Word)>,
    /// The position's, and then the rule's own.
    pub variables: Vec<Word>,
}

pub fn value(diagrams: &Diagrams, clause: &Clause, words: &[Word], reached: &Set) -> Proving<Word> {
    clause.expression.word(diagrams, words, reached)?.ok_or(Unproved::Undefined(clause.line))
}

impl RuleMoves {
    /// The rule's moves from the positions of `from`, whose variables are `position`.
    pub fn of(diagrams: &Diagrams, rule: &Rule, position: &[Word], from: &Set) -> Proving<Self> {
        Self::with_items(diagrams, rule, position, from, |_, _, _| Ok(()))
    }

    /// `look_up` fills in the items whose indices are known once so many variables are chosen.
    pub fn with_items(
        diagrams: &Diagrams,
        rule: &Rule,
        position: &[Word],
        from: &Set,
        look_up: impl Fn(usize, &mut [Word], &Set) -> Proving<()>,
    ) -> Proving<Self> {
        if rule.split.is_some() {
            return Err(DiagramError::Unsupported("heaps that split").into());
        }
        let (mut words, mut legal) = (position.to_vec(), from.clone());
        for ((slot, choice), guards) in (FIRST_CHOICE_SLOT..).zip(&rule.each).zip(&rule.guards) {
            look_up(slot - FIRST_CHOICE_SLOT, &mut words, &legal)?;
            for guard in guards {
                if let Some(word) = guard.word(diagrams, &words, &legal)? {
                    legal = diagrams.and(&legal, &diagrams.nonzero(&word)?)?;
                }
            }
            let value = |clause| value(diagrams, clause, &words, &legal);
            let (chosen, allowed) = match choice {
                Choice::Range(first, last) => {
                    let ends = [value(first)?, value(last)?];
                    let chosen = Word::spanning(slot, &ends);
                    let allowed = diagrams.between(&chosen, &ends[0], &ends[1])?;
                    (chosen, allowed)
                }
                Choice::Divisors(_) => return Err(DiagramError::Unsupported("divisors").into()),
                Choice::List(items) => {
                    let items: Vec<Word> = items.iter().map(value).collect::<Proving<_>>()?;
                    let chosen = Word::spanning(slot, &items);
                    let allowed = items.iter().try_fold(Set::all_if(false), |any, item| {
                        diagrams.or(&any, &diagrams.equal(&chosen, item)?)
                    })?;
                    (chosen, allowed)
                }
            };
            legal = diagrams.and(&legal, &allowed)?;
            words.push(chosen);
        }
        look_up(rule.each.len(), &mut words, &legal)?;
        if let Some(when) = &rule.when {
            let holds = diagrams.nonzero(&value(diagrams, when, &words, &legal)?)?;
            legal = diagrams.and(&legal, &holds)?;
        }
        let change =
            |(at, clause): &(usize, Clause)| Ok((*at, value(diagrams, clause, &words, &legal)?));
        let to = rule.to.iter().map(change).collect::<Proving<_>>()?;
        Ok(Self { to, legal, variables: words })
    }
}
