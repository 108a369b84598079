//! The shapes of graph that solutions get wrong, and how dense a drawn graph is.

use std::ops::RangeInclusive;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::graphs::{Direction, Edge, GraphKind};
use super::patterns::Pattern::{self, *};
use super::patterns::{any_magnitude, piece_lengths, shuffle};

/// A graph that is drawn dense has at most so many edges, or so many for each vertex.
const DENSE_EDGES: u64 = 2000;
const DENSE_DEGREE: u64 = 16;

impl Pattern {
    /// About `count` edges of one shape, which mostly lead from a lower vertex to a higher. Some may
    /// be loops, or come twice.
    fn edges(self, vertices: usize, count: usize, rng: &mut TestRng) -> Vec<Edge> {
        let degree = count.div_ceil(vertices);
        let mut edges = match self {
            Pieces if vertices > 3 => return pieces(vertices, count, rng),
            // Whatever is lacking is made up of the shortest edges, so a path becomes a ladder.
            Sorted | Reversed => return Vec::from_iter((1..vertices).map(|to| [to - 1, to])),
            Periodic | Consecutive => {
                Vec::from_iter((0..vertices).map(|from| [from, (from + 1) % vertices]))
            }
            // A few hubs, which are first or last.
            AllLowest | AllEqual => {
                let hub = |at| if self == AllLowest { at } else { vertices - 1 - at };
                let star = |at| (0..vertices).map(move |leaf| sorted([hub(at), leaf]));
                return (0..vertices).flat_map(star).take(2 * count + vertices).collect();
            }
            // Hubs whose degree is a power of two, at which a narrow counter comes back to 0.
            AllPrime if vertices > 1 => {
                let first_leaf = vertices - (1 << (vertices * 3 / 4).ilog2());
                let star = |hub| (first_leaf..vertices).map(move |leaf| [hub, leaf]);
                return (0..first_leaf).flat_map(star).take(2 * count).collect();
            }
            // One clique, and vertices that are left alone.
            AllHighest => {
                let clique = (1..vertices).flat_map(|to| (0..to).map(move |from| [from, to]));
                return clique.take(count).collect();
            }
            Pairs | ConsecutiveTwice | Zigzag => {
                let width = if self == Zigzag { vertices.isqrt().max(degree) } else { degree };
                return layers(vertices, width.max(2), degree, rng);
            }
            // A grid.
            Progression | Palindrome => {
                let width = vertices.isqrt();
                let across = (1..vertices).filter(|to| to % width > 0).map(|to| [to - 1, to]);
                across.chain((width..vertices).map(|to| [to - width, to])).collect()
            }
            // Long and thin.
            Runs | Band | Mountain => {
                let reach = degree + rng.random_range(1..=2 * degree + 2);
                let near =
                    |from: usize| [from, (vertices - 1).min(from + rng.random_range(1..=reach))];
                return (0..vertices).cycle().take(3 * count).map(near).collect();
            }
            // About as many edges at each vertex.
            XorZero | FewValues | RoundSum => {
                let mut ends = Vec::from_iter((0..vertices).cycle().take(2 * count));
                shuffle(&mut ends, rng);
                ends.chunks(2).map(|pair| sorted([pair[0], pair[1]])).collect()
            }
            // Bipartite.
            TwoValues | EverySecondXorZero => {
                let left = rng.random_range(1..vertices);
                let across = |_| [rng.random_range(0..left), rng.random_range(left..vertices)];
                (0..3 * count).map(across).collect()
            }
            OneOdd | AnyMagnitude => {
                let parents = Self::any(rng).parents(vertices - 1, rng);
                parents.into_iter().zip(1..).map(Edge::from).collect()
            }
            _ => Vec::new(),
        };
        let any = |_| sorted([0, 0].map(|_| rng.random_range(0..vertices)));
        edges.extend((0..3 * count).map(any));
        edges
    }

