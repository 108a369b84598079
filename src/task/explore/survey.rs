//! The verdicts of a domain's smallest cases.

use std::time::Instant;

use crate::model::{Answer, Domain, Game, Input, Patience, Player, Point};
use crate::support::{Error, Result, interrupt};

/// Cases that are asked for at once.
const BLOCK_CASES: usize = 1000;

pub(crate) struct Survey {
    pub domain: Domain,
    /// For each case of the domain, in order.
    pub winners: Vec<Player>,
}

impl Survey {
    /// The largest corner of `over` with at most `most` cases that is solved by the deadline.
    pub(super) fn take(game: &Game, over: &Domain, most: u128, deadline: Instant) -> Result<Self> {
        let mut solved = None;
        let mut cases = 1;
        loop {
            let domain = over.corner(cases);
            let is_in_time = || solved.is_none() || Instant::now() < deadline;
            let solve = || all_winners(game, &domain, is_in_time);
            let winners = if solved.is_none() { solve() } else { Patience::until(deadline, solve) };
            let Some(winners) = winners? else { break };
            solved = Some(Self { domain, winners });
            if domain == *over || cases == most {
                break;
            }
            cases = most.min(cases * 4);
        }
        let first = game.show_input(over.low());
        solved.ok_or_else(|| Error::new(format!("no reference reaches {first}")))
    }

    pub fn winner(&self, input: &[u64]) -> Player {
        self.winners[self.domain.rank(input) as usize]
    }

    /// The cases that the first player loses.
    pub fn losing(&self) -> impl Iterator<Item = Point> {
        let ranks = (0..self.winners.len()).filter(|&rank| self.winners[rank] == Player::Second);
        ranks.map(|rank| self.domain.case(rank as u128))
    }
}

fn all_winners(
    game: &Game,
    domain: &Domain,
    is_in_time: impl Fn() -> bool,
) -> Result<Option<Vec<Player>>> {
    let (inputs, mut all): (Vec<Input>, _) = (domain.inputs().collect(), Vec::new());
    for block in inputs.chunks(BLOCK_CASES) {
        if !is_in_time() || interrupt::requested() {
            return Ok(None);
        }
        let Some(found) = winners(game, block)? else { return Ok(None) };
        all.extend(found);
    }
    Ok(Some(all))
}

/// `None` if any is left unanswered.
pub(super) fn winners(game: &Game, inputs: &[Input]) -> Result<Option<Vec<Player>>> {
    match game.references.quickest().answer_list(inputs) {
        (_, Some(failure)) => Err(Error::new(failure.describe(game))),
        (answers, None) => Ok(answers.into_iter().map(Answer::winner).collect()),
    }
}
