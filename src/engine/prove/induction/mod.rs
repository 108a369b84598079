//! Proves formulas from a game file's moves alone, by induction. `docs/provers.md` tells how.

mod measure;
mod prover;
mod range;
mod smt;
mod steps;
mod transitions;

pub(crate) use prover::{
    AnyWritten, Counterexamples, FoundFormula, RuleInduction, Theorem, grundy_formula,
    is_beyond_tables,
};
pub(crate) use range::PlayRange;
pub(crate) use steps::{FIRST_CHOICE_SLOT, Proving, RuleMoves, Unproved, VALUE_SLOT};
#[cfg(feature = "selftest")]
pub(crate) use transitions::TransitionSystem;
