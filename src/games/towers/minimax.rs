//! Searches every line of play, remembering each multiset of heights that it has solved.

use std::collections::HashMap;

use crate::model::Player;

/// Whether the player to move wins, by heights in ascending order.
pub type Solved = HashMap<Vec<u64>, bool>;

pub fn winner(solved: &mut Solved, towers: u64, height: u64) -> Player {
    Player::first_if(mover_wins(solved, vec![height; towers as usize]))
}

fn mover_wins(solved: &mut Solved, heights: Vec<u64>) -> bool {
    if let Some(&known) = solved.get(&heights) {
        return known;
    }
    let wins = heights.iter().enumerate().any(|(tower, &height)| {
        (1..height).filter(|&lower| height.is_multiple_of(lower)).any(|lower| {
            let mut next = heights.clone();
            next[tower] = lower;
            next.sort_unstable();
            !mover_wins(solved, next)
        })
    });
    solved.insert(heights, wins);
    wins
}
