//! Game of Stones (HackerRank), for any finite set of moves.
//!
//! There are `n` stones, and a move takes one of the allowed amounts. Who cannot move loses.

mod file;
mod moves;
mod regions;
mod specimens;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

pub(crate) use file::read_stones_file;
pub(crate) use moves::parse_moves;

use crate::catalog::listing::{as_built, implementations, named};
use crate::catalog::{Game, Implementation};
use crate::judge::Candidate;
use crate::model::play::narrate;
use crate::model::{Budget, Domain, Input, Names, References, Reply, RustFunction, Solver};
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::support::Error;

const JUDGE_MOVES: [u64; 3] = [2, 3, 5];
const TABLE_REACH: u64 = 10_000_000;
const SEARCH_REACH: u64 = 100_000;
const RECURSION_DEPTH: u64 = 2_000;

fn up_to(stones: u64) -> Domain {
    Domain::new(&[0..=stones])
}

implementations! {
    |moves|
    minimax: "searches from the top, with a memo", up_to(SEARCH_REACH);
    simulation: "fills a table from the bottom", up_to(TABLE_REACH);
    take_all_first: "wins at once if n is a move, else leaves some", recursion_reach(moves);
    grundy: "nim-values by minimum excludant", up_to(TABLE_REACH);
    period: "finds and certifies the period", up_to(u64::MAX);
    closed_form: "Second if n mod 7 is 0 or 1", (moves == JUDGE_MOVES).then(|| up_to(u64::MAX)), provable;
}

fn recursion_reach(moves: &[u64]) -> Domain {
    up_to((RECURSION_DEPTH * moves[0]).min(SEARCH_REACH))
}

pub(super) fn game() -> Game {
    with_moves(JUDGE_MOVES.into())
}

/// Game of Stones with other moves: up to 100 of them, each from 1 to 10,000.
///
/// # Errors
///
/// If the moves are outside those limits.
pub fn stones_with_moves(moves: &[u64]) -> Result<Game, Error> {
    Ok(as_built(with_moves(moves::validated(moves)?.into())))
}

fn with_moves(moves: Arc<[u64]>) -> Game {
    let listed = moves.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    let cycle = regions::cycle(&moves);
    let mut implementations = implementations(&moves);
    implementations.retain(|it| cycle.is_some() || it.candidate.name() != "period");
    let mut references = named(&implementations, &["minimax", "simulation"]);
    if cycle.is_some() {
        references.push(by_whole_periods(moves.clone()));
    }
    references.extend(named(&implementations, &["closed-form"]));
    let regions = cycle.as_ref().and_then(regions::classes).map(Arc::new);
    let taking = moves::Taking { moves: moves.clone(), cycle };
    let specimen = RustFunction::new("never-empties", up_to(TABLE_REACH)).with_memory({
        let moves = moves.clone();
        move |table, n| specimens::never_empties(table, &moves, n[0])
    });
    let mut names = Names::new("stones", &["n"], ["First", "Second"]);
    if *moves != JUDGE_MOVES {
        names.selector.extend(["--moves".to_owned(), listed.clone()]);
    }
    let problem = Problem {
        summary: format!("Game of Stones (HackerRank): take {{{listed}}} from a pile of n"),
        full_limits: up_to(u64::MAX),
        samples: [1, 2, 3, 4, 5, 6, 7, 10].map(|n| Input::new(&[n])).to_vec(),
        function: Some("gameOfStones".into()),
        ..Problem::new(names, Domain::new(&[1..=100]))
    };
    let oracle = Oracle {
        explain: Some(Arc::new(move |input, _| narrate(&taking, input, ["First", "Second"]))),
        regions,
        grundy: Some(Arc::new(nim_values(moves.clone()))),
        recurrence: Some(regions::recurrence(&moves)),
        ..Oracle::new(References::new(references))
    };
    let specimens =
        vec![Implementation::new("never takes the last stone", Candidate::new(specimen))];
    Game { problem, oracle, implementations, specimens, fingerprint: format!("stones {listed}") }
}

fn by_whole_periods(moves: Arc<[u64]>) -> Arc<dyn Solver> {
    RustFunction::new("period", up_to(u64::MAX)).with_memory(move |lasso, n| {
        let winner = period::winner(lasso, &moves, n[0]);
        let period = lasso.as_ref().and_then(|lasso| lasso.period_from(n[0]));
        period.map_or(winner.into(), |period| Reply::Repeating(winner, period))
    })
}

fn nim_values(moves: Arc<[u64]>) -> impl Fn(&Input, &Budget) -> Option<u32> {
    let values = Mutex::new(Vec::new());
    move |n, _| {
        if n[0] > TABLE_REACH {
            return None;
        }
        let mut values = values.lock().ok()?;
        Some(grundy::nim_value(&mut values, &moves, n[0]).into())
    }
}
