//! The shape that each pattern gives a tree.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::patterns::Pattern::{self, *};
use super::patterns::{any_magnitude, piece_lengths, place, shuffle};

impl Pattern {
    /// The parent of each node but the root, in a path, a star, a binary tree, a caterpillar, a broom,
    /// a spider, a random tree of any depth, or several of those joined.
    pub(super) fn parents(self, edges: usize, rng: &mut TestRng) -> Vec<usize> {
        if self == Pieces && edges > 1 {
            let mut parents = Vec::new();
            for len in piece_lengths(edges, rng) {
                let before = parents.len();
                // Each piece hangs by an edge of its own.
                parents.push(place(before + 1, rng));
                let own = Self::any(rng).parents(len - 1, rng);
                parents.extend(own.into_iter().map(|parent| before + 1 + parent));
            }
            return parents;
        }
        let parent = |node: usize| match self {
            Sorted | Reversed | AllHighest => node - 1,
            AllLowest | AllEqual => 0,
            Pairs | Palindrome => (node - 1) / 2,
            TwoValues => (node - 1) / 2 * 2,
            Runs | OneOdd => node.saturating_sub(rng.random_range(1..4)),
            Mountain => (node - 1).min(edges / 2),
            Periodic | Zigzag => node.saturating_sub(edges.isqrt().min(5)),
            AnyMagnitude | FewValues | Band => {
                node - any_magnitude(&(1..=node as u64), rng) as usize
            }
            // Once the labels are shuffled, all trees are equally likely (Aldous, 1990).
            Uniform | Progression | RoundCount => rng.random_range(0..=edges).min(node - 1),
            _ => rng.random_range(0..node),
        };
        (1..=edges).map(parent).collect()
    }

    /// The two ends of each edge.
    pub fn tree(self, edges: usize, first_label: u64, rng: &mut TestRng) -> Vec<u64> {
        let mut labels: Vec<u64> = (first_label..).take(edges + 1).collect();
        let mut ends =
            Vec::from_iter(self.parents(edges, rng).into_iter().zip(1..).map(<[usize; 2]>::from));
        if !matches!(self, Sorted | AllLowest | Pairs) {
            // The first node is often the root, and stays so half of the time.
            shuffle(&mut labels[rng.random_range(0..2)..], rng);
            shuffle(&mut ends, rng);
            for edge in ends.iter_mut() {
                shuffle(edge, rng);
            }
        }
        ends.as_flattened().iter().map(|&node| labels[node]).collect()
    }
}
