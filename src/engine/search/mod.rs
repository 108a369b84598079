//! Seeks a wrong input where no proof or sweep reaches, and shrinks it.
//!
//! `turns.rs` shares the time among tactics. Each chooses inputs in its own way, and hands them to
//! the `Sampler`, which runs each once and keeps the findings.

mod balance;
mod climb;
mod comparisons;
mod conditions;
mod corpus;
mod draws;
mod edges;
mod feedback;
mod lexemes;
mod listed;
mod long_plays;
mod numbers;
mod sampler;
mod smallest;
mod tactic;
mod thresholds;
mod turns;

pub(crate) use balance::balanced;
pub(crate) use climb::climb_on;
pub(crate) use edges::{downwards, largest_of_each_kind, limits};
pub(crate) use long_plays::prolong;
pub(crate) use numbers::mentioned_inputs;
pub(crate) use sampler::{Sampler, Sampling, spot_checks};
pub(crate) use turns::search;
