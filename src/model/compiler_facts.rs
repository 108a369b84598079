//! What the build of a file has settled, which its text alone cannot tell.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Default)]
pub(crate) struct CompilerFacts {
    /// The words of the file that its headers define as macros.
    pub macros: BTreeMap<String, HeaderMacro>,
    /// Of the names in quotes after `#include`, those that only the compiler's own headers have.
    pub system_headers: BTreeSet<String>,
    /// The functions whose meaning the compiler assumes, and calls of which it may add.
    pub builtins: BTreeSet<String>,
    /// The file's functions, a call of which may reach one of the library instead.
    pub overloaded: BTreeSet<String>,
    /// Before C++17, the operands of `<<` and `>>` on a stream have no order.
    pub has_unordered_streams: bool,
    /// Whether `long` has 32 bits, as on Windows.
    pub has_narrow_long: bool,
    /// What a driver calls its function with.
    pub passed: Vec<CallArgument>,
}

/// One argument of a function, by the number of the game's parameter.
#[derive(Debug, Clone, Copy)]
pub(crate) enum CallArgument {
    Value(usize),
    Length(usize),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct HeaderMacro {
    pub takes_arguments: bool,
    /// Whether it is defined before any header is read.
    pub is_predefined: bool,
    /// Every word that is met while it is expanded.
    pub words: BTreeSet<String>,
}
