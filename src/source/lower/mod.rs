//! Turns a syntax tree into SSA form, by following every path through the program at once.
//!
//! It is a partial evaluator: what does not depend on the input, such as filling a table or
//! splitting a line, simply runs, and the rest is left behind as operations.

mod arithmetic;
pub(super) mod bits;
mod calls;
mod conversions;
mod dynamic;
mod entry;
mod expressions;
mod flow;
mod formats;
mod indexing;
mod iteration;
mod library;
mod lists;
mod loops;
pub(super) mod memory;
mod operators;
mod places;
mod returns;
pub(super) mod state;
mod streams;
mod texts;

pub(super) use entry::Lowerer;
