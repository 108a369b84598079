//! The play that `explain` tells, on any number of towers.

use crate::game::play::Moves;

/// Only the moves that fell a tower to 1. While the towers that stand are equal, felling one wins
/// if any move does.
pub struct Felling;

pub struct Standing {
    towers: u64,
    height: u64,
}

impl Moves for Felling {
    type Position = Standing;

    fn start(&self, input: &[u64]) -> Standing {
        Standing { towers: if input[1] > 1 { input[0] } else { 0 }, height: input[1] }
    }

    fn moves(&self, &Standing { towers, height }: &Standing) -> Vec<(String, Standing)> {
        let fell = |towers| {
            let words =
                format!("lowers a tower from {height} to 1, leaving {towers} of height {height}");
            (words, Standing { towers, height })
        };
        towers.checked_sub(1).map(fell).into_iter().collect()
    }

    fn mover_wins(&self, standing: &Standing) -> Option<bool> {
        Some(standing.towers % 2 == 1)
    }
}
