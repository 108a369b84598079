//! Settles a cell of one verdict: by bounds, else in parts, and at last case by case.

use super::ledger::{Answers, GaveUp, Ledger, OPEN, Settling};
use super::split::{self, Split};
use crate::ir::bounds::Bounds;
use crate::ir::exact::MOST_ITERATIONS;
use crate::ir::{Id, Scratch, Ssa};
use crate::model::{Answer, Cell, Player};

/// Splitting a cell this small costs more than running it.
const MOST_CASES_RUN: u128 = 8;

pub struct Cells<'a> {
    /// One for each formula.
    pub bounds: Vec<Bounds<'a>>,
    scratch: Scratch,
    /// The number of nodes in all formulas.
    pub size: usize,
}

impl<'a> Cells<'a> {
    pub fn new(formulas: &'a [Ssa]) -> Self {
        let size = formulas.iter().map(|ssa| ssa.nodes().len()).sum();
        Self {
            bounds: formulas.iter().map(Bounds::new).collect(),
            scratch: Scratch::default(),
            size,
        }
    }

    pub fn settle(&mut self, cell: Cell, expected: Player, ledger: &mut Ledger) -> Settling {
        self.settle_rest(cell, expected, OPEN, ledger)
    }

    /// Each split at least halves the cases, so this is never more than a few hundred calls deep.
    fn settle_rest(
        &mut self,
        cell: Cell,
        expected: Player,
        mut answers: Answers,
        ledger: &mut Ledger,
    ) -> Settling {
        let Some((formula, doubt)) = self.decide(&cell, &mut answers, ledger)? else {
            return ledger.enter(cell, expected, answers);
        };
        if cell.cases() <= MOST_CASES_RUN {
            return self.run(cell, expected, ledger);
        }
        let split = split::choose(&mut self.bounds[formula], &cell, doubt);
        let settle = |part| self.settle_rest(part, expected, answers, ledger);
        match split {
            Split::Halves { parameter } => cell.halves(parameter).into_iter().try_for_each(settle),
            Split::Residues { parameter, modulus } => {
                cell.residue_classes(parameter, modulus).try_for_each(settle)
            }
        }
    }

    /// Fills in open answers, up to the first formula that has none, and names its node in doubt.
    fn decide(
        &mut self,
        cell: &Cell,
        answers: &mut Answers,
        ledger: &mut Ledger,
    ) -> Result<Option<(usize, Id)>, GaveUp> {
        for (formula, (bounds, answer)) in self.bounds.iter_mut().zip(answers).enumerate() {
            if *answer == Answer::Unanswered {
                ledger.spend(bounds.follow(cell, MOST_ITERATIONS))?;
                match bounds.answer() {
                    Ok(decided) => *answer = decided,
                    Err(doubt) => return Ok(Some((formula, doubt))),
                }
            }
        }
        Ok(None)
    }

    fn run(&mut self, cell: Cell, expected: Player, ledger: &mut Ledger) -> Settling {
        cell.points().try_for_each(|input| {
            let mut answers = OPEN;
            for (answer, bounds) in answers.iter_mut().zip(&self.bounds) {
                *answer = bounds.ssa().answer(&input, &mut self.scratch);
                ledger.spend(self.scratch.iterations as usize * 8)?;
            }
            ledger.enter(Cell { low: input, high: input, ..cell }, expected, answers)
        })
    }
}
