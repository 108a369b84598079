//! Reads a formula from the text that really runs.

pub(crate) mod tree;
