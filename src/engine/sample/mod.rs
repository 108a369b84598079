//! Samples a domain: old failures, small cases and edges first, then proptest's draws.

mod batch;
mod edges;
mod lists;
mod numbers;
mod patterns;
pub(crate) mod strategy;
mod thresholds;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::cover::Pace;
use super::{Progress, Stop};
use crate::judge::{Findings, Judge, Shard};
use crate::model::{Budget, Domain, Input, Landmarks};
use crate::problem::corners;
use crate::problem::{Problem, Schema};
use batch::{run, shrunk};
pub(crate) use lists::Drawer;

/// The budget sets a number of draws, so that a quick candidate gets the same ones on any machine.
const DRAWS_PER_SECOND: f64 = 10_000.0;
const MAX_DRAWS: usize = 1_000_000;
const BATCH_DRAWS: usize = 4096;
/// Large primes and bisection can cost a slow reference as much as this, and must not starve the draws.
const DRAWS_BEFORE_COSTLY_CASES: usize = 1024;
/// The budget also sets how large a corner is tried whole, and how many items lists have in all.
const CORNER_CASES_PER_SECOND: f64 = 30_000.0;
const MAX_CORNER_CASES: u128 = 1 << 22;
const ITEMS_PER_SECOND: f64 = 1_000_000.0;
const SHARE_FOR_CORNERS: f64 = 0.35;
const SHRINK_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Sampling<'a> {
    pub seed: u64,
    /// Sets the number of draws.
    pub time: Duration,
    pub shard: Shard,
    /// Inputs that once failed.
    pub replay: &'a [Input],
    pub progress: &'a Progress,
}

