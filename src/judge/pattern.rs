//! Says what a set of wrong inputs has in common.

use std::collections::BTreeSet;

use super::{Evidence, Outcome, Tally};
use crate::model::{Bias, Cell, Domain, Landmarks, Names};
use crate::support::number::{grouped, short_signed};

const MAX_MODULUS: u64 = 64;

/// Each sentence is true of every input of the tally, unless it says that it is of fewer.
pub(crate) fn describe(
    tally: &Tally,
    outcome: &Outcome,
    landmarks: Option<Landmarks>,
) -> Option<String> {
    if tally.count() <= 1 {
        return None;
    }
    let enclosing = tally.enclosing_cell()?;
    let (game, over) = (&outcome.game, &outcome.over);
    if game.has_lists() {
        return (tally.count() == outcome.findings.compared)
            .then(|| "every input tried".to_owned());
    }
    let is_exact = outcome.evidence > Evidence::Sampled;
    if is_exact && enclosing.exact_cases() == tally.exact_count() {
        let facts = facts(&enclosing, game, over, true);
        return Some(if facts.is_empty() {
            "every input".to_owned()
        } else {
            format!("exactly those with {facts}")
        });
    }
    let each = if is_exact { "each" } else { "each one seen" };
    if tally.exact_count() == outcome.cases {
        return Some("every input tried".to_owned());
    }
    if tally.count() < 3 {
        return None;
    }
    let listed: Vec<u64> = tally.listed().map(|(input, _)| input.last()).collect();
    let each_listed = if listed.len() as u128 == tally.count() {
        each.to_owned()
    } else {
        format!("each of the smallest {}", grouped(listed.len() as u128))
    };
    if let Some(name) = landmarks.and_then(|marks| common_landmark(&listed, marks)) {
        return Some(format!("{each_listed} is {name}"));
    }
    let facts = facts(&enclosing, game, over, false);
    if !facts.is_empty() {
        return Some(format!("{each} has {facts}"));
    }
    let [parameter] = &game.parameters[..] else { return None };
    let (modulus, residues) = common_residues(&listed, game.biases[0])?;
    Some(format!("{each_listed} has {parameter} mod {modulus} = {}", residues.join(" or ")))
}

/// How the cell differs from the domain. Bounds count only for a cell that is full.
fn facts(cell: &Cell, game: &Names, over: &Domain, with_bounds: bool) -> String {
    let (mut fixed, mut others) = (Vec::new(), Vec::new());
    for (at, name) in game.parameters.iter().enumerate().filter(|&(at, _)| over.width(at) > 1) {
        let [low, high] = [cell.low[at], cell.high[at]].map(|end| game.biases[at].value(end));
        let (step, asked) = (i128::from(cell.step[at]), game.values(over, at));
        if low == high {
            fixed.push(format!("{name} = {low}"));
            continue;
        }
        match (step, low.rem_euclid(step)) {
            (1, _) => {}
            (2, 0) => others.push(format!("{name} even")),
            (2, _) => others.push(format!("{name} odd")),
            _ if cell.steps(at) == 1 => {
                fixed.push(format!("{name} = {low} or {high}"));
                continue;
            }
            (_, residue) => others.push(format!("{name} mod {step} = {residue}")),
        }
        if with_bounds && low - asked.start() >= step {
            others.push(format!("{name} >= {}", short_signed(low)));
        }
        if with_bounds && asked.end() - high >= step {
            others.push(format!("{name} <= {}", short_signed(high)));
        }
    }
    [fixed, others].concat().join(" and ")
}

fn common_landmark(values: &[u64], marks: Landmarks) -> Option<String> {
    let is_last = |&value: &u64| (marks.run_end)(value) == value;
    let is_first = |&value: &u64| value <= 1 || is_last(&(value - 1));
    let [first, last] = marks.names;
    if values.iter().all(is_last) {
        Some(last.to_owned())
    } else if values.iter().all(is_first) {
        Some(first.to_owned())
    } else {
        let at_an_edge = values.iter().all(|value| is_first(value) || is_last(value));
        at_an_edge.then(|| format!("{first} or {last}"))
    }
}

/// The smallest modulus under which the values take few residues, each several times. More than
/// half of the residues would say nothing.
fn common_residues(values: &[u64], bias: Bias) -> Option<(u64, Vec<String>)> {
    (3..=MAX_MODULUS).find_map(|modulus| {
        let residue = |&held: &u64| bias.value(held).rem_euclid(modulus.into()) as u64;
        let residues: BTreeSet<u64> = values.iter().map(residue).collect();
        let few = residues.len() <= 4 && 2 * residues.len() as u64 <= modulus;
        (few && values.len() >= 6 * residues.len())
            .then(|| (modulus, residues.iter().map(u64::to_string).collect()))
    })
}
