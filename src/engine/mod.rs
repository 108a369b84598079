//! Engines choose the inputs; the judge below them compares.

mod check;
pub(crate) mod checkpoint;
mod conclude;
mod cover;
pub(crate) mod explore;
pub(crate) mod fuzz;
pub(crate) mod mutation;
mod plan;
mod proof;
pub(crate) mod property;
pub(crate) mod prove;
pub(crate) mod regressions;
pub(crate) mod self_check;
pub(crate) mod shards;
mod stand_ins;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod testset;

pub(crate) use check::check;
pub(crate) use plan::{Engine, Plan, Progress};
