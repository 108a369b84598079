//! Java, as tree-sitter parses it.

mod classes;
mod code;
mod file;

pub(crate) use file::read;
