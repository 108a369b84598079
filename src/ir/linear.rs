//! Sums of multiples of nodes: the form of most counters, lengths and indices.

use std::collections::BTreeMap;

use super::Id;

/// It is exact: nothing in it wraps.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct LinearForm {
    pub constant: i128,
    /// No multiple is 0.
    pub multiples: BTreeMap<Id, i128>,
}

impl LinearForm {
    pub fn constant(constant: i128) -> Self {
        Self { constant, multiples: BTreeMap::new() }
    }

    pub fn of(term: Id) -> Self {
        Self { constant: 0, multiples: [(term, 1)].into() }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.multiples.is_empty().then_some(self.constant)
    }

    pub fn multiple_of(&self, term: Id) -> i128 {
        self.multiples.get(&term).copied().unwrap_or(0)
    }

    /// Itself plus so many times the other. Nothing if a number passes 128 bits.
    pub fn plus(&self, times: i128, other: &Self) -> Option<Self> {
        let mut sum = self.clone();
        sum.constant = sum.constant.checked_add(other.constant.checked_mul(times)?)?;
        for (&term, multiple) in &other.multiples {
            match sum.multiple_of(term).checked_add(multiple.checked_mul(times)?)? {
                0 => sum.multiples.remove(&term),
                multiple => sum.multiples.insert(term, multiple),
            };
        }
        Some(sum)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn without(&self, term: Id) -> Self {
        let mut rest = self.clone();
        rest.multiples.remove(&term);
        rest
    }

    /// The quotient, rounded down, and the remainder, if the divisor goes into every multiple.
    pub fn divided(&self, divisor: i128) -> Option<(Self, i128)> {
        if divisor <= 0 || self.multiples.values().any(|multiple| multiple % divisor != 0) {
            return None;
        }
        let multiples = self.multiples.iter().map(|(&term, it)| (term, it / divisor)).collect();
        let quotient = Self { constant: self.constant.div_euclid(divisor), multiples };
        Some((quotient, self.constant.rem_euclid(divisor)))
    }
}
