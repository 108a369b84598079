//! What whowins tests itself with: the bodies of its fuzz targets, and random formulas.

#[cfg(feature = "selftest")]
mod against_table;
#[cfg(feature = "selftest")]
pub mod equivalence;
#[cfg(feature = "selftest")]
mod folds;
#[cfg(feature = "selftest")]
mod induction;
#[cfg(feature = "selftest")]
mod own_targets;
#[cfg(feature = "selftest")]
pub(crate) mod prover;
#[cfg(feature = "selftest")]
pub(crate) mod random_ir;
#[cfg(feature = "selftest")]
pub(crate) mod random_loops;
#[cfg(feature = "selftest")]
mod random_passes;
#[cfg(test)]
pub(crate) mod random_source;
mod stones;
pub(crate) mod targets;
