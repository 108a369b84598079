//! A map from positions, of bounded size: an array for those with a slot, and hashed for the rest.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Unsolved};
use crate::support::number::grouped;

const MAX_HASHED_BYTES: usize = 192 << 20;
const MAX_BUCKETS: usize = 1 << 22;

/// A position that was never set has the default value.
pub struct Store<G: Graph, T> {
    slots: Vec<T>,
    hashed: FxHashMap<G::Position, T>,
}

impl<G: Graph, T: Copy + Default> Store<G, T> {
    pub fn new(graph: &G) -> Self {
        Self { slots: vec![T::default(); graph.slots()], hashed: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, graph: &G, position: &G::Position) -> T {
        match graph.slot(position) {
            Some(slot) => self.slots[slot],
            None => self.hashed.get(position).copied().unwrap_or_default(),
        }
    }

    pub fn set(&mut self, graph: &G, position: &G::Position, value: T) {
        match graph.slot(position) {
            Some(slot) => self.slots[slot] = value,
            None => match self.hashed.get_mut(position) {
                Some(old) => *old = value,
                None => drop(self.hashed.insert(position.clone(), value)),
            },
        }
    }

    /// To be asked before a new position is set.
    pub fn make_room(&self, graph: &G, position: &G::Position) -> Result<(), Unsolved> {
        // A map doubles when seven eighths of its buckets are taken.
        let buckets = (MAX_HASHED_BYTES / size_of::<(G::Position, T)>()).clamp(8, MAX_BUCKETS);
        let most = (1 << buckets.ilog2()) / 8 * 7;
        if self.hashed.len() < most {
            return Ok(());
        }
        let (most, position) = (grouped(most as u128), graph.show(position));
        Err(Unsolved::Full(format!("too many positions: {most} are known at {position}")))
    }
}
