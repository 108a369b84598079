//! Works through numbered cases on every thread, in pieces that take a moment each.
//!
//! What is finished always grows from the front, so it can be saved, resumed and reported.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::game::interrupt;
use crate::judge::{Findings, Shard};

/// A piece that is quicker than this doubles the next.
const QUICK: Duration = Duration::from_millis(20);
const SLOW: Duration = Duration::from_millis(200);
/// A piece that takes this long is given up and cut smaller, so that progress is not held back.
const STUCK: Duration = Duration::from_secs(3);

/// The findings on every case of the shard below `next`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Covered {
    pub next: u128,
    pub findings: Findings,
}

/// Does the cases with these ranks, and says whether it did all before it was told to stop.
pub(super) type Work<'a> =
    dyn Fn(Range<u128>, &dyn Fn() -> bool, &mut Findings) -> bool + Sync + 'a;

pub(super) struct Cover<'a> {
    pub total: u128,
    pub shard: Shard,
    pub work: &'a Work<'a>,
    pub deadline: Instant,
    /// Sees each advance, and says whether to go on.
    pub watch: &'a mut (dyn FnMut(&Covered) -> bool + Send),
}

/// The size of the next piece.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    size: u128,
    least: u128,
}

impl Pace {
    pub fn at_least(cases: usize) -> Self {
        Self { size: cases as u128, least: cases as u128 }
    }

    fn learn(&mut self, size: u128, took: Duration) {
        if took < QUICK {
            self.size = self.size.max(size.saturating_mul(2));
        } else if took > SLOW {
            self.size = size / if took > STUCK { 64 } else { 2 };
        }
        self.size = (self.size - self.size % self.least).max(self.least);
    }
}

struct Board<'a> {
    covered: &'a mut Covered,
    pace: &'a mut Pace,
    watch: &'a mut (dyn FnMut(&Covered) -> bool + Send),
    /// Ranks that nobody has taken, by their start.
    open: BTreeMap<u128, u128>,
    /// Finished pieces past `covered.next`, by their start.
    ahead: BTreeMap<u128, Covered>,
    unfinished: Findings,
}

impl Cover<'_> {
    /// Advances `covered` as far as it can, and returns what was found on cases past it.
    pub fn run(self, covered: &mut Covered, pace: &mut Pace) -> Findings {
        let Self { total, shard, work, deadline, watch } = self;
        let least = pace.least;
        let nothing = Findings::new(covered.findings.wrong.len());
        let open = (covered.next < total).then_some((covered.next, total)).into_iter().collect();
        let (ahead, unfinished) = (BTreeMap::new(), nothing.clone());
        let board = Mutex::new(Board { covered, pace, watch, open, ahead, unfinished });
        let stopped = AtomicBool::new(false);
        let is_over = || {
            stopped.load(Ordering::Relaxed) || interrupt::requested() || Instant::now() > deadline
        };
        rayon::broadcast(|_| {
            while !is_over() {
                let Some((from, ranks)) = lock(&board).take(shard, total) else { return };
                let (size, started) = (ranks.end - ranks.start, Instant::now());
                let keep_going = || !is_over() && (size <= least || started.elapsed() < STUCK);
                let mut findings = nothing.clone();
                let finished = size == 0 || work(ranks.clone(), &keep_going, &mut findings);
                let mut board = lock(&board);
                board.pace.learn(size, started.elapsed());
                let go_on = if findings.is_dead_end() || !finished && (is_over() || size <= least) {
                    board.unfinished.merge(&findings);
                    false
                } else if finished {
                    board.finish(from, Covered { next: ranks.end, findings })
                } else {
                    board.pace.learn(size, Duration::MAX);
                    board.open.insert(from, ranks.end);
                    true
                };
                stopped.fetch_or(!go_on, Ordering::Relaxed);
            }
        });
        let Board { ahead, mut unfinished, .. } =
            board.into_inner().unwrap_or_else(PoisonError::into_inner);
        ahead.values().for_each(|piece| unfinished.merge(&piece.findings));
        unfinished
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Board<'_> {
    /// The lowest open ranks of the shard, and where the other shards' ranks before them begin.
    fn take(&mut self, shard: Shard, total: u128) -> Option<(u128, Range<u128>)> {
        let (from, end) = self.open.pop_first()?;
        let stripe = shard.stripe(from, total).unwrap_or(end..end);
        let start = stripe.start.min(end);
        let ranks = start..start.saturating_add(self.pace.size).min(stripe.end).min(end);
        if ranks.end < end {
            self.open.insert(ranks.end, end);
        }
        Some((from, ranks))
    }

    /// Joins the piece to its finished neighbours, which keeps memory flat behind a slow one.
    fn finish(&mut self, from: u128, mut piece: Covered) -> bool {
        let join = |earlier: &mut Covered, later: Covered| {
            earlier.findings.merge(&later.findings);
            earlier.next = later.next;
        };
        if let Some(later) = self.ahead.remove(&piece.next) {
            join(&mut piece, later);
        }
        if from == self.covered.next {
            join(self.covered, piece);
            return (self.watch)(self.covered);
        }
        match self.ahead.values_mut().find(|earlier| earlier.next == from) {
            Some(earlier) => join(earlier, piece),
            None => drop(self.ahead.insert(from, piece)),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_grow_when_quick_and_shrink_when_slow_in_whole_files() {
        let after = |size, took| {
            let mut pace = Pace { size: 1000, least: 10 };
            pace.learn(size, took);
            pace.size
        };
        assert_eq!([1000, 7].map(|size| after(size, QUICK / 2)), [2000, 1000]);
        let times = [QUICK, SLOW, SLOW * 2, STUCK, STUCK * 2];
        assert_eq!(times.map(|took| after(2010, took)), [1000, 1000, 1000, 1000, 30]);
        assert_eq!(times.map(|took| after(50, took)), [1000, 1000, 20, 20, 10]);
    }
}
