//! The play that `explain` tells, on any number of towers.

use crate::model::Input;
use crate::model::play::Moves;

/// Only the moves that fell a tower to 1. While the towers that stand are equal, felling one wins
/// if any move does.
pub struct Felling;

pub struct Skyline {
    towers: u64,
    height: u64,
}

impl Moves for Felling {
    type Position = Skyline;

    fn start(&self, input: &Input) -> Skyline {
        Skyline { towers: if input[1] > 1 { input[0] } else { 0 }, height: input[1] }
    }

    fn moves(&self, &Skyline { towers, height }: &Skyline) -> Vec<(String, Skyline)> {
        let fell = |towers| {
            let words =
                format!("lowers a tower from {height} to 1, leaving {towers} of height {height}");
            (words, Skyline { towers, height })
        };
        towers.checked_sub(1).map(fell).into_iter().collect()
    }

    fn mover_wins(&self, standing: &Skyline) -> Option<bool> {
        Some(standing.towers % 2 == 1)
    }
}
