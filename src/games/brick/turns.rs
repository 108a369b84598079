//! Where each turn begins and ends: the regions of a proof, and the play that `explain` tells.

use super::{MOTU, NAMES, PATLU};
use crate::model::play::Explanation;
use crate::model::{Regions, Shape, Stretch};

/// `3k(k-1)/2` bricks lie before round `k`. Writing `k` as `2t + 1` or `2t + 2` clears the halves.
const TURNS: [Stretch; 4] = [
    Stretch { first: [1, 3, 6], last: [1, 5, 6], winner: PATLU },
    Stretch { first: [2, 5, 6], last: [3, 9, 6], winner: MOTU },
    Stretch { first: [4, 9, 6], last: [5, 11, 6], winner: PATLU },
    Stretch { first: [6, 11, 6], last: [9, 15, 6], winner: MOTU },
];

/// The most turns that an explanation spells out before the last.
const TURNS_TOLD: u64 = 11;

pub fn regions() -> Regions {
    Regions {
        argument: "whoever lays the last brick wins, so each turn's bricks share one verdict"
            .into(),
        shape: Shape::Stretches(TURNS.to_vec()),
    }
}

/// The stretch of the turn with this number, counted from 0, and its first and last brick.
fn turn(number: u64) -> (Stretch, i128, i128) {
    let stretch = TURNS[number as usize % TURNS.len()];
    let (first, last) = stretch.ends(number / TURNS.len() as u64);
    (stretch, first, last)
}

/// The number of the turn that lays this brick.
fn turn_of(brick: u64) -> u64 {
    // Fewer than 2^33 turns lay every brick of the full limits.
    (0..33).rev().fold(0, |found, bit| {
        let later = found + (1 << bit);
        if turn(later).1 <= i128::from(brick) { later } else { found }
    })
}

pub fn last_brick_of_turn(brick: u64) -> u64 {
    u64::try_from(turn(turn_of(brick)).2).unwrap_or(u64::MAX)
}

pub fn explain(bricks: u64) -> Explanation {
    let last_turn = turn_of(bricks);
    let tell = |number: u64| {
        let (stretch, first, last) = turn(number);
        let (round, name) = (number / 2 + 1, NAMES[stretch.winner as usize]);
        let (quota, left) = (last - first + 1, i128::from(bricks) - first + 1);
        if number < last_turn {
            return format!("round {round}: {name} lays {quota}, leaving {}", left - quota);
        }
        let bricks_are = if left == 1 { "brick is" } else { "bricks are" };
        format!(
            "round {round}: {name}'s quota is {quota} and {left} {bricks_are} left, so he lays the last"
        )
    };
    let skipped = last_turn.saturating_sub(TURNS_TOLD);
    let opening = match skipped {
        0 => None,
        1 => Some("… the first turn lays 1 brick".to_owned()),
        _ => Some(format!("… the first {skipped} turns lay {} bricks", turn(skipped).1 - 1)),
    };
    let moves = opening.into_iter().chain((skipped..=last_turn).map(tell)).collect();
    Explanation { answer: turn(last_turn).0.winner.into(), deciding: tell(last_turn), moves }
}
