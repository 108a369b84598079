//! For the moves 2, 3 and 5 only: the verdicts repeat every seven stones.

use crate::model::Player;

pub fn winner(stones: u64) -> Player {
    if stones % 7 < 2 { Player::Second } else { Player::First }
}
