//! Draws random inputs of one size class.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::balance::balanced;
use super::sampler::Sampler;
use super::tactic::{MOST_IN_A_BATCH, Promise, RulesTime, Stride, Tactic};
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::{Generator, SizeClass};

/// The time sets a number of draws, so that a quick candidate gets the same ones on any machine. Only
/// a program that takes lists is drawn for until the time ends.
const DRAWS_PER_SECOND: f64 = 10_000.0;
const MOST_DRAWS: f64 = 1_000_000.0;
const ITEMS_PER_DRAW: usize = 100;
/// A class has few inputs left once so many draws in a row have brought no new one.
const REPEATS_THAT_END_IT: usize = 2000;
/// A class whose cases the rules solve in more than this lies at the edge of their reach.
const DEAR_CASE: Duration = Duration::from_millis(15);
const ITEMS_IN_A_FIRST_BATCH: u64 = 5000;

pub(super) struct Draws<'a> {
    generator: Generator<'a>,
    class: SizeClass,
    /// None where the rules are never asked.
    rules: Option<RulesTime>,
    stride: Stride,
    draws_left: usize,
    repeats: usize,
    turns: u32,
}

impl<'a> Draws<'a> {
    /// `share` is its part of all draws.
    pub fn new(sampler: &Sampler<'a>, class: SizeClass, share: f64, asks_the_rules: bool) -> Self {
        let problem = sampler.judge.problem;
        let wanted = (sampler.sampling.time.as_secs_f64() * DRAWS_PER_SECOND)
            .clamp(MOST_IN_A_BATCH as f64, MOST_DRAWS);
        let is_endless = problem.has_lists() && sampler.programs().next().is_some();
        let fitting = match problem.has_lists() {
            true => (ITEMS_IN_A_FIRST_BATCH / class.most.max(1)).max(1) as usize,
            false => MOST_IN_A_BATCH,
        };
        let in_a_file = problem.layout.batch().clamp(2, if asks_the_rules { 16 } else { 256 });
        let first = if sampler.is_steady { fitting } else { fitting.min(in_a_file) };
        Self {
            generator: sampler.generator(),
            class,
            rules: asks_the_rules.then(RulesTime::default),
            stride: Stride(first),
            draws_left: if is_endless { usize::MAX } else { (wanted * share) as usize },
            repeats: 0,
            turns: 0,
        }
    }
}

impl Tactic for Draws<'_> {
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        let (started, taken) = (Instant::now(), sampler.taken.len());
        let (space, judge) = (sampler.space, sampler.judge.clone());
        let batch = self.generator.sized(self.class, self.stride.0, budget);
        let items: usize = batch.iter().map(Input::size).sum();
        self.draws_left = self.draws_left.saturating_sub(self.stride.0.max(items / ITEMS_PER_DRAW));
        self.turns += 1;
        let balances = self.turns.is_multiple_of(2)
            && space.as_box().is_none()
            && judge.problem.verdicts.values.is_none();
        let choose = |budget: &Budget| {
            if balances {
                return balanced(&mut self.generator, space, batch, judge.references(), budget);
            }
            batch
        };
        let has_a_solution = judge.references().solution().is_some();
        // The class just past what the rules have solved is judged once they have had time enough.
        let is_judged = has_a_solution || sampler.is_in_reach(self.class);
        let judged = sampler.judged_by_the_rules();
        match &mut self.rules {
            Some(rules) if sampler.is_in_reach(self.class) => {
                let unsolved = |it: &Sampler<'_>| it.findings.left_out + it.findings.reach.on_trust;
                let before = unsolved(sampler);
                rules.try_batch(sampler, budget, |_, budget| choose(budget))?;
                if rules.has_judged || unsolved(sampler) == before {
                    sampler.reach_to(self.class);
                }
            }
            _ => sampler.try_past_the_rules(choose(&budget.past_the_rules()), budget)?,
        }
        self.repeats = if sampler.taken.len() > taken || !is_judged {
            0
        } else {
            self.repeats + self.stride.0
        };
        let judged = (sampler.judged_by_the_rules() - judged) as usize;
        let is_dear = !has_a_solution
            && 2 * judged >= self.stride.0
            && started.elapsed() > DEAR_CASE * judged as u32;
        self.stride.learn(started.elapsed(), sampler);
        ControlFlow::Continue(match () {
            () if self.draws_left == 0 || self.repeats >= REPEATS_THAT_END_IT => Promise::Spent,
            // Without a verdict, one candidate can show only a crash or a timeout.
            () if !is_judged && judge.candidates.len() == 1 => Promise::Low,
            // No other tactic gets an answer this far out.
            () if is_dear && !sampler.is_steady => Promise::High,
            () => Promise::Usual,
        })
    }
}
