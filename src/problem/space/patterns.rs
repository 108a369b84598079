//! The lists that solutions get wrong, and the lists that the first player tends to lose.

use std::ops::RangeInclusive;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::support::primes::{awkward_multiples, hardest_to_factor};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    Uniform,
    /// The items' XOR is 0: lost in Nim, and in much that is Nim in disguise.
    XorZero,
    AllHighest,
    AllLowest,
    /// All the largest prime, on which a trial division takes longest. Only for the largest inputs.
    AllPrime,
    AllEqual,
    /// All at the low limit, but for one.
    OneOdd,
    /// Every value an even number of times: lost wherever moves can be mirrored.
    Pairs,
    Palindrome,
    Sorted,
    Reversed,
    /// Every second item alone has an XOR of 0, as a lost staircase has.
    EverySecondXorZero,
    TwoValues,
    /// Equal items in runs of any length.
    Runs,
    /// As many of each length in bits, and many at powers of two.
    AnyMagnitude,
    /// Every value from the low limit on, with no gap: once each, or twice each.
    Consecutive,
    ConsecutiveTwice,
    /// A few values or letters, some much rarer than others.
    FewValues,
    /// All near one value, which is mostly a limit.
    Band,
    /// Evenly spaced.
    Progression,
    /// A short piece, over and over.
    Periodic,
    /// Rising, and then falling; or the reverse.
    Mountain,
    /// Low and high in turns.
    Zigzag,
    /// One value stands a round number of times.
    RoundCount,
    /// The items add up to a round number, or do so once each is counted from the low limit.
    RoundSum,
    /// A few pieces, each of a pattern of its own.
    Pieces,
}

use Pattern::*;

/// These are tried at the greatest length. The last four are among the essential inputs too.
pub(super) const PATTERNS: [Pattern; 16] = [
    Consecutive,
    ConsecutiveTwice,
    XorZero,
    Reversed,
    AllEqual,
    OneOdd,
    Pairs,
    Palindrome,
    EverySecondXorZero,
    TwoValues,
    Runs,
    AnyMagnitude,
    Uniform,
    Sorted,
    AllHighest,
    AllLowest,
];

/// These are only drawn. The most general stand several times.
const FURTHER_PATTERNS: [Pattern; 16] = [
    Pieces,
    Pieces,
    Pieces,
    Pieces,
    Uniform,
    Uniform,
    AnyMagnitude,
    FewValues,
    FewValues,
    Band,
    Progression,
    Periodic,
    Mountain,
    Zigzag,
    RoundCount,
    RoundSum,
];

impl Pattern {
    pub fn any(rng: &mut TestRng) -> Self {
        let at = rng.random_range(0..PATTERNS.len() + FURTHER_PATTERNS.len());
        *PATTERNS.get(at).unwrap_or_else(|| &FURTHER_PATTERNS[at - PATTERNS.len()])
    }

    /// `numbers` are those that the candidates' texts mention.
    pub fn items(
        self,
        len: usize,
        values: &RangeInclusive<u64>,
        numbers: &[u64],
        rng: &mut TestRng,
    ) -> Vec<u64> {
        match self {
            FewValues => return few_values(len, values, numbers, rng),
            Band => return Uniform.items(len, &band(values, rng), numbers, rng),
            Pieces if len > 1 => {
                let lengths = piece_lengths(len, rng);
                let piece = |len| Self::any(rng).items(len, values, numbers, rng);
                return lengths.into_iter().flat_map(piece).collect();
            }
            Progression => return progression(len, values, rng),
            _ => {}
        }
        let (low, high) = (*values.start(), *values.end());
        let (one, other) = (any_magnitude(values, rng), any_magnitude(values, rng));
        let (odds, mut run) =
            (rng.random_range(2..=len.max(2)).min(1 << rng.random_range(1..12)), one);
        let prime = if self == AllPrime { hardest_to_factor(high).first().copied() } else { None };
        let item = |at: usize| match self {
            Consecutive => low + at as u64 % (high - low).saturating_add(1),
            ConsecutiveTwice => low + at as u64 / 2 % (high - low).saturating_add(1),
            AllHighest => high,
            AllLowest | OneOdd => low,
            AllPrime => prime.unwrap_or(high).max(low),
            AllEqual | RoundCount => one,
            TwoValues if rng.random_range(0..odds) == 0 => other,
            TwoValues => one,
            Runs if rng.random_range(0..odds) > 0 => run,
            Runs => std::mem::replace(&mut run, rng.random_range(low..=high)),
            AnyMagnitude => any_magnitude(values, rng),
            _ => rng.random_range(low..=high),
        };
        let mut items: Vec<u64> = (0..len).map(item).collect();
        match self {
            _ if len == 0 => {}
            OneOdd => items[place(len, rng)] = one,
            XorZero => cancel(&mut items, 0, 1, values, rng),
            EverySecondXorZero => cancel(&mut items, rng.random_range(0..2), 2, values, rng),
            Pairs | Palindrome => {
                for at in 0..len / 2 {
                    items[len - 1 - at] = items[at];
                }
            }
            Sorted => items.sort_unstable(),
            Reversed => items.sort_unstable_by(|a, b| b.cmp(a)),
            Periodic => {
                let period = rng.random_range(2..=len.isqrt() + 2);
                for at in period..len {
                    items[at] = items[at - period];
                }
            }
            Mountain => {
                let peak = rng.random_range(0..len);
                items[..peak].sort_unstable();
                items[peak..].sort_unstable_by(|a, b| b.cmp(a));
                items.rotate_left([0, peak][rng.random_range(0..2)]);
            }
            Zigzag => {
                let bands = [band(values, rng), band(values, rng)];
                items = (0..len).map(|at| rng.random_range(bands[at % 2].clone())).collect();
            }
            RoundCount => {
                let count = round_number(&(1..=len as u64), numbers, rng) as usize;
                items[count..].fill(other);
            }
            RoundSum => round_the_sum(&mut items, values, numbers, rng),
            _ => {}
        }
        if self == Pairs
            || matches!(self, RoundCount | Consecutive | ConsecutiveTwice) && rng.random()
        {
            shuffle(&mut items, rng);
        }
        items
    }

