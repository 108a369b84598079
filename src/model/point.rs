//! A number for each parameter: a corner of a box, or a case that has only integers.

use std::fmt;
use std::ops::{Deref, DerefMut};

pub(crate) const MAX_PARAMETERS: usize = 6;

/// Ordered by its first parameter, then its second, and so on: the order of "smallest".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    values: [u64; MAX_PARAMETERS],
    len: usize,
}

impl Point {
    pub fn new(values: &[u64]) -> Self {
        values.iter().copied().collect()
    }

    /// The last parameter, along which consecutive cases run.
    pub fn last(&self) -> u64 {
        self.values[self.len - 1]
    }

    pub fn with(mut self, parameter: usize, value: u64) -> Self {
        self[parameter] = value;
        self
    }

    pub fn with_last(self, value: u64) -> Self {
        self.with(self.len - 1, value)
    }
}

impl FromIterator<u64> for Point {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut point = Self { values: [0; MAX_PARAMETERS], len: 0 };
        for value in values {
            point.values[point.len] = value;
            point.len += 1;
        }
        point
    }
}

impl Deref for Point {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.values[..self.len]
    }
}

impl DerefMut for Point {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.values[..self.len]
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(out)
    }
}

impl From<Point> for Vec<u64> {
    fn from(point: Point) -> Self {
        point.to_vec()
    }
}

impl TryFrom<Vec<u64>> for Point {
    type Error = String;

    fn try_from(values: Vec<u64>) -> Result<Self, String> {
        if (1..=MAX_PARAMETERS).contains(&values.len()) {
            Ok(Self::new(&values))
        } else {
            Err(format!("an input has 1 to {MAX_PARAMETERS} values"))
        }
    }
}
