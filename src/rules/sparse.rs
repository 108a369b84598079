//! Grundy values of a heap that loses fixed amounts and may split, by the sparse-space method.
//!
//! A mask sorts heaps into *rare* and *common* by the parity of their values' bits, so that a split
//! has a common value only if exactly one of its two heaps is rare. The few splits with a rare heap
//! then give every common value in reach. Other splits are tried only for a rare value that is still
//! missing. The mask affects the time, never the result.

use super::cycle::Cycle;
use super::graph::{Allowance, Method, Unsolved};
use super::look_ahead::{LookAhead, MOST_VALUES};
use super::sum::{Summands, Whole};
use crate::ir::lanes::Isa;
use crate::model::{Answer, Player, Recurrence};

const MAX_HEAPS: usize = 1 << 24;
const MASKS: usize = 1 << 10;
/// One for each value, and eight more that are read beside the last.
const MARKS: usize = (1 << u16::BITS) + 8;
const MARKED_PER_BATCH: usize = 32;
const SPLITS_PER_BATCH: usize = 128;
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
    /// 1 for each value that some move of the next heap has.
    reached: Box<[u8; MARKS]>,
    /// How many even and how many odd heaps have each value, modulo the number of masks.
    counts: Vec<[usize; 2]>,
    parity: Parity,
    /// Each rare heap, and its value.
    rare: Vec<(u32, u16)>,
    ahead: LookAhead,
    isa: Isa,
    /// The number of values at which the mask is next chosen, and a period sought.
    next_review: usize,
    pub cycle: Option<Cycle>,
}

/// The ways in which one rule splits a heap.
#[derive(Clone, Copy)]
struct Splits {
    /// What the two heaps hold together.
    left: usize,
    /// The most that the smaller may hold.
    half: usize,
}

