//! The integer expressions of game files: C's syntax, with every value a signed 64-bit integer.

mod bounds;
mod diagram;
mod line;
mod smt;
mod tree;

pub(crate) use tree::{Expression, Undefined};
