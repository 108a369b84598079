//! Hunts a specimen, which shows that the engines can still catch a wrong solution.

use crate::catalog::Game;
use crate::check::{Engine, Request, check};
use crate::judge::{Candidate, Outcome, Verdict};
use crate::support::Result;

/// Looks on the request's domain and, if the specimen is right there, samples the full limits.
pub(crate) fn hunt(game: &Game, specimen: &Candidate<'_>, request: &Request) -> Result<Outcome> {
    let request = Request {
        require: None,
        engine: request.engine.filter(|&e| e != Engine::Prove),
        ..request.clone()
    };
    let outcome = check(game, &[specimen], &request)?;
    if outcome.verdict(0) == Verdict::Disagrees || request.over == game.full_limits {
        return Ok(outcome);
    }
    check(
        game,
        &[specimen],
        &Request { over: game.full_limits, engine: Some(Engine::Property), ..request },
    )
}
