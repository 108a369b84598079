//! Frozen copies of the implementations, on which the harness tests itself.
//!
//! Someone who breaks or rewrites an implementation must see the equivalence test fail, and no
//! other. Unit tests always get these, and the binary does under `WHOWINS_FROZEN_GAMES`. No build
//! without the `selftest` feature holds them.

mod brick;
mod stones;
mod towers;

use std::sync::{Arc, Mutex};

use crate::catalog::Game;
use crate::judge::Candidate;
use crate::model::{Player, References, RustFunction, Solver};
use crate::rules::Cycle;
use crate::support::lock;

/// Each game's implementations, and the text of its closed form.
const FROZEN: [(&str, &str, &str); 3] = [
    (
        "brick",
        "simulation running-total closed-form minimax binary-search",
        include_str!("brick.rs"),
    ),
    ("towers", "minimax grundy simulation closed-form", include_str!("towers.rs")),
    (
        "stones",
        "minimax simulation take-all-first grundy period closed-form",
        include_str!("stones.rs"),
    ),
];

fn is_on() -> bool {
    cfg!(test) || std::env::var_os("WHOWINS_FROZEN_GAMES").is_some()
}

/// A game that was added later has no frozen copies.
pub(crate) fn keeps(game: &Game) -> bool {
    !is_on() || FROZEN.iter().any(|(name, ..)| *name == game.name)
}

pub(crate) fn in_place_of(mut game: Game) -> Game {
    let Some((name, known, text)) = FROZEN.into_iter().find(|it| is_on() && it.0 == game.name)
    else {
        return game;
    };
    let moves = game.implementations[0].file.as_ref().expect("it is listed").moves.clone();
    let cycle = Arc::new(game.oracle.recurrence.and_then(|recurrence| {
        Cycle::find(recurrence, |wins| Some((next_nim_value(&moves, wins) > 0).into()))
    }));
    let frozen = |live: &Arc<dyn Solver>| {
        let function = RustFunction::new(live.name(), live.reach());
        let cycle = cycle.clone();
        match (name, live.name()) {
            ("brick", _) => function.plain(|n| brick::winner(n[0])),
            ("towers", _) => function.plain(|case| towers::winner(case[0], case[1])),
            (_, "closed-form") => function.plain(|n| stones::winner(n[0])),
            _ => function.plain(move |n| {
                Player::first_if(Option::as_ref(&cycle).expect("a period").value(n[0]) > 0)
            }),
        }
    };
    game.implementations.retain(|it| known.split(' ').any(|known| known == it.candidate.name()));
    for entry in &mut game.implementations {
        let mut candidate = Candidate::new(frozen(&entry.candidate.solver));
        if candidate.name() == "closed-form" {
            candidate = candidate.written_in(&format!("src/games/{name}/closed_form.rs"), text);
        }
        entry.candidate = candidate;
    }
    game.oracle.references =
        References::new(game.oracle.references.trusted().map(frozen).collect());
    let values = Mutex::new(Vec::new());
    game.oracle.grundy = match name {
        "towers" => Some(Arc::new(|case, _| Some(case[0] as u32 % 2 * big_omega(case[1])))),
        "stones" => Some(Arc::new(move |n, _| {
            let mut values = lock(&values);
            while values.len() as u64 <= n[0].min(10_000_000) {
                let next = next_nim_value(&moves, &values);
                values.push(next);
            }
            values.get(n[0] as usize).map(|&value| value.into())
        })),
        _ => None,
    };
    game
}

/// Given only whether each earlier value is 0, it is still right about whether this one is.
fn next_nim_value(moves: &[u64], earlier: &[u8]) -> u8 {
    let lefts = || moves.iter().filter_map(|&taken| earlier.len().checked_sub(taken as usize));
    (0..=u8::MAX).find(|&value| lefts().all(|left| earlier[left] != value)).expect("few moves")
}

fn big_omega(number: u64) -> u32 {
    let factor = (2..=number.isqrt()).find(|&factor| number.is_multiple_of(factor));
    factor.map_or(u32::from(number > 1), |factor| 1 + big_omega(number / factor))
}
