//! Fits short formulas to the verdicts or the Grundy values of a few cases.

mod propose;
mod residue_pairs;
mod terms;
mod wording;

pub(crate) use propose::{conditions, quantities};
