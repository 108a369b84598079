//! Stores values in slots, and takes scalars out of them.

use super::memory::{Datum, Held, Home};
use super::state::Lowering;
use crate::ir::Id;
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    pub fn held(&mut self, datum: Datum) -> Held {
        Held { datum, is_set: self.build.boolean(true) }
    }

    pub fn set(&mut self, slot: usize, held: Option<Held>) {
        let own = self.frames.last().map(|frame| Home::Routine(frame.routine));
        self.shared_writes += usize::from(Some(self.memory.home(slot)) != own);
        self.memory.set(slot, held);
    }

    pub fn store(&mut self, slot: usize, datum: Datum) {
        let held = self.held(datum);
        self.set(slot, Some(held));
    }

    /// What a slot of the evaluator's own holds.
    pub fn peek(&self, slot: usize) -> Datum {
        self.memory.get(slot).map_or(Datum::Unknown, |held| held.datum.clone())
    }

    pub fn scalar(&self, datum: &Datum, span: Span) -> Reading<Id> {
        match datum {
            Datum::Scalar(value) => Ok(*value),
            Datum::Nothing => span.refuse("this has no value"),
            Datum::Unknown => span.outside("a value whose kind depends on the input"),
            _ => span.outside("this use of what is not a number"),
        }
    }

    /// A whole number that is the same for every input.
    pub fn known_number(&self, datum: &Datum, span: Span) -> Reading<i128> {
        let value = self.scalar(datum, span)?;
        let ty = self.build.ty(value);
        match self.build.constant_value(value) {
            Some(known) if ty.is_int() && ty.holds(known.0) => Ok(known.0),
            _ => span.outside("a size or a place that depends on the input"),
        }
    }

    /// A value of the type, for where none is ever read.
    pub fn placeholder(&mut self, ty: Type) -> Id {
        if ty == Type::Text {
            self.build.text("")
        } else {
            self.build.constant(ty, Default::default())
        }
    }
}
