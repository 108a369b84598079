//! Turns a syntax tree into SSA form, by following every path through the program at once.
//!
//! It is a partial evaluator: what does not depend on the input, such as filling a table or
//! splitting a line, simply runs, and the rest is left behind as operations.
//!
//! Nothing here knows which language it runs. It asks a [`Semantics`].

mod arithmetic;
mod bits;
mod calls;
mod conversions;
mod dynamic;
mod entry;
mod expressions;
mod flow;
mod formats;
mod guards;
mod indexing;
mod iteration;
mod library;
mod lists;
mod loops;
mod memory;
mod operators;
mod places;
mod properties;
mod returns;
mod state;
mod streams;
mod texts;
mod values;

pub(super) use bits::BitCount;
pub(super) use entry::Lowerer;
pub(super) use memory::{Datum, ListKind};
pub(super) use properties::{
    Arrays, AssignmentOrder, Booleans, FloatToInteger, Properties, TextEquality, Typing, Wrapping,
};
pub(super) use state::{Builtins, InputEvent, Lowering, Semantics};
