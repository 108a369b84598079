//! Brick Game (HackerEarth).
//!
//! In round `i` Patlu lays `i` bricks, then Motu lays `2i`. A player whose quota is at least what
//! remains lays it all and wins.

mod players;
mod specimens;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::Arc;

use crate::catalog::Game;
use crate::catalog::listing::{implementations, named};
use crate::model::{Domain, Framing, Input, Landmarks, Names, References, Reply, RustFunction};
use crate::oracle::Oracle;
use crate::problem::Problem;
use players::{MOTU, NAMES, PATLU};

/// About 80,000 rounds.
const LOOP_REACH: u64 = 10_000_000_000;
/// A proof runs no loop to its end. Much further on, the running total overflows.
const LOOP_PROOF: u64 = 1_000_000_000_000_000_000;
/// About 5,000 nested calls.
const RECURSION_REACH: u64 = 10_000_000;
/// Past this a countdown would take longer than the candidate that it judges.
const SIMULATION_JUDGES_UP_TO: u64 = 100_000;

fn up_to(bricks: u64) -> Domain {
    Domain::new(&[1..=bricks])
}

implementations! {
    simulation: "counts the remaining bricks down", up_to(LOOP_REACH), provable(up_to(LOOP_PROOF));
    running_total: "adds up the bricks laid", up_to(LOOP_REACH), provable(up_to(LOOP_PROOF));
    closed_form: "finds the round with an integer square root", up_to(u64::MAX), provable;
    minimax: "searches the game tree", up_to(RECURSION_REACH), provable;
    binary_search: "finds the first round whose total reaches n", up_to(u64::MAX);
}

pub(super) fn game() -> Game {
    let implementations = implementations(&[]);
    let countdown = RustFunction::new("simulation", up_to(SIMULATION_JUDGES_UP_TO))
        .plain(|n| simulation::winner(n[0]));
    let search_by_turns = RustFunction::new("binary-search", up_to(u64::MAX)).plain(|n| {
        let (winner, last_brick) = binary_search::last_turn(n[0]);
        Reply::WinnerUpTo(winner, last_brick)
    });
    let references = [vec![countdown, search_by_turns], named(&implementations, &["closed-form"])];
    let problem = Problem {
        summary: "Brick Game (HackerEarth): Patlu lays i bricks, then Motu 2i; the last brick wins"
            .into(),
        full_limits: up_to(u64::MAX),
        layout: Framing::Single.into(),
        samples: vec![Input::new(&[13])],
        landmarks: Some(Landmarks {
            run_end: turns::last_brick_of_turn,
            names: ["the first brick of a turn", "the last brick of a turn"],
        }),
        ..Problem::new(Names::new("brick", &["n"], NAMES), up_to(10_000))
    };
    let oracle = Oracle {
        explain: Some(Arc::new(|n, _| Some(turns::explain(n[0])))),
        regions: Some(Arc::new(turns::regions())),
        ..Oracle::new(References::new(references.concat()))
    };
    let specimens = specimens::all(up_to(LOOP_REACH), up_to(u64::MAX));
    Game { implementations, specimens, ..Game::new(problem, oracle) }
}
