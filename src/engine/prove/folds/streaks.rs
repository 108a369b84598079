//! The states of a fold that lists lead to, as far as they are told by the last few items.
//!
//! It follows the fold forwards, with all counts past a few taken for one. That relates a streak's
//! length to the items that another pass remembers, which no sum does.

use super::ranges::Ranged;
use crate::ir::diagram::{DiagramError, DiagramResult, Set, Word};

const MANY: i128 = 4;
const MOST_ROUNDS: usize = 16;

/// `firsts` and `nexts` are the registers' values, and `stepping` is where the latter hold.
pub fn reached(
    ranged: &Ranged<'_>,
    firsts: &[Word],
    nexts: &[Word],
    stepping: &Set,
) -> DiagramResult<Set> {
    let Ranged { machine, sums, streaks } = ranged;
    let (diagrams, place) = (machine.diagrams, &machine.place);
    let is_followed = |at| !sums.contains(&at) || streaks.contains(&at);
    let mut steps = place.becoming(diagrams, &machine.next_place()?)?;
    let mut forgotten = machine.inputs.length_slots();
    for (at, register) in machine.registers.iter().enumerate() {
        if is_followed(at) {
            steps = diagrams.and(&steps, &register.becoming(diagrams, &nexts[at])?)?;
        } else {
            forgotten.extend(register.word.support().map(|it| it.0));
        }
    }
    let is_forgotten = |slot, _| forgotten.contains(&slot) || machine.letter_slots.contains(&slot);
    let steps = diagrams.exists_in_both(&steps, stepping, is_forgotten)?;
    let mut reached = diagrams.exists_in_both(
        &machine.states,
        &machine.starts(firsts, is_followed)?,
        is_forgotten,
    )?;
    for _ in 0..MOST_ROUNDS {
        let mut next = machine.after(&reached, &steps)?;
        if diagrams.without(&next, &reached)?.is_empty() {
            return Ok(reached);
        }
        for count in streaks.iter().map(|&at| &machine.registers[at].word).chain([&place.word]) {
            let (is_many, own) =
                (diagrams.less(&Word::constant(MANY - 1), count)?, Vec::from_iter(count.support()));
            let any = diagrams
                .exists_in_both(&next, &is_many, |slot, level| own.contains(&(slot, level)))?;
            next = diagrams.or(&next, &diagrams.and(&any, &is_many)?)?;
        }
        reached = diagrams.or(&reached, &next)?;
    }
    Err(DiagramError::TooLarge)
}
