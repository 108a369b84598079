//! The verdicts of a domain's smallest cases.

use crate::catalog::Game;
use crate::model::{Answer, Budget, Domain, Input, Player, Point};
use crate::support::{Error, Result};

/// Cases that are asked for at once.
const BLOCK_CASES: usize = 1000;

pub(crate) struct Survey {
    pub domain: Domain,
    /// For each case of the domain, in order.
    pub winners: Vec<Player>,
}

impl Survey {
    /// The largest corner of `over` with at most `most` cases that is solved by the deadline.
    pub(super) fn take(game: &Game, over: &Domain, most: u128, budget: &Budget) -> Result<Self> {
        let mut solved = None;
        let mut cases = 1;
        loop {
            let domain = game.biases.corner(over, cases);
            // The first case is solved however long it takes.
            let budget = if solved.is_none() { &budget.without_deadline() } else { budget };
            let Some(winners) = all_winners(game, &domain, budget)? else { break };
            solved = Some(Self { domain, winners });
            if domain == *over || cases == most {
                break;
            }
            cases = most.min(cases * 4);
        }
        let first = game.show_input(game.biases.simplest(over));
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

fn all_winners(game: &Game, domain: &Domain, budget: &Budget) -> Result<Option<Vec<Player>>> {
    let (inputs, mut all): (Vec<Input>, _) = (domain.inputs().collect(), Vec::new());
    for block in inputs.chunks(BLOCK_CASES) {
        if budget.is_spent() {
            return Ok(None);
        }
        let Some(found) = winners(game, block, budget)? else { return Ok(None) };
        all.extend(found);
    }
    Ok(Some(all))
}

/// `None` if any is left unanswered.
pub(super) fn winners(
    game: &Game,
    inputs: &[Input],
    budget: &Budget,
) -> Result<Option<Vec<Player>>> {
    match game.oracle.references.quickest().answer_list(inputs, budget) {
        (_, Some(failure)) => Err(Error::new(failure.describe(game, budget))),
        (answers, None) => Ok(answers.into_iter().map(Answer::winner).collect()),
    }
}
