//! An inclusive range for each parameter, with its cases numbered from the smallest.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Error, Input, MAX_PARAMETERS, Result};

/// Never empty, and never more than `u128::MAX` cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Domain {
    low: Input,
    high: Input,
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
        let mut cases = 1u128;
        for range in ranges {
            let (low, high) = (*range.start(), *range.end());
            if low > high {
                return Err(Error::new(format!("the range {low}..{high} is empty")));
            }
            cases = cases
                .checked_mul(u128::from(high - low) + 1)
                .ok_or_else(|| Error::new("the ranges hold 2^128 cases or more"))?;
        }
        Ok(Self {
            low: ranges.iter().map(|range| *range.start()).collect(),
            high: ranges.iter().map(|range| *range.end()).collect(),
        })
    }

    /// Every case that lies between two corners in each parameter.
    pub fn between(low: Input, high: Input) -> Self {
        debug_assert!(low.iter().zip(high.iter()).all(|(low, high)| low <= high));
        Self { low, high }
    }

    pub fn low(&self) -> Input {
        self.low
    }

    pub fn high(&self) -> Input {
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
        (0..self.parameters()).map(|parameter| self.width(parameter)).product()
    }

    pub fn contains(&self, input: &[u64]) -> bool {
        input.len() == self.parameters()
            && input.iter().enumerate().all(|(at, value)| self.range(at).contains(value))
    }

    pub fn covers(&self, other: &Domain) -> bool {
        self.contains(&other.low) && self.contains(&other.high)
    }

    pub fn intersect(&self, other: &Domain) -> Option<Domain> {
        let low: Input = self.low.iter().zip(other.low.iter()).map(|(a, b)| *a.max(b)).collect();
        let high: Input = self.high.iter().zip(other.high.iter()).map(|(a, b)| *a.min(b)).collect();
        low.iter().zip(high.iter()).all(|(low, high)| low <= high).then_some(Self { low, high })
    }

    /// The nearest case of the domain.
    pub fn clamp(&self, input: &[u64]) -> Input {
        let values = input.iter().enumerate();
        values.map(|(at, &value)| value.clamp(self.low[at], self.high[at])).collect()
    }

    /// How many cases of the domain are smaller than `input`, which must be one of them.
    pub fn rank(&self, input: &[u64]) -> u128 {
        (0..self.parameters())
            .fold(0, |rank, at| rank * self.width(at) + u128::from(input[at] - self.low[at]))
    }

    /// The case with this [`rank`](Self::rank).
    pub fn case(&self, mut rank: u128) -> Input {
        let mut input = self.low;
        for at in (1..self.parameters()).rev() {
            input[at] += (rank % self.width(at)) as u64;
            rank /= self.width(at);
        }
        input[0] += rank as u64;
        input
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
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
        let all: Vec<Input> = domain.inputs().collect();
        assert!(all.is_sorted() && all.len() == 18);
        for start in 0..18 {
            assert_eq!(domain.rank(&all[start]), start as u128);
            for end in start..=18 {
                let slabs = domain.slabs(start as u128..end as u128);
                let cases: Vec<Input> = slabs.iter().flat_map(Domain::inputs).collect();
                assert_eq!(cases, all[start..end]);
            }
        }
    }

    #[test]
    fn the_widest_domains_are_counted_or_refused() {
        let widest = Domain::new(&[1..=u64::MAX, 1..=u64::MAX]);
        assert_eq!(widest.case(widest.cases() - 1), widest.high());
        assert!(Domain::try_new(&[0..=u64::MAX, 0..=u64::MAX]).is_err());
    }
}
