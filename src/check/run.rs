//! Runs the schedule, and concludes.

use std::time::Instant;

use super::Request;
use super::conclude::conclude;
use super::record::{Question, Record, Scope};
use super::schedule::{
    SHARE_FOR_A_CASE, SHARE_FOR_A_LIMIT, SHARE_FOR_A_SWEPT_CASE, Slot, Stage, Time, schedule,
};
use super::stages::{self, Checker};
use crate::catalog::Game;
use crate::engine::Stop;
use crate::judge::{Candidate, Outcome};
use crate::support::{Error, Result};

/// Recursive implementations run on these threads.
const STACK_BYTES: usize = 64 << 20;

/// Checks one candidate, or the two of a `diff`, against the game's references.
pub(crate) fn check(
    game: &Game,
    candidates: &[&Candidate<'_>],
    request: &Request,
) -> Result<Outcome> {
    if request.shard.is_some() && !request.over.is_countable() {
        return Err(Error::new("shards need fewer than 2^128 cases; `--over` can narrow them"));
    }
    game.space(request.over).refuse_overflow(game)?;
    let request = &Request { time: request.time.min(Request::MAX_TIME), ..request.clone() };
    // A pool of its own, so that checks in other threads cannot hold it up while its clock runs.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(request.jobs).stack_size(STACK_BYTES);
    let pool = pool.build().map_err(|error| Error::new(format!("no threads: {error}")))?;
    let record = pool.install(|| run_stages(game, candidates, request));
    for program in candidates.iter().filter_map(|candidate| candidate.program.as_ref()) {
        program.rest();
    }
    let solvers = candidates.iter().map(|candidate| &*candidate.solver);
    for solver in solvers.chain(game.oracle.references.solvers().map(|it| &**it as _)) {
        if let Some(cause) = solver.breakdown() {
            return Err(Error::new(cause).in_file(solver.name()));
        }
    }
    Ok(conclude(&record?))
}

fn run_stages(game: &Game, candidates: &[&Candidate<'_>], request: &Request) -> Result<Record> {
    let mut record = Record::new(Question {
        game: game.names_within(&request.over),
        candidates: candidates.iter().map(|it| it.name().to_owned()).collect(),
        functions: candidates.iter().map(|it| it.function().map(str::to_owned)).collect(),
        asked: request.over,
        asked_lengths: match request.file {
            Some(_) => Vec::new(),
            None => game.space(request.over).free_lengths(),
        },
        asked_longest: match request.file {
            Some(_) => None,
            None => game.space(request.over).greatest_lengths(),
        },
        require: request.require,
        scope: request.shard.map_or(Scope::OneRun, Scope::OneShard),
    });
    let (mut started, mut budget) = (Instant::now(), request.budget.clone());
    for Slot { stage, when, time } in schedule(game, &game.judge(candidates), request) {
        if !record.allows(when) {
            continue;
        }
        let checker = Checker { game, judge: game.judge(candidates), request };
        let for_a_case = match stage {
            _ if checker.judge.references().solution().is_some() => SHARE_FOR_A_CASE,
            Stage::Sweep | Stage::Replay => SHARE_FOR_A_SWEPT_CASE,
            Stage::Essentials if !game.has_lists() => SHARE_FOR_A_LIMIT,
            _ => SHARE_FOR_A_CASE,
        };
        budget = budget.per_case(request.time.mul_f64(for_a_case));
        // The rules gave these up with nothing smaller solved. From the bottom they may well get there.
        if matches!(stage, Stage::Sweep | Stage::Sample) {
            budget.forget_too_large();
        }
        budget = match time {
            Time::Untimed => budget.without_deadline(),
            Time::Until { share, at_least, at_most } => {
                let left = request.time.mul_f64(share).saturating_sub(started.elapsed());
                budget.lasting(left.clamp(at_least, at_most))
            }
        };
        let mut entry = stages::run(stage, &checker, &record, &budget)?;
        // Solvers stop answering on an interrupt, so a stage that ended after one has shown less.
        if budget.is_interrupted() && stage < Stage::Examine && entry.stop != Stop::Declined {
            entry.stop = Stop::Interrupted;
        }
        record.add(record.own_shard(), stage, entry);
        if stage == Stage::ProveReference {
            started = Instant::now();
        }
    }
    Ok(record)
}
