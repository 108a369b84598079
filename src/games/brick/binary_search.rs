//! Finds the first round whose total reaches the number of bricks.

use super::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    last_turn(bricks).0
}

/// The winner, and the largest wall that ends in the same turn.
pub fn last_turn(bricks: u64) -> (Player, u64) {
    let bricks = u128::from(bricks);
    let total_after = |round: u128| 3 * round * (round + 1) / 2;
    let (mut too_few, mut enough) = (0, 1 << 32);
    while too_few + 1 < enough {
        let middle = u128::midpoint(too_few, enough);
        if total_after(middle) >= bricks {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    let after_patlu = total_after(too_few) + enough;
    let (player, end) =
        if bricks <= after_patlu { (PATLU, after_patlu) } else { (MOTU, total_after(enough)) };
    (player, u64::try_from(end).unwrap_or(u64::MAX))
}
