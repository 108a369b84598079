//! Settles a game whose regions are stretches: many indices at once where polynomials allow it.

use super::cells::Cells;
use super::families::{Band, Family};
use super::ledger::{Answers, GaveUp, Ledger, OPEN, Settling, span};
use super::polynomial::{Indices, Polynomial};
use super::spans;
use crate::model::{Domain, Player, Stretch};

/// So many spans take about as long in lanes as a few attempts with polynomials.
const MAX_SPANS_PER_BATCH: u64 = 1 << 13;
/// Taking every sixth index makes the usual halves and thirds come out whole.
const INDEX_CLASSES: u64 = 6;

pub fn settle(all: &[Stretch], slab: &Domain, cells: &mut Cells, ledger: &mut Ledger) -> Settling {
    if slab.parameters() != 1 || follow_each_other(all) != Some(true) {
        return Err(GaveUp);
    }
    let (low, high) = (i128::from(slab.low()[0]), i128::from(slab.high()[0]));
    for stretch in all {
        let inputs = Band { low: Polynomial(stretch.first), high: Polynomial(stretch.last) };
        let (from, past) = (first_above(inputs.high, low - 1), first_above(inputs.low, high));
        // The slab may begin and end within a stretch.
        for t in (from..past).take(1).chain((from + 1..past).next_back()) {
            let (first, last) = stretch.ends(t as u64);
            let inside = span([first.max(low) as u64, last.min(high) as u64]);
            cells.settle(inside, stretch.winner, ledger)?;
        }
        if from + 2 < past {
            let whole = Family { inputs, indices: [from as u64 + 1, (past - 2) as u64] };
            settle_family(whole, stretch.winner, cells, ledger)?;
        }
    }
    Ok(())
}

/// Whether each stretch holds an input and ends just before the next begins, at every index.
pub fn follow_each_other(all: &[Stretch]) -> Option<bool> {
    let mut next = Polynomial(all.first()?.first);
    let next_index = next.of_every(1, 1)?;
    for stretch in all {
        let (first, last) = (Polynomial(stretch.first), Polynomial(stretch.last));
        if first != next || last.minus(first)?.0.iter().any(|&term| term < 0) {
            return Some(false);
        }
        next = last.plus(1)?;
    }
    Some(next == next_index)
}

/// The first index at which a growing polynomial exceeds the limit.
pub fn first_above(growing: Polynomial, limit: i128) -> u128 {
    let within = |t: u64| growing.at(t).is_some_and(|value| value <= limit);
    let last = (0..64).rev().fold(0, |t, bit| if within(t | 1 << bit) { t | 1 << bit } else { t });
    u128::from(last) + u128::from(within(0))
}

fn settle_family(
    family: Family,
    expected: Player,
    cells: &mut Cells,
    ledger: &mut Ledger,
) -> Settling {
    ledger.spend(cells.size * 16)?;
    if let Some(parts) = decided_parts(family, cells) {
        return parts
            .iter()
            .try_for_each(|(part, answers)| enter(part, expected, *answers, ledger));
    }
    let [from, to] = family.indices;
    if to - from < MAX_SPANS_PER_BATCH {
        return spans::settle(spans(&family)?.collect(), expected, cells, ledger);
    }
    let middle = from.midpoint(to);
    [[from, middle], [middle + 1, to]].into_iter().try_for_each(|indices| {
        settle_family(Family { indices, ..family }, expected, cells, ledger)
    })
}

/// The family whole; or else its spans' ends apart from their middles, in residue classes if need be.
fn decided_parts(family: Family, cells: &Cells) -> Option<Vec<(Family, Answers)>> {
    let decided = |part: Family| {
        let mut answers = OPEN;
        for (answer, bounds) in answers.iter_mut().zip(&cells.bounds) {
            *answer = part.answer(bounds.ssa())?;
        }
        Some((part, answers))
    };
    if let Some(whole) = decided(family) {
        return Some(vec![whole]);
    }
    let mut parts = Vec::new();
    for part in peeled(family)? {
        match decided(part) {
            Some(whole) => parts.push(whole),
            None => {
                for residue in 0..INDEX_CLASSES {
                    parts.push(decided(residue_classes(part, residue)?)?);
                }
            }
        }
    }
    Some(parts)
}

fn peeled(Family { inputs: Band { low, high }, indices }: Family) -> Option<[Family; 3]> {
    let middle = Band { low: low.plus(1)?, high: high.minus(1)? };
    let parts = [middle, Band::exactly(low), Band::exactly(high)];
    middle.low.at_most(middle.high, indices).then(|| parts.map(|inputs| Family { inputs, indices }))
}

/// The indices that leave this remainder, numbered anew.
fn residue_classes(Family { inputs, indices: [from, to] }: Family, residue: u64) -> Option<Family> {
    let indices: Indices = [
        from.saturating_sub(residue).div_ceil(INDEX_CLASSES),
        to.checked_sub(residue)? / INDEX_CLASSES,
    ];
    let (low, high) = (
        inputs.low.of_every(INDEX_CLASSES, residue)?,
        inputs.high.of_every(INDEX_CLASSES, residue)?,
    );
    (indices[0] <= indices[1]).then_some(Family { inputs: Band { low, high }, indices })
}

fn enter(family: &Family, expected: Player, answers: Answers, ledger: &mut Ledger) -> Settling {
    if !ledger.are_right(expected, answers) {
        return spans(family)?.try_for_each(|ends| ledger.enter(span(ends), expected, answers));
    }
    ledger.enter_right(family.cases().ok_or(GaveUp)?);
    Ok(())
}

/// The first and last input of each stretch, by running differences. They lie within the slab,
/// so their low 64 bits are all there is to them.
pub fn spans(family: &Family) -> Result<impl Iterator<Item = [u64; 2]> + use<>, GaveUp> {
    let [from, to] = family.indices;
    let differences = |end: Polynomial| {
        let [c, b, a] = end.of_every(1, from).ok_or(GaveUp)?.0.map(|term| term as u64);
        Ok([c, b.wrapping_add(a), a.wrapping_mul(2)])
    };
    let mut ends = [differences(family.inputs.low)?, differences(family.inputs.high)?];
    Ok((from..to + 1).map(move |_| {
        let current = [ends[0][0], ends[1][0]];
        for [value, rise, bend] in &mut ends {
            (*value, *rise) = (value.wrapping_add(*rise), rise.wrapping_add(*bend));
        }
        current
    }))
}
