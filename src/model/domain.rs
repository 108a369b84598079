//! An inclusive range for each parameter, with its cases numbered from the smallest.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;

use super::{Input, MAX_PARAMETERS, Point};
use crate::support::{Error, Result};

/// Never empty. Counts and ranks stop at `u128::MAX`, which only a proof on diagrams gets past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Domain {
    low: Point,
    high: Point,
}

impl Domain {
    /// For ranges written in the code. Use [`Domain::try_new`] for a user's.
    pub fn new(ranges: &[RangeInclusive<u64>]) -> Self {
        Self::try_new(ranges).expect("a valid domain")
    }

    pub fn try_new(ranges: &[RangeInclusive<u64>]) -> Result<Self> {
        if !(1..=MAX_PARAMETERS).contains(&ranges.len()) {
            return Err(Error::new(format!("a game has 1 to {MAX_PARAMETERS} parameters")));
        }
        for range in ranges {
            let (low, high) = (*range.start(), *range.end());
            if low > high {
                return Err(Error::new(format!("the range {low}..{high} is empty")));
            }
        }
        Ok(Self {
            low: ranges.iter().map(|range| *range.start()).collect(),
            high: ranges.iter().map(|range| *range.end()).collect(),
        })
    }

    /// Every case that lies between two corners in each parameter.
    pub fn between(low: Point, high: Point) -> Self {
        debug_assert!(low.iter().zip(high.iter()).all(|(low, high)| low <= high));
        Self { low, high }
    }

    /// The smallest domain that holds this case.
    pub fn single(input: &[u64]) -> Self {
        Self { low: Point::new(input), high: Point::new(input) }
    }

    /// The smallest domain that holds this input, and each item of its lists.
    pub fn around(input: &Input) -> Self {
        let (high, mut low) = (input.point(), input.point());
        for at in 0..high.len() {
            if let Some(list) = input.list(at)
                && !list.is_text
            {
                low[at] = list.items.iter().copied().min().unwrap_or(high[at]);
            }
        }
        Self { low, high }
    }

    pub fn low(&self) -> Point {
        self.low
    }

    pub fn high(&self) -> Point {
        self.high
    }

    pub fn parameters(&self) -> usize {
        self.low.len()
    }

    pub fn range(&self, parameter: usize) -> RangeInclusive<u64> {
        self.low[parameter]..=self.high[parameter]
    }

    pub fn ranges(&self) -> Vec<RangeInclusive<u64>> {
        (0..self.parameters()).map(|parameter| self.range(parameter)).collect()
    }

    pub fn width(&self, parameter: usize) -> u128 {
        u128::from(self.high[parameter] - self.low[parameter]) + 1
    }

    pub fn cases(&self) -> u128 {
        (0..self.parameters()).map(|parameter| self.width(parameter)).fold(1, u128::saturating_mul)
    }

    pub fn exact_cases(&self) -> BigUint {
        (0..self.parameters()).map(|parameter| self.width(parameter)).product()
    }

    /// Whether each case has a rank of its own.
    pub fn is_countable(&self) -> bool {
        self.cases() < u128::MAX
    }

    pub fn contains(&self, input: &[u64]) -> bool {
        input.len() == self.parameters()
            && input.iter().enumerate().all(|(at, value)| self.range(at).contains(value))
    }

    pub fn covers(&self, other: &Domain) -> bool {
        self.contains(&other.low) && self.contains(&other.high)
    }

    pub fn intersect(&self, other: &Domain) -> Option<Domain> {
        let low: Point = self.low.iter().zip(other.low.iter()).map(|(a, b)| *a.max(b)).collect();
        let high: Point = self.high.iter().zip(other.high.iter()).map(|(a, b)| *a.min(b)).collect();
        low.iter().zip(high.iter()).all(|(low, high)| low <= high).then_some(Self { low, high })
    }

    /// The smallest domain that holds both.
    pub fn hull(&self, other: &Domain) -> Domain {
        let mut hull = *self;
        for at in 0..self.parameters() {
            hull.low[at] = self.low[at].min(other.low[at]);
            hull.high[at] = self.high[at].max(other.high[at]);
        }
        hull
    }

    /// The nearest case of the domain.
    pub fn clamp(&self, input: &[u64]) -> Point {
        let values = input.iter().enumerate();
        values.map(|(at, &value)| value.clamp(self.low[at], self.high[at])).collect()
    }

    /// How many cases of the domain are smaller than `input`, which must be one of them.
    pub fn rank(&self, input: &[u64]) -> u128 {
        (0..self.parameters()).fold(0, |rank: u128, at| {
            rank.saturating_mul(self.width(at)).saturating_add((input[at] - self.low[at]).into())
        })
    }

    /// The case with this [`rank`](Self::rank).
    pub fn case(&self, mut rank: u128) -> Point {
        let mut input = self.low;
        for at in (1..self.parameters()).rev() {
            input[at] += (rank % self.width(at)) as u64;
            rank /= self.width(at);
        }
        input[0] += rank as u64;
        input
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.points().map(Input::from)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let domain = *self;
        (0..domain.cases()).map(move |rank| domain.case(rank))
    }

    /// The cases with these ranks, as a few domains in ascending order.
    pub fn slabs(&self, ranks: Range<u128>) -> Vec<Domain> {
        let mut slabs = Vec::new();
        let mut next = ranks.start;
        while next < ranks.end {
            let low = self.case(next);
            let mut high = low;
            let mut cases = 1;
            for at in (0..self.parameters()).rev() {
                let room = u128::from(self.high[at] - low[at]) + 1;
                let taken = room.min((ranks.end - next) / cases);
                high[at] += (taken - 1) as u64;
                cases *= taken;
                if taken < self.width(at) {
                    break;
                }
            }
            slabs.push(Self { low, high });
            next += cases;
        }
        slabs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_hold_exactly_the_cases_of_their_ranks() {
        let domain = Domain::new(&[2..=4, 0..=1, 5..=7]);
        let all: Vec<Point> = domain.points().collect();
        assert!(all.is_sorted() && all.len() == 18);
        for start in 0..18 {
            assert_eq!(domain.rank(&all[start]), start as u128);
            for end in start..=18 {
                let slabs = domain.slabs(start as u128..end as u128);
                let cases: Vec<Point> = slabs.iter().flat_map(Domain::points).collect();
                assert_eq!(cases, all[start..end]);
            }
        }
    }

    #[test]
    fn the_widest_domains_are_counted() {
        let widest = Domain::new(&[1..=u64::MAX, 1..=u64::MAX]);
        assert_eq!(widest.case(widest.cases() - 1), widest.high());
        let wider = Domain::new(&[0..=u64::MAX, 0..=u64::MAX]);
        assert!(widest.is_countable() && !wider.is_countable());
        assert_eq!(wider.exact_cases(), BigUint::from(1u8) << 128);
    }
}
