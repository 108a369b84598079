//! The state of one run of the partial evaluator.

use std::collections::HashMap;
use std::rc::Rc;

use super::memory::{Changes, Datum, Held, Home, Slots};
use crate::ir::{Builder, Fault, Id};
use crate::model::{Names, Syntax};
use crate::source::syntax::{Module, Reading, Span, Type};

pub(crate) struct Lowering<'a> {
    pub module: &'a Module,
    pub names: &'a Names,
    pub syntax: Syntax,
    /// The types that Rust infers for literals and for `parse`.
    pub inferred: &'a HashMap<Span, Type>,
    /// Whether Java's integers fault where they would wrap, to name the cause of a wrong verdict.
    pub is_strict: bool,
    pub build: Builder,
    pub memory: Slots,
    pub streams: ProgramStreams,
    /// The places that can be jumped to, innermost last.
    pub landings: Vec<Landing>,
    pub frames: Vec<CallFrame>,
    /// Once a function is called for a case, the number of lists that outlive the call.
    pub lasting_lists: Option<usize>,
    /// How often a slot was written that is not the running routine's own.
    pub shared_writes: usize,
    /// The nodes of the syntax tree that have been run, and how many may be.
    pub steps: usize,
    pub most_steps: usize,
    pub most_operations: usize,
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum JumpTarget {
    Label(usize),
    /// The end of this routine.
    Return(usize),
    /// The start of the running routine, for a call of itself that is its last act.
    Again,
    /// The end of the program.
    Exit,
}

pub(crate) struct Landing {
    pub target: JumpTarget,
    pub mark: usize,
    pub shared_writes: usize,
    pub lists: usize,
    pub arrivals: Vec<Arrival>,
}

/// One of the paths that meet at some point.
pub(crate) struct Arrival {
    pub when: Id,
    pub changes: Changes,
    pub value: Datum,
}

/// A call that has not returned.
#[derive(Clone, Copy)]
pub(crate) struct CallFrame {
    pub routine: usize,
    /// Tells it from other calls. None is 0.
    pub number: usize,
    /// Where its calls of itself are a loop: the slots that count them, and the `!` before them.
    pub counters: Option<[usize; 2]>,
}

#[derive(Default)]
pub(crate) struct ProgramStreams {
    /// The input file. A function that is called for each case has none.
    pub input: Option<Rc<str>>,
    /// The slots that hold how much was read, what was printed, and whether some of it still
    /// waits in a buffer.
    pub cursor: usize,
    pub output: usize,
    pub unflushed: usize,
    /// The one way in which the program reads, and the one in which it prints.
    pub reader: Option<&'static str>,
    pub writer: Option<&'static str>,
    pub opened: Vec<&'static str>,
    /// Node's listeners, by their events.
    pub listeners: Vec<(&'static str, Datum)>,
}

impl Lowering<'_> {
    /// Whether the language has C's rules, under which a boolean is a number.
    /// Whether values have types, and variables have none.
    pub fn is_dynamic(&self) -> bool {
        matches!(self.syntax, Syntax::Python | Syntax::JavaScript)
    }

    pub fn truth_of(&self, condition: Id) -> Option<bool> {
        self.build.constant_value(condition).map(|truth| truth.is_true())
    }

    /// Whether no input gets this far.
    pub fn is_unreached(&self) -> bool {
        self.truth_of(self.build.guard()) == Some(false)
    }

    /// Whether every input gets this far.
    pub fn is_always_reached(&self) -> bool {
        self.truth_of(self.build.guard()) == Some(true)
    }

    pub fn end_path(&mut self) {
        let never = self.build.boolean(false);
        self.build.set_guard(never);
    }

    /// Works under a further condition.
    pub fn when<T>(&mut self, condition: Id, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.build.guard();
        let inner = self.build.and(outer, condition);
        self.build.set_guard(inner);
        let result = work(self);
        self.build.set_guard(outer);
        result
    }

    /// `cause` follows the span's text in a sentence.
    pub fn crash_if(&mut self, condition: Id, cause: &'static str, span: Span) {
        self.fault_if(condition, Fault::Failed(cause), span);
    }

    /// Leaves the cases that meet the condition to be run. If that is all of them, it refuses.
    pub fn unsettle_if(&mut self, condition: Id, cause: &'static str, span: Span) -> Reading<()> {
        if self.truth_of(condition) == Some(true) && self.is_always_reached() {
            return span.refuse(format!("this {cause}"));
        }
        self.fault_if(condition, Fault::Unsettled(cause), span);
        Ok(())
    }

    fn fault_if(&mut self, condition: Id, fault: Fault, span: Span) {
        if self.truth_of(condition) != Some(false) {
            self.when(condition, |this| this.build.fail(fault, span));
        }
    }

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
        let known = self.build.constant_value(value).filter(|it| ty.is_int() && ty.holds(it.0));
        known.map_or_else(
            || span.outside("a size or a place that depends on the input"),
            |it| Ok(it.0),
        )
    }

    /// A value of the type, for where none is ever read.
    pub fn placeholder(&mut self, ty: Type) -> Id {
        if ty == Type::Text {
            self.build.text("")
        } else {
            self.build.constant(ty, Default::default())
        }
    }

    /// The type of a plain literal, outside Rust.
    pub fn usual_integer(&self) -> Type {
        match self.syntax {
            Syntax::Python => Type::I128,
            Syntax::JavaScript => Type::SAFE_INTEGER,
            _ => Type::I32,
        }
    }
}
