//! C, C++, and bare formulas.

mod library;
mod parse;

pub(crate) use parse::{bare, read};
