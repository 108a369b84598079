//! Takes a proof or a sweep through its cases: from a checkpoint, and for as long as it is worth.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::checker::Checker;
use crate::check::checkpoint::Checkpoint;
use crate::check::record::{Coverage, Entry, Settled};
use crate::check::schedule::TIME_TO_FINISH;
use crate::engine::Stop;
use crate::engine::cover::{Cover, Covered, Pace, Work};
use crate::judge::{Evidence, Findings, Shard};
use crate::model::{Budget, Domain, Topic};

/// A sweep that cannot finish leaves the rest of the time to a search of larger inputs.
const SHARE_OF_A_LATE_SWEEP: f64 = 0.4;

/// Numbered cases, and the work that settles them.
pub(super) struct NumberedCases<'a> {
    pub evidence: Evidence,
    pub over: Domain,
    pub total: u128,
    pub work: &'a Work<'a>,
    pub pace: Pace,
}

/// Covers the cases from the smallest, or from a checkpoint, until the budget is spent.
pub(super) fn advance(checker: &Checker<'_>, pass: NumberedCases<'_>, budget: &Budget) -> Entry {
    let Checker { game, judge, request } = checker;
    let NumberedCases { evidence, over, total, work, mut pace } = pass;
    let is_a_sweep = evidence == Evidence::Exhausted;
    let doing = if is_a_sweep { "sweeping" } else { "proving" };
    let mut checkpoint = Checkpoint::new(&game.fingerprint, judge, request, &over, doing);
    let nothing = judge.no_findings();
    let saved = checkpoint.as_mut().and_then(Checkpoint::load);
    let mut covered = saved.unwrap_or(Covered { next: 0, findings: nothing.clone() });
    let (resumed, begun) = (covered.next, Instant::now());
    let warms_up = judge.candidates.iter().any(|candidate| candidate.is_program());
    let has_the_first = |it: &Covered| request.first && it.findings.first_sought().is_some();
    let done = |it: &Covered| (it.next - resumed) as f64 / (total - resumed).max(1) as f64;
    // Rules in Python lose their fingerprint when they first read another file.
    let can_be_kept = || judge.references().solvers().all(|it| it.fingerprint().is_some());
    let allowed = if request.may_finish { TIME_TO_FINISH } else { request.time };
    // A quick candidate is sampled in a moment, so its sweep need leave little time for that.
    let must_share = warms_up || judge.references().may_fall_short(&over);
    let mut recent = RecentPace::default();
    let watch = &mut |covered: &Covered| {
        (request.progress)(doing, covered.next as f64 / total as f64);
        checkpoint.take_if(|_| !can_be_kept());
        if let Some(checkpoint) = &mut checkpoint {
            checkpoint.save_when_due(covered);
        }
        if has_the_first(covered) {
            return Some(Stop::Found);
        }
        let (spent, done) = (begun.elapsed(), done(covered));
        let will_be_late = recent.end(spent, done) > allowed.as_secs_f64();
        let gives_up = is_a_sweep
            && !request.insists()
            && (is_hopeless(request.time, warms_up, spent, done)
                || must_share
                    && will_be_late
                    && spent > request.time.mul_f64(SHARE_OF_A_LATE_SWEEP));
        gives_up.then_some(Stop::OutOfTime)
    };
    let shard = request.shard.unwrap_or(Shard::WHOLE);
    let mut cover = |covered: &mut Covered, budget: &Budget| {
        if has_the_first(covered) {
            return (nothing.clone(), Stop::Found);
        }
        Cover { total, shard, work, budget, watch }.run(covered, &mut pace)
    };
    let (mut beyond, mut stop) = cover(&mut covered, budget);
    let is_near_its_end =
        budget.is_late() && begun.elapsed() <= TIME_TO_FINISH.mul_f64(done(&covered));
    let mut cut_off = nothing.clone();
    if stop == Stop::OutOfTime && is_a_sweep && request.may_finish && is_near_its_end {
        cut_off = beyond;
        // Later cases may be slower than those so far.
        (beyond, stop) = cover(&mut covered, &budget.until(begun + TIME_TO_FINISH.mul_f64(1.25)));
    }
    if stop != Stop::Finished {
        keep_finds(&cut_off, &covered.findings, &mut beyond);
    }
    let mut entry = entry_of(checker, (evidence, over), &covered, beyond, stop);
    if resumed > 0 {
        let percent = 100.0 * resumed as f64 / total as f64;
        entry.notes.push(Topic::Scope.note(format!("went on from a checkpoint at {percent:.1}%")));
    }
    if let Some(mut checkpoint) = checkpoint
        && can_be_kept()
    {
        entry.checkpoint = checkpoint.close(&covered);
        entry.notes.extend(
            checkpoint.trouble.map(|why| Topic::Scope.note(format!("no checkpoint: {why}"))),
        );
    }
    entry
}