pub(crate) struct Sampler<'a> {
    judge: &'a Judge<'a>,
    sampling: Sampling<'a>,
    over: Domain,
    /// Whether an input is still to be tried, as far as earlier engines go.
    is_open: &'a dyn Fn(&Input) -> bool,
    /// The keys of the inputs that were drawn.
    drawn: HashSet<u128>,
    /// How many random draws were kept, new or not.
    random_draws: usize,
    has_ranks: bool,
    pace: Pace,
    pub findings: Findings,
    /// The largest corner of which every case was tried, in words.
    pub exhausted: Option<String>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        sampling: Sampling<'a>,
        over: Domain,
        is_open: &'a dyn Fn(&Input) -> bool,
    ) -> Self {
        let (pace, findings) = (Pace::of(judge), Findings::new(judge.candidates.len()));
        let has_ranks = judge.problem.has_ranks() && over.is_countable();
        Self {
            judge,
            sampling,
            over,
            is_open,
            drawn: HashSet::new(),
            random_draws: 0,
            has_ranks,
            pace,
            findings,
            exhausted: None,
        }
    }

    /// Its rank, or a hash where there are none.
    fn key(&self, input: &Input) -> u128 {
        if self.has_ranks {
            return self.over.rank(input);
        }
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        hasher.finish().into()
    }

    fn is_ours(&self, input: &Input) -> bool {
        let Self { over, sampling, is_open, .. } = self;
        let keys = if self.has_ranks { over.cases() } else { 1 << u64::BITS };
        let is_in_the_shard =
            || sampling.shard.count == 1 || sampling.shard.holds(self.key(input), keys);
        (input.has_lists() || over.contains(input)) && is_open(input) && is_in_the_shard()
    }

    /// Tries each input once, up to the first batch with a find.
    pub fn search(&mut self, budget: &Budget) -> Stop {
        let (judge, over) = (self.judge, &self.over.clone());
        let mut stop = match &judge.problem.schema {
            Some(schema) => self.search_lists(schema, budget),
            None => self.search_integers(budget),
        };
        if let Some(failing) = self.findings.first_sought().filter(|_| !self.findings.is_dead_end())
        {
            let is_new = |it: &Input| {
                self.is_ours(it)
                    && (judge.problem.has_ranks() || !self.drawn.contains(&self.key(it)))
            };
            // A list has many more ways to shrink, and gets the time that is left.
            let left = budget.time_left();
            let time = if failing.has_lists() {
                left.clamp(SHRINK_TIME, 4 * SHRINK_TIME)
            } else {
                SHRINK_TIME
            };
            let (smaller, had_its_time) =
                shrunk(judge, over, failing, &is_new, &budget.lasting(time));
            smaller.iter().for_each(|found| self.findings.merge(found));
            if !had_its_time {
                stop =
                    Some(if budget.is_interrupted() { Stop::Interrupted } else { Stop::OutOfTime });
            }
        }
        stop.unwrap_or(Stop::Finished)
    }

    /// Tries the new inputs of a batch, and gives any reason to try no more.
    fn attempt(&mut self, mut batch: Vec<Input>, budget: &Budget) -> Option<Stop> {
        let unanswered = self.findings.left_out - self.findings.reach.unreached;
        batch.retain(|input| self.is_ours(input) && self.drawn.insert(self.key(input)));
        let (_, stop) = run(self.judge, &batch, budget, &mut self.pace, &mut self.findings);
        if stop == Stop::OutOfTime && self.findings.reach.furthest.is_some() {
            // What the deadline cut off was not tried at all.
            self.findings.left_out = unanswered + self.findings.reach.unreached;
        }
        let has_drawn_all = self.has_ranks && self.drawn.len() as u128 == self.over.cases();
        // So that a run of batches with nothing new in them ends too.
        let is_late = batch.is_empty() && !has_drawn_all && budget.is_late();
        let stop = if is_late { Stop::OutOfTime } else { stop };
        (stop != Stop::Finished || has_drawn_all || self.findings.first_sought().is_some())
            .then_some(stop)
    }

    fn draws_wanted(&self) -> usize {
        ((self.sampling.time.as_secs_f64() * DRAWS_PER_SECOND) as usize)
            .clamp(BATCH_DRAWS, MAX_DRAWS)
    }

    fn search_integers(&mut self, budget: &Budget) -> Option<Stop> {
        let (judge, problem, over) = (self.judge, self.judge.problem, &self.over.clone());
        let may_fall_short = judge.references().may_fall_short(over);
        let mut known =
            [self.sampling.replay, &edges::smallest(over, 64), &problem.samples].concat();
        // However short the run, it learns whether the rules reach the limits.
        known.extend(may_fall_short.then(|| over.high().into()));
        (self.sampling.progress)("sampling", 0.0);
        let mut stop =
            self.attempt(known.into_iter().filter(|it| !it.has_lists()).collect(), budget);
        if stop.is_none() && may_fall_short {
            stop = self.exhaust_corners(budget);
        }
        let mut draws = strategy::draws(*over, problem.landmarks, self.sampling.seed);
        let texts = judge.candidates.iter().filter_map(|candidate| candidate.text.as_deref());
        // A slow program may get no further than the first few, so those hold some of every kind.
        let first_draws: Vec<Input> = draws.by_ref().take(64).collect();
        let mentioned = edges::around(over, &texts.flat_map(numbers::mentioned).collect());
        for batch in [edges::corners(over), mentioned, first_draws.clone()] {
            stop = stop.or_else(|| self.attempt(batch, budget));
        }
        // Bisecting costs a solution little, and the rules beside it may leave no time later.
        if judge.references().solution().is_some() {
            stop = stop.or_else(|| self.attempt_thresholds(&first_draws, budget));
        }
        for batch in [edges::round_numbers(over, problem.landmarks), edges::smallest(over, 4096)] {
            stop = stop.or_else(|| self.attempt(batch, budget));
        }
        let wanted = self.draws_wanted();
        while stop.is_none() && self.random_draws < wanted {
            (self.sampling.progress)("sampling", self.random_draws as f64 / wanted as f64);
            let size = self.random_draws.clamp(DRAWS_BEFORE_COSTLY_CASES, BATCH_DRAWS);
            stop = self.attempt_draws(draws.by_ref().take(size).collect(), budget);
        }
        stop
    }

    /// Tries a batch of draws and, each time that their number has doubled, the costly cases.
    fn attempt_draws(&mut self, batch: Vec<Input>, budget: &Budget) -> Option<Stop> {
        let doublings = |draws: usize| (draws / DRAWS_BEFORE_COSTLY_CASES).checked_ilog2();
        let before = doublings(self.random_draws);
        self.random_draws += batch.len();
        if doublings(self.random_draws) == before || batch.iter().any(Input::has_lists) {
            return self.attempt(batch, budget);
        }
        let mut primes = edges::large_primes(&self.over);
        if let Some(schema) = &self.judge.problem.schema {
            schema.keep_legal(&mut primes, &self.over, budget);
        }
        self.attempt(batch.clone(), budget)
            .or_else(|| self.attempt_thresholds(&batch, budget))
            .or_else(|| self.attempt(primes, budget))
    }

    fn attempt_thresholds(&mut self, draws: &[Input], budget: &Budget) -> Option<Stop> {
        self.attempt(thresholds::both_sides(self.judge, &self.over, draws, budget), budget)
    }

    fn search_lists(&mut self, schema: &Schema, budget: &Budget) -> Option<Stop> {
        let (judge, over) = (self.judge, self.over);
        let mut known = [self.sampling.replay, &judge.problem.samples].concat();
        schema.keep_legal(&mut known, &over, budget);
        let mut drawer = Drawer::new(schema, over, self.sampling.seed);
        // The corners come before the samples, so that the first find is a small one.
        let opening = self.exhaust_corners(budget).or_else(|| self.attempt(known, budget));
        let short = (32 * judge.problem.layout.batch()).clamp(128, 2048);
        let opening = opening.or_else(|| self.attempt(drawer.short_batch(short, budget), budget));
        let opening = opening
            .or_else(|| drawer.longest(budget).find_map(|it| self.attempt(vec![it], budget)));
        let most_items = (self.sampling.time.as_secs_f64() * ITEMS_PER_SECOND) as usize;
        let (wanted, mut draws, mut items) = (self.draws_wanted(), 0, 0);
        // Balancing asks the references on one thread, so a batch is a few of the judge's files.
        let size = (4 * judge.problem.layout.batch()).clamp(32, 512);
        let mut stop = opening;
        while stop.is_none() && draws < wanted && items < most_items {
            let share = (draws as f64 / wanted as f64).max(items as f64 / most_items as f64);
            (self.sampling.progress)("sampling", share);
            if (draws / size).is_power_of_two() && judge.references().solution().is_none() {
                budget.forget_too_large();
            }
            let mut batch = drawer.batch(size, budget);
            if judge.problem.verdicts.values.is_none() {
                batch = drawer.balanced(batch, judge.references(), budget);
            }
            items += batch.iter().map(Input::size).sum::<usize>();
            stop = self.attempt_draws(batch, budget);
            draws += size;
        }
        stop
    }

    /// Tries every case of ever larger corners, for a share of the time or until the rules fall short.
    fn exhaust_corners(&mut self, budget: &Budget) -> Option<Stop> {
        let problem = self.judge.problem;
        let until = &budget.lasting(budget.time_left().mul_f64(SHARE_FOR_CORNERS));
        let most = (self.sampling.time.as_secs_f64() * CORNER_CASES_PER_SECOND) as u128;
        let left_out = self.findings.left_out;
        (self.sampling.progress)("trying the smallest cases", 0.0);
        for corner in
            corners(problem.schema.as_ref(), self.over, most.clamp(4096, MAX_CORNER_CASES))
        {
            let count = corner.cases.count();
            for start in (0..count).step_by(BATCH_DRAWS) {
                let stop = self.attempt(
                    corner.cases.inputs(start..count.min(start + BATCH_DRAWS as u128), budget),
                    until,
                );
                let has_a_find = self.findings.first_sought().is_some();
                match stop {
                    Some(Stop::OutOfTime) => return has_a_find.then_some(Stop::Finished),
                    Some(stop) => return Some(stop),
                    None if self.findings.left_out > left_out => return None,
                    None => {}
                }
            }
            if self.sampling.shard.count == 1 && count > 0 {
                self.exhausted = Some(corner.show(problem));
            }
        }
        None
    }

    /// Tries both sides of each change of verdict in ascending order, up to the first batch with a
    /// find, and gives the input up to which it left none out.
    pub fn walk_landmarks(
        &mut self,
        landmarks: Landmarks,
        budget: &Budget,
    ) -> (Option<Input>, Stop) {
        let (mut changes, mut reached) = (edges::changes(&self.over, landmarks), None);
        while self.findings.first_sought().is_none() {
            let mut batch: Vec<Input> = changes.by_ref().take(BATCH_DRAWS).collect();
            let Some(last) = batch.last().cloned() else {
                return (Some(self.over.high().into()), Stop::Finished);
            };
            batch.retain(|it| self.is_ours(it) && !self.drawn.contains(&self.key(it)));
            let (done, stop) = run(self.judge, &batch, budget, &mut self.pace, &mut self.findings);
            if stop != Stop::Finished {
                return (batch[..done].last().cloned().or(reached), stop);
            }
            let share = self.over.rank(&last) as f64 / self.over.cases() as f64;
            (self.sampling.progress)("trying the changes of verdict", share.sqrt());
            reached = Some(last);
        }
        (reached, Stop::Found)
    }
}

/// A few cases of every kind.
pub(crate) fn spot_checks(
    problem: &Problem,
    over: &Domain,
    seed: u64,
    budget: &Budget,
) -> Vec<Input> {
    if let Some(schema) = &problem.schema {
        return [
            problem.smallest(over, 32, budget),
            Drawer::new(schema, *over, seed).batch(64, budget),
        ]
        .concat();
    }
    let mut inputs = [edges::smallest(over, 32), edges::corners(over)].concat();
    inputs.extend(strategy::draws(*over, problem.landmarks, seed).take(64));
    inputs
}
