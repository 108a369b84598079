//! Why an engine stopped, and how it tells of its progress until then.

use crate::judge::Findings;
use crate::model::Budget;

/// Hears what is being done, and the share of it that is finished.
pub(crate) type Progress = dyn Fn(&str, f64) + Send + Sync;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It did every case that it set out to do.
    Finished,
    /// It had the wrong input that it was sent to find.
    Found,
    /// Some case has no expected answer.
    ReferenceFailed,
    /// A candidate passed a time, memory or output limit, which each further case might cost again.
    LimitHit,
    Interrupted,
    /// Its share of the budget was spent, or it was too slow ever to finish within it.
    OutOfTime,
    /// It came to a case that is too large for every reference.
    OutOfReach,
    /// It does not apply to these candidates, or to this game.
    Declined,
}

impl Stop {
    /// The reason, if the budget is spent.
    pub fn of(budget: &Budget) -> Option<Self> {
        if budget.is_interrupted() {
            return Some(Self::Interrupted);
        }
        budget.is_late().then_some(Self::OutOfTime)
    }

    /// The reason, if these findings leave no use in going on.
    pub fn dead_end(findings: &Findings) -> Option<Self> {
        if findings.reference_fault.is_some() {
            return Some(Self::ReferenceFailed);
        }
        findings.hit_a_limit().then_some(Self::LimitHit)
    }

    /// Whether another engine might still add something.
    pub fn leaves_work(self) -> bool {
        matches!(self, Self::OutOfTime | Self::OutOfReach | Self::Declined)
    }

    /// Whether the same run with more time would have gone on.
    pub fn cuts_short(self) -> bool {
        matches!(self, Self::OutOfTime | Self::Interrupted)
    }
}
