//! Finds the round in doubles, which cannot tell large neighbours apart.

use crate::games::brick::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    let round = (((9.0 + 24.0 * bricks as f64).sqrt() - 3.0) / 6.0).ceil() as i128;
    let left = bricks as i128 - 3 * round * (round - 1) / 2;
    if left <= round { PATLU } else { MOTU }
}
