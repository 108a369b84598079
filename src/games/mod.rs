//! The built-in games, and the ways to make your own.

mod brick;
pub(crate) mod custom;
mod stones;
#[cfg(test)]
mod testing;
mod towers;

pub use brick::brick;
pub use custom::{Rules, from_file, from_rules};
pub use stones::{stones, stones_with_moves};
pub use towers::towers;

pub(crate) use stones::{parse_moves, read_stones_file};

use crate::game::Game;

/// Every built-in game, with the judge's own rules.
pub fn all() -> Vec<Game> {
    vec![brick(), towers(), stones()]
}
