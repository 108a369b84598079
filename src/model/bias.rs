//! Negative numbers, held as unsigned ones with a bias added.
//!
//! A range of values is then a range of held numbers, so domains, sweeps and diagrams need know
//! nothing of signs. The bias comes off where a number is shown, written or computed with.

use std::ops::{Index, RangeInclusive};

use super::{Domain, Input, MAX_PARAMETERS, Point};

/// What is added to each value of a parameter: a power of two if it may be negative, and else 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bias(u64);

/// One for each parameter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Biases([Bias; MAX_PARAMETERS]);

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

impl Biases {
    pub const NONE: Self = Self([Bias::NONE; MAX_PARAMETERS]);

    pub fn has_signed(&self) -> bool {
        *self != Self::NONE
    }

    /// The input with each number as its [`Bias::rank`]. Such inputs compare as "smallest" means.
    pub fn ranked(&self, input: &Input) -> Input {
        self.changed(input, Bias::rank)
    }

    pub fn of_ranked(&self, ranked: &Input) -> Input {
        self.changed(ranked, Bias::of_rank)
    }

    /// The parameters in order, each list as all its items, and a negative number in two's
    /// complement: what a Rust function is given.
    pub fn words(&self, input: &Input) -> Vec<u64> {
        self.changed(input, |bias, held| bias.value(held) as u64).words().into_owned()
    }

    fn changed(&self, input: &Input, change: fn(Bias, u64) -> u64) -> Input {
        if !self.has_signed() {
            return input.clone();
        }
        input.mapped(
            |at, number| if self[at].is_signed() { change(self[at], number) } else { number },
        )
    }

    pub fn simplest(&self, domain: &Domain) -> Point {
        (0..domain.parameters()).map(|at| self[at].simplest(&domain.range(at))).collect()
    }

    /// The cases that are at most `side` from the simplest in each parameter.
    pub fn cube(&self, domain: &Domain, side: u64) -> Domain {
        let ranges = (0..domain.parameters()).map(|at| self[at].near_zero(&domain.range(at), side));
        Domain::new(&Vec::from_iter(ranges))
    }

    /// The largest [`cube`](Self::cube) that has at most `most` cases.
    pub fn corner(&self, domain: &Domain, most: u128) -> Domain {
        let grow = |side: u64, bit: u32| match side | 1 << bit {
            longer if self.cube(domain, longer).cases() <= most => longer,
            _ => side,
        };
        self.cube(domain, (0..u64::BITS).rev().fold(0, grow))
    }
}

impl FromIterator<Bias> for Biases {
    fn from_iter<I: IntoIterator<Item = Bias>>(biases: I) -> Self {
        let mut biases = biases.into_iter();
        Self(std::array::from_fn(|_| biases.next().unwrap_or_default()))
    }
}

/// Past the parameters, as for a game's state, there is none.
impl Index<usize> for Biases {
    type Output = Bias;

    #[inline]
    fn index(&self, parameter: usize) -> &Bias {
        self.0.get(parameter).unwrap_or(&Bias::NONE)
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
