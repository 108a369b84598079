//! Grundy values of a heap that loses fixed amounts and may split, by the sparse-space method.
//!
//! A mask sorts heaps into *rare* and *common* by the parity of their values' bits, so that a split
//! has a common value only if exactly one of its two heaps is rare. The few splits with a rare heap
//! then give every common value in reach. Other splits are tried only for a rare value that is still
//! missing. The mask affects the time, never the result.

use super::cycle::Cycle;
use super::graph::{Allowance, Method, Unsolved};
use super::sum::{Summands, Whole};
use crate::model::Recurrence;

const MAX_HEAPS: usize = 1 << 24;
const MASK_BITS: u32 = 10;
/// So many splits are marked, a few at a time, since they hold most of the rare values.
const FIRST_SPLITS: usize = 256;
const MARKED_PER_BATCH: usize = 32;
const SPLITS_PER_BATCH: usize = 256;
/// So many splits cost as much as a simple move.
const SPLITS_PER_WORK: usize = 16;

/// The moves that every heap of at least `from` has.
#[derive(Debug, Clone, Default)]
pub struct TakeAndBreak {
    pub from: usize,
    /// The amounts that leave one heap.
    pub takes: Vec<usize>,
    /// The amounts that leave two, and whether those must differ.
    pub splits: Vec<(usize, bool)>,
}

/// A sum whose parts are heaps, each a number and no more.
pub trait Heaps: Summands {
    fn form(&self) -> &TakeAndBreak;

    fn heap(&self, size: usize) -> Self::Part;

    fn size(&self, heap: &Self::Part) -> u64;
}

impl TakeAndBreak {
    /// No theorem covers splits into unequal heaps.
    pub fn recurrence(&self) -> Option<Recurrence> {
        let amounts = self.takes.iter().copied().chain(self.splits.iter().map(|split| split.0));
        let (window, splits) = (amounts.max().unwrap_or(0).max(1), !self.splits.is_empty());
        let is_covered = self.splits.iter().all(|&(_, unequal)| !unequal);
        is_covered.then_some(Recurrence { from: self.from, window, splits })
    }
}

pub struct Sparse {
    values: Vec<u16>,
    /// A power of two above every value.
    bound: usize,
    reached: Box<[bool; 1 << 16]>,
    parity: Parity,
    /// Each rare heap, and its value.
    rare: Vec<(u32, u16)>,
    /// The number of values at which the mask is next chosen, and a period sought.
    next_review: usize,
    pub cycle: Option<Cycle>,
}

#[derive(Clone, Copy, Default)]
struct Parity {
    mask: u16,
    /// Where all splits take amounts of this parity, a heap's own parity may count too.
    of_takes: Option<usize>,
}

impl Parity {
    fn is_rare(self, heap: usize, value: u16) -> bool {
        let own = self.of_takes.map_or(0, |take| heap + take);
        ((value & self.mask).count_ones() as usize + own).is_multiple_of(2)
    }
}

impl<H: Heaps> Method<Whole<H>> for Sparse {
    const WORK: u64 = 1_000_000_000;

    fn new(_: &Whole<H>) -> Self {
        Self {
            values: Vec::new(),
            bound: 1,
            reached: Box::new([false; 1 << 16]),
            parity: Parity::default(),
            rare: Vec::new(),
            next_review: 16,
            cycle: None,
        }
    }

    fn mover_wins(
        &mut self,
        rules: &Whole<H>,
        heaps: &Vec<H::Part>,
        allowance: &mut Allowance,
    ) -> Result<bool, Unsolved> {
        Ok(self.value(rules, heaps, allowance)? != 0)
    }
}

impl Sparse {
    pub fn value<H: Heaps>(
        &mut self,
        rules: &Whole<H>,
        heaps: &[H::Part],
        allowance: &mut Allowance,
    ) -> Result<u32, Unsolved> {
        let mut sum = 0;
        for size in heaps.iter().map(|heap| rules.0.size(heap)) {
            while self.cycle.is_none() && self.values.len() as u64 <= size {
                self.extend(rules, allowance)?;
            }
            sum ^= match &self.cycle {
                Some(cycle) => u32::from(cycle.value(size)),
                None => u32::from(self.values[size as usize]),
            };
        }
        Ok(sum)
    }

    fn extend<H: Heaps>(
        &mut self,
        rules: &Whole<H>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let (heap, form) = (self.values.len(), rules.0.form());
        self.reached[..self.bound].fill(false);
        let (value, work) = if heap < form.from {
            self.mark_any_moves(&rules.0, allowance)?;
            (self.least_missing(0), 0)
        } else {
            self.regular_value(form)
        };
        let place = || rules.0.show(&rules.0.heap(heap));
        allowance.spend_at(work as u64, place)?;
        let value = match u16::try_from(value) {
            Ok(value) if heap < MAX_HEAPS => value,
            _ => {
                let why = format!("too many heaps or values at {}", place());
                return Err(Unsolved::TooLarge(why));
            }
        };
        self.values.push(value);
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        if heap > 0 && self.parity.is_rare(heap, value) {
            self.rare.push((heap as u32, value));
        }
        if self.values.len() == self.next_review {
            self.review(form);
        }
        Ok(())
    }

