//! One check, from its request to its conclusion.

mod advance;
mod at_once;
mod beside_main;
pub(crate) mod checkpoint;
mod conclusion;
mod formulas;
mod reach;
pub(crate) mod regressions;
mod request;
mod run;
mod schedule;
pub(crate) mod stored;
mod stress;
mod successors;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use request::{Engine, Request};
pub(crate) use run::check;
