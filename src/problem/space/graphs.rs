//! The kinds of graph: what is wrong with one, and how a legal one is made of any edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

/// Its two ends, with the vertices counted from 0.
pub(super) type Edge = [usize; 2];

/// No kind has a loop, or an edge twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GraphKind {
    pub direction: Direction,
    /// Whether every vertex is reached from the first.
    pub is_connected: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undirected,
    Directed,
    Acyclic,
}

impl GraphKind {
    pub fn is_undirected(self) -> bool {
        self.direction == Direction::Undirected
    }

    /// How many edges such a graph may have.
    pub(super) fn edge_counts(self, vertices: usize) -> RangeInclusive<u64> {
        let others = vertices.saturating_sub(1) as u64;
        let ordered_pairs = others.saturating_mul(vertices as u64);
        let most = ordered_pairs / if self.direction == Direction::Directed { 1 } else { 2 };
        (if self.is_connected { others } else { 0 })..=most
    }

    /// The same for both ways of writing an edge, where those are one edge.
    pub(super) fn key(self, [from, to]: Edge) -> Edge {
        if self.is_undirected() { [from.min(to), from.max(to)] } else { [from, to] }
    }

    /// Under `has_both_ways`, an undirected edge must stand once from each end.
    pub(super) fn flaw(
        self,
        vertices: usize,
        edges: &[Edge],
        has_both_ways: bool,
    ) -> Option<&'static str> {
        let key = |&edge: &Edge| if has_both_ways { edge } else { self.key(edge) };
        let distinct = FxHashSet::from_iter(edges.iter().map(key));
        if edges.iter().any(|[from, to]| from == to) {
            Some("has an edge from a vertex to itself")
        } else if distinct.len() < edges.len() {
            Some("has an edge twice")
        } else if has_both_ways && edges.iter().any(|&[from, to]| !distinct.contains(&[to, from])) {
            Some("has an edge in the row of only one of its ends")
        } else if self.direction == Direction::Acyclic && has_a_cycle(vertices, edges) {
            Some("has a cycle")
        } else if self.is_connected && !self.spanning_tree(vertices, edges).1.is_empty() {
            Some("has a vertex that the first does not reach")
        } else {
            None
        }
    }

    /// A legal graph with `count` edges, which such a graph must be able to have. It takes the first
    /// of the `wanted` that it can, and then the shortest. Those of a DAG are turned to lead upwards.
    pub(super) fn built(
        self,
        vertices: usize,
        count: usize,
        wanted: impl Iterator<Item = Edge>,
    ) -> Vec<Edge> {
        let shortest = (1..vertices).flat_map(|span| {
            (span..vertices).flat_map(move |to| [[to - span, to], [to, to - span]])
        });
        let upwards = |[from, to]: Edge| match self.direction {
            Direction::Acyclic => [from.min(to), from.max(to)],
            _ => [from, to],
        };
        let mut seen = FxHashSet::default();
        let is_new = |&edge: &Edge| edge[0] != edge[1] && seen.insert(self.key(edge));
        let edges = Vec::from_iter(wanted.chain(shortest).map(upwards).filter(is_new).take(count));
        if !self.is_connected {
            return edges;
        }
        // The last edges that connect nothing make way for those that are lacking.
        let (is_needed, lacking) = self.spanning_tree(vertices, &edges);
        let mut spare = count + 1 - vertices.max(1);
        let mut is_kept = |is_needed: bool| {
            let is_spared = !is_needed && spare > 0;
            spare -= usize::from(is_spared);
            is_needed || is_spared
        };
        let kept = edges.into_iter().zip(is_needed).filter(|it| is_kept(it.1));
        kept.map(|it| it.0).chain(lacking).collect()
    }

    /// The same for edges whose labels say nothing of their order: a DAG keeps the direction of all
    /// that close no cycle.
    pub(super) fn mended(self, vertices: usize, count: usize, edges: &[Edge]) -> Vec<Edge> {
        if self.direction != Direction::Acyclic {
            return self.built(vertices, count, edges.iter().copied());
        }
        let mut order = topological_order(vertices, edges);
        if self.is_connected {
            order.sort_by_key(|&vertex| vertex != 0);
        }
        let places = places_in(&order);
        let built = self.built(vertices, count, edges.iter().map(|it| it.map(|end| places[end])));
        built.into_iter().map(|edge| edge.map(|place| order[place])).collect()
    }

    /// Which edges a search from the first vertex takes. It goes on at each vertex that it has not
    /// reached, by a new edge from the one before, and gives those too.
    fn spanning_tree(self, vertices: usize, edges: &[Edge]) -> (Vec<bool>, Vec<Edge>) {
        let mut ways = vec![Vec::new(); vertices];
        for (number, &[from, to]) in edges.iter().enumerate() {
            ways[from].push((number, to));
            if self.is_undirected() {
                ways[to].push((number, from));
            }
        }
        let (mut is_taken, mut lacking) = (vec![false; edges.len()], Vec::new());
        let mut is_reached = vec![false; vertices];
        for root in 0..vertices {
            if std::mem::replace(&mut is_reached[root], true) {
                continue;
            }
            lacking.extend(root.checked_sub(1).map(|before| [before, root]));
            let mut open = vec![root];
            while let Some(from) = open.pop() {
                for &(number, to) in &ways[from] {
                    if !std::mem::replace(&mut is_reached[to], true) {
                        is_taken[number] = true;
                        open.push(to);
                    }
                }
            }
        }
        (is_taken, lacking)
    }
}

fn has_a_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let places = places_in(&topological_order(vertices, edges));
    edges.iter().any(|&[from, to]| places[from] > places[to])
}

/// By Kahn's algorithm, the lowest vertex first. Where only cycles are left, it takes the lowest too.
fn topological_order(vertices: usize, edges: &[Edge]) -> Vec<usize> {
    let (mut successors, mut waits_for) = (vec![Vec::new(); vertices], vec![0usize; vertices]);
    for &[from, to] in edges {
        successors[from].push(to);
        waits_for[to] += 1;
    }
    let mut ready =
        BinaryHeap::from_iter((0..vertices).filter(|&it| waits_for[it] == 0).map(Reverse));
    let (mut order, mut is_placed, mut all) = (Vec::new(), vec![false; vertices], 0..vertices);
    while let Some(vertex) = ready.pop().map(|it| it.0).or_else(|| all.find(|&it| !is_placed[it])) {
        is_placed[vertex] = true;
        order.push(vertex);
        for &next in &successors[vertex] {
            waits_for[next] -= 1;
            if waits_for[next] == 0 && !is_placed[next] {
                ready.push(Reverse(next));
            }
        }
    }
    order
}

fn places_in(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    for (place, &vertex) in order.iter().enumerate() {
        places[vertex] = place;
    }
    places
}
