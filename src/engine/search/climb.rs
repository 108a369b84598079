//! Climbs towards the inputs on which a program takes the most time or memory. It needs no reference.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Instant;

use super::sampler::Sampler;
use super::tactic::{Promise, Tactic};
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::{Generator, NumberPlace, SizeClass, Space};
use crate::program::Program;

/// Of the time limit: a program that has taken this much is worth more time.
const NEAR_THE_LIMIT: f64 = 0.08;
/// A climb that goes on past the search ends once it has not risen for so many times its slowest run.
/// A list is mostly slowest at its longest, but the slowest integers may lie anywhere.
const RUNS_WITHOUT_A_RISE: u32 = 16;
const RUNS_WITHOUT_A_RISE_ON_INTEGERS: u32 = 32;
const RISE: f64 = 1.15;

/// Climbs on for each program that is near its time limit, for as long as its slowest run grows.
pub(crate) fn climb_on(sampler: &mut Sampler<'_>, budget: &Budget) -> Stop {
    let has_lists = sampler.judge.problem.has_lists();
    let patience = if has_lists { RUNS_WITHOUT_A_RISE } else { RUNS_WITHOUT_A_RISE_ON_INTEGERS };
    for program in Vec::from_iter(sampler.programs()) {
        let (mut climb, mut risen) = (Climb::new(sampler, program), Instant::now());
        let (mut slowest, limit) = program.slowest_time();
        while slowest > limit.mul_f64(NEAR_THE_LIMIT) && risen.elapsed() < slowest * patience {
            match climb.take_turn(sampler, budget) {
                ControlFlow::Continue(_) => {}
                ControlFlow::Break(Stop::OutOfTime) => return Stop::Finished,
                ControlFlow::Break(stop) => return stop,
            }
            if program.slowest_time().0 > slowest.mul_f64(RISE) {
                (slowest, risen) = (program.slowest_time().0, Instant::now());
            }
        }
    }
    Stop::Finished
}

pub(super) struct Climb<'a> {
    program: &'a Program,
    generator: Generator<'a>,
    largest: SizeClass,
    /// Taken from the end. At first it holds what earlier searches have kept.
    planned: Vec<Input>,
    /// The slowest input whose neighbours have been planned.
    summit: Option<Input>,
    /// The sampler forgets an input that no reference has judged, and these are the dearest to run.
    tried: HashSet<u128>,
}

impl<'a> Climb<'a> {
    pub fn new(sampler: &Sampler<'a>, program: &'a Program) -> Self {
        // The slowest integers are often large without being the largest.
        let largest = match sampler.space.size_classes().pop() {
            Some(top) if sampler.judge.problem.has_lists() => top,
            _ => SizeClass::UPPER_HALF,
        };
        Self {
            program,
            generator: sampler.generator(),
            largest,
            planned: sampler.sampling.corpus.to_vec(),
            summit: None,
            tried: HashSet::new(),
        }
    }

    /// A step from one of the dearest inputs, or a fresh start among the largest.
    fn next(&mut self, space: &Space, budget: &Budget) -> Option<Input> {
        let slowest = self.program.slowest_case();
        if slowest != self.summit {
            if let Some(input) = &slowest {
                let at_its_limit = |size| space.with_number(input, size, i128::MAX);
                self.planned
                    .extend(sizes_with_room(space, input).into_iter().filter_map(at_its_limit));
            }
            self.summit = slowest;
        }
        if let Some(planned) = self.planned.pop() {
            return Some(planned);
        }
        let dearest = self.program.dearest_cases();
        if dearest.is_empty() || self.generator.chance(1, 3) {
            return self.generator.sized(self.largest, 1, budget).pop();
        }
        let rank = self.generator.index(dearest.len()).min(self.generator.index(dearest.len()));
        let parent = &dearest[rank];
        let sizes = if parent.has_lists() { Vec::new() } else { sizes_with_room(space, parent) };
        if sizes.is_empty() || self.generator.chance(1, 4) {
            return self.generator.varied(parent);
        }
        // Times are rugged, so a step may pass over a dip: from an eighth down to a quarter up.
        let size = sizes[self.generator.index(sizes.len())];
        let widest = [0.25, 0.05][self.generator.index(2)];
        let share = widest * (self.generator.index(1500) as f64 / 1000.0 - 0.5);
        let moved = space.number_at(size, parent) as f64 * (1.0 + share);
        space.with_number(parent, size, moved.round() as i128)
    }
}

/// Those of its integers and lengths that can grow. What is slow is mostly slower with more of it.
fn sizes_with_room(space: &Space, input: &Input) -> Vec<NumberPlace> {
    let [mut sizes, _] = space.places(input);
    sizes.retain(|&size| {
        !matches!(size, NumberPlace::Sum { .. })
            && space.with_number(input, size, i128::MAX).is_some_and(|it| it != *input)
    });
    sizes
}

impl Tactic for Climb<'_> {
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        let (started, turn) = (Instant::now(), sampler.time_for_a_turn().unwrap_or_default());
        let slowest = self.program.slowest_time().0;
        loop {
            // No more than there are threads, so that each runs alone in a file, and is timed.
            let steps =
                (0..rayon::current_num_threads()).filter_map(|_| self.next(sampler.space, budget));
            let mut steps = sampler.space.legal_among(steps.collect(), budget);
            steps.retain(|input| self.tried.insert(sampler.space.key(input).0));
            sampler.try_past_the_rules(steps, budget)?;
            if started.elapsed() >= turn {
                let has_risen = self.program.slowest_time().0 > slowest.mul_f64(RISE);
                return ControlFlow::Continue(if has_risen {
                    Promise::High
                } else {
                    Promise::Usual
                });
            }
        }
    }

    fn has_work_left(&self) -> bool {
        false
    }
}
