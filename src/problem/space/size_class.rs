//! Bands of sizes, among which a search shares its time.

use std::ops::RangeInclusive;

use super::legal::Space;
use super::signs::Signed;

/// Where each class of lengths ends. Rules that try every move give up within the first few.
const LENGTHS: [u64; 10] = [3, 7, 14, 30, 70, 200, 1000, 5000, 30_000, 300_000];
/// The same for integers, in bits.
const BITS: [u32; 7] = [4, 7, 10, 14, 20, 32, 48];

/// How far past their low limits the lengths of an input are, or without lists its integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SizeClass {
    pub least: u64,
    pub most: u64,
}

impl SizeClass {
    pub const ANY: Self = Self { least: 0, most: u64::MAX };
    pub const UPPER_HALF: Self = Self { least: u64::MAX, most: u64::MAX };

    /// The part of a range that is of this class. Of a range that ends below it, the upper half.
    pub(super) fn within(self, range: RangeInclusive<u64>) -> RangeInclusive<u64> {
        let (low, high) = range.into_inner();
        if self.least > high - low || self == Self::UPPER_HALF {
            return low.midpoint(high)..=high;
        }
        low + self.least..=high.min(low.saturating_add(self.most))
    }
}

impl Space {
    /// From the smallest. The last is the top sixteenth, where an array that is too short shows.
    pub fn size_classes(&self) -> Vec<SizeClass> {
        let ends = if self.schema.has_lists() { &LENGTHS[..] } else { &BITS.map(|it| 1 << it) };
        let widest = self.widest_size();
        let below_the_top = (widest - widest / 16).saturating_sub(1);
        let ends = ends.iter().copied().filter(|&end| end + end / 2 < below_the_top);
        let (mut classes, mut least) = (Vec::new(), 0);
        for most in ends.chain([below_the_top, widest]) {
            if least <= most {
                classes.push(SizeClass { least, most });
                least = most.saturating_add(1);
            }
        }
        classes
    }

    /// The most by which a length, or without lists an integer, may pass its low limit.
    fn widest_size(&self) -> u64 {
        let (schema, over) = (&self.schema, &self.over);
        let width = |range: RangeInclusive<u64>| range.end().saturating_sub(*range.start());
        let of_a_parameter = |at: usize| {
            if !schema.has_lists() || schema.is_a_size(at) {
                let bias = schema.fields[at].bias();
                return width(Signed { values: over.range(at), bias }.magnitudes());
            }
            if schema.fields[at].has_neighbours() {
                return 0;
            }
            let room = self.room(at, &over.high());
            width(room.rows).max(width(room.width))
        };
        (0..over.parameters()).map(of_a_parameter).max().unwrap_or(0)
    }
}
