//! Draws legal inputs of a schema: short and long, small and large, won and lost.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::patterns::{PATTERNS, Pattern, twist};
use super::strategy;
use crate::model::{Answer, Budget, Domain, Input, References};
use crate::problem::{Arrangement, MAX_ITEMS, Part, Schema};

/// A batch ends at this many items, so that the clock is read often.
const BATCH_ITEMS: usize = 200_000;
/// How often the inputs of the commoner verdict are changed a little, in search of the other.
const BALANCING_ROUNDS: usize = 2;

pub(crate) struct Drawer<'a> {
    schema: &'a Schema,
    over: Domain,
    runner: TestRunner,
}

/// How far lengths or values go.
#[derive(Debug, Clone, Copy)]
enum Scale {
    /// At most this much past their least.
    Within(u64),
    Any,
    /// This much below their most.
    Below(u64),
}

impl<'a> Drawer<'a> {
    pub fn new(schema: &'a Schema, over: Domain, seed: u64) -> Self {
        Self { schema, over, runner: strategy::runner(seed) }
    }

    /// The longest input of each pattern, and a few that are one shorter. They are made one by one.
    pub fn longest(&mut self, budget: &Budget) -> impl Iterator<Item = Input> {
        let shorter = [
            Pattern::AllLowest,
            Pattern::Pairs,
            Pattern::Palindrome,
            Pattern::XorZero,
            Pattern::Uniform,
        ];
        let recipes = PATTERNS.map(|it| (0, it)).into_iter().chain(shorter.map(|it| (1, it)));
        recipes.filter_map(|(less, pattern)| {
            // The longest may not be legal.
            (0..4).find_map(|further| {
                let values = if pattern == Pattern::AnyMagnitude {
                    Scale::Any
                } else {
                    Scale::Below(further)
                };
                let input = self.draw(Scale::Below(less + further / 2), values, Some(pattern))?;
                self.schema.admits(&input, &self.over, budget).then_some(input)
            })
        })
    }

    /// At most this many, most of them short, from the smallest up.
    pub fn batch(&mut self, most: usize, budget: &Budget) -> Vec<Input> {
        self.batch_among(most, 50, budget)
    }

    /// The same with only short lists, of which many cost less than one of the longest.
    pub fn short_batch(&mut self, most: usize, budget: &Budget) -> Vec<Input> {
        self.batch_among(most, 32, budget)
    }

    /// Draws from the first `kinds` of the fifty below.
    fn batch_among(&mut self, most: usize, kinds: u32, budget: &Budget) -> Vec<Input> {
        let (mut inputs, mut items) = (Vec::new(), 0);
        for _ in 0..most {
            let rng = self.runner.rng();
            let (short, small) = (
                Scale::Within(rng.random_range(2..12)),
                Scale::Within(1 << rng.random_range(0..7)),
            );
            let (lengths, values) = match rng.random_range(0..kinds) {
                _ if !self.schema.has_lists() => {
                    (Scale::Any, [small, Scale::Any][rng.random_range(0..4).min(1)])
                }
                0..18 => (short, small),
                18..32 => (short, Scale::Any),
                32..40 => (Scale::Within(100), small),
                40..48 => (Scale::Within(300), Scale::Any),
                48 => (Scale::Any, small),
                _ => (Scale::Any, Scale::Any),
            };
            let Some(input) = self.draw(lengths, values, None) else { continue };
            items += input.size();
            inputs.push(input);
            if items > BATCH_ITEMS {
                break;
            }
        }
        self.schema.keep_legal(&mut inputs, &self.over, budget);
        inputs.sort_by_cached_key(|input| (input.size(), input.iter().max().copied()));
        inputs
    }

