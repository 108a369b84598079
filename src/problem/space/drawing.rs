//! Draws one input at a given scale, parameter by parameter.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::strategy::ValueTree;

use super::field::Arrangement;
use super::generator::{Generator, Scale};
use super::graph_shapes::edge_count;
use super::patterns::{Pattern, round_number, twist};
use super::schema::{MAX_ITEMS, Part};
use super::signs::Signed;
use super::strategy;
use crate::model::Input;

/// Where the limits give only the vertices, the longest graphs have this many edges, or twice theirs.
const USUAL_MOST_EDGES: u64 = 200_000;
const MOST_STRATEGIES_KEPT: usize = 256;

impl Generator<'_> {
    pub(super) fn draw(
        &mut self,
        lengths: Scale,
        values: Scale,
        pattern: Option<Pattern>,
    ) -> Option<Input> {
        let (mut parts, mut earlier) = (Vec::<Part>::new(), Vec::new());
        for (at, field) in self.space.schema.fields.iter().enumerate() {
            let room = self.space.room(at, &earlier);
            let part = if let Some(labelling) = field.labelling(&earlier) {
                let count = self.edge_count(at, &earlier, room.rows, lengths, pattern)? as usize;
                let rng = self.runner.rng();
                let pattern = pattern.unwrap_or_else(|| Pattern::any(rng));
                labelling.part(&pattern.graph(labelling.kind, labelling.vertices, count, rng))
            } else if let Some(graph) = self.space.graph_counted_by(at) {
                Part::row(vec![self.edge_count(graph, &earlier, room.values, lengths, pattern)?])
            } else if field.is_list() {
                let (rows, width) =
                    (self.number(room.rows, lengths)?, self.number(room.width, lengths)?);
                let len = rows.checked_mul(width).filter(|&len| len <= MAX_ITEMS)? as usize;
                let items = self.items(at, len, room.values, values, pattern, &parts)?;
                Part { items, rows: rows as usize }
            } else {
                let scale = match values {
                    _ if self.space.schema.is_a_size(at) => lengths,
                    // A number beside a list is often a sum of its items.
                    Scale::Within(most) => Scale::Within(most << self.index(6)),
                    other => other,
                };
                Part::row(vec![self.integer(at, &earlier, scale)?])
            };
            earlier.push(part.items.first().copied().unwrap_or(0));
            parts.push(part);
        }
        Some(self.space.schema.input(&parts))
    }

    /// One of these counts, for the graph that is the parameter `at`.
    fn edge_count(
        &mut self,
        at: usize,
        earlier: &[u64],
        counts: RangeInclusive<u64>,
        scale: Scale,
        pattern: Option<Pattern>,
    ) -> Option<u64> {
        let field = &self.space.schema.fields[at];
        let vertices = field.labelling(earlier)?.vertices;
        // Without a limit of their own, the most edges mean one graph: the complete one.
        let is_open = field.has_neighbours() && field.total.is_none() && field.edge_count.is_none();
        match scale {
            _ if counts.is_empty() => None,
            Scale::Below(_) if is_open && pattern == Some(Pattern::AllHighest) => {
                Some(USUAL_MOST_EDGES.max(2 * vertices as u64).min(*counts.end()))
            }
            Scale::Below(_) | Scale::Halfway if !is_open => self.number(counts, scale),
            Scale::Within(0) => Some(*counts.start()),
            Scale::Class(_) if !field.has_neighbours() && self.chance(1, 4) => {
                self.number(counts, scale)
            }
            _ => Some(edge_count(vertices, counts, self.runner.rng())),
        }
    }

    /// The scale is that of its magnitude.
    pub(super) fn integer(&mut self, at: usize, earlier: &[u64], scale: Scale) -> Option<u64> {
        let range = self.space.signed(at, earlier);
        if !range.bias.is_signed() || range.values.is_empty() {
            return self.number(range.values, scale);
        }
        let magnitude = self.number(range.magnitudes(), scale)?;
        Some(range.held(magnitude, self.chance(1, 2)))
    }

    fn number(&mut self, range: RangeInclusive<u64>, scale: Scale) -> Option<u64> {
        let (low, high) = Some(range.into_inner()).filter(|(low, high)| low <= high)?;
        Some(match scale {
            _ if low == high => low,
            Scale::Within(most) => {
                self.runner.rng().random_range(low..=high.min(low.saturating_add(most)))
            }
            Scale::Halfway => low.midpoint(high),
            Scale::Below(less) => low.max(high.saturating_sub(less)),
            Scale::Any => self.favoured(low..=high)?,
            Scale::Class(class) => {
                let range = class.within(low..=high);
                let are_lengths = self.space.schema.has_lists();
                match self.index(8) {
                    // A grid may be thin, and one of several integers small.
                    0 if self.space.schema.has_several_sizes() => {
                        self.favoured(low..=*range.end())?
                    }
                    1 => round_number(&range, &self.numbers, self.runner.rng()),
                    _ if are_lengths => self.runner.rng().random_range(range),
                    _ => self.favoured(range)?,
                }
            }
        })
    }

    fn favoured(&mut self, range: RangeInclusive<u64>) -> Option<u64> {
        if self.strategies.len() > MOST_STRATEGIES_KEPT {
            self.strategies.clear();
        }
        let new = || strategy::value(range.clone(), self.space.landmarks).boxed();
        let values = self.strategies.entry(range.clone()).or_insert_with(new);
        Some(values.new_tree(&mut self.runner).ok()?.current())
    }

    /// A pattern that is asked for stays pure.
    fn items(
        &mut self,
        at: usize,
        len: usize,
        values: RangeInclusive<u64>,
        scale: Scale,
        asked: Option<Pattern>,
        earlier: &[Part],
    ) -> Option<Vec<u64>> {
        let (field, rng) = (&self.space.schema.fields[at], self.runner.rng());
        let (mut low, mut high) = values.into_inner();
        if len == 0 || low > high {
            return (len == 0).then(Vec::new);
        }
        if let Scale::Within(most) = scale
            && !field.is_text()
        {
            let spacing = if field.items == Arrangement::Any { 0 } else { len as u64 };
            (low, high) = field.bias().near_zero(&(low..=high), most + spacing).into_inner();
        }
        // Swarm testing: many strings have only a few neighbouring letters.
        if field.is_text() && asked.is_none() && high > 2 && rng.random() {
            high = rng.random_range(1..=3);
        }
        if let Some(total) = field.total
            && !field.is_text()
        {
            high = high.min(low.max(total / len as u64));
        }
        let pattern = asked.unwrap_or_else(|| Pattern::any(rng));
        let mut items = match field.items {
            Arrangement::Tree => return Some(pattern.tree(len / 2, low, rng)),
            Arrangement::Permutation => vec![low; len],
            _ if field.bias().is_signed() && asked.is_none() && rng.random_ratio(2, 3) => {
                let range = Signed { values: low..=high, bias: field.bias() };
                range.with_signs(&pattern.items(len, &range.magnitudes(), &self.numbers, rng), rng)
            }
            _ => pattern.items(len, &(low..=high), &self.numbers, rng),
        };
        // Two lists that are alike make ties, and gaps of 0.
        let twin = earlier.iter().rfind(|part| part.items.len() == len);
        if let Some(twin) = twin
            && asked.is_none()
            && field.items == Arrangement::Any
            && rng.random_ratio(1, 10)
        {
            items = twin.items.iter().map(|&item| item.clamp(low, high)).collect();
        }
        if asked.is_none() && field.items != Arrangement::Permutation && rng.random_ratio(1, 3) {
            twist(&mut items, &(low..=high), rng);
        }
        match field.items {
            Arrangement::Any => {}
            Arrangement::Increasing => Pattern::Sorted.spread(&mut items, high, rng),
            _ => pattern.spread(&mut items, high, rng),
        }
        Some(items)
    }
}
