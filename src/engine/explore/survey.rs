//! The verdicts of a domain's smallest cases.

use std::time::Instant;

use crate::game::{Answer, Domain, Error, Game, Input, Player, Result, interrupt};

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
            let domain = corner(over, cases);
            let is_in_time = || solved.is_none() || Instant::now() < deadline;
            let Some(winners) = all_winners(game, &domain, is_in_time)? else { break };
            solved = Some(Self { domain, winners });
            if domain == *over || cases == most {
                break;
            }
            cases = most.min(cases * 4);
        }
        let first = game.show_input(&over.low());
        solved.ok_or_else(|| Error::new(format!("no reference reaches {first}")))
    }

    pub fn winner(&self, input: &[u64]) -> Player {
        self.winners[self.domain.rank(input) as usize]
    }

    /// The cases that the first player loses.
    pub fn losing(&self) -> impl Iterator<Item = Input> {
        let ranks = (0..self.winners.len()).filter(|&rank| self.winners[rank] == Player::Second);
        ranks.map(|rank| self.domain.case(rank as u128))
    }
}

/// The largest cube at the domain's low corner that has at most `most` of its cases.
pub(crate) fn corner(over: &Domain, most: u128) -> Domain {
    let cube = |side: u64| {
        let far: Input = over.low().iter().map(|low| low.saturating_add(side)).collect();
        Domain::between(over.low(), over.clamp(&far))
    };
    let grow = |side: u64, bit: u32| match side | 1 << bit {
        longer if cube(longer).cases() <= most => longer,
        _ => side,
    };
    cube((0..u64::BITS).rev().fold(0, grow))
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

/// From the quickest reference that reaches them all. `None` if it leaves any unanswered.
pub(super) fn winners(game: &Game, inputs: &[Input]) -> Result<Option<Vec<Player>>> {
    let mut references = game.references.iter().rev();
    let reference = references.find(|it| inputs.iter().all(|input| it.reach().contains(input)));
    let Some(reference) = reference else { return Ok(None) };
    let answers = reference.answer_list(inputs);
    let is_fault = |answer: &Answer| answer.winner().is_none() && *answer != Answer::Unanswered;
    let Some(at) = answers.iter().position(is_fault) else {
        return Ok(answers.into_iter().map(Answer::winner).collect());
    };
    let account = reference.account(&inputs[at]);
    let cause = account.detail.or(account.got).unwrap_or_else(|| game.show_answer(answers[at]));
    let (name, case) = (reference.name(), game.show_input(&inputs[at]));
    Err(Error::new(format!("the reference {name} failed at {case}: {cause}")))
}
