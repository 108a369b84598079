//! Brick Game (HackerEarth).
//!
//! In round `i` Patlu lays `i` bricks, then Motu lays `2i`. A player whose quota is at least what
//! remains lays it all and wins.

mod binary_search;
mod closed_form;
mod minimax;
mod running_total;
mod simulation;
mod specimens;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::Arc;

use crate::game::{Domain, Entry, Function, Game, Input, Landmarks, Layout, Names, Player, Reply};

const PATLU: Player = Player::First;
const MOTU: Player = Player::Second;
const NAMES: [&str; 2] = ["Patlu", "Motu"];

/// About 80,000 rounds.
const LOOP_REACH: u64 = 10_000_000_000;
/// About 5,000 nested calls.
const RECURSION_REACH: u64 = 10_000_000;
/// Past this a countdown would take longer than the candidate that it judges.
const SIMULATION_JUDGES_UP_TO: u64 = 100_000;

fn up_to(bricks: u64) -> Domain {
    Domain::new(&[1..=bricks])
}

/// Brick Game: Patlu and Motu lay `n` bricks in growing quotas, and the last brick wins.
pub fn brick() -> Game {
    let reaching = |name, bricks| Function::new(name, up_to(bricks));
    let countdown = |bricks| reaching("simulation", bricks).plain(|n| simulation::winner(n[0]));
    let search = || reaching("binary-search", u64::MAX);
    let formula = reaching("closed-form", u64::MAX)
        .written_in("src/games/brick/closed_form.rs", include_str!("closed_form.rs"))
        .plain(|n| closed_form::winner(n[0]));
    let search_by_turns = search().plain(|n| {
        let (winner, last_brick) = binary_search::last_turn(n[0]);
        Reply::WinnerUpTo(winner, last_brick)
    });
    Game {
        names: Names::new("brick", &["n"], NAMES),
        summary: "Brick Game (HackerEarth): Patlu lays i bricks, then Motu 2i; the last brick wins"
            .into(),
        fingerprint: "brick".into(),
        judge_limits: up_to(10_000),
        full_limits: up_to(u64::MAX),
        layout: Layout::Single,
        samples: vec![Input::new(&[13])],
        function: None,
        implementations: vec![
            Entry::new("counts the remaining bricks down", countdown(LOOP_REACH)),
            Entry::new(
                "adds up the bricks laid",
                reaching("running-total", LOOP_REACH).plain(|n| running_total::winner(n[0])),
            ),
            Entry::new("finds the round with an integer square root", formula.clone()),
            Entry::new(
                "searches the game tree",
                reaching("minimax", RECURSION_REACH).plain(|n| minimax::winner(n[0])),
            ),
            Entry::new(
                "finds the first round whose total reaches n",
                search().plain(|n| binary_search::last_turn(n[0]).0),
            ),
        ],
        specimens: specimens::all(),
        references: vec![countdown(SIMULATION_JUDGES_UP_TO), search_by_turns, formula],
        explain: Some(Arc::new(|n| Some(turns::explain(n[0])))),
        regions: Some(Arc::new(turns::regions())),
        landmarks: Some(Landmarks {
            run_end: turns::last_brick_of_turn,
            names: ["the first brick of a turn", "the last brick of a turn"],
        }),
        grundy: None,
        recurrence: None,
    }
}
