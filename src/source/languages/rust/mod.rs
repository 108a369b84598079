//! Rust.

mod inference;
mod library;
mod parse;
mod semantics;

pub(super) use semantics::Rust;
