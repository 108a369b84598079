//! C, C++, and bare formulas.

mod library;
mod parse;
mod semantics;
mod streams;

pub(crate) use parse::{bare, read};
pub(crate) use semantics::CFamily;
