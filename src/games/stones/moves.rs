//! A set of moves: its limits, how people write one, and the play that `explain` tells.

use std::sync::Arc;

use crate::game::number::parse_number;
use crate::game::play::Moves;
use crate::game::{Error, Input, Player, Result, Solver};

pub const MAX_MOVES: usize = 100;
const MAX_MOVE: u64 = 10_000;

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
    pub solver: Arc<dyn Solver>,
}

impl Moves for Taking {
    type Position = u64;

    fn start(&self, input: &[u64]) -> u64 {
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
        Some(self.solver.answer_one(&Input::new(&[*pile])).winner()? == Player::First)
    }
}
