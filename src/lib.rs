//! Checks solutions to "who wins this game?" problems.

mod game;
pub mod games;
mod program;

pub use game::{Error, Game, Player};