    /// A legal graph with so many edges. Half of all DAGs have their vertices in order.
    pub fn graph(
        self,
        kind: GraphKind,
        vertices: usize,
        count: usize,
        rng: &mut TestRng,
    ) -> Vec<Edge> {
        if count == 0 {
            return Vec::new();
        }
        let is_plain =
            matches!(self, Sorted | AllLowest | AllHighest | AllPrime | Pairs | Consecutive);
        let mut wanted = self.edges(vertices, count, rng);
        if kind.direction == Direction::Directed && !is_plain {
            // None, a few or half of the edges lead back; or some lead both ways.
            let (eighths, keeps_both) = ([0, 1, 4][rng.random_range(0..3)], rng.random_ratio(1, 4));
            let turned = |[from, to]: Edge| match rng.random_ratio(eighths, 8) {
                true if keeps_both => [[to, from], [from, to]],
                true => [[to, from]; 2],
                false => [[from, to]; 2],
            };
            wanted = wanted.into_iter().flat_map(turned).collect();
        }
        let mut edges = kind.built(vertices, count, wanted.into_iter());
        if is_plain {
            return edges;
        }
        let mut labels = Vec::from_iter(0..vertices);
        // Play often starts at the first vertex, which then stays where the shape begins.
        let moved = &mut labels[usize::from(kind.is_connected || rng.random())..];
        if self == Reversed {
            moved.reverse();
        } else if kind.direction != Direction::Acyclic || rng.random() {
            shuffle(moved, rng);
        }
        shuffle(&mut edges, rng);
        for edge in edges.iter_mut() {
            *edge = edge.map(|end| labels[end]);
            if kind.is_undirected() {
                shuffle(edge, rng);
            }
        }
        edges
    }
}

/// One of these counts. Most graphs are sparse, since in a dense one play is short.
pub(super) fn edge_count(vertices: usize, counts: RangeInclusive<u64>, rng: &mut TestRng) -> u64 {
    let (vertices, (least, most)) = (vertices as u64, counts.into_inner());
    let dense = most.min(DENSE_EDGES.max(DENSE_DEGREE * vertices)).max(least);
    let count = match rng.random_range(0..10) {
        0 => (vertices + 1).saturating_sub(rng.random_range(0..4)),
        1 => any_magnitude(&(least..=dense), rng),
        2 => rng.random_range(least..=dense),
        _ => rng.random_range(vertices..=3 * vertices),
    };
    // Past the most, any count will do: the complete graph is only one.
    if count > most { rng.random_range(least..=most) } else { count.max(least) }
}

fn sorted([a, b]: Edge) -> Edge {
    [a.min(b), a.max(b)]
}

/// Each vertex has edges to some of the next layer, so that the paths are beyond counting.
fn layers(vertices: usize, width: usize, degree: usize, rng: &mut TestRng) -> Vec<Edge> {
    let firsts = Vec::from_iter((0..vertices).map(|_| rng.random_range(0..width)));
    let edge =
        |from: usize, turn| [from, (from / width + 1) * width + (firsts[from] + turn) % width];
    let all = (0..degree).flat_map(|turn| (0..vertices).map(move |from| edge(from, turn)));
    all.filter(|edge| edge[1] < vertices).collect()
}

/// Several parts, each of a shape of its own.
fn pieces(vertices: usize, count: usize, rng: &mut TestRng) -> Vec<Edge> {
    let kind = GraphKind { direction: Direction::Undirected, is_connected: false };
    let (mut edges, mut first) = (Vec::new(), 0);
    for len in piece_lengths(vertices, rng) {
        let own = (count * len).div_ceil(vertices).min(*kind.edge_counts(len).end() as usize);
        if own > 0 {
            let wanted = Pattern::any(rng).edges(len, own, rng);
            let built = kind.built(len, own, wanted.into_iter());
            edges.extend(built.into_iter().map(|edge| edge.map(|end| first + end)));
        }
        first += len;
    }
    edges
}
