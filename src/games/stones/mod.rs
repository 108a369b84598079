//! Game of Stones (HackerRank), for any finite set of moves.
//!
//! There are `n` stones, and a move takes one of the allowed amounts. Who cannot move loses.

mod closed_form;
mod file;
mod grundy;
mod minimax;
mod moves;
mod period;
mod simulation;
mod specimens;
mod take_all_first;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

pub(crate) use file::read_stones_file;
pub(crate) use moves::parse_moves;
use period::Cycle;

use crate::game::play::narrate;
use crate::game::{
    Domain, Entry, Error, Function, Game, Input, Layout, Names, Player, Recurrence, Regions, Solver,
};

const JUDGE_MOVES: [u64; 3] = [2, 3, 5];
const TABLE_REACH: u64 = 10_000_000;
const SEARCH_REACH: u64 = 100_000;
const RECURSION_DEPTH: u64 = 2_000;

fn up_to(stones: u64) -> Domain {
    Domain::new(&[0..=stones])
}

/// Game of Stones: take 2, 3 or 5 of `n` stones, and the last move wins.
pub fn stones() -> Game {
    with_moves(JUDGE_MOVES.into())
}

/// Game of Stones with other moves: up to 100 of them, each from 1 to 10,000.
///
/// # Errors
///
/// If the moves are outside those limits.
pub fn stones_with_moves(moves: &[u64]) -> Result<Game, Error> {
    Ok(with_moves(moves::validated(moves)?.into()))
}

fn with_moves(moves: Arc<[u64]>) -> Game {
    let listed = moves.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    let search = tabulating("minimax", SEARCH_REACH, &moves, minimax::winner);
    let table = tabulating("simulation", TABLE_REACH, &moves, simulation::winner);
    let recursion_reach = (RECURSION_DEPTH * moves[0]).min(SEARCH_REACH);
    let mut implementations = vec![
        Entry::new("searches from the top, with a memo", search.clone()),
        Entry::new("fills a table from the bottom", table.clone()),
        Entry::new(
            "wins at once if n is a move, else leaves some",
            tabulating("take-all-first", recursion_reach, &moves, take_all_first::winner),
        ),
        Entry::new(
            "nim-values by minimum excludant",
            tabulating("grundy", TABLE_REACH, &moves, grundy::winner),
        ),
    ];
    let mut references = vec![search, table];
    let cycle = Cycle::find(&moves);
    let regions = cycle.as_ref().and_then(regions).map(Arc::new);
    if let Some(cycle) = cycle {
        let periodic = Function::new("period", up_to(u64::MAX)).plain(move |n| cycle.winner(n[0]));
        implementations.push(Entry::new("finds and certifies the period", periodic.clone()));
        references.push(periodic);
    }
    let taking =
        moves::Taking { moves: moves.clone(), solver: references[references.len() - 1].clone() };
    let mut names = Names::new("stones", &["n"], ["First", "Second"]);
    if *moves == JUDGE_MOVES {
        let formula = Function::new("closed-form", up_to(u64::MAX))
            .written_in("src/games/stones/closed_form.rs", include_str!("closed_form.rs"))
            .plain(|n| closed_form::winner(n[0]));
        implementations.push(Entry::new("Second if n mod 7 is 0 or 1", formula.clone()));
        references.push(formula);
    } else {
        names.selector.extend(["--moves".to_owned(), listed.clone()]);
    }
    Game {
        names,
        summary: format!("Game of Stones (HackerRank): take {{{listed}}} from a pile of n"),
        fingerprint: format!("stones {listed}"),
        judge_limits: Domain::new(&[1..=100]),
        full_limits: up_to(u64::MAX),
        layout: Layout::Counted { most: 100 },
        samples: [1, 2, 3, 4, 5, 6, 7, 10].map(|n| Input::new(&[n])).to_vec(),
        function: Some("gameOfStones".into()),
        implementations,
        specimens: vec![Entry::new(
            "never takes the last stone",
            tabulating("never-empties", TABLE_REACH, &moves, specimens::never_empties),
        )],
        references,
        explain: Some(Arc::new(move |input| narrate(&taking, input, ["First", "Second"]))),
        regions,
        landmarks: None,
        grundy: Some(Arc::new(nim_values(moves.clone()))),
        recurrence: moves.last().map(|&most| Recurrence { from: most as _, window: most as _ }),
    }
}

fn nim_values(moves: Arc<[u64]>) -> impl Fn(&[u64]) -> Option<u32> {
    let values = Mutex::new(Vec::new());
    move |n| {
        let mut values = values.lock().ok().filter(|_| n[0] <= TABLE_REACH)?;
        Some(grundy::nim_value(&mut values, &moves, n[0]).into())
    }
}

fn tabulating<M: Default + Send + 'static>(
    name: &str,
    reach: u64,
    moves: &Arc<[u64]>,
    winner: impl Fn(&mut M, &[u64], u64) -> Player + Send + Sync + 'static,
) -> Arc<dyn Solver> {
    let moves = moves.clone();
    Function::new(name, up_to(reach)).with_memory(move |table, n| winner(table, &moves, n[0]))
}

fn regions(cycle: &Cycle) -> Option<Regions> {
    let argument = format!(
        "the verdicts have period {} from n = {}, certified by a repeat as long as the largest move",
        cycle.period,
        cycle.preperiod()
    );
    Regions::periodic(&up_to(u64::MAX), &cycle.winners, cycle.period, argument)
}
