//! C, C++, and bare formulas.

mod containers;
mod library;
mod parse;
mod semantics;
mod streams;

pub(super) use semantics::CFamily;
