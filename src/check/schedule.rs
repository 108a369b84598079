//! The stages of a check, from its request: a proof, else a sweep, else samples.
//!
//! They run in order until one stops for a reason that leaves no work.

use super::{Engine, Request};
use crate::judge::Evidence;
use crate::model::Domain;
use crate::problem::Problem;

/// No machine sweeps faster. It does not depend on the threads, so that results do not either.
const MAX_SWEPT_PER_SECOND: f64 = 2e10;
/// Where cases have no ranks, each is made and tested on its own, and samples start with the smallest.
const MAX_NUMBERED_PER_SECOND: f64 = 2e4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Stage {
    pub approach: Approach,
    pub over: Domain,
    /// It ends when this share of the whole budget is spent.
    pub until: f64,
    /// It runs only if no earlier stage left a result, as when a proof was set aside.
    pub is_fallback: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    Prove,
    /// One that nobody asked for gives up early when it is far too slow.
    Sweep {
        may_give_up: bool,
    },
    /// Unless it was asked for alone, it goes on to each place where the verdict changes.
    Sample {
        walks_landmarks: bool,
    },
}

/// `provable` is what the candidates' formulas speak of, and `runnable` what can be run and judged.
pub(super) fn stages(
    game: &Problem,
    request: &Request,
    provable: Option<Domain>,
    runnable: Option<Domain>,
) -> Vec<Stage> {
    // Shards must all take the same approach, or their results could not be joined.
    let is_a_shard = request.shard.is_some();
    let is_insisted_on =
        request.engine.is_some() || request.require.is_some() || request.first || is_a_shard;
    let most_cases = MAX_SWEPT_PER_SECOND * request.time.as_secs_f64();
    let sweep = runnable.filter(|over| match request.engine {
        _ if !game.is_box() && !can_number(game, request, over) => false,
        Some(engine) => engine == Engine::Sweep,
        None if !game.is_box() => true,
        None => is_a_shard || request.may_sweep && over.cases() as f64 <= most_cases,
    });
    let sweep = sweep.map(|over| Stage {
        approach: Approach::Sweep { may_give_up: !is_insisted_on },
        over,
        until: 1.0,
        is_fallback: is_a_shard || request.require == Some(Evidence::Proved),
    });
    let until = match sweep {
        Some(sweep) if !sweep.is_fallback => 0.5,
        _ if is_insisted_on => 1.0,
        _ => 0.7,
    };
    let proof =
        provable.map(|over| Stage { approach: Approach::Prove, over, until, is_fallback: false });
    let samples = runnable.map(|over| Stage {
        approach: Approach::Sample {
            walks_landmarks: request.engine != Some(Engine::Property) && !is_a_shard,
        },
        over,
        until: 1.0,
        is_fallback: is_a_shard,
    });
    [proof, sweep, samples].into_iter().flatten().collect()
}

fn can_number(game: &Problem, request: &Request, over: &Domain) -> bool {
    let is_asked_for = request.engine == Some(Engine::Sweep) || request.require.is_some();
    let rate = if is_asked_for { MAX_SWEPT_PER_SECOND } else { MAX_NUMBERED_PER_SECOND };
    let most = (rate * request.time.as_secs_f64()) as u128;
    game.space(*over).numbering(most).is_some()
}
