//! JavaScript, as tree-sitter parses it.

mod expressions;
mod file;
mod misparsed;

pub(crate) use file::read;
