//! Relates a count for each bit of the items to the registers that keep those counts' remainders.

use std::collections::BTreeMap;

use super::fold::{FoldState, Wire};
use super::machine::{Holder, Machine, WireWords};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};

const LARGEST_MODULUS: i128 = 5;

/// A guess: the remainder of each count tells the other registers' bits at its level.
pub struct BitPlanes {
    /// Each with its level.
    pub counts: Vec<(usize, usize)>,
    others: Vec<usize>,
    modulus: i128,
    /// By the remainder, for each of the others.
    bits: BTreeMap<i128, Vec<i128>>,
}

impl BitPlanes {
    pub fn fitting(machine: &Machine<'_>, states: &[FoldState]) -> Option<Self> {
        let registers = || machine.registers.iter().enumerate();
        let counts = Vec::from_iter(registers().filter_map(|(at, it)| Some((at, it.level?))));
        let is_a_plane =
            |it: &(usize, &Holder)| it.1.level.is_none() && it.1.word.width() > counts.len();
        let others = Vec::from_iter(registers().filter(is_a_plane).map(|it| it.0));
        (2..=LARGEST_MODULUS).filter(|_| !counts.is_empty()).find_map(|modulus| {
            let mut bits = BTreeMap::new();
            for (state, &(count, level)) in
                states.iter().flat_map(|it| counts.iter().map(move |count| (it, count)))
            {
                let own = Vec::from_iter(others.iter().map(|&at| state.registers[at] >> level & 1));
                if *bits.entry(state.registers[count] % modulus).or_insert(own.clone()) != own {
                    return None;
                }
            }
            Some(Self { counts: counts.clone(), others: others.clone(), modulus, bits })
        })
    }

    /// Of one of its counts.
    pub fn holding(
        &self,
        diagrams: &Diagrams,
        (count, level): (usize, usize),
        word: WireWords<'_>,
    ) -> DiagramResult<Set> {
        let remainder =
            diagrams.remainder(&word(Wire::Register(count)), &Word::constant(self.modulus))?;
        let bits =
            self.others.iter().map(|&at| Word::truth(word(Wire::Register(at)).bit(level).clone()));
        let words = Vec::from_iter(bits.chain([remainder]));
        self.bits.iter().try_fold(Set::all_if(false), |any, (&remainder, bits)| {
            diagrams.or(&any, &diagrams.equal_to(&words, &[&bits[..], &[remainder]].concat())?)
        })
    }
}
