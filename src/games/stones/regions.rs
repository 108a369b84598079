//! The classes of piles that a proof starts from. They share no code with any reference.

use crate::model::{Domain, Player, Recurrence, Regions};
use crate::rules::Cycle;

pub fn recurrence(moves: &[u64]) -> Recurrence {
    let largest = moves[moves.len() - 1] as usize;
    Recurrence { from: largest, window: largest, splits: false }
}

/// 1 if the player to move wins the pile after those in `wins`, and else 0.
pub fn next_verdict(moves: &[u64], wins: &[u8]) -> u8 {
    let mut lefts = moves.iter().filter_map(|&taken| wins.len().checked_sub(taken as usize));
    lefts.any(|left| wins[left] == 0).into()
}

pub fn cycle(moves: &[u64]) -> Option<Cycle> {
    Cycle::find(recurrence(moves), |wins| Some(next_verdict(moves, wins)))
}

pub fn classes(cycle: &Cycle) -> Option<Regions> {
    let (preperiod, period) = (cycle.preperiod(), cycle.period);
    let argument = format!(
        "the verdicts have period {period} from n = {preperiod}, certified by a repeat as long as \
         the largest move"
    );
    let winner = |pile| Player::first_if(cycle.value(pile as u64) != 0);
    let winners: Vec<Player> = (0..preperiod + period).map(winner).collect();
    Regions::periodic(&Domain::new(&[0..=u64::MAX]), &winners, period, argument)
}
