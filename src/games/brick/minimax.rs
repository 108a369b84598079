//! Searches the game tree, which has one move at each position.

use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    Player::first_if(mover_wins(bricks, 0))
}

fn mover_wins(remaining: u64, turns_taken: u64) -> bool {
    if remaining == 0 {
        // The other player has just laid the last brick.
        return false;
    }
    let round = turns_taken / 2 + 1;
    let quota = round << (turns_taken % 2);
    !mover_wins(remaining.saturating_sub(quota), turns_taken + 1)
}
