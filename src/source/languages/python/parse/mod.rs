//! Python, as tree-sitter parses it.

mod expressions;
mod file;
mod front_end;
mod statements;
