//! Chooses when decision diagrams settle a check, and what they compare the formulas with.

use std::cell::Cell;

use super::{Engine, Request};
use crate::catalog::Game;
use crate::engine::prove::Prover;
use crate::engine::prove::diagrams::{Winners, mixes_values, settle};
use crate::engine::prove::induction::{RuleInduction, Theorem, is_beyond_tables};
use crate::ir::Ssa;
use crate::judge::{Evidence, Findings, Judge};
use crate::model::{Budget, Domain, Regions, Shape};
use crate::problem::Space;
use crate::support::{Error, Result};

/// Cells are first given this many of their polls: some milliseconds.
const POLLS_FOR_CELLS: u32 = 16;
const MAX_CLASSES: usize = 256;

/// The findings on all of `over`, where cells would be slow and diagrams are not.
pub(super) fn against_regions(
    formulas: &[&Ssa],
    regions: &Regions,
    space: &Space,
    budget: &Budget,
) -> Option<Findings> {
    let Shape::Classes(classes) = &regions.shape else { return None };
    let over = &space.over;
    if classes.len() > MAX_CLASSES || !formulas.iter().any(|formula| mixes_values(formula)) {
        return None;
    }
    let polls = Cell::new(0);
    let keep_going = || polls.replace(polls.get() + 1) < POLLS_FOR_CELLS;
    if Prover::new(formulas, regions).settle(over, &keep_going, &mut |_, _, _| {}) {
        return None;
    }
    settle(formulas, Winners::Classes(classes), space, budget).ok().map(|(findings, _)| findings)
}

/// The findings on all of `over`, and their argument. `None` if induction is not called for: the
/// game has no written moves, or a sweep covers it and no proof was asked for.
pub(super) fn by_induction(
    game: &Game,
    judge: &Judge<'_>,
    request: &Request,
    formulas: &[&Ssa],
    over: &Domain,
    budget: &Budget,
) -> Option<Result<(Findings, String)>> {
    let is_asked_for =
        request.engine == Some(Engine::Prove) || request.require == Some(Evidence::Proved);
    let is_called_for = is_asked_for || is_beyond_tables(&judge.problem.full_limits);
    let induction = game.oracle.induction.as_deref().filter(|_| is_called_for)?;
    Some(theorem(judge, induction, formulas, budget).and_then(|Theorem { winning, argument }| {
        Ok((
            settle(formulas, Winners::FirstIn(&winning), &game.space(*over), budget)
                .map_err(Error::new)?
                .0,
            argument,
        ))
    }))
}

/// From the search's formula or the game's solution, or else from a candidate's.
fn theorem(
    judge: &Judge<'_>,
    induction: &RuleInduction,
    formulas: &[&Ssa],
    budget: &Budget,
) -> Result<Theorem> {
    if let Some(theorem) = induction.known(budget) {
        return Ok(theorem.clone());
    }
    let prove = |at: usize| induction.prove(judge.candidates[at].name(), formulas[at], budget);
    let proved = (1..formulas.len()).fold(prove(0), |proved, at| proved.or_else(|_| prove(at)));
    proved.map_err(|why| Error::new(format!("induction on the rules fails: {why}")))
}
