//! The splits that leave a rare heap, worked out for many heaps at once.
//!
//! Neighbouring heaps pair a rare heap with neighbouring partners, so vectors can take them together.

use std::ops::Range;

use crate::ir::lanes::Isa;

const HEAPS: usize = 32;
/// Past so many values, marking one split at a time is as quick.
pub const MOST_VALUES: usize = 2 * u64::BITS as usize;

#[derive(Default)]
pub struct LookAhead {
    pub heaps: Range<usize>,
    /// The rare heaps that it has taken, by their places in the list.
    pub taken: Range<usize>,
    /// For each heap, a bit for each value that is reached: first those below 64, and then the rest.
    reached: [[u64; HEAPS]; 2],
}

impl LookAhead {
    /// For the heaps that follow those with these values, all of which are below `bound`. A split takes
    /// one of the amounts, and may leave two equal heaps.
    pub fn new(
        isa: Isa,
        values: &[u16],
        bound: usize,
        rare: &[(u32, u16)],
        amounts: impl Iterator<Item = usize> + Clone,
    ) -> Self {
        let first = values.len();
        let mut ahead = Self { heaps: first..first + HEAPS, ..Self::default() };
        if bound > MOST_VALUES || !isa.has_wide_vectors() {
            return ahead;
        }
        // The partners of a smaller one have no values yet, and a larger one leaves none.
        let least_left = first - amounts.clone().max().unwrap_or(0);
        let below = |size: usize| rare.partition_point(|it| (it.0 as usize) < size);
        ahead.taken = below(HEAPS.min(least_left))..below(least_left);
        isa.run(
            #[inline(always)]
            || {
                for (word, reached) in (0..).zip(&mut ahead.reached).take(bound.div_ceil(64)) {
                    let mut bits = [0; HEAPS];
                    for amount in amounts.clone() {
                        for &(size, value) in &rare[ahead.taken.clone()] {
                            let partners = &values[first - amount - size as usize..][..HEAPS];
                            for at in 0..HEAPS {
                                let place = u64::from(partners[at] ^ value ^ (64 * word));
                                bits[at] |= if place < 64 { 1 << place } else { 0 };
                            }
                        }
                    }
                    *reached = bits;
                }
            },
        );
        ahead
    }

    /// Sets each of the first marks to whether this heap has a split of that value.
    #[inline(always)]
    pub fn copy_marks(&self, heap: usize, marks: &mut [u8; MOST_VALUES]) {
        for (marks, reached) in marks.as_chunks_mut::<64>().0.iter_mut().zip(&self.reached) {
            let bits = reached[heap - self.heaps.start];
            for (at, mark) in marks.iter_mut().enumerate() {
                *mark = u8::from(bits & 1 << at != 0);
            }
        }
    }
}
