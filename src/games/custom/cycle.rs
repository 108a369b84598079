//! Finds and certifies where a sequence that obeys a [`Recurrence`] starts to repeat.
//!
//! Once a whole window of values has come twice, everything after it must come again too.

use crate::game::Recurrence;

/// The most values that are searched for a repeat.
const MAX_LENGTH: usize = 1 << 22;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Cycle {
    /// From 0: the shortest preperiod, then the shortest period.
    values: Vec<u8>,
    pub period: usize,
}

impl Cycle {
    /// `next` is given the values so far, and ends the search with `None`.
    pub fn find(recurrence: Recurrence, mut next: impl FnMut(&[u8]) -> Option<u8>) -> Option<Self> {
        let mut values = Vec::new();
        let first = recurrence.from.max(recurrence.window) + recurrence.window;
        let lengths = std::iter::successors(Some(first), |length| Some(length * 2));
        for length in lengths.take_while(|&length| length <= MAX_LENGTH) {
            while values.len() < length {
                values.push(next(&values)?);
            }
            if let Some(cycle) = Self::certify(&values, recurrence) {
                return Some(cycle);
            }
        }
        None
    }

    fn certify(values: &[u8], Recurrence { from, window }: Recurrence) -> Option<Self> {
        // What follows an earlier window than this may follow by another rule.
        let earliest = from.saturating_sub(window);
        let latest = values.len() - window;
        let before = &values[earliest..values.len() - 1];
        let earlier = earliest + memchr::memmem::rfind(before, &values[latest..])?;
        let period = latest - earlier;
        let irregular = (0..earlier).rfind(|&at| values[at] != values[at + period]);
        Some(Self { values: values[..irregular.map_or(0, |at| at + 1) + period].to_vec(), period })
    }

    pub fn preperiod(&self) -> usize {
        self.values.len() - self.period
    }

    pub fn value(&self, at: u64) -> u8 {
        let preperiod = self.preperiod() as u64;
        self.values
            [(at.min(preperiod) + at.saturating_sub(preperiod) % self.period as u64) as usize]
    }
}
