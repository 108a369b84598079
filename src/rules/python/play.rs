//! Puts the best play that Python found into words.

use serde::Deserialize;
use serde_json::Value;

use super::script::Play;
use crate::model::play::{Explanation, PLAYERS};
use crate::model::{Answer, Player};

#[derive(Deserialize)]
struct BestPlay {
    /// Each move's gain, and the position that it leaves.
    moves: Vec<(String, String)>,
    is_whole: bool,
}

pub(super) fn explanation(told: Value, answer: Answer, play: Play) -> Option<Explanation> {
    if !answer.is_result() {
        return None;
    }
    let best: BestPlay = serde_json::from_value(told).ok()?;
    let tell = |(at, (gain, position)): (usize, &(String, String))| match play {
        Play::Score => format!("{} gains {gain}, and moves to {position}", PLAYERS[at % 2]),
        _ => format!("{} moves to {position}", PLAYERS[at % 2]),
    };
    let mut moves: Vec<String> = best.moves.iter().enumerate().map(tell).collect();
    let mover = Player::first_if(moves.len().is_multiple_of(2));
    let fate = match answer.winner() {
        _ if play == Play::Score => "",
        Some(winner) if winner == mover => ", and wins",
        Some(_) => ", and loses",
        None => ", and it is a draw",
    };
    moves.push(if best.is_whole {
        format!("{} has no move{fate}", PLAYERS[mover as usize])
    } else {
        "… and so on".to_owned()
    });
    Some(Explanation::of_play(answer, moves, PLAYERS))
}
