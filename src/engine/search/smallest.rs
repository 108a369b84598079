//! Tries every input of ever larger corners of the space, until the rules fall short.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::sampler::{Flow, Sampler};
use super::tactic::{MOST_IN_A_BATCH, Promise, Stride, Tactic};
use crate::engine::Stop;
use crate::model::Budget;
use crate::problem::Corner;

/// The time sets how large a corner may be.
const CASES_PER_SECOND: f64 = 30_000.0;
const MOST_CASES: u128 = 1 << 22;
/// Of the search's time, even where no other tactic has work left.
const LARGEST_SHARE: f64 = 0.35;

pub(super) struct Smallest<'a> {
    corners: Box<dyn Iterator<Item = Corner> + 'a>,
    /// With the number of its next case.
    corner: Option<(Corner, u128)>,
    /// Each corner holds those before it.
    seen: HashSet<u128>,
    stride: Stride,
    spent: Duration,
}

impl<'a> Smallest<'a> {
    pub fn new(sampler: &Sampler<'a>) -> Self {
        let most = (sampler.sampling.time.as_secs_f64() * CASES_PER_SECOND) as u128;
        let mut corners = Box::new(sampler.space.corners(most.clamp(4096, MOST_CASES)));
        let corner = corners.next().map(|corner| (corner, 0));
        let stride = Stride(if sampler.is_steady { MOST_IN_A_BATCH } else { 32 });
        Self { corners, corner, seen: HashSet::new(), stride, spent: Duration::ZERO }
    }

    /// Goes on until it has had this share of the time, or has a find of its own.
    pub fn seek_a_smaller_find(
        mut self,
        sampler: &mut Sampler<'_>,
        share: f64,
        budget: &Budget,
    ) -> Stop {
        let time = sampler.sampling.time.mul_f64(share);
        while self.corner.is_some() && (sampler.is_steady || self.spent < time) {
            match self.advance(sampler, budget) {
                Flow::Continue(()) => {}
                Flow::Break(Stop::OutOfTime) => break,
                Flow::Break(stop) => return stop,
            }
        }
        Stop::Finished
    }

    fn advance(&mut self, sampler: &mut Sampler<'_>, budget: &Budget) -> Flow {
        let (started, mut inputs, mut whole) = (Instant::now(), Vec::new(), None);
        while inputs.is_empty() && whole.is_none() {
            let Some((corner, next)) = &mut self.corner else { return Flow::Continue(()) };
            let end = corner.cases.count().min(*next + self.stride.0 as u128);
            inputs = corner.cases.inputs(*next..end, budget);
            if let Some(stop) = Stop::of(budget) {
                return Flow::Break(stop);
            }
            inputs.retain(|input| self.seen.insert(sampler.space.key(input).0));
            *next = end;
            if end == corner.cases.count() {
                whole = (end > 0)
                    .then(|| (corner.show(sampler.judge.problem), corner.extent(sampler.space)));
                self.corner = self.corners.next().map(|corner| (corner, 0));
            }
        }
        let (is_full, left_out) = (2 * inputs.len() >= self.stride.0, sampler.findings.left_out);
        let is_sure = left_out == 0 || sampler.judges_again(&inputs, budget);
        let flow = sampler.try_batch(inputs, budget);
        if flow.is_break() || !is_sure || sampler.findings.left_out > left_out {
            self.corner = None;
        } else if whole.is_some() && sampler.sampling.shard.count == 1 {
            sampler.exhausted = whole;
        }
        if is_full {
            self.stride.learn(started.elapsed(), sampler);
        }
        self.spent += started.elapsed();
        flow
    }
}

impl Tactic for &mut Smallest<'_> {
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        self.advance(sampler, budget)?;
        let is_due = self.spent < sampler.sampling.time.mul_f64(LARGEST_SHARE);
        ControlFlow::Continue(if self.corner.is_some() && is_due {
            Promise::Usual
        } else {
            Promise::Spent
        })
    }
}
