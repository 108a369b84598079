//! A pile's nim-value is the least that no move reaches; a pile of value 0 is lost.

use crate::model::Player;

pub fn winner(values: &mut Vec<u8>, moves: &[u64], stones: u64) -> Player {
    Player::first_if(nim_value(values, moves, stones) != 0)
}

pub fn nim_value(values: &mut Vec<u8>, moves: &[u64], stones: u64) -> u8 {
    while values.get(stones as usize).is_none() {
        // A value is at most the number of moves, which is below 128.
        let mut reached = 0u128;
        for left in moves.iter().filter_map(|&taken| values.len().checked_sub(taken as usize)) {
            reached |= 1 << values[left];
        }
        values.push(reached.trailing_ones() as u8);
    }
    values[stones as usize]
}
