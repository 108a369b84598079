//! Fills a table of wins and losses from the empty pile up.

use crate::model::Player;

pub fn winner(mover_wins: &mut Vec<bool>, moves: &[u64], stones: u64) -> Player {
    for pile in mover_wins.len() as u64..=stones {
        let wins = moves.iter().any(|&taken| taken <= pile && !mover_wins[(pile - taken) as usize]);
        mover_wins.push(wins);
    }
    Player::first_if(mover_wins[stones as usize])
}
