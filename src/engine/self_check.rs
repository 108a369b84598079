//! Hunts a specimen, which shows that the engines can still catch a wrong solution.

use super::{Engine, Plan, check};
use crate::game::{Game, Result, Solver};
use crate::judge::{Outcome, Verdict};

/// Looks on the plan's domain and, if the specimen is right there, samples the full limits.
pub(crate) fn hunt(game: &Game, specimen: &dyn Solver, plan: &Plan) -> Result<Outcome> {
    let plan =
        Plan { require: None, engine: plan.engine.filter(|&e| e != Engine::Prove), ..plan.clone() };
    let outcome = check(game, &[specimen], &plan)?;
    if outcome.verdict(0) == Verdict::Disagrees || plan.over == game.full_limits {
        return Ok(outcome);
    }
    check(
        game,
        &[specimen],
        &Plan { over: game.full_limits, engine: Some(Engine::Property), ..plan },
    )
}
