//! Rust.

mod inference;
mod library;
mod parse;
mod semantics;

pub(crate) use parse::read;
pub(crate) use semantics::Rust;
