//! Takes away the complete rounds, and forgets that Motu has won if nothing remains.

use crate::games::brick::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    let n = bricks as u128;
    let complete = ((9 + 24 * n).isqrt() - 3) / 6;
    let remainder = n - 3 * complete * (complete + 1) / 2;
    if remainder <= complete + 1 { PATLU } else { MOTU }
}
