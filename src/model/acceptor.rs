//! Judges a line where a case has several right answers.

use super::{Answer, Budget, Input};

/// What is known of an answer other than the expected one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Ruling {
    Right,
    /// With the exception that it caused, if that is how it was refused.
    Wrong(Option<String>),
    /// It could not be judged in time.
    Open,
}

pub(crate) trait Acceptor: Send + Sync {
    /// One ruling for each case and its answer.
    fn rule(&self, answers: &[(Input, Answer)], budget: &Budget) -> Vec<Ruling>;
}
