//! Certifies the period of a game file whose moves take a fixed, finite set of amounts from a pile.

use super::cycle::Cycle;
use super::graph::{Allowance, Graph};
use super::moves::{Choice, MAX_VARIABLES, Rule};
use super::written::Written;
use crate::game::{Domain, Player, Recurrence, Regions};

const MAX_AMOUNTS: i64 = 10_000;
/// The rules may differ on piles below 2 to this power.
const MAX_IRREGULAR_BITS: u32 = 17;
/// A few tenths of a second, since every command pays it.
const WORK: u64 = 40_000_000;

pub struct Period {
    pub recurrence: Recurrence,
    /// How many amounts a large pile may lose.
    pub amounts: usize,
    cycle: Cycle,
}

impl Period {
    /// The certificate holds for every pile from 0 to `top`.
    pub fn certify<const N: usize>(graph: &Written<N>, top: i64) -> Option<Self> {
        if graph.rules.variables.len() != 1 {
            return None;
        }
        let (from, amounts) = (0..=MAX_IRREGULAR_BITS)
            .find_map(|bits| Some((1 << bits, amounts(&graph.rules.moves, [1 << bits, top])?)))?;
        let window = amounts.iter().copied().max().unwrap_or(1) as usize;
        let recurrence = Recurrence { from, window };
        let mut allowance = Allowance::new(WORK);
        let cycle = Cycle::find(recurrence, |wins| {
            let pile = graph.start(&[wins.len() as u64]).ok()?;
            let (mut can_move, mut can_win) = (false, false);
            let upward = graph.find(&pile, &mut Default::default(), &mut allowance, |left| {
                let known = wins.get(left[0] as usize);
                (can_move, can_win) = (true, can_win || known == Some(&0));
                known.is_none()
            });
            let wins = if can_move { can_win } else { graph.is_misere() };
            upward.ok()?.is_none().then_some(wins.into())
        })?;
        Some(Self { recurrence, amounts: amounts.len(), cycle })
    }

    pub fn winner(&self, pile: u64) -> Player {
        Player::first_if(self.cycle.value(pile) != 0)
    }

    pub fn regions(&self, limits: &Domain) -> Option<Regions> {
        let (low, period, preperiod) = (limits.low()[0], self.cycle.period, self.cycle.preperiod());
        let listed = (preperiod as u64).max(low) + period as u64;
        let winners: Vec<Player> = (low..listed).map(|pile| self.winner(pile)).collect();
        let argument = format!(
            "the verdicts have period {period} from {preperiod}: all large piles have the same \
             moves, and a repeat as long as the largest move certifies it"
        );
        Regions::periodic(limits, &winners, period, argument)
    }
}

type Values = [i64; MAX_VARIABLES];

/// What the moves take, if the form of the rules shows it to be the same between the two piles.
fn amounts(rules: &[Rule], piles: [i64; 2]) -> Option<Vec<i64>> {
    let (mut amounts, mut tried) = (Vec::new(), 0);
    for rule in rules {
        let mut choices: Vec<[Values; 2]> = vec![piles.map(|pile| [pile; MAX_VARIABLES])];
        for (at, choice) in rule.each.iter().enumerate() {
            let mut longer = Vec::new();
            for mut ends in choices {
                for value in constant_values(choice, &ends)? {
                    (ends[0][1 + at], ends[1][1 + at]) = (value, value);
                    longer.push(ends);
                    tried += 1;
                }
                (tried <= MAX_AMOUNTS).then_some(())?;
            }
            choices = longer;
        }
        for [low, high] in &choices {
            let when = rule
                .when
                .as_ref()
                .map_or(Some([1; 2]), |when| when.expression.line([low, high]))?;
            (when[0].signum() == when[1].signum()).then_some(())?;
            if when[0] != 0 {
                let left = rule.to.first()?.1.expression.line([low, high])?;
                let taken = piles[0].checked_sub(left[0])?;
                (left[0] >= 0 && taken > 0 && left[1] == piles[1] - taken).then_some(())?;
                amounts.push(taken);
            }
        }
    }
    Some(amounts)
}

fn constant_values(choice: &Choice, [low, high]: &[Values; 2]) -> Option<Vec<i64>> {
    match choice {
        Choice::List(values) => Some(values.clone()),
        Choice::Range(first, last) => {
            let (first, last) =
                (first.expression.line([low, high])?, last.expression.line([low, high])?);
            let is_constant = first[0] == first[1] && last[0] == last[1];
            let is_short = last[0].saturating_sub(first[0]) < MAX_AMOUNTS;
            (is_constant && is_short).then(|| (first[0]..=last[0]).collect())
        }
    }
}
