//! Counts the pile down, turn by turn.

use super::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    let mut remaining = bricks;
    let mut round = 1;
    loop {
        for (player, quota) in [(PATLU, round), (MOTU, 2 * round)] {
            // A full quota that empties the pile still lays the last brick.
            if remaining <= quota {
                return player;
            }
            remaining -= quota;
        }
        round += 1;
    }
}
