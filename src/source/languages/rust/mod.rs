//! Rust.

mod library;
mod parse;

pub(crate) mod inference;
pub(crate) use parse::read;
