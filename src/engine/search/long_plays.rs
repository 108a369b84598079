//! Seeks inputs whose wins take many moves, by simulated annealing on what the rules say of them.
//!
//! Where play may be endless, many solutions give up after some moves and call the game a draw. Fewer
//! than one random graph in a million has a win that outlasts them.

use std::collections::HashSet;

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
const WALKS_AT_ONCE: usize = 2;
const STRETCHES_OF_A_WALK: usize = 8;
const STEPS_OF_A_STRETCH: usize = 80;
const TRIES_OF_A_STEP: usize = 3;
const FIRST_DRAWS: usize = 60;
/// A step that loses this share of the score is taken about one time in three.
const TEMPERATURE: f64 = 0.03;

struct Walk<'a> {
    space: &'a Space,
    rules: &'a RulesFile,
    generator: Generator<'a>,
    /// Where it stands, with its score.
    place: Option<(Input, f64)>,
    tried: HashSet<u128>,
    longest_win: u64,
}

pub(crate) fn prolong(sampler: &mut Sampler<'_>, rules: &RulesFile, budget: &Budget) -> Stop {
    let walks = (sampler.sampling.time.as_secs_f64() * WALKS_PER_SECOND).ceil() as usize;
    for done in (0..walks).step_by(WALKS_AT_ONCE) {
        (sampler.sampling.progress)("seeking long plays", done as f64 / walks as f64);
        let mut walks = [(); WALKS_AT_ONCE].map(|()| Walk {
            space: sampler.space,
            rules,
            generator: sampler.generator(),
            place: None,
            tried: HashSet::new(),
            longest_win: 0,
        });
        for _ in 0..STRETCHES_OF_A_WALK {
            let records = walks.par_iter_mut().flat_map(|walk| walk.stretch(budget)).collect();
            match sampler.try_batch(records, budget) {
                Flow::Continue(()) => {}
                // It goes as far as its time does, so running out cuts nothing short.
                Flow::Break(Stop::OutOfTime) => return Stop::Finished,
                Flow::Break(stop) => return stop,
            }
        }
    }
    Stop::Finished
}

impl Walk<'_> {
    /// Takes some steps, and gives each input whose win is longer than all before it.
    fn stretch(&mut self, budget: &Budget) -> Vec<Input> {
        let mut records = Vec::new();
        for _ in (0..STEPS_OF_A_STRETCH).take_while(|_| !budget.is_spent()) {
            let mut inputs = self.next_inputs(budget);
            inputs.retain(|input| self.tried.insert(self.space.key(input).0));
            for (input, lengths) in inputs.iter().zip(self.rules.play_lengths(&inputs, budget)) {
                if lengths.from_the_start > self.longest_win {
                    self.longest_win = lengths.from_the_start;
                    records.push(input.clone());
                }
                self.step_to(input, score(&lengths));
            }
        }
        records
    }

    fn next_inputs(&mut self, budget: &Budget) -> Vec<Input> {
        let Some((place, _)) = &self.place else {
            return self.generator.sized(SIZES, FIRST_DRAWS, budget);
        };
        let nearby = |_| match self.generator.twisted(place) {
            once if self.generator.chance(1, 4) => self.generator.twisted(&once),
            once => once,
        };
        self.space.legal_among((0..TRIES_OF_A_STEP).map(nearby).collect(), budget)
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
