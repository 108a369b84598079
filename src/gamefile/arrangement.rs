//! Reads how a list's items hang together: as distinct ones, a permutation, a tree or a graph.

use std::ops::RangeInclusive;

use super::document::{Item, TomlTable};
use crate::problem::{Arrangement, Direction, Extent, Field, GraphKind, MAX_ITEMS, Quantity};
use crate::support::Result;
use crate::support::number::grouped;

pub fn read(table: &TomlTable<'_>, lengths: &[Extent], letters: &[char]) -> Result<Arrangement> {
    let is_connected = table.read("connected", |item| item.truth())? == Some(true);
    let items = table.read("items", |item| items(&item, is_connected, lengths, letters))?;
    match (items, table.get("connected")) {
        (Some(Arrangement::Graph(_)), _) | (_, None) => Ok(items.unwrap_or(Arrangement::Any)),
        (_, Some(item)) => Err(item.must_be("left out unless `items` makes it a graph")),
    }
}

fn items(
    item: &Item<'_>,
    is_connected: bool,
    lengths: &[Extent],
    letters: &[char],
) -> Result<Arrangement> {
    let graph = |direction| Arrangement::Graph(GraphKind { direction, is_connected });
    let items = item.choice([
        ("distinct", Arrangement::Distinct),
        ("increasing", Arrangement::Increasing),
        ("permutation", Arrangement::Permutation),
        ("tree", Arrangement::Tree),
        ("graph", graph(Direction::Undirected)),
        ("digraph", graph(Direction::Directed)),
        ("dag", graph(Direction::Acyclic)),
    ])?;
    match (items, lengths) {
        _ if !letters.is_empty() => Err(item.must_be("left out of a string")),
        (_, []) => Err(item.must_be("left out where there is no `length`")),
        (Arrangement::Tree | Arrangement::Graph(_), [_, ends])
            if ends.is_given() && ends.low.text == "2" =>
        {
            Ok(items)
        }
        (Arrangement::Graph(_), [rows]) if rows.is_given() => Ok(items),
        (Arrangement::Graph(_), _) => Err(item.error(
            "a graph needs `length = [\"m\", \"2\"]` for its edges, \
             or `length = \"n\"` for a row of neighbours for each vertex",
        )),
        (Arrangement::Tree, _) => Err(item.error("a tree needs `length = [\"n - 1\", \"2\"]`")),
        (Arrangement::Permutation, [_, _]) => Err(item.error("a permutation has one length")),
        _ => Ok(items),
    }
}

/// From 1 to the number of items or of vertices, where the length gives that.
pub fn usual_labels(items: Arrangement, lengths: &[Extent]) -> Option<Extent> {
    let more = match (items, lengths) {
        (Arrangement::Tree, _) => 1,
        (Arrangement::Permutation, _) | (Arrangement::Graph(_), [_]) => 0,
        _ => return None,
    };
    Some(Extent::new(Quantity::constant(1), lengths[0].high.clone().plus(more)))
}

/// Refuses a graph whose keys do not fit each other. `earlier` has the ranges of the parameters
/// before it, and `labels` its own.
pub fn check_graph(
    table: &TomlTable<'_>,
    field: &Field,
    earlier: &[RangeInclusive<u64>],
    labels: &RangeInclusive<u64>,
) -> Result<()> {
    let (length, place) = (table.require("length")?, table.get("limits"));
    let place = place.unwrap_or(length);
    if labels.end() - labels.start() >= MAX_ITEMS {
        return Err(
            place.error(format!("a graph has at most {} vertices", grouped(MAX_ITEMS.into())))
        );
    }
    if let Some(item) = table.get("full") {
        return Err(item.must_be("left out of a graph, whose size sets its labels"));
    }
    if field.has_neighbours() {
        let has_a_row_each = |end: fn(&RangeInclusive<u64>) -> &u64| {
            let corner = Vec::from_iter(earlier.iter().map(|range| *end(range)));
            field.limits.at(&corner).count() as u64 == *field.lengths[0].at(&corner).end()
        };
        if !has_a_row_each(RangeInclusive::start) || !has_a_row_each(RangeInclusive::end) {
            return Err(place.must_be("a label for each row, such as \"1..n\" or \"0..n-1\""));
        }
        return Ok(());
    }
    if let Some(item) = table.get("total") {
        return Err(item.must_be("given for the number of edges, and not for the edges"));
    }
    let last_of = |extent: &Extent| extent.low.uses.iter().chain(&extent.high.uses).max().copied();
    if last_of(&field.lengths[0]).is_some_and(|count| Some(count) < last_of(&field.limits)) {
        return Err(length.error(
            "the number of edges must be a later parameter than that of vertices; \
             `layout` may still put it first",
        ));
    }
    Ok(())
}
