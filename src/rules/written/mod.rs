//! Moves that are written as expressions, as a game file's `[[move]]` has them.

mod book;
mod graph;
mod period;

pub(crate) use book::{
    Choice, Clause, Halves, MAX_EACH, MAX_IN_POSITION, MAX_STATE, Rule, RuleBook,
};
pub(crate) use graph::Written;
pub(crate) use period::{Period, take_and_break};
