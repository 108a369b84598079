//! Checks solutions to "who wins this game?" problems.

mod engine;
mod formula;
mod game;
pub mod games;
mod program;

pub use game::{Error, Game, Player};
