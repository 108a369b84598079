//! Searches from the top of the pile down, remembering each pile that it has solved.

use std::collections::HashMap;

use crate::model::Player;

/// Whether the player to move wins, by pile.
pub type Solved = HashMap<u64, bool>;

pub fn winner(solved: &mut Solved, moves: &[u64], stones: u64) -> Player {
    // The calls in progress are kept here, since a deep pile would overflow the real stack.
    let mut calls = vec![stones];
    while let Some(&pile) = calls.last() {
        let options = || moves.iter().filter_map(|&taken| pile.checked_sub(taken));
        if let Some(unsolved) = options().find(|left| !solved.contains_key(left)) {
            calls.push(unsolved);
        } else {
            let wins = options().any(|left| !solved[&left]);
            solved.insert(pile, wins);
            calls.pop();
        }
    }
    Player::first_if(solved[&stones])
}