    /// The same order among items that all differ. The range must have room for them.
    pub fn spread(self, items: &mut [u64], high: u64, rng: &mut TestRng) {
        items.sort_unstable();
        for at in 1..items.len() {
            items[at] = items[at].max(items[at - 1].saturating_add(1));
        }
        for (item, below) in items.iter_mut().rev().zip(0..) {
            *item = high.saturating_sub(below).min(*item);
        }
        match self {
            Sorted | AllLowest => {}
            Reversed | AllHighest => items.reverse(),
            OneOdd if !items.is_empty() => {
                items.swap(place(items.len(), rng), place(items.len(), rng))
            }
            Runs if !items.is_empty() => items.rotate_left(place(items.len(), rng)),
            _ => shuffle(items, rng),
        }
    }
}

/// Changes one item a little, or in one bit: next to a lost list lie those that a slip calls lost.
pub(super) fn twist(items: &mut [u64], values: &RangeInclusive<u64>, rng: &mut TestRng) {
    if items.is_empty() {
        return;
    }
    let (item, top) = (&mut items[place(items.len(), rng)], values.end().max(&1).ilog2());
    let changed = match rng.random_range(0..8) {
        0 => *values.start(),
        1 => item.saturating_add(1),
        2 => item.saturating_sub(1),
        3 => *item ^ 1 << top.min(rng.random_range(30..=33)),
        4 => *item ^ 1 << rng.random_range(0..=top),
        5 => any_magnitude(values, rng),
        6 if *values.end() >= 2 => {
            let awkward = awkward_multiples(rng.random_range(0..4).max(1), *values.end());
            awkward[rng.random_range(0..awkward.len())]
        }
        _ => rng.random_range(values.clone()),
    };
    *item = changed.clamp(*values.start(), *values.end());
}

/// Adds `amount` to the sum of the items, as far as their limits allow.
pub(super) fn add_to_the_sum(items: &mut [u64], mut amount: i128, values: &RangeInclusive<u64>) {
    let (low, high) = (i128::from(*values.start()), i128::from(*values.end()));
    for item in items.iter_mut().rev() {
        let new = i128::from(*item).saturating_add(amount).clamp(low, high);
        amount -= new - i128::from(std::mem::replace(item, new as u64));
    }
}

/// A power of two or one of `numbers`, or a neighbour of that, where the range holds one.
pub(super) fn round_number(range: &RangeInclusive<u64>, numbers: &[u64], rng: &mut TestRng) -> u64 {
    let mentioned = Vec::from_iter(numbers.iter().filter(|it| range.contains(it)));
    let centre = if !mentioned.is_empty() && rng.random() {
        *mentioned[rng.random_range(0..mentioned.len())]
    } else {
        let (least, most) = ((*range.start()).max(1), (*range.end()).max(1));
        let lowest = (least.ilog2() + u32::from(!least.is_power_of_two())).min(most.ilog2());
        1 << rng.random_range(lowest..=most.ilog2())
    };
    let by = [0, 0, 1, -1][rng.random_range(0..4)];
    centre.saturating_add_signed(by).clamp(*range.start(), *range.end())
}

