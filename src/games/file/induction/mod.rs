//! Proves formulas from a game file's moves alone, by induction. `docs/induction.md` tells how.

#[cfg(feature = "selftest")]
mod against_table;
mod arena;
mod measure;
mod prover;
mod range;
mod reference;
#[cfg(feature = "cli")]
mod smt;
mod steps;

#[cfg(feature = "selftest")]
pub(crate) use against_table::against_table;
pub(crate) use prover::{RuleInduction, Theorem};
pub(crate) use reference::is_beyond_tables;
pub(super) use reference::{add, add_to_sum, prove_solution};
