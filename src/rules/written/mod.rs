//! Moves that are written as expressions, as a game file's `[[move]]` has them.

mod book;
mod graph;
mod lists;
mod period;
mod position;

pub(crate) use book::{
    Choice, Clause, Halves, ListItem, MAX_EACH, MAX_IN_POSITION, MAX_ITEMS_OF_A_MOVE, MAX_STATE,
    Rule, RuleBook,
};
pub(crate) use graph::Written;
pub(crate) use lists::WrittenLists;
pub(crate) use period::{Period, take_and_break};
