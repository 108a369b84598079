//! Finds a range for each register of a fold that no list leads it out of.
//!
//! Growing only guesses. An end of a range stands if no step passes it, or if the longest list has too
//! few steps to get there.

use std::collections::BTreeSet;

use super::alphabet::Alphabet;
use super::fold::Fold;
use super::inputs::ListSpace;
use super::machine::{Machine, RegisterRange};
use crate::ir::Type;
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};

const MOST_ROUNDS: usize = 14;
/// An XOR or a maximum has stopped growing by then. What goes on is taken for a sum.
const GROWTHS_BEFORE_A_SUM: usize = 2;
/// With fewer, the usual order of the variables does as well.
const FEWEST_BIT_COUNTERS: usize = 4;

pub struct Ranged<'a> {
    pub machine: Machine<'a>,
    /// The registers that grow with the list, but for those of single bits.
    pub sums: Vec<usize>,
    /// Those of them that count, and may start anew.
    pub streaks: Vec<usize>,
}

pub fn ranged<'a>(
    diagrams: &'a Diagrams,
    fold: &'a Fold,
    inputs: &'a ListSpace<'a>,
    alphabet: &'a Alphabet,
) -> DiagramResult<Ranged<'a>> {
    let count = fold.registers.len();
    let mut ranges = vec![RegisterRange::default(); count + fold.guesses.len()];
    let (mut growths, mut changes) = (vec![0; count], vec![None; count]);
    let steps = inputs.longest(diagrams)? + i128::from(fold.overrun);
    let machine = Machine::new(diagrams, fold, inputs, alphabet, &ranges)?;
    for (range, first) in ranges.iter_mut().zip(machine.outputs(&fold.start, &machine.states)?.0) {
        [range.low, range.high] = extent(diagrams, &first, &machine.states)?;
    }
    for round in 0..MOST_ROUNDS {
        let (machine, before) =
            (Machine::new(diagrams, fold, inputs, alphabet, &ranges)?, ranges.clone());
        let (firsts, stepping) =
            (machine.outputs(&fold.start, &machine.states)?.0, machine.stepping(&machine.states)?);
        let (nexts, faulty) = machine.outputs(&fold.step, &stepping)?;
        let stepping = diagrams.without(&stepping, &faulty)?;
        if round == 0 {
            place_bit_counters(&machine, &nexts, &mut ranges);
        }
        for at in 0..count {
            let (range, ty) = (&mut ranges[at], fold.registers[at]);
            let first = extent(diagrams, &firsts[at], &machine.states)?;
            let mut needed = first;
            if !stepping.is_empty() {
                let next = extent(diagrams, &nexts[at], &stepping)?;
                needed = [first[0].min(next[0]), first[1].max(next[1])];
            }
            let mut is_exact = false;
            if !range.holds(needed) && growths[at] >= GROWTHS_BEFORE_A_SUM && !stepping.is_empty() {
                let change = diagrams.subtract(&nexts[at], &machine.registers[at].word)?;
                let [fall, rise] = extent(diagrams, &change, &stepping)?;
                if needed[0] < range.low {
                    needed[0] = first[0].saturating_add(steps.saturating_mul(fall.min(0)));
                }
                if needed[1] > range.high {
                    needed[1] = first[1].saturating_add(steps.saturating_mul(rise.max(0)));
                }
                (changes[at], is_exact) =
                    (Some([fall, rise]), rise > 1 || fall < -1 && range.low < 0);
            }
            growths[at] += usize::from(range.grow(needed, ty, is_exact));
        }
        if !fold.guesses.is_empty() {
            let ending = machine.steps_before_the_end(&machine.states, 0)?;
            let actual = machine.outputs(&fold.end, &ending)?.0.split_off(1);
            for ((range, actual), &ty) in ranges[count..].iter_mut().zip(&actual).zip(&fold.guesses)
            {
                range.grow(extent(diagrams, actual, &ending)?, ty, false);
            }
        }
        if ranges == before {
            let sums = Vec::from_iter(
                (0..count).filter(|&at| changes[at].is_some() && ranges[at].level.is_none()),
            );
            let is_a_streak = |&at: &usize| matches!(changes[at], Some([..-1, 1]));
            let streaks = sums.iter().copied().filter(is_a_streak).collect();
            return Ok(Ranged { machine, sums, streaks });
        }
    }
    Err(DiagramError::Unsupported("accumulators that grow so fast"))
}

fn extent(diagrams: &Diagrams, word: &Word, set: &Set) -> DiagramResult<[i128; 2]> {
    if word.width() > i128::BITS as usize {
        return Err(DiagramError::Unsupported("such large accumulators"));
    }
    Ok([diagrams.extreme(word, set, false)?, diagrams.extreme(word, set, true)?])
}

/// A count for each bit of the items is small only beside its own bit.
fn place_bit_counters(machine: &Machine<'_>, nexts: &[Word], ranges: &mut [RegisterRange]) {
    let level = |next: &Word| {
        let of_items = next.support().filter(|(slot, _)| machine.letter_slots.contains(slot));
        let levels = BTreeSet::from_iter(of_items.map(|(_, level)| level));
        levels.first().copied().filter(|_| levels.len() == 1)
    };
    let levels = Vec::from_iter(nexts.iter().map(level));
    if BTreeSet::from_iter(levels.iter().flatten()).len() >= FEWEST_BIT_COUNTERS {
        for (range, level) in ranges.iter_mut().zip(levels) {
            range.level = level;
        }
    }
}

impl RegisterRange {
    fn holds(&self, [low, high]: [i128; 2]) -> bool {
        self.low <= low && high <= self.high
    }

    /// Says whether it had to. An end at a power of two costs a diagram nothing, so it goes on to one,
    /// unless it is to be exact or would come to the end of the type, where a step overflows.
    fn grow(&mut self, needed: [i128; 2], ty: Type, is_exact: bool) -> bool {
        let [least, greatest] = [ty.min(), ty.max().min(i128::MAX as u128) as i128];
        let [low, high] = [needed[0].max(least), needed[1].min(greatest)];
        if self.holds([low, high]) {
            return false;
        }
        let [low, high] = [low.min(self.low).min(0), high.max(self.high).max(0)];
        let all_ones =
            |number: i128| if number <= 0 { 0 } else { i128::MAX >> (number.leading_zeros() - 1) };
        let [lower, higher] = [if low < 0 { !all_ones(!low) } else { 0 }, all_ones(high)];
        self.low = if is_exact || lower <= least && ty != Type::Bool { low } else { lower };
        self.high = if is_exact || higher >= greatest { high } else { higher };
        true
    }
}
