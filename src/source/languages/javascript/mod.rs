//! JavaScript, as Node runs it.

mod library;
mod node;
mod numbers;
mod parse;
mod semantics;

pub(super) use semantics::JavaScript;
