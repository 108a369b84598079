//! Samples a domain: old failures, small cases and edges first, then proptest's draws.

mod edges;
mod strategy;

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Plan;
use super::cover::{Cover, Covered, Pace};
use crate::game::{Block, Domain, Game, Input, interrupt};
use crate::judge::{Findings, Judge, Scratch, Shard, shrink};

/// The budget sets a number of draws, so that a quick candidate gets the same ones on any machine.
const DRAWS_PER_SECOND: f64 = 10_000.0;
const MAX_DRAWS: usize = 1_000_000;
const BATCH_DRAWS: usize = 4096;
const SHRINK_TIME: Duration = Duration::from_secs(3);

pub(super) struct Sampled {
    pub findings: Findings,
    pub is_cut_short: bool,
}

/// Tries inputs of `over` that are `open`, each once, up to the first batch with a find.
pub(super) fn search(
    judge: &Judge<'_>,
    plan: &Plan,
    over: &Domain,
    is_open: &dyn Fn(&Input) -> bool,
    deadline: Instant,
) -> Sampled {
    let (game, shard) = (judge.game, plan.shard.unwrap_or(Shard::WHOLE));
    let is_ours = |input: &Input| {
        over.contains(input) && is_open(input) && shard.holds(over.rank(input), over.cases())
    };
    let wanted = (plan.budget.as_secs_f64() * DRAWS_PER_SECOND) as usize;
    let batches = wanted.clamp(BATCH_DRAWS, MAX_DRAWS).div_ceil(BATCH_DRAWS);
    let mut draws = strategy::draws(*over, game.landmarks, plan.seed);
    // A slow program may get no further than the first few, so those hold some of every kind.
    let opening = [
        [&plan.replay[..], &edges::smallest(over, 64), &game.samples].concat(),
        edges::corners(over),
        draws.by_ref().take(64).collect(),
        edges::round_numbers(over, game.landmarks),
        edges::smallest(over, 4096),
    ];
    let random = (0..batches).map(|_| draws.by_ref().take(BATCH_DRAWS).collect());
    let mut sampled =
        Sampled { findings: Findings::new(judge.candidates.len()), is_cut_short: false };
    let (mut seen, mut pace) = (HashSet::new(), Pace::at_least(judge.file_cases()));
    for (at, mut batch) in opening.into_iter().chain(random).enumerate() {
        (plan.progress)("sampling", at as f64 / (batches + 5) as f64);
        batch.retain(|input| is_ours(input) && seen.insert(over.rank(input)));
        let is_finished = run(judge, &batch, deadline, &mut pace, &mut sampled.findings);
        if !is_finished || sampled.findings.first_sought().is_some() {
            sampled.is_cut_short = !is_finished && !sampled.findings.is_dead_end();
            break;
        }
    }
    if let Some(failing) =
        sampled.findings.first_sought().filter(|_| !sampled.findings.is_dead_end())
    {
        sampled.is_cut_short |= !add_shrunk(judge, over, failing, &is_ours, &mut sampled.findings);
    }
    sampled
}

fn run(
    judge: &Judge<'_>,
    batch: &[Input],
    deadline: Instant,
    pace: &mut Pace,
    findings: &mut Findings,
) -> bool {
    let work = |ranks: Range<u128>, keep_going: &dyn Fn() -> bool, findings: &mut Findings| {
        // Samples differ widely in cost, so the clock is read often.
        batch[ranks.start as usize..ranks.end as usize].chunks(200).all(|cases| {
            let goes_on = keep_going() && !findings.is_dead_end();
            if goes_on {
                judge.compare(Block::List(cases), &mut Scratch::default(), findings);
            }
            goes_on
        })
    };
    let total = batch.len() as u128;
    let mut covered = Covered { next: 0, findings: Findings::new(judge.candidates.len()) };
    let cover = Cover { total, shard: Shard::WHOLE, work: &work, deadline, watch: &mut |_| true };
    findings.merge(&cover.run(&mut covered, pace));
    findings.merge(&covered.findings);
    covered.next == total
}

/// Says whether the shrinking had all the time that it wanted.
fn add_shrunk(
    judge: &Judge<'_>,
    over: &Domain,
    failing: Input,
    is_ours: &dyn Fn(&Input) -> bool,
    findings: &mut Findings,
) -> bool {
    let started = Instant::now();
    let is_in_time = || started.elapsed() < SHRINK_TIME && !interrupt::requested();
    let mut smallest: Option<Findings> = None;
    shrink(failing, over, judge.game.landmarks, |input| {
        if !is_in_time() || !is_ours(input) || smallest.as_ref().is_some_and(Findings::is_dead_end)
        {
            return false;
        }
        let found = judge.compare_one(input);
        found.first_sought().map(|_| smallest = Some(found)).is_some()
    });
    smallest.iter().for_each(|found| findings.merge(found));
    is_in_time()
}

/// A few cases of every kind.
pub(super) fn spot_checks(game: &Game, over: &Domain, seed: u64) -> Vec<Input> {
    let mut inputs = [edges::smallest(over, 32), edges::corners(over)].concat();
    inputs.extend(strategy::draws(*over, game.landmarks, seed).take(64));
    inputs
}
