//! The inputs that have made a program do something new, or have brought a comparison closer.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::Input;
use crate::problem::Generator;
use crate::program::{CodeSite, Trace, Visit};

/// A loop that matches items with a key makes progress with each further match, up to so many.
const MOST_MATCHES: u64 = 32;
/// Past this gap only halving it is progress, or a gap could creep down for ever.
const SMALL_GAP: u128 = 32;

/// Something that a run may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    /// The logarithm of how often a site is visited.
    Visits(CodeSite, u32),
    Order(CodeSite, Ordering),
    Failure,
}

#[derive(Default)]
pub(super) struct TracedInputs {
    /// For each feature, how many inputs have had it and the smallest of them.
    holders: Vec<(u32, Input)>,
    places: HashMap<Feature, usize>,
    goals: BTreeMap<CodeSite, Goal>,
}

/// A comparison whose operands are to be brought together.
struct Goal {
    /// With its visit of the comparison.
    closest: (Input, Visit),
    latest: (Input, Visit),
    /// Since it last came closer.
    attempts: u32,
    has_been_equal: bool,
    /// How many comparisons were known before it.
    rank: usize,
}

/// What an input adds to the corpus.
pub(super) struct Novelty {
    /// It visits a site, or has an outcome of a comparison, that no other has.
    pub has_a_new_branch: bool,
    /// How many inputs have had its rarest feature.
    pub rarity: u32,
}

impl TracedInputs {
    pub fn add(&mut self, input: &Input, trace: &Trace) -> Novelty {
        let mut novelty = Novelty { has_a_new_branch: false, rarity: u32::MAX };
        let failure = trace.has_failed.then_some(Feature::Failure);
        for feature in trace.visits.iter().flat_map(features).chain(failure) {
            let place = *self.places.entry(feature).or_insert_with(|| {
                novelty.has_a_new_branch |= !matches!(feature, Feature::Visits(_, 1..));
                self.holders.push((0, input.clone()));
                self.holders.len() - 1
            });
            let (count, smallest) = &mut self.holders[place];
            *count = count.saturating_add(1);
            novelty.rarity = novelty.rarity.min(*count);
            if input.size() < smallest.size() {
                *smallest = input.clone();
            }
        }
        for visit in trace.visits.iter().filter(|visit| visit.gap() != 0) {
            self.approach(input, visit);
        }
        novelty
    }

    fn approach(&mut self, input: &Input, visit: &Visit) {
        let (rank, own) = (self.goals.len(), || (input.clone(), *visit));
        let new =
            || Goal { closest: own(), latest: own(), attempts: 0, has_been_equal: false, rank };
        let goal = self.goals.entry(visit.site).or_insert_with(new);
        goal.has_been_equal |=
            self.places.contains_key(&Feature::Order(visit.site, Ordering::Equal));
        goal.latest = own();
        let standing = |(input, visit): &(Input, Visit)| {
            (Reverse(visit.orders[1].min(MOST_MATCHES)), visit.gap().unsigned_abs(), input.size())
        };
        let (ours, best) = (standing(&goal.latest), standing(&goal.closest));
        if ours < best {
            let is_much_closer = ours.1 < best.1 && (best.1 <= SMALL_GAP || ours.1 <= best.1 / 2);
            if ours.0 < best.0 || is_much_closer {
                goal.attempts = 0;
            }
            goal.closest = own();
        }
    }

    /// An input to start from, its visit of the comparison that is most in need of an attempt, and
    /// whether that is the first. Of those that are equally in need, the newest lies deepest.
    pub fn next_goal(&mut self) -> Option<(Input, Visit, bool)> {
        let need = |it: &&mut Goal| {
            ((it.attempts + 1) * if it.has_been_equal { 4 } else { 1 }, Reverse(it.rank))
        };
        let goal = self.goals.values_mut().min_by_key(need)?;
        goal.attempts += 1;
        // Another input may meet it in another way, as a sum does that wraps around.
        let (input, visit) =
            if goal.attempts.is_multiple_of(3) { &goal.latest } else { &goal.closest };
        Some((input.clone(), *visit, goal.attempts == 1))
    }

    pub fn has_an_untried_goal(&self) -> bool {
        self.goals.values().any(|goal| goal.attempts == 0 && !goal.has_been_equal)
    }

    /// An input with a feature that few others have.
    pub fn rare_input(&self, generator: &mut Generator<'_>) -> Option<&Input> {
        let tries = self.holders.len().min(8);
        let chosen = (0..tries).map(|_| &self.holders[generator.index(self.holders.len())]);
        chosen.min_by_key(|(count, _)| count).map(|(_, input)| input)
    }

    /// All that it would take to know as much again.
    pub fn inputs(&self) -> BTreeSet<Input> {
        let closest = self.goals.values().map(|goal| &goal.closest.0);
        self.holders.iter().map(|(_, input)| input).chain(closest).cloned().collect()
    }
}

fn features(visit: &Visit) -> impl Iterator<Item = Feature> {
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().zip(visit.orders);
    let seen = orders.filter(|(_, times)| *times > 0).map(|it| Feature::Order(visit.site, it.0));
    let is_a_block = visit.orders == [0; 3];
    // The first stands for being visited at all.
    let times = [0, visit.times.max(1).ilog2() + 1].map(|it| Feature::Visits(visit.site, it));
    seen.chain(times.into_iter().filter(move |_| is_a_block))
}
