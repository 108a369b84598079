//! Negative numbers, held as unsigned ones with a bias added.
//!
//! A range of values is then a range of held numbers, so domains, sweeps and diagrams need know
//! nothing of signs. The bias comes off where a number is shown, written or computed with.

use std::ops::RangeInclusive;

/// What is added to each value of a parameter: a power of two if it may be negative, and else 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bias(u64);

impl Bias {
    pub const NONE: Self = Self(0);
    /// It has room for all the signed 64 bits.
    pub const WIDEST: Self = Self(1 << 63);

    /// The least for values of the signed 64 bits. A held number then has the bits of its value in
    /// two's complement, but for the first, which keeps diagrams small.
    pub fn for_values(values: &RangeInclusive<i128>) -> Self {
        match *values.start() {
            0.. => Self::NONE,
            least => Self(((-least).max(values.end() + 1) as u64).next_power_of_two()),
        }
    }

    /// Nothing unless it is 0 or a power of two.
    pub fn with_zero(zero: u64) -> Option<Self> {
        (zero.count_ones() <= 1).then_some(Self(zero))
    }

    pub fn is_signed(self) -> bool {
        self != Self::NONE
    }

    /// How 0 is held.
    pub fn zero(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn value(self, held: u64) -> i128 {
        i128::from(held) - i128::from(self.0)
    }

    pub fn values(self, held: &RangeInclusive<u64>) -> RangeInclusive<i128> {
        self.value(*held.start())..=self.value(*held.end())
    }

    /// Nothing if there is no room for it.
    pub fn held(self, value: i128) -> Option<u64> {
        value.checked_add(self.0.into())?.try_into().ok()
    }

    pub fn nearest(self, value: i128) -> u64 {
        self.held(value).unwrap_or(if value < 0 { 0 } else { u64::MAX })
    }

    pub fn magnitude(self, held: u64) -> u64 {
        held.abs_diff(self.0)
    }

    /// The member of a range that is nearest to 0.
    pub fn simplest(self, range: &RangeInclusive<u64>) -> u64 {
        self.0.min(*range.end()).max(*range.start())
    }

    /// From the least to the greatest that a member of the range has.
    pub fn magnitudes(self, range: &RangeInclusive<u64>) -> RangeInclusive<u64> {
        let greatest = self.magnitude(*range.start()).max(self.magnitude(*range.end()));
        self.magnitude(self.simplest(range))..=greatest
    }

    /// The members of a range that are at most `distance` from the simplest.
    pub fn near_zero(self, range: &RangeInclusive<u64>, distance: u64) -> RangeInclusive<u64> {
        let simplest = self.simplest(range);
        simplest.saturating_sub(distance).max(*range.start())
            ..=simplest.saturating_add(distance).min(*range.end())
    }

    /// Its place in the order of "smallest": 0, 1, -1, 2, -2.
    pub fn rank(self, held: u64) -> u64 {
        match self.magnitude(held) {
            _ if held / 2 >= self.0 => held,
            // Its positive twin is not held, and leaves it that place.
            magnitude if held == 0 => magnitude + (magnitude - 1),
            magnitude => 2 * magnitude - u64::from(held > self.0),
        }
    }

    pub fn of_rank(self, rank: u64) -> u64 {
        match rank / 2 {
            half if half >= self.0 => rank,
            half if rank.is_multiple_of(2) => self.0 - half,
            half if half + 1 == self.0 => 0,
            half => self.0 + half + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smaller_means_nearer_to_zero_with_the_positive_first() {
        let bias = Bias::for_values(&(-4..=3));
        let values = Vec::from_iter((0..10).map(|rank| bias.value(bias.of_rank(rank))));
        assert_eq!(values, [0, 1, -1, 2, -2, 3, -3, -4, 4, 5]);
        for bias in [Bias::NONE, Bias(1), bias, Bias::WIDEST] {
            for held in (0..10).flat_map(|it| [it, u64::MAX - it, (1 << 63) - 5 + it]) {
                assert_eq!(bias.of_rank(bias.rank(held)), held);
            }
        }
    }

    #[test]
    fn all_the_signed_64_bits_are_held() {
        let values = i64::MIN.into()..=i64::MAX.into();
        assert_eq!(Bias::for_values(&values).values(&(0..=u64::MAX)), values);
    }
}
