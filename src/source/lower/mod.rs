//! Turns a syntax tree into SSA form, by following every path through the program at once.
//!
//! It is a partial evaluator: what does not depend on the input, such as filling a table or
//! splitting a line, simply runs, and the rest is left behind as operations.

mod bits;
mod builtins;
mod calls;
mod conversions;
mod dynamic;
mod entry;
mod expressions;
mod flow;
mod formats;
mod indexing;
mod inference;
mod iteration;
mod library;
mod lists;
mod loops;
mod memory;
mod operators;
mod places;
mod returns;
mod state;
mod streams;
mod texts;

pub(super) use entry::Lowerer;
