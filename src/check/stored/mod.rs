//! Format 1 of results, as checkpoints, shard files and fuzz logs hold them.
//!
//! Users keep such files, so a field here may be added, with a default, but never changed.

mod findings;
mod outcome;
mod shard;
mod values;

pub(crate) use findings::StoredFindings;
pub(crate) use outcome::StoredOutcome;
pub(crate) use shard::StoredShard;
pub(super) use values::{StoredInput, StoredList, read_number};
