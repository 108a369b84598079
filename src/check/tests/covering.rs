//! The scheduler, on work that only counts its cases.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::engine::Stop;
use crate::engine::cover::{Cover, Covered, Pace};
use crate::judge::Findings;

/// Gives what was covered of 100..1000, the cases compared beyond it, and each piece that finished.
fn cover(
    threads: usize,
    shard: Shard,
    finishes: impl Fn(&Range<u128>, &mut Findings) -> bool + Sync,
    mut watch: impl FnMut(&Covered) -> bool + Send,
) -> (Covered, u128, Vec<Range<u128>>) {
    let done = Mutex::new(Vec::new());
    let work =
        |ranks: Range<u128>, keep_going: &dyn Fn() -> bool, findings: &mut Findings, _: &Budget| {
            assert!(threads > 1 || keep_going());
            findings.compared += ranks.end - ranks.start;
            let is_finished = finishes(&ranks, findings);
            done.lock().unwrap().extend(is_finished.then_some(ranks));
            is_finished
        };
    let mut covered = Covered { next: 100, findings: Findings::new(1, Default::default()) };
    let budget = &Budget::unlimited();
    let watch = &mut |covered: &Covered| (!watch(covered)).then_some(Stop::Found);
    let (beyond, _) =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            Cover { total: 1000, shard, work: &work, budget, watch }
                .run(&mut covered, &mut Pace::at_least(10))
        });
    (covered, beyond.compared, done.into_inner().unwrap())
}

#[test]
fn each_case_of_a_shard_is_done_once_though_large_pieces_are_given_up() {
    for (threads, shard) in
        [(1, Shard::WHOLE), (4, Shard::WHOLE), (3, Shard { index: 2, count: 3 })]
    {
        let is_small = |ranks: &Range<u128>, _: &mut _| ranks.end - ranks.start <= 40;
        let (covered, beyond, done) = cover(threads, shard, is_small, |_| true);
        assert!(done.iter().all(|ranks| !ranks.is_empty()));
        let mut done = Vec::from_iter(done.into_iter().flatten());
        done.sort_unstable();
        assert_eq!(done, Vec::from_iter((100..1000).filter(|&rank| shard.holds(rank, 1000))));
        assert_eq!(
            (covered.next, covered.findings.compared, beyond),
            (1000, done.len() as u128, 0)
        );
    }
}

#[test]
fn nothing_counts_as_covered_past_a_piece_that_cannot_be_done() {
    let (covered, beyond, _) = cover(1, Shard::WHOLE, |ranks, _| !ranks.contains(&555), |_| true);
    assert_eq!((covered.next, covered.findings.compared, beyond), (550, 450, 10));
}

#[test]
fn a_dead_end_or_the_watcher_ends_the_work() {
    let fault =
        |_: &_, findings: &mut Findings| findings.reference_fault.replace("".into()).is_none();
    let (covered, beyond, done) = cover(1, Shard::WHOLE, fault, |_| true);
    assert_eq!((covered.next, beyond, done.len()), (100, 10, 1));
    let (covered, beyond, done) = cover(1, Shard::WHOLE, |_, _| true, |_| false);
    assert_eq!((covered.next, beyond, done.len()), (110, 0, 1));
}

#[test]
fn pieces_behind_a_slow_one_are_kept_whether_or_not_it_finishes() {
    for (finishes, expected) in [(true, (1000, 900, 0)), (false, (100, 0, 900))] {
        let others = AtomicU64::new(0);
        let slow_start = |ranks: &Range<u128>, _: &mut _| {
            if ranks.start > 100 {
                others.fetch_add((ranks.end - ranks.start) as u64, Ordering::Relaxed);
                return true;
            }
            while others.load(Ordering::Relaxed) < 890 {
                std::thread::yield_now();
            }
            finishes
        };
        let (covered, beyond, _) = cover(2, Shard::WHOLE, slow_start, |_| true);
        assert_eq!((covered.next, covered.findings.compared, beyond), expected);
    }
}

#[test]
fn a_find_in_a_piece_that_was_given_up_is_kept() {
    let (budget, tries) = (Budget::unlimited(), AtomicU64::new(0));
    let work = |ranks: Range<u128>, _: &dyn Fn() -> bool, findings: &mut Findings, _: &Budget| {
        match tries.fetch_add(1, Ordering::Relaxed) {
            1 => findings.count_one(
                &Input::new(&[ranks.start as u64]),
                Answer::First,
                &[Answer::Crash],
            ),
            2 => budget.interrupt(),
            _ => return true,
        }
        false
    };
    let mut covered = Covered { next: 0, findings: Findings::new(1, Default::default()) };
    let cover = Cover {
        total: 100,
        shard: Shard::WHOLE,
        work: &work,
        budget: &budget,
        watch: &mut |_| None,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (beyond, _) = pool.install(|| cover.run(&mut covered, &mut Pace::at_least(10)));
    assert_eq!(beyond.first_sought(), Some(Input::new(&[10])));
}
