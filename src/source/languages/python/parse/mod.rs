//! Python, as tree-sitter parses it.

mod expressions;
mod file;
mod statements;

pub(crate) use file::read;
