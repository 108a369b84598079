//! What is asked of one fold: whether any list is wrong, and which may be.

use super::alphabet::Alphabet;
use super::fold::{Fold, Wire};
use super::inputs::{ListSpace, SuspectList};
use super::invariants::invariant;
use super::machine::Machine;
use super::ranges::{Ranged, ranged};
use super::rings::{MOST_RINGS, Rings};
use crate::ir::diagram::{DiagramResult, Diagrams};

#[derive(Clone, Copy)]
pub struct Folded<'a> {
    pub fold: &'a Fold,
    pub inputs: &'a ListSpace<'a>,
    pub alphabet: &'a Alphabet,
}

impl Folded<'_> {
    pub fn is_proved(self, diagrams: &Diagrams) -> DiagramResult<bool> {
        if self.inputs.legal.is_empty() {
            return Ok(true);
        }
        let wider = self.inputs.with_short_lists(diagrams)?;
        let ranged =
            ranged(diagrams, self.fold, wider.as_ref().unwrap_or(self.inputs), self.alphabet)?;
        let excludes = |with_bounds| {
            Rings::new(&ranged.machine, invariant(&ranged, with_bounds)?)?.exclude_the_start()
        };
        Ok(commutes(&ranged.machine)?
            && (!has_few_sums(&ranged) && excludes(false)? || excludes(true)?))
    }

    /// Among lists of a few items, and whether the fold is true to its backward passes there.
    pub fn short_suspect(self, diagrams: &Diagrams) -> DiagramResult<(Option<SuspectList>, bool)> {
        let short = self.inputs.shorter_than(diagrams, MOST_RINGS + 1)?;
        if short.legal.is_empty() {
            return Ok((None, self.fold.reordered.is_empty()));
        }
        let ranged = ranged(diagrams, self.fold, &short, self.alphabet)?;
        let mut rings = Rings::new(&ranged.machine, invariant(&ranged, has_few_sums(&ranged))?)?;
        Ok((rings.short_suspect()?, commutes(&ranged.machine)?))
    }

    /// The shortest is last.
    pub fn long_suspects(self, diagrams: &Diagrams) -> DiagramResult<Vec<SuspectList>> {
        let ranged = ranged(diagrams, self.fold, self.inputs, self.alphabet)?;
        Rings::new(&ranged.machine, invariant(&ranged, false)?)?.long_suspects()
    }
}

/// With more, a proof is first tried without their bounds.
fn has_few_sums(ranged: &Ranged<'_>) -> bool {
    ranged.sums.len() <= 2
}

/// Whether two steps leave the registers of backward passes alike in either order, with no fault.
fn commutes(machine: &Machine<'_>) -> DiagramResult<bool> {
    let (diagrams, fold) = (machine.diagrams, machine.fold);
    if fold.reordered.is_empty() {
        return Ok(true);
    }
    let is_of_a_step = |slot| {
        machine.letter_slots.contains(&slot) || machine.place.word.support().any(|it| it.0 == slot)
    };
    let moved = |slot| slot + usize::from(is_of_a_step(slot));
    let one = machine.stepping(&machine.states)?;
    let both = diagrams.and(&one, &one.renamed(moved))?;
    let mut orders = Vec::new();
    for order in [[false, true], [true, false]] {
        let mut registers = Vec::from_iter(machine.registers.iter().map(|it| it.word.clone()));
        for is_the_other in order {
            let word = |&wire: &Wire| match wire {
                Wire::Register(at) => registers[at].clone(),
                _ if is_the_other => machine.word(wire).renamed(moved),
                _ => machine.word(wire),
            };
            let (nexts, faulty) = diagrams.outputs(
                &fold.step,
                &Vec::from_iter(fold.step.inputs.iter().map(word)),
                &both,
            )?;
            if !diagrams.and(&both, &faulty)?.is_empty() {
                return Ok(false);
            }
            for &at in &fold.reordered {
                registers[at] = nexts[at].clone();
            }
        }
        orders.push(registers);
    }
    for &at in &fold.reordered {
        if !diagrams.and(&both, &diagrams.unequal(&orders[0][at], &orders[1][at])?)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