/// Adds to `beyond` the finds of an earlier try that the later one did not come to again.
fn keep_finds(earlier: &Findings, covered: &Findings, beyond: &mut Findings) {
    if covered.first_sought().is_none() && earlier.first_sought().is_some() {
        beyond.include(earlier);
    }
}

/// `covered` has the findings up to the first unfinished piece, and `beyond` those past it.
pub(super) fn entry_of(
    checker: &Checker<'_>,
    (evidence, over): (Evidence, Domain),
    covered: &Covered,
    beyond: Findings,
    stop: Stop,
) -> Entry {
    let mut entry = Entry { stop, judged: beyond, ..checker.empty_entry() };
    let (findings, is_box) = (&covered.findings, checker.game.is_box());
    let is_a_share = checker.request.shard.is_some_and(|shard| shard.count > 1);
    let coverage = match stop {
        _ if findings.left_out > 0 => None,
        Stop::Finished if is_a_share => Some(Coverage::Share),
        Stop::Finished => Some(Coverage::Whole),
        _ if is_box && !is_a_share && covered.next > 0 => Some(Coverage::Smallest),
        _ => None,
    };
    let Some(coverage) = coverage else {
        entry.judged.merge(findings);
        return entry;
    };
    let (cases, findings) = (findings.compared.into(), findings.clone());
    let settled = Settled { evidence, over, coverage, cases, findings, argument: None };
    if checker.request.first
        && is_box
        && let Some(settled) = up_to_the_first(&settled)
    {
        return Entry { settled: Some(settled), ..checker.empty_entry() };
    }
    Entry { settled: Some(settled), ..entry }
}

/// The box from the low corner to the smallest wrong input. No case of it is larger than that
/// corner, so the corner alone is wrong.
fn up_to_the_first(settled: &Settled) -> Option<Settled> {
    let (first, miss) = settled.findings.wrong[0].first()?;
    let over = Domain::between(settled.over.low(), first.point());
    let mut findings = settled.findings.emptied();
    findings.count_all(&over);
    findings.record_one(&first, miss.expected, &[miss.got]);
    findings.references = settled.findings.references.clone();
    let (coverage, cases) = (Coverage::Whole, over.exact_cases());
    Some(Settled { evidence: settled.evidence, over, coverage, cases, findings, argument: None })
}

/// The share of a pass that was done after so many seconds, for the latest third of its time.
#[derive(Default)]
struct RecentPace(VecDeque<(f64, f64)>);

impl RecentPace {
    /// The second at which it will end, at its latest pace. Larger cases are mostly slower.
    fn end(&mut self, spent: Duration, done: f64) -> f64 {
        let now = spent.as_secs_f64();
        if self.0.back().is_none_or(|&(last, _)| now > 1.01 * last) {
            self.0.push_back((now, done));
        }
        while self.0.get(1).is_some_and(|&(next, _)| next < now * 2.0 / 3.0) {
            self.0.pop_front();
        }
        let (then, before) = self.0[0];
        now + (1.0 - done) * (now - then) / (done - before)
    }
}

/// A program takes a while to warm up, so a sweep is given up only when it is far behind.
fn is_hopeless(time: Duration, warms_up: bool, spent: Duration, done: f64) -> bool {
    let trial = (time / if warms_up { 2 } else { 5 }).min(Duration::from_secs(30));
    let times_needed = spent.as_secs_f64() / done / time.as_secs_f64();
    spent > trial && times_needed > 4.0 || spent > trial / 2 && done > 0.0 && times_needed > 200.0
}

#[test]
fn a_sweep_is_hopeless_after_a_trial_if_it_would_take_four_times_its_time() {
    let time = Duration::from_secs(10);
    let is_hopeless =
        |(seconds, done)| is_hopeless(time, false, Duration::from_secs(seconds), done);
    let cases = [(2, 0.0), (3, 0.0), (5, 0.12), (5, 0.125)];
    assert_eq!(cases.map(is_hopeless), [false, true, true, false]);
}

#[test]
fn a_sweep_that_slows_down_is_judged_by_its_latest_pace() {
    let mut recent = RecentPace::default();
    let marks = [(1, 0.5), (3, 0.75), (5, 0.8125), (9, 0.875)];
    let ends = marks.map(|(seconds, done)| recent.end(Duration::from_secs(seconds), done));
    assert_eq!(ends[1..], [5.0, 11.0, 17.0]);
}
