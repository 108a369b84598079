//! A set of moves: its limits, how people write one, and the play that `explain` tells.

use std::sync::Arc;

use super::regions::next_verdict;
use crate::model::Input;
use crate::model::play::Moves;
use crate::rules::Cycle;
use crate::support::number::parse_number;
use crate::support::{Error, Result};

pub const MAX_MOVES: usize = 100;
const MAX_MOVE: u64 = 10_000;
const LARGEST_PILE_TABULATED: u64 = 100_000;

/// Reads moves that are parted by commas or spaces, with or without braces.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<u64>> {
    let words = text.trim().trim_matches(['{', '}']).split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(parse_number).collect()
}

/// In ascending order, each once.
pub fn validated(moves: &[u64]) -> Result<Vec<u64>> {
    if !(1..=MAX_MOVES).contains(&moves.len()) {
        return Err(Error::new(format!(
            "{} moves are given; the limit is 1 to {MAX_MOVES}",
            moves.len()
        )));
    }
    if moves.contains(&0) {
        return Err(Error::new("a move of 0 would never end the game"));
    }
    if let Some(large) = moves.iter().find(|&&taken| taken > MAX_MOVE) {
        return Err(Error::new(format!("the move {large} is past the limit of {MAX_MOVE}")));
    }
    let mut moves = moves.to_vec();
    moves.sort_unstable();
    moves.dedup();
    Ok(moves)
}

pub struct Taking {
    pub moves: Arc<[u64]>,
    /// Without one, only piles that a short table reaches are explained.
    pub cycle: Option<Cycle>,
}

impl Moves for Taking {
    type Position = u64;

    fn start(&self, input: &Input) -> u64 {
        input[0]
    }

    /// The largest first, for a short game.
    fn moves(&self, pile: &u64) -> Vec<(String, u64)> {
        let take = |taken: &u64| {
            pile.checked_sub(*taken).map(|left| (format!("takes {taken}, leaving {left}"), left))
        };
        self.moves.iter().rev().filter_map(take).collect()
    }

    fn mover_wins(&self, pile: &u64) -> Option<bool> {
        match &self.cycle {
            Some(cycle) => Some(cycle.value(*pile) != 0),
            None => (*pile <= LARGEST_PILE_TABULATED).then(|| {
                let mut wins = Vec::new();
                (0..=*pile).for_each(|_| wins.push(next_verdict(&self.moves, &wins)));
                wins[*pile as usize] != 0
            }),
        }
    }
}
