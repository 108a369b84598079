//! The fewest sets that together hold every element.

use std::cmp::Reverse;

/// How many partial choices the exact search may visit.
const MAX_STEPS: usize = 20_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub chosen: Vec<usize>,
    /// Whether no smaller choice exists.
    pub is_fewest: bool,
}

/// A set says for each element whether it holds it. Elements that no set holds are passed over.
pub(super) fn cover(sets: &[Vec<bool>]) -> Selection {
    let elements = sets.first().map_or(0, Vec::len);
    let holds_all =
        |big: &[bool], small: &[bool]| big.iter().zip(small).all(|(big, small)| big >= small);
    let mut by_size: Vec<usize> = (0..sets.len()).collect();
    by_size.sort_by_cached_key(|&set| Reverse(sets[set].iter().filter(|&&holds| holds).count()));
    let mut useful: Vec<usize> = Vec::new();
    for set in by_size {
        if !useful.iter().any(|&bigger| holds_all(&sets[bigger], &sets[set])) {
            useful.push(set);
        }
    }
    let holders_of =
        |element: usize| useful.iter().copied().filter(|&set| sets[set][element]).collect();
    let holders: Vec<Vec<usize>> = (0..elements).map(holders_of).collect();
    let mut open: Vec<usize> = (0..elements).filter(|&at| !holders[at].is_empty()).collect();
    open.sort_by_key(|&element| holders[element].len());
    let mut search = BranchAndBound { sets, holders, best: None, steps: 0 };
    search.extend(&mut Vec::new(), &open);
    let mut chosen = search.best.unwrap_or_default();
    chosen.sort_unstable();
    Selection { chosen, is_fewest: search.steps <= MAX_STEPS }
}

struct BranchAndBound<'a> {
    sets: &'a [Vec<bool>],
    /// For each element, the sets worth choosing that hold it.
    holders: Vec<Vec<usize>>,
    best: Option<Vec<usize>>,
    steps: usize,
}

impl BranchAndBound<'_> {
    /// Some set must hold the rarest `open` element. Trying the fullest first finds a good cover at once.
    fn extend(&mut self, chosen: &mut Vec<usize>, open: &[usize]) {
        let Some(&rarest) = open.first() else {
            self.best = Some(chosen.clone());
            return;
        };
        let sets = self.sets;
        let left_by = |set: usize| open.iter().copied().filter(move |&at| !sets[set][at]);
        let mut options: Vec<(usize, Vec<usize>)> =
            self.holders[rarest].iter().map(|&set| (set, left_by(set).collect())).collect();
        options.sort_by_key(|(set, left)| (left.len(), *set));
        for (set, left) in options {
            let at_least = chosen.len() + 1 + usize::from(!left.is_empty());
            if self.best.as_ref().is_some_and(|best| best.len() <= at_least) {
                return;
            }
            self.steps += 1;
            if self.steps > MAX_STEPS && self.best.is_some() {
                return;
            }
            chosen.push(set);
            self.extend(chosen, &left);
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn no_choice_of_fewer_sets_holds_as_much(
            sets in prop::collection::vec(prop::collection::vec(prop::bool::weighted(0.3), 12), 0..9)
        ) {
            let held = |chosen: &[usize]| {
                (0..12).filter(|&at| chosen.iter().any(|&set| sets[set][at])).count()
            };
            let choice = |bits: u32| (0..sets.len()).filter(|set| bits >> set & 1 == 1).collect();
            let choices: Vec<Vec<usize>> = (0..1 << sets.len()).map(choice).collect();
            let most = held(&choices[choices.len() - 1]);
            let fewest = choices.iter().filter(|choice| held(choice) == most).map(Vec::len).min();
            let Selection { chosen, is_fewest } = cover(&sets);
            prop_assert_eq!((held(&chosen), Some(chosen.len()), is_fewest), (most, fewest, true));
        }
    }
}
