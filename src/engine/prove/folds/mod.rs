//! Proves formulas on lists of every length. `docs/provers.md` tells how.
//!
//! The passes of two formulas run side by side as one fold, and diagrams show that no list leads it
//! to a difference. The formula that the others are held to is proved from the rules, once.

mod alphabet;
mod body;
mod compare;
mod fold;
mod induction;
mod inputs;
mod invariants;
mod machine;
mod moves;
mod passes;
mod planes;
mod questions;
mod ranges;
mod reference;
mod rings;
mod section;
mod shapes;
mod streaks;
mod weave;

pub(crate) use alphabet::GrundyTable;
pub(crate) use compare::{Comparison, Likeness};
pub(crate) use fold::Unfolded;
pub(crate) use reference::{ListInduction, ListRules, ListTheorem};
