//! C and C++, as tree-sitter parses them.

mod calls;
mod cpp;
mod file;
mod preprocessor;
mod types;

pub(crate) use file::{bare, read};
