//! Settles a cell of one verdict: by bounds, else in parts, and at last case by case.

use super::ledger::{Answers, Ledger, OPEN, Settled};
use super::split::{self, Split};
use crate::formula::tree::bounds::Bounds;
use crate::formula::tree::{Id, Scratch, Tree};
use crate::game::{Answer, Cell, Player};

/// Splitting a cell this small costs more than running it.
const MOST_CASES_RUN: u128 = 8;

pub struct Cells<'a> {
    /// One for each tree.
    pub bounds: Vec<Bounds<'a>>,
    scratch: Scratch,
    /// The number of nodes in all trees.
    pub size: usize,
}

impl<'a> Cells<'a> {
    pub fn new(trees: &'a [Tree]) -> Self {
        let size = trees.iter().map(|tree| tree.nodes().len()).sum();
        Self { bounds: trees.iter().map(Bounds::new).collect(), scratch: Scratch::default(), size }
    }

    pub fn settle(&mut self, cell: Cell, expected: Player, ledger: &mut Ledger) -> Settled {
        self.settle_rest(cell, expected, OPEN, ledger)
    }

    /// Each split at least halves the cases, so this is never more than a few hundred calls deep.
    fn settle_rest(
        &mut self,
        cell: Cell,
        expected: Player,
        mut answers: Answers,
        ledger: &mut Ledger,
    ) -> Settled {
        ledger.spend(self.size)?;
        let Some((tree, doubt)) = self.decide(&cell, &mut answers) else {
            return ledger.enter(cell, expected, answers);
        };
        if cell.cases() <= MOST_CASES_RUN {
            return self.run(cell, expected, ledger);
        }
        let split = split::choose(&mut self.bounds[tree], &cell, doubt);
        let settle = |part| self.settle_rest(part, expected, answers, ledger);
        match split {
            Split::Halves { parameter } => cell.halves(parameter).into_iter().try_for_each(settle),
            Split::Deal { parameter, hands } => cell.dealt(parameter, hands).try_for_each(settle),
        }
    }

    /// Fills in open answers, up to the first tree that has none, and names its node in doubt.
    fn decide(&mut self, cell: &Cell, answers: &mut Answers) -> Option<(usize, Id)> {
        for (tree, (bounds, answer)) in self.bounds.iter_mut().zip(answers).enumerate() {
            if *answer == Answer::Unanswered {
                bounds.cover(cell);
                match bounds.answer() {
                    Ok(decided) => *answer = decided,
                    Err(doubt) => return Some((tree, doubt)),
                }
            }
        }
        None
    }

    fn run(&mut self, cell: Cell, expected: Player, ledger: &mut Ledger) -> Settled {
        cell.inputs().try_for_each(|input| {
            let mut answers = OPEN;
            for (answer, bounds) in answers.iter_mut().zip(&self.bounds) {
                *answer = bounds.tree().answer(&input, &mut self.scratch);
            }
            ledger.enter(Cell { low: input, high: input, ..cell }, expected, answers)
        })
    }
}
