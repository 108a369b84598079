//! Adds up the bricks laid until the wall is complete.

use super::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    let mut laid = 0;
    let mut round = 0;
    while laid < bricks {
        round += 1;
        laid += round;
        if laid >= bricks {
            return PATLU;
        }
        laid += 2 * round;
    }
    MOTU
}
