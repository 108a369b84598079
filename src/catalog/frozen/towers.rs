//! The second player mirrors an even number of towers; towers of height 1 allow no move.

use crate::model::Player;

pub fn winner(towers: u64, height: u64) -> Player {
    if towers.is_multiple_of(2) || height == 1 { Player::Second } else { Player::First }
}
