//! Goes through inputs that are chosen beforehand: the edges of integers, or the longest lists.

use std::iter::once_with;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::sampler::Sampler;
use super::tactic::{Promise, Stride, Tactic};
use super::{conditions, edges};
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::SizeClass;

const SHARE_FOR_CONDITIONS: f64 = 0.1;
/// What the rules may spend on a case, in each pass over those that they have given up so far.
const MILLISECONDS_FOR_A_CASE: [u64; 4] = [10, 40, 160, 640];

pub(super) struct Listed<'a> {
    /// Each is made when its turn comes.
    groups: Box<dyn Iterator<Item = Vec<Input>> + 'a>,
    waiting: Vec<Input>,
    class: SizeClass,
    stride: Stride,
    given_up: Vec<Input>,
    pass: usize,
    /// Holds the time for a case in this pass.
    limit: Option<Budget>,
}

impl<'a> Listed<'a> {
    /// The limits, the numbers and conditions in the candidates' texts, round numbers, and many of the
    /// smallest cases.
    pub fn edges(sampler: &Sampler<'a>, budget: &Budget) -> Self {
        let (space, problem) = (sampler.space, sampler.judge.problem);
        let texts = Vec::from_iter(sampler.programs().filter_map(|it| it.text()));
        let around = [edges::around(space, &sampler.mentioned)];
        let (solving, listing) = (budget.clone(), budget.clone());
        let sides = once_with(move || {
            let budget = &solving.lasting(solving.time_left().mul_f64(SHARE_FOR_CONDITIONS));
            let sides = |text| conditions::both_sides(text, problem, space, budget);
            texts.into_iter().flat_map(sides).collect()
        });
        let round = once_with(|| edges::round_numbers(space));
        let smallest = space.as_box().into_iter().map(move |_| space.smallest(4096, &listing));
        let groups = [edges::corners(space)]
            .into_iter()
            .chain(sides)
            .chain(around)
            .chain(round)
            .chain(smallest);
        Self::of(groups, SizeClass::ANY, sampler)
    }

    pub fn longest(sampler: &Sampler<'a>, class: SizeClass, budget: &Budget) -> Self {
        let longest = sampler.space.longest(sampler.sampling.seed, budget);
        Self::of(longest.map(|input| vec![input]), class, sampler)
    }

    fn of(
        groups: impl Iterator<Item = Vec<Input>> + 'a,
        class: SizeClass,
        sampler: &Sampler<'_>,
    ) -> Self {
        let stride = Stride(if sampler.is_steady { usize::MAX } else { 64 });
        Self {
            groups: Box::new(groups),
            waiting: Vec::new(),
            class,
            stride,
            given_up: Vec::new(),
            pass: 0,
            limit: None,
        }
    }
}

impl Tactic for Listed<'_> {
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        if self.waiting.is_empty() {
            if let Some(group) = self.groups.next() {
                self.waiting = sampler.space.legal_among(group, budget);
            } else if self.given_up.is_empty() || self.pass + 1 == MILLISECONDS_FOR_A_CASE.len() {
                return ControlFlow::Continue(Promise::Spent);
            } else {
                (self.waiting, self.pass, self.limit) =
                    (std::mem::take(&mut self.given_up), self.pass + 1, None);
                self.waiting.sort();
            }
        }
        let (started, is_full) = (Instant::now(), self.waiting.len() >= self.stride.0);
        let mut batch = Vec::from_iter(self.waiting.drain(..self.stride.0.min(self.waiting.len())));
        if sampler.judge.references().solution().is_none() && sampler.is_in_reach(self.class) {
            let time = Duration::from_millis(MILLISECONDS_FOR_A_CASE[self.pass]);
            let budget =
                &budget.per_case_as(self.limit.get_or_insert_with(|| budget.anew_per_case(time)));
            let solved;
            [solved, batch] = sampler.split_by_reach(batch, budget);
            sampler.try_batch(solved, budget)?;
            self.given_up.extend(batch.iter().filter(|input| !input.has_lists()).cloned());
        }
        if self.pass == 0 {
            sampler.try_past_the_rules(batch, budget)?;
        }
        if is_full {
            self.stride.learn(started.elapsed(), sampler);
        }
        ControlFlow::Continue(if self.pass == 0 { Promise::Usual } else { Promise::Low })
    }
}
