//! Rust.

mod inference;
mod iterators;
mod library;
mod parse;
mod semantics;

pub(super) use semantics::Rust;
