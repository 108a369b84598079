//! Puts the best play that Python found into words.

use serde::Deserialize;
use serde_json::Value;

use super::script::Play;
use crate::model::Answer;
use crate::model::play::{Ending, Explanation};

#[derive(Deserialize)]
struct BestPlay {
    /// Each move's gain, and the position that it leaves.
    moves: Vec<(String, String)>,
    ending: Ending,
}

pub(super) fn explanation(told: Value, answer: Answer, play: Play) -> Option<Explanation> {
    if !answer.is_result() {
        return None;
    }
    let best: BestPlay = serde_json::from_value(told).ok()?;
    let tell = |(gain, position): &(String, String)| match play {
        Play::Score => format!("gains {gain}, and moves to {position}"),
        _ => format!("moves to {position}"),
    };
    Some(Explanation::of_best_play(answer, best.moves.iter().map(tell), best.ending))
}
