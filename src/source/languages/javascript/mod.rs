//! JavaScript, as Node runs it.

mod library;
mod node;
mod numbers;
mod parse;
mod semantics;

pub(crate) use parse::read;
pub(crate) use semantics::JavaScript;
