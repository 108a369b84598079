//! A graph among the parts of an input: taken out, changed by a few edges or vertices, and put back.

use std::ops::Range;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;
use rustc_hash::FxHashSet;

use super::field::Field;
use super::graphs::{Edge, GraphKind};
use super::legal::Space;
use super::schema::Part;

/// How one input writes one graph.
#[derive(Clone, Copy)]
pub(super) struct Labelling {
    pub kind: GraphKind,
    pub vertices: usize,
    first_label: u64,
    /// Whether each edge stands twice, as an undirected one does among rows of neighbours.
    has_both_ways: bool,
}

impl Field {
    /// Nothing unless it is a graph. `earlier` holds the integers before it.
    pub(super) fn labelling(&self, earlier: &[u64]) -> Option<Labelling> {
        let (kind, labels) = (self.graph()?, self.limits.at(earlier));
        let vertices = labels.end().saturating_add(1).saturating_sub(*labels.start()) as usize;
        let has_both_ways = kind.is_undirected() && self.has_neighbours();
        Some(Labelling { kind, vertices, first_label: *labels.start(), has_both_ways })
    }
}

impl Labelling {
    /// A label outside the graph stands for the nearest.
    fn pairs(self, part: &Part) -> Vec<Edge> {
        let last = self.vertices.saturating_sub(1);
        let vertex = |label: u64| last.min(label.saturating_sub(self.first_label) as usize);
        part.items.chunks(2).map(|pair| [vertex(pair[0]), vertex(pair[1])]).collect()
    }

    pub fn flaw(self, part: &Part) -> Option<&'static str> {
        self.kind.flaw(self.vertices, &self.pairs(part), self.has_both_ways)
    }

    /// How often each edge is written.
    pub fn listings(self) -> u64 {
        1 + u64::from(self.has_both_ways)
    }

    /// Each once, and without loops.
    pub fn edges(self, part: &Part) -> Vec<Edge> {
        self.distinct(self.pairs(part))
    }

    fn distinct(self, mut edges: Vec<Edge>) -> Vec<Edge> {
        let mut seen = FxHashSet::default();
        edges.retain(|&edge| edge[0] != edge[1] && seen.insert(self.kind.key(edge)));
        edges
    }

    pub fn part(self, edges: &[Edge]) -> Part {
        let ways = 2 * self.listings() as usize;
        let ends = edges.iter().flat_map(|&[from, to]| [from, to, to, from].into_iter().take(ways));
        Part::pairs(ends.map(|vertex| self.first_label + vertex as u64).collect())
    }
}

impl Space {
    /// With other edges for a graph, and the parameter that counts them to match.
    pub(super) fn set_edges(&self, parts: &mut [Part], at: usize, edges: &[Edge]) -> Option<()> {
        parts[at] = self.schema.fields[at].labelling(&Part::integers(parts))?.part(edges);
        if let Some(count) = self.schema.edge_count_of(at) {
            parts[count].items[0] = edges.len() as u64;
        }
        Some(())
    }

    /// Adds an edge, drops one, turns one or moves its end, or has two vertices change places.
    pub(super) fn vary_graph(
        &self,
        parts: &mut [Part],
        at: usize,
        rng: &mut TestRng,
    ) -> Option<()> {
        let labelling = self.schema.fields[at].labelling(&Part::integers(parts))?;
        let mut edges = labelling.edges(&parts[at]);
        let [one, other] = [0, 0].map(|_| rng.random_range(0..labelling.vertices.max(1)));
        let chosen = rng.random_range(0..edges.len().max(1));
        match rng.random_range(0..7) {
            _ if edges.is_empty() => edges.push([one, other]),
            0 | 1 => edges.insert(chosen, [one.min(other), one.max(other)]),
            2 => _ = edges.remove(chosen),
            3 => edges[chosen].reverse(),
            4 | 5 => edges[chosen][rng.random_range(0..2)] = one,
            _ => {
                for end in
                    edges.as_flattened_mut().iter_mut().filter(|it| [one, other].contains(it))
                {
                    *end = one + other - *end;
                }
            }
        }
        self.set_edges(parts, at, &labelling.distinct(edges))
    }

    /// Without some vertices of a graph, whose number the parameter `size` gives. Their edges go
    /// too or, under `contracts`, pass to a neighbour. The result may need mending.
    pub(super) fn without_vertices(
        &self,
        parts: &[Part],
        [at, size]: [usize; 2],
        lost: Range<usize>,
        contracts: bool,
    ) -> Option<Vec<Part>> {
        let (fields, mut parts) = (&self.schema.fields, parts.to_vec());
        let labelling = fields[at].labelling(&Part::integers(&parts))?;
        if lost.end > labelling.vertices {
            return None;
        }
        let mut edges = labelling.edges(&parts[at]);
        if contracts {
            let mut ends = edges.iter().flat_map(|&[from, to]| [[from, to], [to, from]]);
            let heir = ends.find(|[own, other]| lost.contains(own) && !lost.contains(other))?[1];
            for end in edges.as_flattened_mut().iter_mut().filter(|end| lost.contains(end)) {
                *end = heir;
            }
        }
        edges.retain(|edge| !edge.iter().any(|end| lost.contains(end)));
        let renumbered = |vertex: usize| vertex - vertex.saturating_sub(lost.start).min(lost.len());
        edges = labelling.distinct(edges.into_iter().map(|edge| edge.map(renumbered)).collect());
        parts[size].items[0] = parts[size].items[0].checked_sub(lost.len() as u64)?;
        // Other parameters may name vertices, or have an item for each.
        for (field, part) in fields.iter().zip(&mut parts).filter(|it| it.0.graph().is_none()) {
            if field.limits.high.text == fields[at].limits.high.text && !field.is_text() {
                for label in part.items.iter_mut().filter(|it| **it >= labelling.first_label) {
                    let vertex = renumbered((*label - labelling.first_label) as usize);
                    *label = labelling.first_label + vertex as u64;
                }
            }
            if let [length] = &field.lengths[..]
                && length.uses(size)
                && part.items.len() == labelling.vertices
            {
                part.items.drain(lost.clone());
            }
        }
        self.set_edges(&mut parts, at, &edges).map(|()| parts)
    }
}
