//! Proves formulas from a game file's moves alone, by induction. `docs/induction.md` tells how.

mod measure;
mod prover;
mod range;
mod smt;
mod steps;
mod transitions;

pub(crate) use prover::{
    Counterexamples, RuleInduction, Theorem, grundy_formula, is_beyond_tables,
};
#[cfg(feature = "selftest")]
pub(crate) use {prover::AnyWritten, steps::Unproved, transitions::TransitionSystem};
