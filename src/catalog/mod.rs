//! A game, and how built-in games and their implementations are listed.

mod from_rules;
#[cfg(feature = "selftest")]
pub(crate) mod frozen;
mod game;
pub(crate) mod listing;
mod signature;
#[cfg(test)]
pub(crate) mod testing;

pub use from_rules::from_rules;
pub use game::Game;
pub(crate) use game::{Implementation, OwnFile};
