//! The built-in games, and the ways to make your own.

use crate::catalog::listing::games;

games! {
    /// Patlu and Motu lay `n` bricks in growing quotas, and the last brick wins.
    brick,
    /// `n` towers of height `m` are lowered to divisors, and the last move wins.
    towers,
    /// Take 2, 3 or 5 of `n` stones, and the last move wins.
    stones,
}

/// The path and the text of each file that implementations take names from.
pub(crate) const SHARED_FILES: &[(&str, &str)] =
    &[("src/games/brick/players.rs", include_str!("brick/players.rs"))];

pub(crate) use stones::parse_moves;
pub(crate) use stones::read_stones_file;
pub use stones::stones_with_moves;

pub use crate::catalog::from_rules;
pub use crate::gamefile::from_file;
pub use crate::rules::Rules;
