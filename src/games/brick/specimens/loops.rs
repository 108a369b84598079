//! Countdowns with one slip each.

use crate::games::brick::{MOTU, PATLU};
use crate::model::Player;

/// Each turn's player and quota, in the order of play.
fn turns(order: [(Player, u64); 2]) -> impl Iterator<Item = (Player, u64)> {
    (1..).flat_map(move |round| order.map(|(player, share)| (player, share * round)))
}

fn count_down(
    bricks: u64,
    order: [(Player, u64); 2],
    ends: impl Fn(u64, u64) -> bool,
) -> (Player, bool) {
    let mut remaining = bricks;
    for (player, quota) in turns(order) {
        if ends(remaining, quota) {
            return (player, remaining == quota);
        }
        remaining -= quota;
    }
    unreachable!("the quotas grow without end")
}

const IN_ORDER: [(Player, u64); 2] = [(PATLU, 1), (MOTU, 2)];

pub fn motu_first(bricks: u64) -> Player {
    count_down(bricks, [(MOTU, 2), (PATLU, 1)], |remaining, quota| remaining <= quota).0
}

pub fn strict_compare(bricks: u64) -> Player {
    count_down(bricks, IN_ORDER, |remaining, quota| remaining < quota).0
}

pub fn subtract_first(bricks: u64) -> Player {
    let (mover, exactly_zero) = count_down(bricks, IN_ORDER, |remaining, quota| remaining <= quota);
    if exactly_zero { mover } else { !mover }
}

/// The right player, under the wrong spelling.
pub fn printed_as(words: [&'static str; 2], bricks: u64) -> &'static str {
    words[count_down(bricks, IN_ORDER, |remaining, quota| remaining <= quota).0 as usize]
}
