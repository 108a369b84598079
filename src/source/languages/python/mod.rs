//! Python.

mod library;
mod numbers;
mod parse;
mod semantics;
mod streams;

pub(crate) use parse::read;
pub(crate) use semantics::Python;
