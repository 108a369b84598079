//! Settles every case of a domain by reasoning about many at once. `docs/proofs.md` tells how.

mod cells;
pub(crate) mod crosscheck;
mod families;
mod ledger;
mod polynomial;
mod split;
mod stretches;
#[cfg(test)]
mod tests;
mod turns;

use self::cells::Cells;
use self::ledger::{Ledger, MAX_TREES, Settled};
use crate::formula::tree::Tree;
use crate::game::{Answer, Cell, Domain, Player, Regions, Shape};

/// Compares one formula, or two, with a game's regions.
pub(crate) struct Prover {
    trees: Vec<Tree>,
    shape: Shape,
}

impl Prover {
    pub fn new(trees: &[&Tree], regions: &Regions) -> Self {
        assert!((1..=MAX_TREES).contains(&trees.len()));
        Self { trees: trees.iter().copied().cloned().collect(), shape: regions.shape.clone() }
    }

    /// Calls `found(cell, expected, answers)` on disjoint cells, in any order, on which each tree's
    /// answer is constant and at least one is not the expected verdict. Every other case is right.
    ///
    /// Returns false, and what was found means nothing, if `keep_going` said no or if the regions
    /// do not cover the slab exactly.
    pub fn settle(
        &self,
        slab: &Domain,
        keep_going: &dyn Fn() -> bool,
        found: &mut dyn FnMut(Cell, Player, &[Answer]),
    ) -> bool {
        let mut ledger = Ledger::new(self.trees.len(), keep_going, found);
        self.settle_regions(slab, &mut ledger).is_ok() && ledger.close() == Some(slab.cases())
    }

    fn settle_regions(&self, slab: &Domain, ledger: &mut Ledger) -> Settled {
        let mut cells = Cells::new(&self.trees);
        match &self.shape {
            Shape::Classes(classes) => classes.iter().try_for_each(|(class, expected)| {
                class.within(slab).map_or(Ok(()), |cell| cells.settle(cell, *expected, ledger))
            }),
            Shape::Stretches(all) => stretches::settle(all, slab, &mut cells, ledger),
        }
    }
}
