//! Certifies the period of a game file whose moves take a fixed, finite set of amounts from a pile.

use super::book::{Choice, Clause, Halves, MAX_VARIABLES, Rule, RuleBook};
use super::graph::Written;
use crate::model::{Budget, Domain, Input, Player, Recurrence, Regions};
use crate::rules::cycle::Cycle;
use crate::rules::graph::{Allowance, Graph};
use crate::rules::sparse::TakeAndBreak;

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
    pub fn certify<const N: usize>(graph: &Written<N>, top: i64, budget: &Budget) -> Option<Self> {
        if graph.rules.variables.len() != 1 {
            return None;
        }
        let form = take_and_break(&graph.rules, top)?;
        let recurrence = form.recurrence()?;
        let mut allowance = Allowance::new(WORK, budget);
        let cycle = Cycle::find(recurrence, |wins| {
            let pile = graph.start(&Input::new(&[wins.len() as u64])).ok()?;
            let (mut can_move, mut can_win) = (false, false);
            let upward = graph.find(&pile, &mut Default::default(), &mut allowance, |left| {
                let known = wins.get(left[0] as usize);
                (can_move, can_win) = (true, can_win || known == Some(&0));
                known.is_none()
            });
            let wins = if can_move { can_win } else { graph.is_misere() };
            upward.ok()?.is_none().then_some(wins.into())
        })?;
        Some(Self { recurrence, amounts: form.takes.len(), cycle })
    }

    pub fn winner(&self, pile: u64) -> Player {
        Player::first_if(self.cycle.value(pile) != 0)
    }

    pub fn regions(&self, limits: &Domain) -> Option<Regions> {
        let why = "all large piles have the same moves, and a repeat as long as the largest move \
                   certifies it";
        self.cycle.regions(limits, why)
    }
}

type Values = [i64; MAX_VARIABLES];

/// For rules that read one variable: its moves, if they are the same from some size up to `top`.
pub fn take_and_break(rules: &RuleBook, top: i64) -> Option<TakeAndBreak> {
    (0..=MAX_IRREGULAR_BITS).find_map(|bits| amounts(rules, [1 << bits, top]))
}

/// What the moves take, if the form of the rules shows it to be the same between the two piles.
fn amounts(rules: &RuleBook, piles: [i64; 2]) -> Option<TakeAndBreak> {
    let (mut form, mut tried) = (TakeAndBreak { from: piles[0] as usize, ..Default::default() }, 0);
    for rule in &rules.moves {
        for [low, high] in &choices(rule, rules.variables.len(), piles, &mut tried)? {
            let when = rule.when.as_ref();
            let when = when.map_or(Some([1; 2]), |when| when.expression.line([low, high]))?;
            if when[0].signum() != when[1].signum() {
                return None;
            }
            if when[0] == 0 {
                continue;
            }
            let left = rule.to.first()?.1.expression.line([low, high])?;
            let taken = piles[0].checked_sub(left[0])?;
            if left[1] != piles[1].checked_sub(taken)? {
                return None;
            }
            match rule.split {
                None if left[0] >= 0 && taken > 0 => form.takes.push(taken as usize),
                Some(halves) if left[0] >= 2 && taken >= 0 => {
                    form.splits.push((taken as usize, halves == Halves::Unequal));
                }
                _ => return None,
            }
        }
    }
    Some(form)
}

/// Every way to choose the rule's own variables, which start at `first`, as the values at each of
/// the two piles. Nothing if they depend on the pile, or once too many have been `tried`.
fn choices(
    rule: &Rule,
    first: usize,
    piles: [i64; 2],
    tried: &mut i64,
) -> Option<Vec<[Values; 2]>> {
    let mut choices = vec![piles.map(|pile| [pile; MAX_VARIABLES])];
    for (at, choice) in (first..).zip(&rule.each) {
        for mut ends in std::mem::take(&mut choices) {
            for value in constant_values(choice, &ends)? {
                (ends[0][at], ends[1][at]) = (value, value);
                choices.push(ends);
                *tried += 1;
            }
            if *tried > MAX_AMOUNTS {
                return None;
            }
        }
    }
    Some(choices)
}

fn constant_values(choice: &Choice, [low, high]: &[Values; 2]) -> Option<Vec<i64>> {
    match choice {
        Choice::List(values) => {
            let level =
                |value: &Clause| value.expression.line([low, high]).filter(|it| it[0] == it[1]);
            values.iter().map(|value| Some(level(value)?[0])).collect()
        }
        Choice::Divisors(_) => None,
        Choice::Range(first, last) => {
            let (first, last) =
                (first.expression.line([low, high])?, last.expression.line([low, high])?);
            let is_constant = first[0] == first[1] && last[0] == last[1];
            let is_short = last[0].saturating_sub(first[0]) < MAX_AMOUNTS;
            (is_constant && is_short).then(|| (first[0]..=last[0]).collect())
        }
    }
}
