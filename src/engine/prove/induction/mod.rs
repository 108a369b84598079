//! Proves formulas from a game file's moves alone, by induction. `docs/induction.md` tells how.

mod arena;
mod measure;
mod prover;
mod range;
mod smt;
mod steps;

pub(crate) use prover::{RuleInduction, Theorem, grundy_formula, is_beyond_tables};
#[cfg(feature = "selftest")]
pub(crate) use {arena::Arena, prover::AnyWritten, steps::Unproved};