    /// For a small heap, whose moves may be of any form.
    fn mark_any_moves<H: Heaps>(
        &mut self,
        rules: &H,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let (heap, mut grows) = (rules.heap(self.values.len()), false);
        rules.find(&heap, allowance, &mut |left| {
            let value = |part| self.values.get(rules.size(part) as usize);
            match left.iter().try_fold(0, |sum, part| Some(sum ^ value(part)?)) {
                Some(sum) => self.reached[usize::from(sum)] = true,
                None => grows = true,
            }
            grows
        })?;
        if grows {
            Err(Unsolved::TooLarge(format!("a move does not lower {}", rules.show(&heap))))
        } else {
            Ok(())
        }
    }

    /// The next heap's value, and the work that it took.
    fn regular_value(&mut self, form: &TakeAndBreak) -> (usize, usize) {
        let heap = self.values.len();
        for &take in &form.takes {
            self.reached[usize::from(self.values[heap - take])] = true;
        }
        // What each split leaves, and the largest that the smaller of its two heaps may be.
        let splits = || {
            let lefts =
                form.splits.iter().map(|&(take, unequal)| (heap - take, usize::from(unequal)));
            lefts.map(|(left, unequal)| (left, (left - unequal) / 2))
        };
        let mut tried: usize = splits().map(|split| self.mark_rare_splits(split)).sum();
        let mut value = self.least_missing(0);
        let (bound, parity) = (self.bound, self.parity);
        let may_yet_be_reached = |value| value < bound && parity.is_rare(heap, value as u16);
        for first in (1..=FIRST_SPLITS).step_by(MARKED_PER_BATCH) {
            if !may_yet_be_reached(value) {
                break;
            }
            for split in splits().filter(|&(_, half)| first <= half) {
                tried += self.mark_early_splits(split, first);
            }
            value = self.least_missing(value);
        }
        while may_yet_be_reached(value)
            && splits().any(|split| self.has_a_late_split(split, value as u16, &mut tried))
        {
            value = self.least_missing(value + 1);
        }
        (value, form.takes.len() + tried / SPLITS_PER_WORK)
    }

    /// Marks the splits that leave a rare heap, and counts them.
    fn mark_rare_splits(&mut self, (left, half): (usize, usize)) -> usize {
        let (values, reached) = (&self.values[..], &mut *self.reached);
        let rare = &self.rare[..self.rare.partition_point(|it| (it.0 as usize) < left)];
        // Half of an even heap, where the two must differ. No rare heap is empty.
        let banned = if 2 * half + 2 == left { half + 1 } else { 0 };
        for &(size, value) in rare.iter().filter(|it| it.0 as usize != banned) {
            reached[usize::from(value ^ values[left.wrapping_sub(size as usize)])] = true;
        }
        rare.len()
    }

    /// Marks a few splits, from the one whose smaller heap is `first`, and counts them.
    fn mark_early_splits(&mut self, (left, half): (usize, usize), first: usize) -> usize {
        let small = &self.values[first..=half.min(first + MARKED_PER_BATCH - 1)];
        for (small, large) in small.iter().zip(self.values[..=left - first].iter().rev()) {
            self.reached[usize::from(small ^ large)] = true;
        }
        small.len()
    }

    fn has_a_late_split(
        &self,
        (left, half): (usize, usize),
        wanted: u16,
        tried: &mut usize,
    ) -> bool {
        (FIRST_SPLITS + 1..=half).step_by(SPLITS_PER_BATCH).any(|first| {
            let last = half.min(first + SPLITS_PER_BATCH - 1);
            let (small, large) =
                (&self.values[first..=last], &self.values[left - last..=left - first]);
            *tried += small.len() / 4;
            // It does not stop early, which lets it run on whole vectors.
            let pairs = small.iter().zip(large.iter().rev());
            pairs.fold(0, |found, (small, large)| found | u16::from(small ^ large == wanted)) != 0
        })
    }

    fn least_missing(&self, from: usize) -> usize {
        (from..self.bound).find(|&value| !self.reached[value]).unwrap_or(self.bound)
    }

    /// Looks for a period, and chooses the mask anew.
    fn review(&mut self, form: &TakeAndBreak) {
        self.next_review += self.next_review / 8;
        let bytes = self.values.iter().map(|&value| u8::try_from(value).ok());
        let bytes: Option<Vec<u8>> = bytes.collect();
        self.cycle =
            bytes.zip(form.recurrence()).and_then(|(bytes, rule)| Cycle::certify(&bytes, rule));
        let Some(&(take, _)) = form.splits.first() else { return };
        self.parity =
            self.best_parity(form.splits.iter().all(|it| it.0 % 2 == take % 2).then_some(take));
        let heaps = (0..).zip(self.values.iter().copied()).skip(1);
        self.rare =
            heaps.filter(|&(heap, value)| self.parity.is_rare(heap as usize, value)).collect();
    }

    /// The one under which the fewest heaps so far are rare.
    fn best_parity(&self, of_takes: Option<usize>) -> Parity {
        let masks = self.bound.min(1 << MASK_BITS);
        let mut counts = vec![[0usize; 2]; masks];
        for (heap, &value) in self.values.iter().enumerate() {
            counts[usize::from(value) % masks][heap % 2] += 1;
        }
        let rare_heaps = |parity: &Parity| -> usize {
            let each = (0..)
                .zip(&counts)
                .flat_map(|(value, counts)| [0, 1].map(|odd| (value, odd, counts[odd])));
            each.filter(|&(value, odd, _)| parity.is_rare(odd, value)).map(|it| it.2).sum()
        };
        let all = (0..masks as u16)
            .flat_map(|mask| [None, of_takes].map(|of_takes| Parity { mask, of_takes }));
        all.min_by_key(rare_heaps).expect("there is a mask")
    }
}
