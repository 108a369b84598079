//! Java.

mod library;
mod parse;

pub(crate) use parse::read;
