//! What Python tells of the best play: its moves and its length.

use serde::Deserialize;
use serde_json::Value;

use super::script::{About, Play, RulesFile};
use crate::model::play::{Ending, Explanation};
use crate::model::{Answer, Budget, Input};

#[derive(Deserialize)]
struct BestPlay {
    /// Each move's gain, and what it does, in words.
    moves: Vec<(String, String)>,
    ending: Ending,
}

/// In moves. A draw counts as 0.
#[derive(Deserialize)]
pub(crate) struct PlayLengths {
    pub from_the_start: u64,
    /// Of all the positions that play can reach.
    pub longest: u64,
    pub mean: f64,
}

impl RulesFile {
    /// For the first of these cases, as far as they are solved in time. Play must be endless.
    pub fn play_lengths(&self, cases: &[Input], budget: &Budget) -> Vec<PlayLengths> {
        let results = self.ask(About::Lengths, "retrograde", cases, budget).results;
        results.into_iter().map_while(|(told, _)| serde_json::from_value(told).ok()).collect()
    }
}

pub(super) fn explanation(told: Value, answer: Answer, play: Play) -> Option<Explanation> {
    if !answer.is_result() {
        return None;
    }
    let best: BestPlay = serde_json::from_value(told).ok()?;
    let tell = |(gain, words): &(String, String)| match play {
        Play::Score => format!("gains {gain}, and {words}"),
        _ => words.clone(),
    };
    Some(Explanation::of_best_play(answer, best.moves.iter().map(tell), best.ending))
}
