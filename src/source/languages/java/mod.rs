//! Java.

mod library;
mod parse;
mod semantics;
mod streams;

pub(super) use semantics::Java;
