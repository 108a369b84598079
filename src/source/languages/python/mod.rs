//! Python.

mod library;
mod numbers;
mod parse;
mod semantics;
mod streams;

pub(super) use semantics::Python;
