//! Loops: run while the input has no say in them, and from then on left in the operations.

use std::collections::BTreeMap;

use super::flow::PathWork;
use super::memory::{Datum, Held, Home};
use super::state::Lowering;
use crate::ir::{Id, Loop};
use crate::source::syntax::{Reading, Span, Type};

/// A loop that corrects a guess ends within these, and so needs no method that follows loops.
const ITERATIONS_PEELED: usize = 2;
/// For a loop that cannot be left in the operations, as when it fills a table.
const MOST_ITERATIONS_UNROLLED: usize = 128;

/// How a slot that the loop changes gets from one iteration to the next.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Carried {
        ty: Type,
        may_be_unset: bool,
    },
    /// No iteration may use what the one before left in it.
    Forgotten,
}

type Passages = BTreeMap<usize, Passage>;

impl<'a> Lowering<'a> {
    /// Runs the body until every path has jumped out of it.
    pub fn repeat(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<Datum> {
        let (mut unrolled, mut first_refusal) = (0, None);
        while !self.is_unreached() {
            let before = self.build.guard();
            self.steps += 1;
            body(self).map_err(|refusal| first_refusal.take().unwrap_or(refusal))?;
            if self.build.guard() == before || self.is_unreached() {
                continue;
            }
            unrolled += 1;
            if unrolled == ITERATIONS_PEELED {
                first_refusal = self.leave_loop(span, body).err();
            } else if unrolled == MOST_ITERATIONS_UNROLLED {
                let always = self.build.boolean(true);
                self.unsettle_if(
                    always,
                    "goes round too often for a loop that changes a list or prints",
                    span,
                )?;
                self.end_path();
            }
        }
        Ok(Datum::Nothing)
    }

    /// Tries until it knows every slot that the body changes. A refusal leaves all as it was.
    fn leave_loop(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        let (size, mark, entered) = (self.build.size(), self.memory.mark(), self.build.guard());
        let jumps: Vec<usize> = self.landings.iter().map(|it| it.arrivals.len()).collect();
        let (frames, mut passages) = (self.frames.len(), Passages::new());
        loop {
            let is_done = self.try_loop(&mut passages, span, body);
            if matches!(is_done, Ok(true)) {
                return Ok(());
            }
            self.memory.undo(mark);
            self.frames.truncate(frames);
            self.landings.truncate(jumps.len());
            for (landing, &count) in self.landings.iter_mut().zip(&jumps) {
                landing.arrivals.truncate(count);
            }
            self.build.truncate(size);
            self.build.set_guard(entered);
            is_done?;
        }
    }

    /// Lowers the body once, and is done if it passes on just what `passages` say.
    fn try_loop(
        &mut self,
        passages: &mut Passages,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Reading<bool> {
        let (entered, lists, mark) =
            (self.build.guard(), self.memory.lists.len(), self.memory.mark());
        let mut variables = Vec::new();
        for (&slot, &passage) in &*passages {
            let held = match passage {
                Passage::Forgotten => self.held(Datum::Unknown),
                Passage::Carried { ty, may_be_unset } => {
                    let [value, is_set] = self.carriable(slot, ty);
                    let value = self.build.carried(value);
                    let is_set = if may_be_unset { self.build.carried(is_set) } else { is_set };
                    variables.push((slot, [value, is_set], may_be_unset));
                    Held { datum: Datum::Scalar(value), is_set }
                }
            };
            self.set(slot, Some(held));
        }
        let start = self.build.size();
        body(self)?;
        let mut carried = Vec::new();
        for (slot, own, may_be_unset) in variables {
            let next = self.carriable(slot, self.build.ty(own[0]));
            carried.extend(own.into_iter().zip(next).take(1 + usize::from(may_be_unset)));
        }
        let is_old = |home| !matches!(home, Home::List(list) if list >= lists);
        let mut after = self.memory.changes_since(mark, is_old);
        if self.is_unreached() {
            after.clear();
        }
        self.memory.undo(mark);
        let planned = passages.clone();
        for (slot, after) in after {
            if after.as_ref() != self.memory.get(slot) || planned.contains_key(&slot) {
                passages.insert(slot, self.passage(slot, after, planned.get(&slot), span)?);
            }
        }
        if *passages == planned {
            self.build.repeat(Loop { entered, carried, body: start }, span);
            self.end_path();
        }
        Ok(*passages == planned)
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

    /// For a slot that holds what it did before the body, and held `after` at its end.
    fn passage(
        &self,
        slot: usize,
        after: Option<Held>,
        planned: Option<&Passage>,
        span: Span,
    ) -> Reading<Passage> {
        let needs = |held: Option<&Held>| match held {
            None | Some(Held { datum: Datum::Nothing, .. }) => None,
            Some(&Held { datum: Datum::Scalar(value), is_set }) => {
                let may_be_unset = self.truth_of(is_set) != Some(true);
                Some(Passage::Carried { ty: self.build.ty(value), may_be_unset })
            }
            Some(_) => Some(Passage::Forgotten),
        };
        let ends = [needs(self.memory.get(slot)), needs(after.as_ref())];
        let joined = ends.iter().flatten().chain(planned).copied().reduce(|a, b| match (a, b) {
            (
                Passage::Carried { ty, may_be_unset },
                Passage::Carried { ty: other, may_be_unset: too },
            ) if ty == other => Passage::Carried { ty, may_be_unset: may_be_unset || too },
            _ => Passage::Forgotten,
        });
        match (joined, self.memory.home(slot)) {
            (Some(Passage::Carried { ty, may_be_unset }), _) => {
                Ok(Passage::Carried { ty, may_be_unset: may_be_unset || ends.contains(&None) })
            }
            (_, Home::Global | Home::Routine(_)) => Ok(Passage::Forgotten),
            _ => span.outside("a loop that prints or collects as often as the input says"),
        }
    }
}
