//! Python.

mod library;
mod numbers;
mod parse;
mod semantics;
mod sequences;
mod streams;

pub(super) use semantics::Python;
