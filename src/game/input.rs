//! One case of a game: a value for each parameter.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub(crate) const MAX_PARAMETERS: usize = 6;

/// Ordered by its first parameter, then its second, and so on: the order of "smallest".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<u64>", try_from = "Vec<u64>")]
pub(crate) struct Input {
    values: [u64; MAX_PARAMETERS],
    len: usize,
}

impl Input {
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

impl FromIterator<u64> for Input {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut input = Self { values: [0; MAX_PARAMETERS], len: 0 };
        for value in values {
            input.values[input.len] = value;
            input.len += 1;
        }
        input
    }
}

impl Deref for Input {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.values[..self.len]
    }
}

impl DerefMut for Input {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.values[..self.len]
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(out)
    }
}

impl From<Input> for Vec<u64> {
    fn from(input: Input) -> Self {
        input.to_vec()
    }
}

impl TryFrom<Vec<u64>> for Input {
    type Error = String;

    fn try_from(values: Vec<u64>) -> Result<Self, String> {
        if (1..=MAX_PARAMETERS).contains(&values.len()) {
            Ok(Self::new(&values))
        } else {
            Err(format!("an input has 1 to {MAX_PARAMETERS} values"))
        }
    }
}
