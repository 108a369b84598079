//! Java.

mod library;
mod parse;
mod semantics;
mod streams;

pub(crate) use parse::read;
pub(crate) use semantics::Java;
