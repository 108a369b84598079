//! Plays the mirroring strategy out under a referee, and sees who is left without a move.

use crate::model::Player;

pub fn winner(towers: u64, height: u64) -> Player {
    let mut referee = Referee { heights: vec![height; towers as usize], to_move: Player::First };
    let pairs = referee.heights.len() / 2;
    // The tower without a twin is felled first, so that whoever felled it can mirror the rest.
    if let Some(2..) = referee.heights.get(2 * pairs) {
        referee.lower(2 * pairs, 1);
    }
    for (tower, twin) in (0..pairs).zip(pairs..) {
        // The opponent holds out as long as possible.
        while let Some(lower) = tallest_step_down(referee.heights[tower]) {
            referee.lower(tower, lower);
            referee.lower(twin, lower);
        }
    }
    assert!(referee.heights.iter().all(|&height| height == 1), "the game stopped early");
    !referee.to_move
}

struct Referee {
    heights: Vec<u64>,
    to_move: Player,
}

impl Referee {
    fn lower(&mut self, tower: usize, to: u64) {
        let from = self.heights[tower];
        assert!((1..from).contains(&to) && from.is_multiple_of(to), "{from} to {to} is illegal");
        self.heights[tower] = to;
        self.to_move = !self.to_move;
    }
}

pub fn tallest_step_down(height: u64) -> Option<u64> {
    (2..=height).find(|&factor| height.is_multiple_of(factor)).map(|factor| height / factor)
}
