//! Turns a syntax tree into SSA form, by following every path through the program at once.
//!
//! It is a partial evaluator: what does not depend on the input, such as filling a table or
//! splitting a line, simply runs, and the rest is left behind as operations.
//!
//! Nothing here knows which language it runs. It asks a [`Semantics`].

mod algorithms;
mod arithmetic;
mod bits;
mod calls;
mod cases;
mod conversions;
mod dynamic;
mod entry;
mod expressions;
mod file;
mod flow;
mod formats;
mod guards;
mod indexing;
mod iteration;
mod letters;
mod library;
mod lists;
mod loops;
mod markers;
mod memory;
mod operators;
mod pass_writes;
mod passages;
mod passes;
mod places;
mod properties;
mod reading;
mod returns;
mod runs;
mod state;
mod streams;
mod texts;
mod values;

pub(super) use bits::BitCount;
pub(super) use entry::Lowerer;
pub(super) use file::Parts;
pub(super) use memory::{Datum, Lazy, ListKind};
pub(super) use properties::{
    Arrays, AssignmentOrder, Booleans, FloatToInteger, Properties, TextEquality, Typing, Wrapping,
};
pub(super) use state::{Builtins, InputEvent, Lowering, Semantics};
