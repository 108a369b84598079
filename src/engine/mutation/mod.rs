//! Kills the off-by-one mutants of a formula, and audits tests with them.
