//! Lets a program's own branches and comparisons choose its inputs.
//!
//! The traces come from a second build. An input that is rare by them goes to the sampler, which runs
//! the plain build on it like any other.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::comparisons::Approach;
use super::corpus::TracedInputs;
use super::sampler::Sampler;
use super::tactic::{Promise, RulesTime, Tactic};
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::{Generator, SizeClass, Space};
use crate::program::{Program, Trace, Visit};

/// Tracing is slow, and longer inputs are left to the draws.
const MOST_ITEMS: usize = 2000;
/// Where runs take longer than this, inputs are kept shorter, but may always have so many items.
const SLOW_TRACE: Duration = Duration::from_millis(3);
const FEW_ITEMS: usize = 40;
/// After so many turns without a new branch, the other tactics have more to gain.
const DRY_TURNS: u32 = 24;
const CLASSES_DRAWN: usize = 5;
const DRAWS_OF_A_CLASS: usize = 6;
const VARIATIONS: usize = 48;
const VARIATIONS_FOR_A_GOAL: usize = 8;
const SECANT_STEPS: usize = 6;
const MOST_PLACES_FOLLOWED: usize = 6;
/// Of so many turns, one varies the corpus and the others work on a comparison.
const TURNS_IN_A_ROUND: u32 = 4;
/// An input is run while no more than so many have had its rarest feature.
const RARE: u32 = 64;
const MOST_RARE_RUNS: usize = 6;
/// A program is too slow to trace if so many turns bring no whole run.
const TURNS_TO_A_WHOLE_RUN: u32 = 2;

pub(super) struct Feedback<'a> {
    program: &'a Program,
    space: &'a Space,
    generator: Generator<'a>,
    classes: Vec<SizeClass>,
    corpus: TracedInputs,
    /// Of earlier searches, and still to be traced.
    seeds: Vec<Input>,
    /// This turn's inputs, each with its rarity. 0 is for those that must be run.
    traced: Vec<(u32, Input)>,
    rules: RulesTime,
    turns: u32,
    has_a_whole_run: bool,
    /// The turn that last found a new branch.
    fruitful_turn: u32,
    most_items: usize,
}

impl<'a> Feedback<'a> {
    pub fn new(sampler: &Sampler<'a>, program: &'a Program, classes: &[SizeClass]) -> Self {
        let drawn = if sampler.judge.problem.has_lists() { CLASSES_DRAWN } else { usize::MAX };
        Self {
            program,
            space: sampler.space,
            generator: sampler.generator(),
            classes: classes.iter().copied().take(drawn).collect(),
            corpus: TracedInputs::default(),
            seeds: sampler.sampling.corpus.to_vec(),
            traced: Vec::new(),
            rules: RulesTime::default(),
            turns: 0,
            has_a_whole_run: false,
            fruitful_turn: 0,
            most_items: MOST_ITEMS,
        }
    }

    fn explore(&mut self, budget: &Budget) {
        let mut inputs = std::mem::take(&mut self.seeds);
        for _ in 0..VARIATIONS {
            let parent = self.corpus.rare_input(&mut self.generator);
            inputs.extend(parent.and_then(|parent| self.generator.varied(parent)));
        }
        for &class in &self.classes {
            inputs.extend(self.generator.sized(class, DRAWS_OF_A_CLASS, budget));
        }
        self.trace(inputs, budget);
    }

    fn work_on(&mut self, approach: &Approach<'_>, budget: &Budget) {
        let mut tries = approach.first_tries(&mut self.generator);
        let mut gap = u128::MAX;
        for step in 0..SECANT_STEPS {
            let traced = self.trace(tries.iter().map(|(_, input)| input.clone()).collect(), budget);
            let visit = |(input, trace): (Input, Trace)| {
                let place = tries.iter().find(|it| it.1 == input)?.0;
                Some((place, input, *trace.visit(approach.visit.site)?))
            };
            let mut visits = Vec::from_iter(traced.into_iter().filter_map(visit));
            let meets = |visit: &Visit| visit.orders[1] > approach.visit.orders[1];
            let distance =
                |visit: &Visit| if meets(visit) { 0 } else { visit.gap().unsigned_abs() };
            visits
                .retain(|it| meets(&it.2) || it.2.gap() != approach.visit.gap() && it.2.gap() != 0);
            // The first steps may have to go further off.
            visits.retain(|it| step < 2 || distance(&it.2) < gap);
            visits.sort_by_key(|it| distance(&it.2));
            visits.truncate(MOST_PLACES_FOLLOWED);
            let Some(best) = visits.first() else { break };
            let was_met = std::mem::replace(&mut gap, distance(&best.2)) == 0;
            if was_met {
                break;
            }
            self.traced.extend(visits.iter().filter(|it| meets(&it.2)).map(|it| (0, it.1.clone())));
            let next = |&(place, ref input, ref visit): &(_, _, _)| {
                approach.next_tries(place, input, visit).into_iter().map(move |it| (place, it))
            };
            tries = visits.iter().flat_map(next).collect();
        }
        // A count, or a condition on several items, may yield to chance alone.
        let varied =
            (0..VARIATIONS_FOR_A_GOAL).filter_map(|_| self.generator.varied(&approach.start));
        let varied = varied.collect();
        self.trace(varied, budget);
    }

