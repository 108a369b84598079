//! Goes backwards from the states at which two formulas differ. Each step back is a ring.

use super::fold::{FoldState, Letter, Wire};
use super::inputs::SuspectList;
use super::machine::{Holder, Machine};
use crate::ir::Scratch;
use crate::ir::diagram::{DiagramResult, Set, Word};

/// Right formulas have settled in 1 to 5.
pub const MOST_RINGS: usize = 12;
/// So many are kept exact, for a pass that treats its last items otherwise.
const EXACT_RINGS: u64 = 3;
/// Each costs about a tenth of a second on the longest lists.
const CONSTANT_LISTS: usize = 4;
const STEPS_AFTER_A_CONSTANT_LIST: u64 = 2;
const LONGEST_CONSTANT_LIST: i128 = 1 << 20;

pub struct Rings<'a> {
    machine: &'a Machine<'a>,
    invariant: Set,
    starts: Set,
    /// For the place and each register: the states and letters, with its next value.
    steps: Vec<(&'a Holder, Set)>,
    /// The letters, at any place before the end.
    letters: Set,
    /// States and letters at which a step faults.
    faults: Set,
    /// The states that come to a difference in just so many steps.
    exact: Vec<Set>,
}

impl<'a> Rings<'a> {
    pub fn new(machine: &'a Machine<'a>, invariant: Set) -> DiagramResult<Self> {
        let (diagrams, fold) = (machine.diagrams, machine.fold);
        let (firsts, faulty_starts) = machine.outputs(&fold.start, &machine.states)?;
        let starts = diagrams.and(&machine.states, &machine.starts(&firsts, |_| true)?)?;
        let stepping = machine.stepping(&machine.states)?;
        let (nexts, faults) = machine.outputs(&fold.step, &stepping)?;
        let next_place = machine.next_place()?;
        let holders = machine.registers.iter().zip(&nexts).chain([(&machine.place, &next_place)]);
        let step =
            |(holder, next): (&'a Holder, &Word)| Ok((holder, holder.becoming(diagrams, next)?));
        let steps =
            holders.filter(|it| !it.0.is_constant()).map(step).collect::<DiagramResult<_>>()?;
        let letters = machine.stepping(&Set::all_if(true))?;
        let ending = machine.steps_before_the_end(&invariant, 0)?;
        let (results, faulty_ends) = machine.outputs(&fold.end, &ending)?;
        let mut wrong =
            diagrams.or(results[0].holds(), &diagrams.or(&faulty_starts, &faulty_ends)?)?;
        wrong = diagrams.and(&ending, &wrong)?;
        for (guess, actual) in machine.guesses.iter().zip(&results[1..]) {
            wrong = diagrams.and(&wrong, &diagrams.equal(&guess.word, actual)?)?;
        }
        let faults = diagrams.and(&diagrams.and(&stepping, &faults)?, &invariant)?;
        Ok(Self { machine, invariant, starts, steps, letters, faults, exact: vec![wrong] })
    }

    /// The states and letters that lead to these states. One register at a time is far less work than all.
    fn leading_to(&self, states: &Set) -> DiagramResult<Set> {
        let next = states.renamed(|slot| slot + usize::from(self.machine.is_of_the_state(slot)));
        let support = Vec::from_iter(next.support());
        let is_read = |(holder, _): &&(&Holder, Set)| {
            support.iter().any(|&(slot, level)| holder.has_next(slot, level))
        };
        self.steps.iter().rev().filter(is_read).try_fold(next, |set, (holder, step)| {
            self.machine
                .diagrams
                .exists_in_both(&set, step, |slot, level| holder.has_next(slot, level))
        })
    }

    fn before(&self, states: &Set) -> DiagramResult<Set> {
        let (machine, leading) = (self.machine, self.leading_to(states)?);
        let before = machine.diagrams.exists_in_both(&leading, &self.letters, |slot, _| {
            machine.letter_slots.contains(&slot)
        })?;
        machine.diagrams.and(&before, &self.invariant)
    }

    fn faulting_states(&self) -> DiagramResult<Set> {
        self.machine.diagrams.exists(&self.faults, |slot| self.machine.letter_slots.contains(&slot))
    }

    /// Whether no list leads to a difference or a fault.
    pub fn exclude_the_start(&self) -> DiagramResult<bool> {
        let (machine, diagrams) = (self.machine, self.machine.diagrams);
        let mut ring = diagrams.or(&self.exact[0], &self.faulting_states()?)?;
        let (mut all, exact) = (ring.clone(), machine.fold.overrun + EXACT_RINGS);
        let ahead = diagrams.add(&machine.place.word, &Word::constant(exact))?;
        let far = diagrams.without(&self.invariant, &diagrams.less(&machine.places, &ahead)?)?;
        let sizes = machine.inputs.length_slots();
        for steps in 1..=MOST_RINGS as u64 + exact {
            if ring.is_empty() || !diagrams.and(&ring, &self.starts)?.is_empty() {
                break;
            }
            ring = self.before(&ring)?;
            // Each ring is one step further from the end, and so new. Of the length only the parity is kept.
            if steps >= exact {
                let is_bound = |slot, level| level > 0 && sizes.contains(&slot);
                let any_length = diagrams.exists_in_both(&ring, &Set::all_if(true), is_bound)?;
                ring = diagrams.or(&ring, &diagrams.and(&any_length, &far)?)?;
            }
            ring = diagrams.without(&ring, &all)?;
            all = diagrams.or(&all, &ring)?;
        }
        Ok(ring.is_empty())
    }

    /// The states that come to a difference or a fault in just so many steps.
    fn ring(&mut self, steps: usize) -> DiagramResult<&Set> {
        for known in self.exact.len()..=steps {
            let faulting =
                self.machine.steps_before_the_end(&self.faulting_states()?, known as u64)?;
            self.exact
                .push(self.machine.diagrams.or(&self.before(&self.exact[known - 1])?, &faulting)?);
        }
        Ok(&self.exact[steps])
    }

    /// The least of the shortest, if there is one of a few items.
    pub fn short_suspect(&mut self) -> DiagramResult<Option<SuspectList>> {
        let (machine, all_starts) = (self.machine, self.starts.clone());
        for steps in 0..=MOST_RINGS + machine.fold.overrun as usize {
            let starts = machine.diagrams.and(self.ring(steps)?, &all_starts)?;
            if !starts.is_empty() {
                return self.walk(&starts, steps, Vec::new()).map(Some);
            }
        }
        Ok(None)
    }

    /// From some states of a ring to the end, by the least letters.
    fn walk(
        &self,
        from: &Set,
        steps: usize,
        mut letters: Vec<Letter>,
    ) -> DiagramResult<SuspectList> {
        let (machine, diagrams) = (self.machine, self.machine.diagrams);
        let (parameters, mut states) = machine.inputs.least_parameters(diagrams, from)?;
        for ring in self.exact[..steps].iter().rev() {
            let onwards =
                diagrams.and(&diagrams.and(&states, &self.letters)?, &self.leading_to(ring)?)?;
            let faulting = diagrams.and(&self.faults, &states)?;
            let mut either = diagrams.or(&onwards, &faulting)?;
            letters.push(machine.take_least_letter(&mut either)?);
            if !diagrams.and(&either, &faulting)?.is_empty() {
                break;
            }
            let steps = self
                .steps
                .iter()
                .try_fold(either, |steps, (_, step)| diagrams.and(&steps, step))?;
            states = machine.after(&states, &steps)?;
        }
        Ok(SuspectList { parameters, letters })
    }

    /// Repeats one letter until the state falls in one of the nearest rings, or a step faults.
    pub fn long_suspects(&mut self) -> DiagramResult<Vec<SuspectList>> {
        let (machine, diagrams) = (self.machine, self.machine.diagrams);
        self.ring((machine.fold.overrun + STEPS_AFTER_A_CONSTANT_LIST) as usize)?;
        let near = &self.exact[..];
        let any = near.iter().try_fold(Set::all_if(false), |any, ring| diagrams.or(&any, ring))?;
        let any = diagrams.exists(&any, |slot| !machine.is_of_the_state(slot))?;
        let parameters = machine.inputs.parameters_near(diagrams, LONGEST_CONSTANT_LIST)?;
        let (length, scratch) = (parameters[machine.inputs.lists[0]], &mut Scratch::default());
        let mut suspects = Vec::new();
        for letter in machine.usual_letters().into_iter().take(CONSTANT_LISTS) {
            let Some(mut state) = machine.first_state(parameters.clone(), &letter) else {
                continue;
            };
            let so_far = |state: &FoldState| vec![letter.clone(); state.place as usize];
            let shortest =
                suspects.last().map_or(length, |it: &SuspectList| it.letters.len() as i128);
            while state.place <= shortest {
                if machine.holds(&any, &state) {
                    suspects.extend(self.finish(near, &state, so_far(&state))?);
                    break;
                }
                if state.place < length
                    && machine.fold.advance(&mut state, &letter, scratch).is_err()
                {
                    state.place += 1;
                    let parameters = machine.inputs.parameters_near(diagrams, state.place)?;
                    suspects.push(SuspectList { parameters, letters: so_far(&state) });
                    break;
                } else if state.place == length && !machine.holds(&any, &state) {
                    break;
                }
            }
        }
        Ok(suspects)
    }

    fn finish(
        &self,
        rings: &[Set],
        state: &FoldState,
        letters: Vec<Letter>,
    ) -> DiagramResult<Option<SuspectList>> {
        let (machine, diagrams) = (self.machine, self.machine.diagrams);
        let wires =
            Vec::from_iter((0..state.registers.len()).map(Wire::Register).chain([Wire::Place]));
        let words = Vec::from_iter(wires.iter().map(|&wire| machine.word(wire)));
        let here = diagrams.equal_to(&words, &[&state.registers[..], &[state.place]].concat())?;
        for (steps, ring) in rings.iter().enumerate() {
            let states = diagrams.and(ring, &here)?;
            if !states.is_empty() {
                return self.walk(&states, steps, letters).map(Some);
            }
        }
        Ok(None)
    }
}
