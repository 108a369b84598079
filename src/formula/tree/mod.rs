//! One typed tree for every language, and the ways to evaluate it.
