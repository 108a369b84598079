//! C and C++, as tree-sitter parses them.

mod algorithms;
mod bare;
mod calls;
mod cpp;
mod directives;
mod file;
mod front_end;
mod hackerrank;
mod headers;
mod preprocessor;
mod scans;
mod types;
mod unused;