impl Splits {
    fn of(heap: usize, (take, unequal): (usize, bool)) -> Self {
        let left = heap - take;
        Self { left, half: (left - usize::from(unequal)) / 2 }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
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
            reached: Box::new([0; MARKS]),
            counts: vec![[0; 2]; MASKS],
            parity: Parity::default(),
            rare: Vec::new(),
            ahead: LookAhead::default(),
            isa: Isa::best(),
            next_review: 16,
            cycle: None,
        }
    }

    fn verdict(
        &mut self,
        rules: &Whole<H>,
        heaps: &Vec<H::Part>,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved> {
        Ok(Player::first_if(self.value(rules, heaps, allowance)? != 0).into())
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
        self.reached[..self.bound].fill(0);
        let (value, work) = if heap < form.from {
            self.mark_any_moves(&rules.0, allowance)?;
            (self.least_missing(0), 0)
        } else {
            let mut found = (0, 0);
            self.isa.run(
                #[inline(always)]
                || found = self.regular_value(form),
            );
            found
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
        self.counts[usize::from(value) % MASKS][heap % 2] += 1;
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
                Some(sum) => self.reached[usize::from(sum)] = 1,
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
    #[inline(always)]
    fn regular_value(&mut self, form: &TakeAndBreak) -> (usize, usize) {
        let (heap, mut tried) = (self.values.len(), 0);
        if form.splits.iter().all(|&(_, unequal)| !unequal) {
            if !self.ahead.heaps.contains(&heap) {
                let amounts = form.splits.iter().map(|split| split.0);
                self.ahead =
                    LookAhead::new(self.isa, &self.values, self.bound, &self.rare, amounts);
            }
            let marks = self.reached.first_chunk_mut::<MOST_VALUES>().expect("there are more");
            self.ahead.copy_marks(heap, marks);
        }
        for &take in &form.takes {
            self.reached[usize::from(self.values[heap - take])] = 1;
        }
        for &rule in &form.splits {
            tried += self.mark_rare_splits(Splits::of(heap, rule));
        }
        let (mut value, mut first) = (self.least_missing(0), 1);
        // The first splits hold most of the rare values. The few that are left are sought one by one.
        while first <= self.bound / 2 && self.may_yet_be_reached(value) {
            for &rule in &form.splits {
                tried += self.mark_early_splits(Splits::of(heap, rule), first);
            }
            (value, first) = (self.least_missing(value), first + MARKED_PER_BATCH);
        }
        'next_value: while self.may_yet_be_reached(value) {
            for &rule in &form.splits {
                if self.has_a_late_split(Splits::of(heap, rule), first, value as u16, &mut tried) {
                    value = self.least_missing(value + 1);
                    continue 'next_value;
                }
            }
            break;
        }
        (value, form.takes.len() + tried / SPLITS_PER_WORK)
    }

    #[inline(always)]
    fn may_yet_be_reached(&self, value: usize) -> bool {
        value < self.bound && self.parity.is_rare(self.values.len(), value as u16)
    }

    /// Marks the splits that leave a rare heap, and counts them.
    fn mark_rare_splits(&mut self, Splits { left, half }: Splits) -> usize {
        let too_large = self.rare.iter().rev().take_while(|it| it.0 as usize >= left).count();
        let (rare, values) = (&self.rare[..self.rare.len() - too_large], &self.values[..left]);
        let reached = &mut *self.reached;
        let mut mark_all = |rare: &[(u32, u16)]| {
            let mut mark = |&(size, value): &(u32, u16)| {
                reached[usize::from(value ^ values[left.wrapping_sub(size as usize)])] = 1;
            };
            // The compiler does not unroll a loop that checks its bounds.
            let (fours, rest) = rare.as_chunks::<4>();
            fours.iter().for_each(|four| four.iter().for_each(&mut mark));
            rest.iter().for_each(mark);
        };
        let must_differ = 2 * half + 2 == left;
        if must_differ && let Ok(at) = rare.binary_search_by_key(&(half + 1), |it| it.0 as usize) {
            mark_all(&rare[..at]);
            mark_all(&rare[at + 1..]);
        } else {
            mark_all(&rare[..self.ahead.taken.start]);
            mark_all(&rare[self.ahead.taken.end..]);
        }
        rare.len()
    }

    /// Marks a few splits, from the one whose smaller heap is `first`, and counts them.
    #[inline(always)]
    fn mark_early_splits(&mut self, Splits { left, half }: Splits, first: usize) -> usize {
        if first > half {
            return 0;
        }
        let (small, large) = (&self.values[first..=half], &self.values[..=left - first]);
        let reached = &mut *self.reached;
        let mark = |(small, large): (&u16, &u16)| reached[usize::from(small ^ large)] = 1;
        match (small.first_chunk::<MARKED_PER_BATCH>(), large.last_chunk::<MARKED_PER_BATCH>()) {
            // A loop of a known length is unrolled.
            (Some(small), Some(large)) => small.iter().zip(large.iter().rev()).for_each(mark),
            _ => small.iter().zip(large.iter().rev()).for_each(mark),
        }
        small.len().min(MARKED_PER_BATCH)
    }

    #[inline(always)]
    fn has_a_late_split(
        &self,
        Splits { left, half }: Splits,
        mut first: usize,
        wanted: u16,
        tried: &mut usize,
    ) -> bool {
        while first <= half {
            let (small, large) = (&self.values[first..=half], &self.values[..=left - first]);
            *tried += small.len().min(SPLITS_PER_BATCH) / 4;
            let is_found = match (
                small.first_chunk::<SPLITS_PER_BATCH>(),
                large.last_chunk::<SPLITS_PER_BATCH>(),
            ) {
                (Some(small), Some(large)) => has_a_pair(small, large, wanted),
                _ => has_a_pair(small, &large[large.len() - small.len()..], wanted),
            };
            if is_found {
                return true;
            }
            first += SPLITS_PER_BATCH;
        }
        false
    }

    /// Reads eight marks at once. Those from `bound` on are never set.
    fn least_missing(&self, mut from: usize) -> usize {
        while let Some(&marks) = self.reached[from..].first_chunk() {
            let missing = u64::from_le_bytes(marks) ^ u64::from_le_bytes([1; 8]);
            if missing != 0 {
                return from + missing.trailing_zeros() as usize / 8;
            }
            from += marks.len();
        }
        unreachable!("the last eight marks are never set")
    }

    /// Looks for a period, and chooses the mask anew.
    fn review(&mut self, form: &TakeAndBreak) {
        self.next_review += self.next_review / 8;
        if let Some(recurrence) = form.recurrence()
            && self.bound <= 1 << u8::BITS
        {
            let bytes = Vec::from_iter(self.values.iter().map(|&value| value as u8));
            self.cycle = Cycle::certify(&bytes, recurrence);
        }
        let Some(&(take, _)) = form.splits.first() else { return };
        let best =
            self.best_parity(form.splits.iter().all(|it| it.0 % 2 == take % 2).then_some(take));
        if best != self.parity {
            (self.parity, self.ahead) = (best, LookAhead::default());
            let heaps = (0..).zip(self.values.iter().copied()).skip(1);
            self.rare = heaps.filter(|&(heap, value)| best.is_rare(heap as usize, value)).collect();
        }
    }

    /// The one under which the fewest heaps so far are rare.
    fn best_parity(&self, of_takes: Option<usize>) -> Parity {
        let masks = self.bound.min(MASKS);
        let rare_heaps = |parity: &Parity| {
            let mut all = 0;
            for (value, counts) in (0..).zip(&self.counts[..masks]) {
                for (odd, count) in counts.iter().enumerate() {
                    all += if parity.is_rare(odd, value) { *count } else { 0 };
                }
            }
            all
        };
        let all = (0..masks as u16)
            .flat_map(|mask| [None, of_takes].map(|of_takes| Parity { mask, of_takes }));
        all.min_by_key(rare_heaps).expect("there is a mask")
    }
}

/// Pairs the first of one with the last of the other. It does not stop early, so it runs on vectors.
#[inline(always)]
fn has_a_pair(small: &[u16], large: &[u16], wanted: u16) -> bool {
    let mut found = 0;
    for (small, large) in small.iter().zip(large.iter().rev()) {
        found |= u16::from(small ^ large == wanted);
    }
    found != 0
}
