//! Fits short formulas to the verdicts or the Grundy values of a few cases.

mod propose;
mod residue_pairs;
mod signs;
mod terms;
mod wording;

pub(crate) use signs::{conditions, quantities};
