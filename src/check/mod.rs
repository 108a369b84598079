//! One check: the schedule lists its stages, each adds to the record, and `conclude` reads that.

pub(crate) mod checkpoint;
mod conclude;
#[cfg(feature = "cli")]
pub(crate) mod corpus;
mod record;
pub(crate) mod regressions;
mod request;
mod run;
mod schedule;
mod shards;
mod stages;
pub(crate) mod stored;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use conclude::missing_shards;
pub(crate) use request::{Engine, Request};
pub(crate) use run::check;
pub(crate) use shards::merge_shards;
