//! Weighted sums of a position's variables: one that no move raises bounds play, and those that
//! moves lower end it.

use super::steps::{Proving, RuleMoves, Unproved};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};

/// Uneven weights are tried on no more variables than this.
const MAX_WEIGHED: usize = 3;
const MAX_WEIGHT: i64 = 3;

/// A weight for each variable, and then perhaps one for the magnitude of each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Measure(pub Vec<i64>);

impl Measure {
    /// Sums of these variables with positive weights, the plain sum first.
    pub fn sums(of: &[usize], variables: usize) -> Vec<Self> {
        let most = if (2..=MAX_WEIGHED).contains(&of.len()) { MAX_WEIGHT } else { 1 };
        of.iter().fold(vec![Self(vec![0; variables])], |sums, &at| {
            let weighed = |weight| sums.iter().map(move |sum| sum.with(at, weight));
            (1..=most).flat_map(weighed).collect()
        })
    }

    /// Those that may end play: the sums, and each variable up or down.
    fn usual(of: &[usize], variables: usize) -> Vec<Self> {
        let (mut all, none) = (Self::sums(of, variables), Self(vec![0; variables]));
        let alone = |weight| of.iter().map(|&at| none.with(at, weight)).collect::<Vec<_>>();
        all.splice(1..1, [alone(1), alone(-1)].concat());
        all
    }

    fn with(&self, variable: usize, weight: i64) -> Self {
        let mut weights = self.0.clone();
        weights[variable] = weight;
        Self(weights)
    }

    pub fn at(&self, values: &[u64]) -> i128 {
        self.0.iter().zip(values).map(|(&weight, &it)| i128::from(weight) * i128::from(it)).sum()
    }

    pub fn of(&self, diagrams: &Diagrams, words: &[Word]) -> DiagramResult<Word> {
        self.0.iter().zip(words).try_fold(Word::constant(0), |sum, (&weight, word)| {
            diagrams.add(&sum, &diagrams.multiply(word, &Word::constant(weight))?)
        })
    }

    /// As in `2 * x + y`.
    pub fn show(&self, names: &[String]) -> String {
        let term = |(&weight, name): (&i64, &String)| match weight {
            0 => None,
            1 => Some(name.clone()),
            -1 => Some(format!("-{name}")),
            _ => Some(format!("{weight} * {name}")),
        };
        let magnitudes = Vec::from_iter(names.iter().map(|name| format!("abs({name})")));
        self.0
            .iter()
            .zip(names.iter().chain(&magnitudes))
            .filter_map(term)
            .collect::<Vec<_>>()
            .join(" + ")
    }
}

/// For each rule: some of its moves, and what they add to each variable and to its magnitude.
pub struct Increments(Vec<(Set, Vec<Word>)>);

impl Increments {
    /// Only the magnitudes of the `signed` are worked out.
    pub fn of(
        diagrams: &Diagrams,
        steps: &[RuleMoves],
        position: &[Word],
        signed: &[usize],
    ) -> DiagramResult<Self> {
        let changes = |step: &RuleMoves| {
            let mut added = vec![Word::constant(0); 2 * position.len()];
            for (at, word) in &step.to {
                added[*at] = diagrams.subtract(word, &position[*at])?;
                if signed.contains(at) {
                    let (after, before) = (diagrams.abs(word)?, diagrams.abs(&position[*at])?);
                    added[position.len() + at] = diagrams.subtract(&after, &before)?;
                }
            }
            Ok((step.legal.clone(), added))
        };
        steps.iter().map(changes).collect::<DiagramResult<_>>().map(Self)
    }

    /// Each rule's moves that keep the measure, unless some move raises it.
    pub fn keeping(
        &self,
        diagrams: &Diagrams,
        measure: &Measure,
    ) -> DiagramResult<Option<Vec<Set>>> {
        let mut keeping = Vec::new();
        for (moves, added) in &self.0 {
            let change = measure.of(diagrams, added)?;
            keeping.push(diagrams.without(moves, change.negative())?);
            if !diagrams.and(&keeping[keeping.len() - 1], &diagrams.nonzero(&change)?)?.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(keeping))
    }

    /// Measures of which each move lowers one and keeps all before it. Among finitely many
    /// positions, play then ends.
    pub fn descent(
        mut self,
        diagrams: &Diagrams,
        moving: &[usize],
        signed: &[usize],
        variables: usize,
    ) -> Proving<Vec<Measure>> {
        let mut tried = Measure::usual(moving, variables);
        if !signed.is_empty() {
            let size = |&at: &usize| if signed.contains(&at) { variables + at } else { at };
            tried.splice(
                ..0,
                Measure::usual(&Vec::from_iter(moving.iter().map(size)), 2 * variables),
            );
        }
        let mut descent = Vec::new();
        'next_measure: while self.0.iter().any(|(moves, _)| !moves.is_empty()) {
            for at in 0..tried.len() {
                let Some(keeping) = self.keeping(diagrams, &tried[at])? else { continue };
                if self.0.iter().map(|(moves, _)| moves).ne(&keeping) {
                    for ((moves, _), left) in self.0.iter_mut().zip(keeping) {
                        *moves = left;
                    }
                    descent.push(tried.remove(at));
                    continue 'next_measure;
                }
            }
            return Err(Unproved::Endless);
        }
        Ok(descent)
    }
}
