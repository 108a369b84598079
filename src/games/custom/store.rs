//! A map from positions, of bounded size: an array for those with a slot, and hashed for the rest.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::graph::{Fault, Graph};
use crate::game::number::grouped;

const MAX_HASHED_BYTES: usize = 192 << 20;
const MAX_BUCKETS: usize = 1 << 22;

/// A position that was never set has the default value.
pub struct Store<G: Graph, T> {
    slots: Vec<T>,
    hashed: HashMap<G::Position, T, BuildHasherDefault<Mixer>>,
}

impl<G: Graph, T: Copy + Default> Store<G, T> {
    pub fn new(graph: &G) -> Self {
        Self { slots: vec![T::default(); graph.slots()], hashed: HashMap::default() }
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
    pub fn make_room(&self, graph: &G, position: &G::Position) -> Result<(), Fault> {
        // A map doubles when seven eighths of its buckets are taken.
        let buckets = (MAX_HASHED_BYTES / size_of::<(G::Position, T)>()).clamp(8, MAX_BUCKETS);
        let most = (1 << buckets.ilog2()) / 8 * 7;
        if self.hashed.len() < most {
            return Ok(());
        }
        let (most, position) = (grouped(most as u128), graph.show(position));
        Err(Fault::Full(format!("too many positions: {most} are known at {position}")))
    }
}

/// Several times quicker than the standard hasher on a few integers.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
