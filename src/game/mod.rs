//! The vocabulary that every other layer speaks: games, inputs, answers and solvers.

mod answer;
mod cell;
mod description;
mod domain;
mod error;
pub(crate) mod files;
mod function;
mod input;
pub(crate) mod interrupt;
pub(crate) mod judge_io;
pub(crate) mod number;
pub(crate) mod panics;
pub(crate) mod play;
mod regions;
mod solver;
pub(crate) mod stored;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;

pub use answer::Player;
pub(crate) use answer::{Account, Answer, Kind};
pub(crate) use cell::Cell;
pub use description::Game;
pub(crate) use description::{Entry, Landmarks, Names, Recurrence};
pub(crate) use domain::Domain;
pub use error::Error;
pub(crate) use error::Result;
pub(crate) use function::{Function, Reply};
pub(crate) use input::{Input, MAX_PARAMETERS};
pub(crate) use judge_io::Layout;
pub(crate) use regions::{Regions, Shape, Stretch};
pub(crate) use solver::{Block, Solver, Source, Syntax};
