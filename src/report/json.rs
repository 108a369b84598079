//! Results for programs. Counts and inputs are decimal strings, because they pass 2^53.

use serde_json::{Map, Value, json};

use super::{Checked, summary};
use crate::game::{Domain, Names};
use crate::judge::{Discrepancy, Evidence, Tally};

const FORMAT: u32 = 1;

/// The top level of every JSON report, to which a command may add.
pub(crate) fn document(results: &[Checked]) -> Value {
    let each = results.iter().flat_map(|checked| {
        (0..checked.outcome.candidates.len()).map(move |candidate| result(checked, candidate))
    });
    let mut document = json!({"format": FORMAT, "results": each.collect::<Vec<_>>()});
    if let Some(checked) = results.iter().find(|checked| checked.is_diff()) {
        document["diff"] = diff(checked);
    }
    document
}

pub(crate) fn text(document: &Value) -> String {
    format!("{document:#}\n")
}

pub(crate) fn input(game: &Names, values: &[u64]) -> Value {
    let pairs = game.parameters.iter().zip(values);
    pairs.map(|(name, value)| (name.clone(), json!(value.to_string()))).collect()
}

pub(crate) fn domain(game: &Names, domain: &Domain) -> Value {
    let ends = |at: usize| [domain.low()[at], domain.high()[at]].map(|end| end.to_string());
    game.parameters.iter().enumerate().map(|(at, name)| (name.clone(), json!(ends(at)))).collect()
}

fn result(checked: &Checked, candidate: usize) -> Value {
    let outcome = &checked.outcome;
    let (game, wrong) = (&outcome.game, outcome.wrong(candidate));
    let settled = outcome.settled.checked_sub(1).filter(|_| outcome.evidence == Evidence::Sampled);
    let kinds =
        wrong.kinds().into_iter().map(|(kind, count)| (kind.to_string(), json!(count.to_string())));
    let ranges: Vec<Value> = wrong.ranges().iter().map(|range| domain(game, range)).collect();
    json!({
        "game": game.name,
        "game_arguments": game.selector,
        "candidate": outcome.candidates[candidate],
        "over": domain(game, &outcome.over),
        "outcome": outcome.verdict(candidate),
        "evidence": outcome.evidence,
        "cases": outcome.findings.compared.to_string(),
        "wrong": wrong.count().to_string(),
        "first_wrong": outcome.first_wrong[candidate].as_ref().map(|first| discrepancy(game, first)),
        "kinds": kinds.collect::<Map<_, _>>(),
        "pattern": checked.pattern(wrong),
        "wrong_ranges": ranges,
        "asked": domain(game, &outcome.asked),
        "settled_up_to": settled.map(|rank| input(game, &outcome.over.case(rank))),
        "shortfall": outcome.shortfall,
        "references": outcome.findings.references,
        "argument": outcome.argument,
        "seed": outcome.seed.map(|seed| seed.to_string()),
        "specimen": checked.is_hunted,
        "notes": outcome.notes,
        "again": summary::again(checked),
    })
}

fn discrepancy(game: &Names, first: &Discrepancy) -> Value {
    json!({
        "input": input(game, &first.input),
        "expected": game.word(first.miss.expected),
        "got": first.got(game),
        "kind": first.kind(),
        "detail": first.account.detail,
        "play": first.explanation.as_ref().map(|play| &play.deciding),
        "input_file": first.input_file,
    })
}

fn diff(checked: &Checked) -> Value {
    let (game, change) = (&checked.outcome.game, &checked.outcome.findings.change);
    let first = |tally: &Tally| tally.first().map(|(first, _)| input(game, &first));
    json!({
        "fixed": change.fixed.count().to_string(),
        "broken": change.broken.count().to_string(),
        "still_wrong": change.still_wrong.count().to_string(),
        "different": change.different.count().to_string(),
        "first_difference": first(&change.different),
        "first_fixed": first(&change.fixed),
        "first_broken": first(&change.broken),
        "first_still_wrong": first(&change.still_wrong),
    })
}
