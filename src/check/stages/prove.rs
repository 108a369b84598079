//! Reads the candidates' formulas, chooses a method of proof, and proves them.

use std::cell::Cell;
use std::ops::Range;

use num_bigint::BigUint;

use super::advance::{NumberedCases, advance, entry_of};
use super::checker::Checker;
use crate::check::record::{Coverage, Doubt, Entry};
use crate::engine::Stop;
use crate::engine::cover::{Covered, Pace};
use crate::engine::prove::Prover;
use crate::engine::prove::diagrams::{Winners, mixes_values, settle};
use crate::engine::prove::induction::{RuleInduction, Theorem, is_beyond_tables};
use crate::ir::{Scratch, Ssa};
use crate::judge::{Evidence, Findings};
use crate::model::{Answer, Budget, Domain, Input, Regions, Shape, Topic};
use crate::problem::Space;
use crate::source::Formula;
use crate::support::{Error, Result};

/// Cells are first given this many of their polls: some milliseconds.
const POLLS_FOR_CELLS: u32 = 16;
const MAX_CLASSES_AS_DIAGRAMS: usize = 256;
/// To find the smallest wrong input, a piece with more wrong cells than this is better cut smaller.
const MOST_CELLS_FOR_FIRST: u64 = 1000;

/// Having no proof is an error only if the prover alone was asked for.
pub(super) fn run(checker: &Checker<'_>, budget: &Budget) -> Result<Entry> {
    let why = match prove(checker, budget) {
        Ok(entry) => return Ok(entry),
        Err(why) if checker.request.engine.is_some() => return Err(why),
        Err(why) => why,
    };
    let mut entry = declined(checker);
    let have_sources = checker.judge.candidates.iter().all(|it| it.source().is_some());
    if have_sources || checker.request.asks_for_a_proof() {
        entry.notes.push(Topic::NoProof.note(format!("no proof: {why}")));
    }
    Ok(entry)
}

/// From regions where the game has them, and else by induction on its rules.
pub(super) fn prove(checker: &Checker<'_>, budget: &Budget) -> Result<Entry> {
    let Checker { game, judge, request } = checker;
    if game.has_lists() && game.list_shapes().is_none() {
        return Err(Error::new(
            "of lists, proofs take only one row of numbers or of ASCII letters",
        ));
    }
    if !game.has_lists() && game.oracle.regions.is_none() && game.oracle.induction.is_none() {
        return Err(Error::new(format!("{} has no known regions of constant verdict", game.name)));
    }
    let mut formulas = Vec::new();
    for candidate in &judge.candidates {
        let formula = candidate.formula_of_one_case(game, budget)?;
        formula.require_cases_apart()?;
        formulas.push(formula);
    }
    let ssas: Vec<&Ssa> = formulas.iter().map(|formula| formula.ssa()).collect();
    let Some(space) = checker.provable().map(|over| game.space(over)) else {
        return Ok(declined(checker));
    };
    if game.has_lists() {
        return super::folds::prove(checker, &formulas, &space, budget);
    }
    // A game that a table covers is swept, unless a proof is asked for.
    let needs_induction = request.asks_for_a_proof() || is_beyond_tables(&game.full_limits);
    let (mut entry, argument) = match (&game.oracle.regions, &game.oracle.induction) {
        (Some(regions), _) => {
            let entry = match regions_as_diagrams(checker, &ssas, regions, &space, budget) {
                Some(settled) => entry_of_the_whole(checker, space.over, settled),
                None => by_cells(checker, &formulas, Prover::new(&ssas, regions), &space, budget),
            };
            (entry, regions.argument.clone())
        }
        (None, Some(induction)) if needs_induction => {
            let Theorem { winning, argument } = theorem(checker, induction, &ssas)?;
            let settled = settle(&ssas, Winners::FirstIn(&winning), &space, budget);
            (entry_of_the_whole(checker, space.over, settled.map_err(Error::new)?), argument)
        }
        (None, _) => return Ok(declined(checker)),
    };
    if let Some(settled) = &mut entry.settled {
        settled.argument = Some(argument);
    }
    Ok(entry)
}

fn declined(checker: &Checker<'_>) -> Entry {
    Entry { stop: Stop::Declined, ..checker.empty_entry() }
}

