//! A check's result, for Rust code.

use std::fmt;

use crate::judge::{Evidence, Verdict};
use crate::report::{Checked, json, terminal};

/// What a [`Check`](crate::Check) found. It displays as the command line prints it.
#[derive(Debug, Clone)]
#[must_use]
pub struct Report {
    pub(super) checked: Checked,
    pub(super) first_wrong: Option<Vec<u64>>,
}

impl Report {
    /// Whether the candidate agrees with the reference.
    pub fn verdict(&self) -> Verdict {
        self.checked.outcome.verdict(0)
    }

    /// How that is known.
    pub fn evidence(&self) -> Evidence {
        self.checked.outcome.evidence
    }

    /// The number of cases covered, or `u128::MAX` if there are more.
    pub fn cases(&self) -> u128 {
        self.checked.outcome.findings.compared
    }

    /// The number of wrong cases among them, or `u128::MAX` if there are more.
    pub fn wrong(&self) -> u128 {
        self.checked.outcome.wrong(0).count()
    }

    /// The smallest wrong input among them.
    pub fn first_wrong(&self) -> Option<&[u64]> {
        self.first_wrong.as_deref()
    }

    /// The document that `--json` prints.
    pub fn to_json(&self) -> String {
        json::text(&json::document(std::slice::from_ref(&self.checked)))
    }

    /// # Panics
    ///
    /// With the report as its message, unless the verdict is [`Verdict::Agrees`].
    #[track_caller]
    pub fn assert_agrees(&self) {
        assert!(self.verdict() == Verdict::Agrees, "\n{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&terminal::render(&self.checked, false))
    }
}
