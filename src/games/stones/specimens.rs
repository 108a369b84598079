//! A wrong solution to Stones, of a kind that people write.

use crate::model::Player;

/// Allows only moves that leave some stones, and so never takes the last.
pub fn never_empties(wins: &mut Vec<bool>, moves: &[u64], stones: u64) -> Player {
    while wins.len() as u64 <= stones {
        let pile = wins.len();
        let mut lefts = moves.iter().map(|&taken| pile.saturating_sub(taken as usize));
        wins.push(lefts.any(|left| left > 0 && !wins[left]));
    }
    Player::first_if(wins[stones as usize])
}
