//! Waits for a run of verdicts to come round again, by Brent's method, and answers any pile from that.
//!
//! A verdict depends only on the `max(moves)` before it. Once a window of that many verdicts has
//! come twice, everything after it must come again too.

use crate::model::Player;

/// Brent's method needs up to twice the piles in which a repeat first shows.
const SEARCH_LIMIT: usize = 1 << 23;

pub struct Lasso {
    /// Whether the player to move wins, from a pile of 0.
    wins: Vec<bool>,
    /// The piles from here to the end of `wins` repeat for ever.
    knot: usize,
}

pub fn winner(lasso: &mut Option<Lasso>, moves: &[u64], stones: u64) -> Player {
    lasso.get_or_insert_with(|| Lasso::find(moves).expect("a period")).winner(stones)
}

impl Lasso {
    fn find(moves: &[u64]) -> Option<Self> {
        let window = *moves.iter().max()? as usize;
        let (mut wins, mut knot) = (vec![false; window], window);
        for pile in 0..SEARCH_LIMIT {
            if pile > knot && wins[pile - window..pile] == wins[knot - window..knot] {
                wins.truncate(pile);
                return Some(Self { wins, knot });
            }
            if pile == 2 * knot {
                knot = pile;
            }
            wins.push(false);
            // A sieve: every pile one move above a lost one is won.
            if !wins[pile] {
                moves.iter().for_each(|&taken| wins[pile + taken as usize] = true);
            }
        }
        None
    }

    /// The period, if this pile and all above it have the verdict of the pile a period below.
    pub fn period_from(&self, stones: u64) -> Option<usize> {
        (stones >= self.wins.len() as u64).then(|| self.wins.len() - self.knot)
    }

    fn winner(&self, stones: u64) -> Player {
        let (knot, period) = (self.knot as u64, (self.wins.len() - self.knot) as u64);
        let pile = if stones < knot { stones } else { knot + (stones - knot) % period };
        Player::first_if(self.wins[pile as usize])
    }
}
