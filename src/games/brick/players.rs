//! Who is who.

use crate::model::Player;

pub const PATLU: Player = Player::First;
pub const MOTU: Player = Player::Second;
pub const NAMES: [&str; 2] = ["Patlu", "Motu"];
