//! Which lengths of lists, and which sizes of items, a check has tried.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::{Biases, Input, MAX_PARAMETERS, Names, ValueShape};

/// Where the first bands end. Each later one ends at the next power of ten.
const FIRST_ENDS: [u64; 8] = [1, 2, 3, 4, 6, 10, 30, 100];

/// A range of lengths, or of magnitudes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SizeBand(u8);

impl SizeBand {
    pub fn of(size: u64) -> Self {
        (0..).map(Self).find(|band| size <= band.end()).expect("the last has no end")
    }

    /// The bands that hold these two sizes, and all between.
    pub fn spanning([least, most]: [u64; 2]) -> impl Iterator<Item = Self> {
        (Self::of(least).0..=Self::of(most).0).map(Self)
    }

    pub fn start(self) -> u64 {
        self.0.checked_sub(1).map_or(0, |before| Self(before).end() + 1)
    }

    pub fn end(self) -> u64 {
        let power = || 10u64.saturating_pow(u32::from(self.0) + 3 - FIRST_ENDS.len() as u32);
        FIRST_ENDS.get(usize::from(self.0)).copied().unwrap_or_else(power)
    }
}

/// The length of an input's longest list, and the greatest magnitude in each parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct InputSize {
    length: SizeBand,
    magnitudes: [SizeBand; MAX_PARAMETERS],
}

impl InputSize {
    pub fn of(input: &Input, biases: &Biases) -> Self {
        let mut magnitudes = [SizeBand::default(); MAX_PARAMETERS];
        for (at, band) in magnitudes.iter_mut().enumerate().take(input.parameters()) {
            let items = input.items(at).iter().map(|&item| biases[at].magnitude(item));
            *band = SizeBand::of(items.max().unwrap_or(0));
        }
        Self { length: SizeBand::of(input.greatest_length()), magnitudes }
    }

    /// Its length, and its largest item. Letters and labels have no size.
    pub fn bands(self, game: &Names) -> [SizeBand; 2] {
        let of_lists =
            game.shapes.iter().zip(self.magnitudes).filter(|it| *it.0 == ValueShape::List);
        [self.length, of_lists.map(|it| it.1).max().unwrap_or_default()]
    }
}

/// Of inputs that hold lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sizes {
    pub judged: BTreeSet<InputSize>,
    /// Of those that were run where no reference answers.
    pub only_run: BTreeSet<InputSize>,
}

impl Sizes {
    pub fn is_empty(&self) -> bool {
        self.judged.is_empty() && self.only_run.is_empty()
    }

    pub fn include(&mut self, other: &Self) {
        self.judged.extend(&other.judged);
        self.only_run.extend(&other.only_run);
    }
}