/// The findings on the whole space, where cells would be slow and diagrams are not.
fn regions_as_diagrams(
    checker: &Checker<'_>,
    formulas: &[&Ssa],
    regions: &Regions,
    space: &Space,
    budget: &Budget,
) -> Option<(Findings, BigUint)> {
    let Shape::Classes(classes) = &regions.shape else { return None };
    let suits_diagrams = formulas.iter().any(|formula| mixes_values(formula));
    if !suits_diagrams || classes.len() > MAX_CLASSES_AS_DIAGRAMS || checker.request.shard.is_some()
    {
        return None;
    }
    let polls = Cell::new(0);
    let keep_going = || polls.replace(polls.get() + 1) < POLLS_FOR_CELLS;
    if Prover::new(formulas, regions).settle(&space.over, &keep_going, &mut |_, _, _| {}) {
        return None;
    }
    settle(formulas, Winners::Classes(classes), space, budget).ok()
}

/// From the search's formula or the game's solution, or else from a candidate's.
fn theorem(checker: &Checker<'_>, induction: &RuleInduction, formulas: &[&Ssa]) -> Result<Theorem> {
    // What induction works out is kept for later checks, so it must not depend on this one's time.
    let budget = &checker.request.budget;
    if let Some(theorem) = induction.known(budget) {
        return Ok(theorem.clone());
    }
    let prove =
        |at: usize| induction.prove(checker.judge.candidates[at].name(), formulas[at], budget);
    let proved = (1..formulas.len()).fold(prove(0), |proved, at| proved.or_else(|_| prove(at)));
    proved.map_err(|why| Error::new(format!("induction on the rules fails: {why}")))
}

/// Of shards, the first takes all the findings and the others have nothing to do.
fn entry_of_the_whole(
    checker: &Checker<'_>,
    over: Domain,
    (findings, cases): (Findings, BigUint),
) -> Entry {
    let nothing = checker.empty_entry().judged;
    let is_ours = checker.request.shard.is_none_or(|shard| shard.index == 1);
    let covered =
        Covered { next: over.cases(), findings: if is_ours { findings } else { nothing.clone() } };
    let mut entry = entry_of(checker, (Evidence::Proved, over), &covered, nothing, Stop::Finished);
    // Findings count only up to 2^128.
    if let Some(settled) = &mut entry.settled
        && settled.coverage == Coverage::Whole
        && settled.over == over
    {
        settled.cases = cases;
    }
    entry
}

fn by_cells(
    checker: &Checker<'_>,
    formulas: &[&Formula],
    prover: Prover,
    space: &Space,
    budget: &Budget,
) -> Entry {
    let Some(&over) = space.as_box().filter(|over| over.is_countable()) else {
        return declined(checker);
    };
    let first = checker.request.first;
    let work = &|ranks: Range<u128>,
                 keep_going: &dyn Fn() -> bool,
                 findings: &mut Findings,
                 _: &Budget| {
        let (mut found, cells) = (findings.clone(), Cell::new(0));
        let keep_going = &|| keep_going() && !(first && cells.get() > MOST_CELLS_FOR_FIRST);
        for slab in over.slabs(ranks) {
            let is_settled = prover.settle(&slab, keep_going, &mut |cell, expected, answers| {
                found.record(cell, expected, answers);
                cells.set(cells.get() + 1);
            });
            if !is_settled {
                return false;
            }
            found.count_all(&slab);
        }
        *findings = found;
        true
    };
    let pace = if prover.steps(&over) { Pace::ever_larger() } else { Pace::at_least(1) };
    let pass = NumberedCases { evidence: Evidence::Proved, over, total: over.cases(), work, pace };
    let mut entry = advance(checker, pass, budget);
    if let Some(point) = prover.unsettled() {
        let is_open =
            |it: &&&Formula| it.ssa().answer(&point, &mut Scratch::default()) == Answer::Unanswered;
        let cause = formulas.iter().find(is_open).and_then(|it| it.diagnose(&point.into()).detail);
        let place = format!("not proved at {}", checker.game.show_input(point));
        let why = cause.map_or(place.clone(), |cause| format!("{place}: {cause}"));
        entry.doubts.push(Doubt::NotProvedAt(Input::from(point), why));
    }
    entry
}
