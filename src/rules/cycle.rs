//! Finds and certifies where a sequence that obeys a [`Recurrence`] starts to repeat.
//!
//! Once a whole window of values has come twice, everything after it must come again too.
//! Where heaps split, the Guy-Smith theorem asks for a window of over half the values so far.

use crate::model::{Domain, Player, Recurrence, Regions};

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
        let lengths = std::iter::successors(Some(first), |&length| {
            // Values come dearer as heaps grow, if they split.
            Some(length + if recurrence.splits { length.div_ceil(8) } else { length })
        });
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

    pub fn certify(values: &[u8], Recurrence { from, window, splits }: Recurrence) -> Option<Self> {
        let window = if splits { (values.len() + window) / 2 + 1 } else { window };
        // What follows an earlier window than this may follow by another rule.
        let earliest = from.saturating_sub(window);
        let latest = values.len().checked_sub(window)?;
        let (before, piece) = (values.get(earliest..values.len() - 1)?, window.min(1024));
        // A short piece is far quicker to look for, and seldom there unless the whole is.
        memchr::memmem::find(
            &before[..(before.len() + piece).checked_sub(window)?],
            &values[latest..][..piece],
        )?;
        let earlier = earliest + memchr::memmem::rfind(before, &values[latest..])?;
        let period = latest - earlier;
        let irregular = (0..earlier).rfind(|&at| values[at] != values[at + period]);
        Some(Self { values: values[..irregular.map_or(0, |at| at + 1) + period].to_vec(), period })
    }

    /// Of Grundy values: the cycle of whether they are 0, which may be shorter.
    pub fn of_verdicts(&self) -> Self {
        let (preperiod, period) = (self.preperiod(), self.period);
        let wins = (0..preperiod + 2 * period + 1).map(|at| u8::from(self.value(at as u64) != 0));
        // The verdicts of one period decide the next.
        let recurrence = Recurrence { from: preperiod + period, window: period, splits: false };
        Self::certify(&Vec::from_iter(wins), recurrence).expect("a period repeats")
    }

    /// For a cycle that is 0 where the player to move loses. `why` says what certifies it.
    pub fn regions(&self, limits: &Domain, why: &str) -> Option<Regions> {
        let (low, period, preperiod) = (limits.low()[0], self.period, self.preperiod());
        let listed = (preperiod as u64).max(low) + period as u64;
        let winners =
            Vec::from_iter((low..listed).map(|pile| Player::first_if(self.value(pile) != 0)));
        let argument = format!("the verdicts have period {period} from {preperiod}: {why}");
        Regions::periodic(limits, &winners, period, argument)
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
