//! Signed values as magnitudes and signs, so that whatever draws or changes the one serves the other.

use std::ops::RangeInclusive;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::legal::Space;
use crate::model::Bias;

/// A range of held numbers, which is not empty.
pub(super) struct Signed {
    pub values: RangeInclusive<u64>,
    pub bias: Bias,
}

impl Space {
    /// The values within a parameter's range that have these magnitudes, as they are held.
    pub fn with_either_sign(
        &self,
        at: usize,
        magnitudes: impl IntoIterator<Item = u64>,
    ) -> Vec<u64> {
        let bias = self.schema.fields[at].bias();
        let values = |it: i128| [it, -it].into_iter().take(if it == 0 { 1 } else { 2 });
        let held =
            magnitudes.into_iter().map(i128::from).flat_map(values).flat_map(|it| bias.held(it));
        held.filter(|held| self.over.range(at).contains(held)).collect()
    }

    /// `earlier` holds the integers before this parameter.
    pub(super) fn signed(&self, at: usize, earlier: &[u64]) -> Signed {
        Signed { values: self.room(at, earlier).values, bias: self.schema.fields[at].bias() }
    }
}

impl Signed {
    pub fn magnitudes(&self) -> RangeInclusive<u64> {
        self.bias.magnitudes(&self.values)
    }

    pub fn is_negative(&self, held: u64) -> bool {
        held < self.bias.zero()
    }

    /// With the other sign if only that is within the range, and else as near as may be.
    pub fn held(&self, magnitude: u64, is_negative: bool) -> u64 {
        let value = if is_negative { -i128::from(magnitude) } else { magnitude.into() };
        let [wanted, opposite] = [value, -value].map(|it| self.bias.nearest(it));
        if !self.values.contains(&wanted) && self.values.contains(&opposite) {
            return opposite;
        }
        wanted.clamp(*self.values.start(), *self.values.end())
    }

    /// All of one sign, nearly all, half, in turns, or so that the ends cancel.
    pub fn with_signs(&self, magnitudes: &[u64], rng: &mut TestRng) -> Vec<u64> {
        let (len, way, is_flipped) =
            (magnitudes.len(), rng.random_range(0..7), rng.random::<bool>());
        let item = |(at, &magnitude): (usize, &u64)| {
            let is_negative = match way {
                0 | 1 => false,
                2 => rng.random_range(0..len) == 0,
                3 => at % 2 == 1,
                4 => at < len / 2,
                _ => rng.random(),
            };
            self.held(magnitude, is_negative != is_flipped)
        };
        magnitudes.iter().enumerate().map(item).collect()
    }

    /// Each item keeps its sign.
    pub fn change_magnitudes(&self, items: &mut [u64], change: impl FnOnce(&mut [u64])) {
        let mut magnitudes = Vec::from_iter(items.iter().map(|&item| self.bias.magnitude(item)));
        change(&mut magnitudes);
        for (item, magnitude) in items.iter_mut().zip(magnitudes) {
            *item = self.held(magnitude, self.is_negative(*item));
        }
    }

    /// The member that has so many before it, in the order of "smallest".
    pub fn nth(&self, place: u64) -> u64 {
        let simplest = self.bias.simplest(&self.values);
        let (below, above) = (simplest - self.values.start(), self.values.end() - simplest);
        let on_both_sides = below.min(above);
        match place.div_ceil(2) {
            step if step <= on_both_sides && place % 2 == 1 => simplest + step,
            step if step <= on_both_sides => simplest - step,
            _ if above > below => simplest + (place - on_both_sides),
            _ => simplest - (place - on_both_sides),
        }
    }
}

#[test]
fn a_range_is_listed_outwards_from_zero() {
    let bias = Bias::for_values(&(-8..=7));
    let listed = |low: i128, high: i128| {
        let range = Signed { values: bias.nearest(low)..=bias.nearest(high), bias };
        Vec::from_iter((0..=(high - low) as u64).map(|place| bias.value(range.nth(place))))
    };
    assert_eq!(listed(-1, 3), [0, 1, -1, 2, 3]);
    assert_eq!(listed(-3, 1), [0, 1, -1, -2, -3]);
    assert_eq!(listed(-4, -2), [-2, -3, -4]);
    assert_eq!(listed(2, 4), [2, 3, 4]);
}
