//! Compares candidates' answers with the expected ones under every engine, and keeps what differs.

mod candidate;
mod compare;
mod findings;
mod outcome;
pub(crate) mod pattern;
mod shard;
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
pub(crate) use tally::{Hull, Miss, Tally};
pub(crate) use tally::{MAX_LISTED, Members};
pub(crate) use window::Window;