    /// Makes both winners about as common, as far as small changes to the inputs can.
    pub fn balanced(
        &mut self,
        mut inputs: Vec<Input>,
        references: &References,
        budget: &Budget,
    ) -> Vec<Input> {
        let mut answers = references.answer_list(&inputs, budget).0;
        let count = |answers: &[Answer], wanted| answers.iter().filter(|&&it| it == wanted).count();
        let mut winners = [Answer::First, Answer::Second];
        winners.sort_by_key(|&winner| count(&answers, winner));
        let [rare, common] = winners;
        for _ in 0..BALANCING_ROUNDS {
            let lacking = count(&answers, common).saturating_sub(count(&answers, rare));
            let of_the_common = inputs.iter().zip(&answers).filter(|it| *it.1 == common);
            let mut near: Vec<Input> =
                of_the_common.take(lacking).map(|it| self.varied(it.0)).collect();
            self.schema.keep_legal(&mut near, &self.over, budget);
            let found = references.answer_list(&near, budget).0;
            inputs.extend(near.into_iter().zip(found).filter(|it| it.1 == rare).map(|it| it.0));
            answers.resize(inputs.len(), rare);
        }
        // Where the other verdict is not to be found, a quarter of the common one stays.
        let [rare_ones, common_ones] = winners.map(|winner| count(&answers, winner));
        let kept = rare_ones.max(common_ones.div_ceil(4));
        let mut is_kept =
            |answer| answer != common || self.runner.rng().random_range(0..common_ones) < kept;
        inputs.into_iter().zip(answers).filter(|it| is_kept(it.1)).map(|it| it.0).collect()
    }

    /// With one item changed, perhaps to an illegal one.
    fn varied(&mut self, input: &Input) -> Input {
        let (mut parts, rng) = (self.schema.parts(input), self.runner.rng());
        let free: Vec<usize> =
            (0..parts.len()).filter(|&at| !self.schema.is_a_length(at)).collect();
        let at = free[rng.random_range(0..free.len())];
        twist(&mut parts[at].items, &self.schema.room(at, input, &self.over).values, rng);
        self.schema.input(&parts)
    }

    fn draw(&mut self, lengths: Scale, values: Scale, pattern: Option<Pattern>) -> Option<Input> {
        let (mut parts, mut earlier) = (Vec::<Part>::new(), Vec::new());
        for (at, field) in self.schema.fields.iter().enumerate() {
            let room = self.schema.room(at, &earlier, &self.over);
            let part = if field.is_list() {
                let (rows, width) =
                    (self.number(room.rows, lengths)?, self.number(room.width, lengths)?);
                let len = rows.checked_mul(width).filter(|&len| len <= MAX_ITEMS)? as usize;
                let items = self.items(at, len, room.values, values, pattern, &parts)?;
                Part { items, rows: rows as usize }
            } else {
                let scale = match values {
                    _ if self.schema.is_a_length(at) => lengths,
                    // A number beside a list is often a sum of its items.
                    Scale::Within(most) => Scale::Within(most * 4),
                    other => other,
                };
                Part::row(vec![self.number(room.values, scale)?])
            };
            earlier.push(part.items.first().copied().unwrap_or(0));
            parts.push(part);
        }
        Some(self.schema.input(&parts))
    }

    fn number(&mut self, range: RangeInclusive<u64>, scale: Scale) -> Option<u64> {
        let (low, high) = Some(range.into_inner()).filter(|(low, high)| low <= high)?;
        Some(match scale {
            _ if low == high => low,
            Scale::Within(most) => {
                self.runner.rng().random_range(low..=high.min(low.saturating_add(most)))
            }
            Scale::Below(less) => low.max(high.saturating_sub(less)),
            Scale::Any => {
                strategy::value(low..=high, None).new_tree(&mut self.runner).ok()?.current()
            }
        })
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
        let (field, rng) = (&self.schema.fields[at], self.runner.rng());
        let (low, mut high) = values.into_inner();
        if len == 0 || low > high {
            return (len == 0).then(Vec::new);
        }
        if let (Scale::Within(most), true) = (scale, field.letters.is_empty()) {
            let spacing = if field.items == Arrangement::Any { 0 } else { len as u64 };
            high = high.min(low.saturating_add(most + spacing));
        }
        if let Some(total) = field.total.filter(|_| field.letters.is_empty()) {
            high = high.min(low.max(total / len as u64));
        }
        let pattern = asked.unwrap_or_else(|| PATTERNS[rng.random_range(0..PATTERNS.len())]);
        let mut items = match field.items {
            Arrangement::Tree => return Some(pattern.tree(len / 2, low, rng)),
            Arrangement::Permutation => vec![low; len],
            _ => pattern.items(len, &(low..=high), rng),
        };
        // Two lists that are alike make ties, and gaps of 0.
        let twin = earlier.iter().rfind(|part| part.items.len() == len);
        if let Some(twin) = twin.filter(|_| {
            asked.is_none() && field.items == Arrangement::Any && rng.random_ratio(1, 10)
        }) {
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
