//! Solves a game from its moves: by search, by Grundy values and by its period.

pub(crate) mod cycle;
pub(crate) mod fit;
pub(crate) mod fixpoint;
pub(crate) mod graph;
mod in_rust;
mod look_ahead;
pub(crate) mod minimax;
pub(crate) mod nim_sum;
pub(crate) mod python;
pub(crate) mod retrograde;
pub(crate) mod solver;
pub(crate) mod sparse;
pub(crate) mod store;
pub(crate) mod sum;
pub(crate) mod table;
pub(crate) mod written;

pub(crate) use cycle::Cycle;
pub(crate) use in_rust::Coded;
pub use in_rust::Rules;
