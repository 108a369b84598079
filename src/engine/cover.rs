//! Works through numbered cases on every thread, in pieces that take a moment each.
//!
//! What is finished always grows from the front, so it can be saved, resumed and reported.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::Stop;
use crate::judge::{Findings, Judge, Shard};
use crate::model::Budget;
use crate::support::lock;

/// A piece that is quicker than this doubles the next.
const QUICK: Duration = Duration::from_millis(20);
/// The same where a process is started for each piece, however many cases that has.
const QUICK_WITH_A_START: Duration = Duration::from_millis(300);
const SLOW: Duration = Duration::from_millis(200);
/// A piece that takes this long is given up and cut smaller, so that progress is not held back.
const STUCK: Duration = Duration::from_secs(3);

/// The findings on every case of the shard below `next`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Covered {
    pub next: u128,
    pub findings: Findings,
}

/// Does the cases with these ranks, and says whether it did all before it was told to stop.
pub(crate) type Work<'a> =
    dyn Fn(Range<u128>, &dyn Fn() -> bool, &mut Findings, &Budget) -> bool + Sync + 'a;

pub(crate) struct Cover<'a> {
    pub total: u128,
    pub shard: Shard,
    pub work: &'a Work<'a>,
    pub budget: &'a Budget,
    /// Sees each advance, and may give a reason to stop.
    pub watch: &'a mut (dyn FnMut(&Covered) -> Option<Stop> + Send),
}

/// The size of the next piece.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pace {
    size: u128,
    least: u128,
    quick: Duration,
    /// Whether a piece costs much however small it is, so that cutting it smaller gains nothing.
    has_overhead: bool,
}

impl Pace {
    pub fn at_least(cases: usize) -> Self {
        Self { size: cases as u128, least: cases as u128, quick: QUICK, has_overhead: false }
    }

    /// For running the judge's candidates, in whole files.
    pub fn of(judge: &Judge<'_>) -> Self {
        let shares_processes = judge.candidates.iter().any(|it| it.shares_processes());
        let quick = if shares_processes { QUICK_WITH_A_START } else { QUICK };
        Self { quick, ..Self::at_least(judge.file_cases()) }
    }

    /// For running so few cases that files may have to be short, to give each thread one.
    pub fn sharing(cases: usize, judge: &Judge<'_>) -> Self {
        let shares_processes = judge.candidates.iter().any(|it| it.shares_processes());
        let most = if shares_processes { usize::MAX } else { judge.file_cases() };
        Self::at_least(cases.div_ceil(rayon::current_num_threads()).clamp(1, most))
    }

    /// For work that begins each piece by going through what all earlier pieces did.
    pub fn ever_larger() -> Self {
        Self { has_overhead: true, ..Self::at_least(1) }
    }

    fn learn(&mut self, size: u128, took: Duration) {
        if self.has_overhead && took < Duration::MAX {
            self.size = self.size.max(size.saturating_mul(4));
        } else if took < self.quick {
            self.size = self.size.max(size.saturating_mul(2));
        } else if took > SLOW.max(2 * self.quick) {
            self.size = size / if took > STUCK { 64 } else { 2 };
        }
        self.size = (self.size - self.size % self.least).max(self.least);
    }
}

struct WorkQueue<'a> {
    covered: &'a mut Covered,
    pace: &'a mut Pace,
    watch: &'a mut (dyn FnMut(&Covered) -> Option<Stop> + Send),
    /// Ranks that nobody has taken, by their start.
    open: BTreeMap<u128, u128>,
    /// Finished pieces past `covered.next`, by their start.
    ahead: BTreeMap<u128, Covered>,
    unfinished: Findings,
    /// Of pieces that were given up, to be done again in smaller ones.
    abandoned: Findings,
}

impl Cover<'_> {
    /// Advances `covered` as far as it can, and gives what was found past it and why it stopped.
    pub fn run(self, covered: &mut Covered, pace: &mut Pace) -> (Findings, Stop) {
        let Self { total, shard, work, budget, watch } = self;
        let Pace { least, has_overhead, .. } = *pace;
        let nothing = covered.findings.emptied();
        let open = (covered.next < total).then_some((covered.next, total)).into_iter().collect();
        let (ahead, unfinished, abandoned) = (BTreeMap::new(), nothing.clone(), nothing.clone());
        let queue =
            Mutex::new(WorkQueue { covered, pace, watch, open, ahead, unfinished, abandoned });
        let stopped = OnceLock::new();
        let must_stop = || stopped.get().copied().or_else(|| Stop::of(budget));
        let each_thread = |_: rayon::BroadcastContext<'_>| {
            while must_stop().is_none() {
                let Some((from, ranks)) = lock(&queue).take(shard, total) else { return };
                let (size, started) = (ranks.end - ranks.start, Instant::now());
                let keep_going = || {
                    must_stop().is_none()
                        && (size <= least || has_overhead || started.elapsed() < STUCK)
                };
                let mut findings = nothing.clone();
                let finished = size == 0 || work(ranks.clone(), &keep_going, &mut findings, budget);
                let mut queue = lock(&queue);
                queue.pace.learn(size, started.elapsed());
                let cause =
                    if findings.reach.unreached > 0 { Stop::OutOfReach } else { Stop::OutOfTime };
                let cut_off =
                    if finished { None } else { must_stop().or((size <= least).then_some(cause)) };
                let stop = match Stop::dead_end(&findings).or(cut_off) {
                    Some(stop) => {
                        queue.unfinished.merge(&findings);
                        Some(stop)
                    }
                    None if finished => queue.finish(from, Covered { next: ranks.end, findings }),
                    None => {
                        queue.pace.learn(size, Duration::MAX);
                        queue.open.insert(from, ranks.end);
                        if findings.first_sought().is_some() {
                            queue.abandoned = findings;
                        }
                        None
                    }
                };
                if let Some(stop) = stop {
                    _ = stopped.set(stop);
                }
            }
        };
        rayon::broadcast(each_thread);
        let queue = lock(&queue);
        let mut beyond = queue.unfinished.clone();
        queue.ahead.values().for_each(|piece| beyond.merge(&piece.findings));
        // The time may have ended before a find was made again.
        if queue.covered.findings.first_sought().is_none() {
            beyond.include(&queue.abandoned);
        }
        let cut_off = if queue.covered.next < total { must_stop() } else { None };
        let stop = Stop::dead_end(&beyond).or(cut_off);
        (beyond, stop.unwrap_or(Stop::Finished))
    }
}

impl WorkQueue<'_> {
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
    fn finish(&mut self, from: u128, mut piece: Covered) -> Option<Stop> {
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
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_grow_when_quick_and_shrink_when_slow_in_whole_files() {
        let after = |size, took| {
            let mut pace = Pace { size: 1000, ..Pace::at_least(10) };
            pace.learn(size, took);
            pace.size
        };
        assert_eq!([1000, 7].map(|size| after(size, QUICK / 2)), [2000, 1000]);
        let times = [QUICK, SLOW, SLOW * 2, STUCK, STUCK * 2];
        assert_eq!(times.map(|took| after(2010, took)), [1000, 1000, 1000, 1000, 30]);
        assert_eq!(times.map(|took| after(50, took)), [1000, 1000, 20, 20, 10]);
    }
}
