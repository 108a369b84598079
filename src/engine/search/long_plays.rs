//! Seeks inputs whose wins take many moves, by simulated annealing on what the rules say of them.
//!
//! Where play may be endless, many solutions give up after some moves and call the game a draw. Hardly
//! any random graph has a win that outlasts them.

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::sampler::{Flow, Sampler};
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::{Generator, SizeClass, Space};
use crate::rules::python::{PlayLengths, RulesFile};

/// Large enough for a long chase, and small enough for thousands to be solved.
const SIZES: SizeClass = SizeClass { least: 8, most: 11 };
/// A walk soon sticks to its first good idea, so several short ones do better than one that is long.
const WALKS_PER_SECOND: f64 = 1.0;
const WALKS_AT_ONCE: u64 = 2;
const FIRST_DRAWS: usize = 60;
const STEPS: usize = 600;
const TRIES_OF_A_STEP: usize = 3;
/// A step that loses this share of the score is taken about one time in three.
const TEMPERATURE: f64 = 0.03;
const TIME_FOR_A_CASE: Duration = Duration::from_millis(30);
/// What a walk has found is tried even if the time has run out.
const TIME_FOR_THE_RECORDS: Duration = Duration::from_secs(1);

struct Walk<'a> {
    space: &'a Space,
    rules: &'a RulesFile,
    generator: Generator<'a>,
    /// Where it stands, with its score.
    place: Option<(Input, f64)>,
    tried: HashSet<u128>,
    longest_win: u64,
    /// Each input whose win was longer than all before it.
    records: Vec<Input>,
}

/// It goes as far as its time does, so running out cuts nothing short.
pub(crate) fn prolong(sampler: &mut Sampler<'_>, rules: &RulesFile, budget: &Budget) -> Stop {
    let (space, seed) = (sampler.space, sampler.sampling.seed);
    let walks = (sampler.sampling.time.as_secs_f64() * WALKS_PER_SECOND).ceil() as u64;
    let hurried = &budget.anew_per_case(TIME_FOR_A_CASE);
    for first in (0..walks).step_by(WALKS_AT_ONCE as usize).take_while(|_| !budget.is_spent()) {
        (sampler.sampling.progress)("seeking long plays", first as f64 / walks as f64);
        let walk = |number: u64| Walk::new(space, rules, seed ^ number.reverse_bits()).run(hurried);
        let records: Vec<Input> =
            (first..first + WALKS_AT_ONCE).into_par_iter().flat_map(walk).collect();
        if records.is_empty() {
            break;
        }
        match sampler.try_batch(records, &budget.longer_by(TIME_FOR_THE_RECORDS)) {
            Flow::Continue(()) | Flow::Break(Stop::OutOfTime) => {}
            Flow::Break(stop) => return stop,
        }
    }
    Stop::Finished
}

impl<'a> Walk<'a> {
    fn new(space: &'a Space, rules: &'a RulesFile, seed: u64) -> Self {
        let (place, tried, longest_win, records) = Default::default();
        Self { space, rules, generator: space.generator(seed), place, tried, longest_win, records }
    }

    /// Gives its records. Rules that are slow at this size leave no room for a walk.
    fn run(mut self, budget: &Budget) -> Vec<Input> {
        let draws = self.generator.sized(SIZES, FIRST_DRAWS, budget);
        let wanted = draws.len() / 4;
        if self.visit(draws, budget) <= wanted {
            return Vec::new();
        }
        for _ in (0..STEPS).take_while(|_| !budget.is_spent()) {
            let Some((place, _)) = &self.place else { break };
            let nearby = |_| match self.generator.twisted(place) {
                once if self.generator.chance(1, 4) => self.generator.twisted(&once),
                once => once,
            };
            let inputs = (0..TRIES_OF_A_STEP).map(nearby).collect();
            self.visit(self.space.legal_among(inputs, budget), budget);
        }
        self.records
    }

    /// Says how many were new, and solved.
    fn visit(&mut self, mut inputs: Vec<Input>, budget: &Budget) -> usize {
        inputs.retain(|input| self.tried.insert(self.space.key(input).0));
        let solved = self.rules.play_lengths(&inputs, budget);
        for (input, lengths) in inputs.iter().zip(&solved) {
            if lengths.from_the_start > self.longest_win {
                self.longest_win = lengths.from_the_start;
                self.records.push(input.clone());
            }
            self.step_to(input, score(lengths));
        }
        solved.len()
    }

    fn step_to(&mut self, input: &Input, score: f64) {
        const ODDS: usize = 1000;
        let luck = ((self.generator.index(ODDS) + 1) as f64 / ODDS as f64).ln();
        if self.place.as_ref().is_none_or(|(_, old)| score >= old * (1.0 + TEMPERATURE * luck)) {
            self.place = Some((input.clone(), score));
        }
    }
}

/// The other positions tell of progress where the start does not, as when it is drawn.
fn score(lengths: &PlayLengths) -> f64 {
    lengths.longest as f64 + lengths.from_the_start as f64 / 2.0 + 3.0 * lengths.mean
}
