//! Three loops that a published write-up calls equivalent and right. They are neither.

use crate::catalog::Implementation;
use crate::judge::Candidate;
use crate::model::{Domain, Player, RustFunction};

pub fn all() -> Vec<Implementation> {
    // Each loop visits every tower.
    let reach = Domain::new(&[1..=1_000_000, 1..=u64::MAX]);
    let specimen = |name, mistake, flips: fn(u64) -> u32| {
        Implementation::new(
            mistake,
            Candidate::new(
                RustFunction::new(name, reach).plain(move |v| winner(v[0], v[1], flips)),
            ),
        )
    };
    vec![
        specimen("flip-per-halving", "passes the turn at each halving, then once more", |height| {
            height.trailing_zeros() + 1
        }),
        // Its halvings change nothing that the answer depends on.
        specimen("halve-then-flip", "halves each tower while even, then passes the turn", |_| 1),
        specimen("flip-per-tower", "passes the turn once for each tower", |_| 1),
    ]
}

fn winner(towers: u64, height: u64, flips: fn(u64) -> u32) -> Player {
    let mut turn = Player::First;
    // The shared mistake: a tower of 2 has a move, and is skipped.
    if height > 2 {
        let passes_turn = flips(height) % 2 == 1;
        for _ in 0..towers {
            turn = if passes_turn { !turn } else { turn };
        }
    }
    !turn
}
