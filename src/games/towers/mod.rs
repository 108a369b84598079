//! Tower Breakers (HackerRank).
//!
//! There are `n` towers of height `m`. A move lowers one tower to a smaller divisor of its height.
//! Who cannot move loses.

mod closed_form;
mod grundy;
mod minimax;
mod moves;
mod simulation;
mod specimens;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::game::play::narrate;
use crate::game::{
    Cell, Domain, Entry, Function, Game, Input, Layout, Names, Player, Regions, Shape,
};

const GRUNDY_HEIGHT: u64 = 10_000_000_000;

fn up_to(towers: u64, height: u64) -> Domain {
    Domain::new(&[1..=towers, 1..=height])
}

/// Tower Breakers: `n` towers of height `m` are lowered to divisors, and the last move wins.
pub fn towers() -> Game {
    let search = Function::new("minimax", up_to(5, 36))
        .with_memory(|solved, v| minimax::winner(solved, v[0], v[1]));
    let nim_sum = Function::new("grundy", up_to(u64::MAX, GRUNDY_HEIGHT))
        .plain(|v| grundy::winner(v[0], v[1]));
    let formula = Function::new("closed-form", up_to(u64::MAX, u64::MAX))
        .written_in("src/games/towers/closed_form.rs", include_str!("closed_form.rs"))
        .plain(|v| closed_form::winner(v[0], v[1]));
    let mirroring =
        Function::new("simulation", up_to(100, 1000)).plain(|v| simulation::winner(v[0], v[1]));
    Game {
        names: Names::new("towers", &["n", "m"], ["1", "2"]),
        summary: "Tower Breakers (HackerRank): lower one of n towers of height m to a divisor"
            .into(),
        fingerprint: "towers".into(),
        judge_limits: up_to(1_000_000, 1_000_000),
        full_limits: up_to(u64::MAX, u64::MAX),
        layout: Layout::Counted { most: 100 },
        samples: vec![Input::new(&[2, 2]), Input::new(&[1, 4])],
        function: Some("towerBreakers".into()),
        implementations: vec![
            Entry::new("searches every line of play", search.clone()),
            Entry::new("XORs the towers' counts of prime factors", nim_sum.clone()),
            Entry::new("plays the mirroring strategy out", mirroring),
            Entry::new("2 if n is even or m = 1", formula.clone()),
        ],
        specimens: specimens::all(),
        references: vec![search, nim_sum, formula],
        explain: Some(Arc::new(|input| narrate(&moves::Felling, input, ["player 1", "player 2"]))),
        regions: Some(Arc::new(parity_classes())),
        landmarks: None,
        grundy: Some(Arc::new(|v| (v[1] <= GRUNDY_HEIGHT).then(|| grundy::nim_value(v[0], v[1])))),
        recurrence: None,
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