fn round_the_sum(
    items: &mut [u64],
    values: &RangeInclusive<u64>,
    numbers: &[u64],
    rng: &mut TestRng,
) {
    let len = items.len() as u64;
    let (least, most) = (values.start().saturating_mul(len), values.end().saturating_mul(len));
    // A sum in 32 bits turns negative at the first of these, and comes back to 0 at the second.
    let wrapping = 1 << rng.random_range(31..=32);
    let round = if (least..=most).contains(&wrapping) && rng.random() {
        wrapping
    } else {
        round_number(&(least..=most), numbers, rng)
    };
    let wanted = i128::from(round) + i128::from([0, least][rng.random_range(0..2)]);
    let sum: i128 = items.iter().map(|&item| i128::from(item)).sum();
    // Scaling first keeps the items varied.
    for item in items.iter_mut() {
        let scaled = *item as f64 * wanted as f64 / sum.max(1) as f64;
        *item = (scaled as u64).clamp(*values.start(), *values.end());
    }
    let sum: i128 = items.iter().map(|&item| i128::from(item)).sum();
    add_to_the_sum(items, wanted - sum, values);
}

/// Swarm testing: what one value would hide shows in the lists that go without it.
fn few_values(
    len: usize,
    values: &RangeInclusive<u64>,
    numbers: &[u64],
    rng: &mut TestRng,
) -> Vec<u64> {
    let mut palette = Vec::new();
    for _ in 0..rng.random_range(2..=5) {
        let value = match rng.random_range(0..4) {
            0 => round_number(values, numbers, rng),
            1 => rng.random_range(values.clone()),
            2 => values.start().saturating_add(rng.random_range(0..3)).min(*values.end()),
            _ => any_magnitude(values, rng),
        };
        palette.extend(std::iter::repeat_n(value, 1 << rng.random_range(0..4)));
    }
    (0..len).map(|_| palette[rng.random_range(0..palette.len())]).collect()
}

/// Two to four, which add up to `len`. It must be at least 2.
pub(super) fn piece_lengths(len: usize, rng: &mut TestRng) -> Vec<usize> {
    let mut cuts = Vec::from_iter((0..rng.random_range(1..=3)).map(|_| rng.random_range(1..len)));
    cuts.extend([0, len]);
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn band(values: &RangeInclusive<u64>, rng: &mut TestRng) -> RangeInclusive<u64> {
    let (low, high) = (*values.start(), *values.end());
    let room = high - low;
    let width =
        [room >> rng.random_range(2..7), rng.random_range(1..10)][rng.random_range(0..3) / 2];
    let last_start = high - width.min(room);
    let start = [low, last_start, rng.random_range(low..=last_start)][rng.random_range(0..5) / 2];
    start..=start + width.min(room)
}

fn progression(len: usize, values: &RangeInclusive<u64>, rng: &mut TestRng) -> Vec<u64> {
    let (low, high) = (*values.start(), *values.end());
    let widest = ((high - low) / (len as u64).max(1)).max(1);
    let step = [1, any_magnitude(&(1..=widest), rng)][rng.random_range(0..2)];
    let first = if rng.random() { low } else { step.clamp(low, high) };
    let rising = std::iter::successors(Some(first), |item| {
        Some(item.checked_add(step).filter(|&next| next <= high).unwrap_or(first))
    });
    let mut items = Vec::from_iter(rising.take(len));
    match rng.random_range(0..3) {
        0 => items.reverse(),
        1 => shuffle(&mut items, rng),
        _ => {}
    }
    items
}

/// The first and the last are the likeliest to be passed over.
pub(super) fn place(len: usize, rng: &mut TestRng) -> usize {
    [0, len - 1, rng.random_range(0..len)][rng.random_range(0..5).min(2)]
}

pub(super) fn any_magnitude(values: &RangeInclusive<u64>, rng: &mut TestRng) -> u64 {
    let room = values.end() - values.start();
    let value =
        values.start() + (rng.random_range(0..=room) >> rng.random_range(0..=room.max(1).ilog2()));
    let near_a_power =
        (1u64 << value.max(1).ilog2()).saturating_add_signed(rng.random_range(-1..=1));
    [near_a_power, *values.end(), value][rng.random_range(0..6).min(2)]
        .clamp(*values.start(), *values.end())
}

/// Changes a few of every `step`-th item, until their XOR is 0 or the tries are spent.
fn cancel(
    items: &mut [u64],
    first: usize,
    step: usize,
    values: &RangeInclusive<u64>,
    rng: &mut TestRng,
) {
    let places: Vec<usize> = (first..items.len()).step_by(step).collect();
    let mut xor = places.iter().fold(0, |xor, &at| xor ^ items[at]);
    for _ in 0..if places.is_empty() { 0 } else { 32 } {
        let item = &mut items[places[rng.random_range(0..places.len())]];
        let new = Some(*item ^ xor).filter(|new| values.contains(new));
        let new = new.unwrap_or_else(|| rng.random_range(values.clone()));
        xor ^= std::mem::replace(item, new) ^ new;
    }
}

pub(super) fn shuffle<T>(items: &mut [T], rng: &mut TestRng) {
    for at in 1..items.len() {
        items.swap(at, rng.random_range(0..=at));
    }
}
