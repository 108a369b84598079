//! Which cases belong to which share of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::support::Error;

/// One of `count` equal shares of a run, numbered from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    pub const MAX_COUNT: u32 = 10_000;
    /// Work per case drifts along a domain, so a shard takes many thin stripes from all over it.
    const STRIPES_EACH: u128 = 256;

    /// This shard's first unbroken ranks from `from` on, among `total`.
    pub fn stripe(self, from: u128, total: u128) -> Option<Range<u128>> {
        if self.count == 1 {
            return (from < total).then_some(from..total);
        }
        let (count, own) = (u128::from(self.count), u128::from(self.index - 1));
        let width = total.div_ceil(count * Self::STRIPES_EACH).max(1);
        let stripe = from / width + (own + count - from / width % count) % count;
        let start = stripe.saturating_mul(width);
        let ranks = start.max(from)..start.saturating_add(width).min(total);
        (!ranks.is_empty()).then_some(ranks)
    }

    pub fn holds(self, rank: u128, total: u128) -> bool {
        self.stripe(rank, total).is_some_and(|ranks| ranks.start == rank)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        let is_valid = |shard: &Self| {
            (1..=shard.count).contains(&shard.index) && shard.count <= Self::MAX_COUNT
        };
        shard.filter(is_valid).ok_or_else(|| {
            Error::new(format!("a shard is I/N, with 1 <= I <= N <= {}", Self::MAX_COUNT))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
