//! Finds where the verdicts start to repeat, and answers any pile from that.
//!
//! A verdict depends only on the `max(moves)` before it. Once a window of that many verdicts has
//! come twice, everything after it must come again too.

use crate::game::Player;

/// The piles that are searched for a repeat.
pub const SEARCH_LIMIT: usize = 1 << 22;

const LOST: u8 = 0;
const WON: u8 = 1;

pub struct Cycle {
    /// From a pile of 0: the preperiod, then one period.
    pub winners: Vec<Player>,
    pub period: usize,
}

impl Cycle {
    pub fn find(moves: &[u64]) -> Option<Self> {
        let window = *moves.iter().max()? as usize;
        let mut marks = Vec::new();
        let mut settled = 0;
        for length in (1..).map(|doublings| window << doublings).take_while(|&n| n <= SEARCH_LIMIT)
        {
            marks.resize(length + window, LOST);
            // A sieve: every pile one move above a lost one is won.
            for pile in settled..length {
                if marks[pile] == LOST {
                    moves.iter().for_each(|&taken| marks[pile + taken as usize] = WON);
                }
            }
            settled = length;
            if let Some(cycle) = Self::certify(&marks[..length], window) {
                return Some(cycle);
            }
        }
        None
    }

    fn certify(marks: &[u8], window: usize) -> Option<Self> {
        let latest = marks.len() - window;
        let earlier = memchr::memmem::rfind(&marks[..marks.len() - 1], &marks[latest..])?;
        let period = latest - earlier;
        let irregular = (0..earlier).rfind(|&pile| marks[pile] != marks[pile + period]);
        let preperiod = irregular.map_or(0, |pile| pile + 1);
        let winners = marks[..preperiod + period].iter().map(|&mark| Player::first_if(mark == WON));
        Some(Self { winners: winners.collect(), period })
    }

    pub fn preperiod(&self) -> usize {
        self.winners.len() - self.period
    }

    pub fn winner(&self, stones: u64) -> Player {
        let preperiod = self.preperiod() as u64;
        let into_cycle = stones.saturating_sub(preperiod) % self.period as u64;
        self.winners[(stones.min(preperiod) + into_cycle) as usize]
    }
}
