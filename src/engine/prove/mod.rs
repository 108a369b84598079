//! Settles every case of a domain by reasoning about many at once. `docs/provers.md` tells how.

mod cells;
pub(crate) mod company;
pub(crate) mod diagrams;
mod families;
pub(crate) mod folds;
pub(crate) mod induction;
mod ledger;
#[cfg(feature = "selftest")]
pub(crate) mod obstacle;
mod overlay;
mod polynomial;
mod spans;
mod split;
mod stepping;
mod stretches;
#[cfg(test)]
mod tests;
pub(crate) mod witnesses;

use std::sync::Mutex;

use crate::ir::Ssa;
use crate::model::{Answer, Cell, Domain, Player, Point, Regions, Shape};
use crate::support::lock;
use cells::Cells;
use ledger::{Ledger, MAX_FORMULAS, Settling};
use overlay::WrongSpans;

/// Compares one formula, or two, with a game's regions.
pub(crate) struct Prover {
    formulas: Vec<Ssa>,
    shape: Shape,
    unsettled: Mutex<Option<Point>>,
}

impl Prover {
    pub fn new(formulas: &[&Ssa], regions: &Regions) -> Self {
        assert!((1..=MAX_FORMULAS).contains(&formulas.len()));
        Self {
            formulas: formulas.iter().copied().cloned().collect(),
            shape: regions.shape.clone(),
            unsettled: Mutex::default(),
        }
    }

    /// Calls `found(cell, expected, answers)` on disjoint cells, in any order, on which each formula's
    /// answer is constant and at least one is not the expected verdict. Every other case is right.
    ///
    /// Returns false, and what was found is not all, if `keep_going` said no or if the regions
    /// do not cover the slab exactly.
    pub fn settle(
        &self,
        slab: &Domain,
        keep_going: &dyn Fn() -> bool,
        found: &mut dyn FnMut(Cell, Player, &[Answer]),
    ) -> bool {
        let mut ledger = Ledger::new(self.formulas.len(), keep_going, found);
        if self.formulas.len() == 1 || !self.steps(slab) {
            return self.settle_together(&self.formulas, slab, &mut ledger);
        }
        // Each formula has its own iterations, so they are stepped apart.
        let mut wrong = [WrongSpans::default(), WrongSpans::default()];
        self.formulas.chunks(1).zip(&mut wrong).all(|(formula, wrong)| {
            let mut add =
                |cell, expected, answers: &[Answer]| wrong.add(cell, expected, answers[0]);
            self.settle_together(formula, slab, &mut Ledger::new(1, keep_going, &mut add))
        }) && overlay::settle(&wrong, slab, &mut ledger).is_ok()
            && ledger.close() == Some(slab.cases())
    }

    /// Whether each slab begins by going through a loop's iterations from the first.
    pub fn steps(&self, slab: &Domain) -> bool {
        slab.parameters() == 1 && self.formulas.iter().any(|formula| !formula.loops().is_empty())
    }

    /// The smallest case met so far on which a formula has no known answer.
    pub fn unsettled(&self) -> Option<Point> {
        *lock(&self.unsettled)
    }

    fn settle_together(&self, formulas: &[Ssa], slab: &Domain, ledger: &mut Ledger) -> bool {
        let settled = self.settle_regions(formulas, slab, ledger);
        let cases = ledger.close();
        let mut smallest = lock(&self.unsettled);
        *smallest = smallest.iter().copied().chain(ledger.unsettled).min();
        settled.is_ok() && cases == Some(slab.cases())
    }

    fn settle_regions(&self, formulas: &[Ssa], slab: &Domain, ledger: &mut Ledger) -> Settling {
        let steps = self.steps(slab) && !formulas[0].loops().is_empty();
        let cells = &mut Cells::new(formulas);
        match &self.shape {
            Shape::Classes(classes) => {
                classes.iter().try_for_each(|&(class, expected)| match class.within(slab) {
                    Some(cell) if steps => stepping::settle_class(cell, expected, cells, ledger),
                    Some(cell) => cells.settle(cell, expected, ledger),
                    None => Ok(()),
                })
            }
            Shape::Stretches(all) if steps => stepping::settle_stretches(all, slab, cells, ledger),
            Shape::Stretches(all) => stretches::settle(all, slab, cells, ledger),
        }
    }
}
