//! Tower Breakers (HackerRank).
//!
//! There are `n` towers of height `m`. A move lowers one tower to a smaller divisor of its height.
//! Who cannot move loses.

mod moves;
mod specimens;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

use crate::catalog::Game;
use crate::catalog::listing::{implementations, named};
use crate::model::play::narrate;
use crate::model::{Budget, Cell, Domain, Input, Names, Player, References, Regions, Shape};
use crate::oracle::Oracle;
use crate::problem::Problem;

const GRUNDY_HEIGHT: u64 = 10_000_000_000;

fn up_to(towers: u64, height: u64) -> Domain {
    Domain::new(&[1..=towers, 1..=height])
}

implementations! {
    minimax: "searches every line of play", up_to(5, 36);
    grundy: "XORs the towers' counts of prime factors", up_to(u64::MAX, GRUNDY_HEIGHT);
    simulation: "plays the mirroring strategy out", up_to(100, 1000);
    closed_form: "2 if n is even or m = 1", up_to(u64::MAX, u64::MAX), provable;
}

pub(super) fn game() -> Game {
    let implementations = implementations(&[]);
    let problem = Problem {
        summary: "Tower Breakers (HackerRank): lower one of n towers of height m to a divisor"
            .into(),
        full_limits: up_to(u64::MAX, u64::MAX),
        samples: vec![Input::new(&[2, 2]), Input::new(&[1, 4])],
        function: Some("towerBreakers".into()),
        ..Problem::new(Names::new("towers", &["n", "m"], ["1", "2"]), up_to(1_000_000, 1_000_000))
    };
    let references = named(&implementations, &["minimax", "grundy", "closed-form"]);
    let oracle = Oracle {
        explain: Some(Arc::new(|input, _| {
            narrate(&moves::Felling, input, ["player 1", "player 2"])
        })),
        regions: Some(Arc::new(parity_classes())),
        grundy: Some(Arc::new(nim_values())),
        ..Oracle::new(References::new(references))
    };
    Game { implementations, specimens: specimens::all(), ..Game::new(problem, oracle) }
}

fn nim_values() -> impl Fn(&Input, &Budget) -> Option<u32> {
    let sieve = Mutex::default();
    move |case, _| {
        if case[1] > GRUNDY_HEIGHT {
            return None;
        }
        let mut sieve = sieve.lock().ok()?;
        Some(grundy::nim_value(&mut sieve, case[0], case[1]))
    }
}

fn parity_classes() -> Regions {
    let every_other_n = |n: u64, m| Cell::from(Domain::new(&[n..=u64::MAX, m])).every(0, 2);
    Regions {
        argument:
            "by the Sprague-Grundy theorem equal towers cancel in pairs, and a tower left over \
                   wins exactly if it can be lowered"
                .into(),
        shape: Shape::Classes(vec![
            (every_other_n(1, 1..=1), Player::Second),
            (every_other_n(1, 2..=u64::MAX), Player::First),
            (every_other_n(2, 1..=u64::MAX), Player::Second),
        ]),
    }
}
