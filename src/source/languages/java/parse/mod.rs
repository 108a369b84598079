//! Java, as tree-sitter parses it.

mod classes;
mod code;
mod file;
mod front_end;
mod objects;
