//! Java.

mod library;
mod parse;
mod pipelines;
mod semantics;
mod streams;

pub(super) use semantics::Java;