    /// Traces those that are legal and short, and adds them to the corpus.
    fn trace(&mut self, mut inputs: Vec<Input>, budget: &Budget) -> Vec<(Input, Trace)> {
        inputs.retain(|input| input.size() <= self.most_items);
        let started = Instant::now();
        let (program, inputs) = (self.program, self.space.legal_among(inputs, budget));
        let for_a_thread = inputs.len().div_ceil(rayon::current_num_threads()).max(1);
        let traces = inputs.par_chunks(for_a_thread);
        let traces = traces.flat_map_iter(|it| it.iter().cloned().zip(program.trace(it, budget)));
        let traces: Vec<(Input, Trace)> = traces.collect();
        if started.elapsed() > SLOW_TRACE * for_a_thread.max(8) as u32 {
            let longest = inputs.iter().map(Input::size).max().unwrap_or(MOST_ITEMS);
            self.most_items = self.most_items.min(longest * 2 / 3).max(FEW_ITEMS);
        } else {
            self.most_items = MOST_ITEMS.min(self.most_items + self.most_items / 16);
        }
        for (input, trace) in &traces {
            let novelty = self.corpus.add(input, trace);
            self.has_a_whole_run |= !trace.is_cut_short;
            if novelty.has_a_new_branch {
                self.fruitful_turn = self.turns;
            }
            let rarity = if novelty.has_a_new_branch { 0 } else { novelty.rarity };
            if rarity <= RARE {
                self.traced.push((rarity, input.clone()));
            }
        }
        traces
    }

    /// The rarest of this turn's inputs, the smallest first.
    fn take_the_rarest(&mut self) -> Vec<Input> {
        self.traced.sort_by_key(|(rarity, _)| *rarity);
        let needed = self.traced.partition_point(|(rarity, _)| *rarity == 0);
        let rarest = self.traced.drain(..).take(needed + MOST_RARE_RUNS).map(|(_, input)| input);
        let mut inputs = Vec::from_iter(rarest);
        inputs.sort_by_key(Input::size);
        inputs
    }
}

impl Tactic for Feedback<'_> {
    fn prepare(&mut self, budget: &Budget) -> bool {
        self.program.prepare_traces(budget)
    }

    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        let goal = if self.turns.is_multiple_of(TURNS_IN_A_ROUND) {
            None
        } else {
            self.corpus.next_goal()
        };
        match goal {
            Some((start, visit, is_the_first)) => {
                self.work_on(&Approach { space: self.space, start, visit, is_the_first }, budget)
            }
            None => self.explore(budget),
        }
        self.turns += 1;
        sampler.corpus = self.corpus.inputs();
        let rarest = self.take_the_rarest();
        if sampler.judge.references().solution().is_some() {
            sampler.try_past_the_rules(rarest, budget)?;
        } else {
            self.rules.try_batch(sampler, budget, |_, _| rarest)?;
        }
        ControlFlow::Continue(match self.turns - self.fruitful_turn {
            _ if !self.has_a_whole_run && self.turns >= TURNS_TO_A_WHOLE_RUN => Promise::Spent,
            1 if self.most_items > FEW_ITEMS => Promise::High,
            DRY_TURNS.. if !self.corpus.has_an_untried_goal() => Promise::Low,
            _ => Promise::Usual,
        })
    }

    fn has_work_left(&self) -> bool {
        self.turns == 0 || self.corpus.has_an_untried_goal()
    }
}
