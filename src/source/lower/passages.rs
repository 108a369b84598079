//! How what a loop changes gets from one iteration to the next, and how a trial of it is taken back.

use std::collections::BTreeMap;

use super::markers::has_input;
use super::memory::{Changes, Datum, Held, Home};
use super::state::Lowering;
use crate::ir::Id;
use crate::source::syntax::{Reading, Span, Type};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passage {
    Carried {
        ty: Type,
        may_be_unset: bool,
    },
    /// No iteration may use what the one before left in it.
    Forgotten,
}

pub(crate) type Passages = BTreeMap<usize, Passage>;

/// A slot that is a loop's variable.
pub(crate) struct CarriedSlot {
    pub slot: usize,
    pub value: Id,
    pub is_set: Id,
    may_be_unset: bool,
}

/// How far the lowering had come.
pub(crate) struct Snapshot {
    pub size: usize,
    pub mark: usize,
    pub guard: Id,
    pub assumptions: usize,
    /// The number of arrivals at each landing.
    pub jumps: Vec<usize>,
    frames: usize,
    slots: usize,
    lists: usize,
    pub opened: usize,
}

impl Lowering<'_> {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            size: self.build.size(),
            mark: self.memory.mark(),
            guard: self.build.guard(),
            assumptions: self.build.assumptions(),
            jumps: self.landings.iter().map(|it| it.arrivals.len()).collect(),
            frames: self.frames.len(),
            slots: self.memory.len(),
            lists: self.memory.lists.len(),
            opened: self.streams.opened.len(),
        }
    }

    pub fn roll_back(&mut self, to: &Snapshot) {
        self.memory.undo(to.mark);
        self.frames.truncate(to.frames);
        self.landings.truncate(to.jumps.len());
        for (landing, &count) in self.landings.iter_mut().zip(&to.jumps) {
            landing.arrivals.truncate(count);
        }
        self.streams.opened.truncate(to.opened);
        self.build.truncate(to.size);
        self.build.end_assumptions(to.assumptions, to.size);
        self.build.set_guard(to.guard);
    }

    /// What has been written since, to the slots and the lists that were there then.
    pub fn changes_to_older(&self, than: &Snapshot) -> Changes {
        let mut changes = self.memory.changes_since(than.mark, |_| true);
        changes.retain(|&slot, _| self.memory.is_older(slot, than.slots, than.lists));
        changes
    }

    /// Runs a function of the library, whose own slots and lists are no effect of the call.
    pub fn leaving_no_trace<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, slots, lists) = (self.memory.mark(), self.memory.len(), self.memory.lists.len());
        let result = work(self);
        self.memory.keep_newer(mark, slots, lists);
        result
    }

    /// Makes loop variables of the slots that are carried, and forgets the others.
    pub fn carry(&mut self, passages: &Passages) -> Vec<CarriedSlot> {
        let mut variables = Vec::new();
        for (&slot, &passage) in passages {
            let held = match passage {
                Passage::Forgotten => self.held(Datum::Unknown),
                Passage::Carried { ty, may_be_unset } => {
                    let [value, is_set] = self.carriable(slot, ty);
                    let value = self.build.carried(value);
                    let is_set = if may_be_unset { self.build.carried(is_set) } else { is_set };
                    variables.push(CarriedSlot { slot, value, is_set, may_be_unset });
                    Held { datum: Datum::Scalar(value), is_set }
                }
            };
            self.set(slot, Some(held));
        }
        variables
    }

    /// Each loop variable, with what its slot holds now.
    pub fn next_values(&mut self, variables: &[CarriedSlot]) -> Vec<(Id, Id)> {
        let mut carried = Vec::new();
        for &CarriedSlot { slot, value, is_set, may_be_unset } in variables {
            let next = self.carriable(slot, self.build.ty(value));
            carried
                .extend([value, is_set].into_iter().zip(next).take(1 + usize::from(may_be_unset)));
        }
        carried
    }

    /// A slot's value and whether it is set, with anything in place of a value of another type.
    fn carriable(&mut self, slot: usize, ty: Type) -> [Id; 2] {
        match self.memory.get(slot) {
            Some(&Held { datum: Datum::Scalar(value), is_set }) if self.build.ty(value) == ty => {
                [value, is_set]
            }
            _ => [self.placeholder(ty), self.build.boolean(false)],
        }
    }

    /// Plans for a slot that holds what it did before the body, and held `after` at its end.
    pub fn plan_passage(
        &self,
        passages: &mut Passages,
        slot: usize,
        after: Option<Held>,
        span: Span,
    ) -> Reading<()> {
        let planned = passages.get(&slot).copied();
        if planned.is_none() && after.as_ref() == self.memory.get(slot) {
            return Ok(());
        }
        let ends = [self.memory.get(slot), after.as_ref()].map(|held| self.passage_for(held?));
        let joined = ends.into_iter().flatten().chain(planned).reduce(|a, b| match (a, b) {
            (
                Passage::Carried { ty, may_be_unset },
                Passage::Carried { ty: other, may_be_unset: too },
            ) if ty == other => Passage::Carried { ty, may_be_unset: may_be_unset || too },
            _ => Passage::Forgotten,
        });
        let passage = match (joined, self.memory.home(slot)) {
            (Some(Passage::Carried { ty, may_be_unset }), _) => {
                Passage::Carried { ty, may_be_unset: may_be_unset || ends.contains(&None) }
            }
            (_, Home::Global | Home::Routine(_)) => Passage::Forgotten,
            _ => return span.outside("a loop that prints or collects as often as the input says"),
        };
        passages.insert(slot, passage);
        Ok(())
    }

    fn passage_for(&self, held: &Held) -> Option<Passage> {
        match held.datum {
            Datum::Nothing => None,
            // Texts are compared by their numbers, which say nothing of a word of the input.
            Datum::Scalar(text)
                if self.is_text(&held.datum)
                    && !self.build.is_never_outside_loops(text, has_input) =>
            {
                Some(Passage::Forgotten)
            }
            Datum::Scalar(value) => {
                let may_be_unset = self.truth_of(held.is_set) != Some(true);
                Some(Passage::Carried { ty: self.build.ty(value), may_be_unset })
            }
            _ => Some(Passage::Forgotten),
        }
    }
}
