//! The published recursion: take the whole pile if that is a move, else leave some.

use std::collections::BTreeMap;

use crate::model::Player;

pub type Solved = BTreeMap<u64, bool>;

pub fn winner(solved: &mut Solved, moves: &[u64], stones: u64) -> Player {
    Player::first_if(can_win(solved, moves, stones))
}

fn can_win(solved: &mut Solved, moves: &[u64], stones: u64) -> bool {
    if moves.contains(&stones) {
        return true;
    }
    if let Some(&known) = solved.get(&stones) {
        return known;
    }
    let mut leaving_some = moves.iter().filter(|&&taken| taken < stones);
    let wins = leaving_some.any(|taken| !can_win(solved, moves, stones - taken));
    solved.insert(stones, wins);
    wins
}
