//! Results for programs. Counts and inputs are decimal strings, because they pass 2^53.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::{Checked, summary};
use crate::judge::{Discrepancy, Evidence, Tally};
use crate::model::{Domain, Input, Names};

const FORMAT: u32 = 1;
/// A longer list stands only in its `.in` file.
const MOST_ITEMS: usize = 10_000;

/// The top level of every JSON report, to which a command may add.
pub(crate) fn document(results: &[Checked]) -> Value {
    let each = results.iter().flat_map(|checked| {
        (0..checked.outcome.candidates.len()).map(move |candidate| result(checked, candidate))
    });
    let mut document = json!({"format": FORMAT, "results": each.collect::<Vec<_>>()});
    let diffs = Vec::from_iter(results.iter().filter(|checked| checked.is_diff()));
    if let Some(first) = diffs.first() {
        document["diff"] = diff(first);
        let named = |checked: &&Checked| {
            let mut fields = diff(checked);
            fields["candidates"] = json!(checked.outcome.candidates);
            fields
        };
        document["diffs"] = diffs.iter().map(named).collect();
    }
    document
}

pub(crate) fn text(document: &Value) -> String {
    format!("{document:#}\n")
}

pub(crate) fn input(game: &Names, input: impl Into<Input>) -> Value {
    let input = input.into();
    let value = |at: usize| {
        let Some(list) = input.list(at) else {
            return json!(game.biases[at].value(input[at]).to_string());
        };
        if list.items.len() > MOST_ITEMS {
            return Value::Null;
        }
        let row = |row: &[u64]| {
            if list.is_text {
                json!(list.spell(row, game.biases[at]))
            } else {
                row.iter().map(|&item| game.biases[at].value(item).to_string()).collect()
            }
        };
        if list.rows.is_some() { list.each_row().map(row).collect() } else { row(&list.items) }
    };
    let names = game.parameters.iter().take(input.parameters());
    names.enumerate().map(|(at, name)| (name.clone(), value(at))).collect()
}

pub(crate) fn domain(game: &Names, domain: &Domain) -> Value {
    let ends = |at: usize| {
        <[i128; 2]>::from(game.values(domain, at).into_inner()).map(|it| it.to_string())
    };
    game.parameters.iter().enumerate().map(|(at, name)| (name.clone(), json!(ends(at)))).collect()
}

fn result(checked: &Checked, candidate: usize) -> Value {
    let outcome = &checked.outcome;
    let (game, wrong) = (&outcome.game, outcome.wrong(candidate));
    let settled =
        if outcome.evidence == Evidence::Sampled { outcome.settled.checked_sub(1) } else { None };
    let kinds =
        wrong.kinds().into_iter().map(|(kind, count)| (kind.to_string(), json!(count.to_string())));
    let ranges: Vec<Value> = if game.has_lists() {
        Vec::new()
    } else {
        wrong.ranges().iter().map(|range| domain(game, range)).collect()
    };
    let lengths = |(at, [judged, _]): (usize, [RangeInclusive<u64>; 2])| {
        (game.parameters[at].clone(), json!([judged.start(), judged.end()].map(u64::to_string)))
    };
    json!({
        "game": game.name,
        "game_arguments": game.selector,
        "candidate": outcome.candidates[candidate],
        "function": outcome.functions[candidate],
        "over": domain(game, &outcome.over),
        "lengths": outcome.lengths().into_iter().map(lengths).collect::<Map<_, _>>(),
        "outcome": outcome.verdict(candidate),
        "evidence": outcome.evidence,
        "cases": outcome.cases.to_string(),
        "wrong": wrong.exact_count().to_string(),
        "first_wrong": outcome.first_wrong[candidate].as_ref().map(|first| discrepancy(checked, first)),
        "kinds": kinds.collect::<Map<_, _>>(),
        "pattern": checked.pattern(wrong),
        "wrong_ranges": ranges,
        "asked": domain(game, &outcome.asked),
        "settled_up_to": settled.map(|rank| input(game, outcome.over.case(rank))),
        "shortfall": outcome.shortfall,
        "references": outcome.findings.references,
        "left_out": outcome.findings.left_out.to_string(),
        "on_trust": outcome.findings.reach.on_trust.to_string(),
        "argument": outcome.argument,
        "seed": outcome.seed.map(|seed| seed.to_string()),
        "specimen": checked.is_hunted,
        "notes": outcome.note_texts(),
        "again": summary::again(checked),
    })
}

fn discrepancy(checked: &Checked, first: &Discrepancy) -> Value {
    let game = &checked.outcome.game;
    let path = if checked.saved_discrepancy() == Some(first) { checked.input_path() } else { None };
    json!({
        "input": input(game, &first.input),
        "expected": first.expected(game),
        "got": first.got(game),
        "kind": first.kind(),
        "detail": first.diagnostic.detail,
        "play": first.explanation.as_ref().map(|play| &play.deciding),
        "input_file": (path.is_none() || !first.is_long()).then_some(&first.input_file),
        "input_path": path.map(|path| path.display().to_string()),
    })
}

fn diff(checked: &Checked) -> Value {
    let (game, change) = (&checked.outcome.game, &checked.outcome.findings.change);
    let first = |tally: &Tally| tally.first().map(|(first, _)| input(game, &first));
    json!({
        "fixed": change.fixed.exact_count().to_string(),
        "broken": change.broken.exact_count().to_string(),
        "still_wrong": change.still_wrong.exact_count().to_string(),
        "different": change.different.exact_count().to_string(),
        "first_difference": first(&change.different),
        "input_path": checked.input_path().map(|path| path.display().to_string()),
        "first_fixed": first(&change.fixed),
        "first_broken": first(&change.broken),
        "first_still_wrong": first(&change.still_wrong),
    })
}
