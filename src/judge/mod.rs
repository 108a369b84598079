//! Compares candidates' answers with the expected ones under every engine, and keeps what differs.

mod blocks;
mod candidate;
mod compare;
mod findings;
mod outcome;
pub(crate) mod pattern;
mod shard;
mod sizes;
mod tally;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use candidate::{Candidate, SourceForm};
pub(crate) use compare::{AnswerBuffers, Judge};
pub(crate) use findings::{Change, Findings, RulesReach};
pub(crate) use outcome::{Discrepancy, Outcome};
pub use outcome::{Evidence, Verdict};
pub(crate) use shard::Shard;
pub(crate) use sizes::{InputSize, SizeBand, Sizes};
pub(crate) use tally::{Hull, MAX_LISTED, Members, Miss, Tally};
pub(crate) use window::Window;
