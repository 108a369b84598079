//! A remark on a result, and what it is about, which decides whether a terminal shows it.

use serde::{Deserialize, Serialize};

/// No conclusion rests on one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Note {
    pub topic: Topic,
    pub text: String,
}

/// In the order in which they matter to someone whose program agrees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Topic {
    /// Inputs that were asked about, and whose answers were not judged.
    NotJudged,
    /// What the result rests on, or is short of: a solution, an interruption, a checkpoint, a shard.
    Scope,
    /// A way in which a program that agrees may yet fail on a judge.
    Risk,
    /// More about a wrong input.
    Find,
    /// Why there is no proof.
    NoProof,
    /// That a search has used all its time, as most do.
    Time,
    /// How the run was done.
    Method,
}

impl Topic {
    pub fn note(self, text: impl Into<String>) -> Note {
        Note { topic: self, text: text.into() }
    }
}
