//! Draws the inputs of a space: short and long, small and large.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::legal::Space;
use super::patterns::{PATTERNS, Pattern, twist};
use super::size_class::SizeClass;
use super::{strategy, vary};
use crate::model::{Budget, Input, Point};

/// A batch ends at this many items, so that the clock is read often.
const BATCH_ITEMS: usize = 200_000;
/// Before one of the smallest inputs is taken in place of a draw.
const MOST_TRIES: usize = 64;

pub(crate) struct Generator<'a> {
    pub(super) space: &'a Space,
    pub(super) runner: TestRunner,
    /// A strategy costs more to make than to draw from.
    pub(super) strategies: HashMap<RangeInclusive<u64>, BoxedStrategy<u64>>,
    /// Those that the candidates' texts mention. Lengths, counts, sums and items often sit at them.
    pub numbers: Vec<u64>,
}

/// How far lengths or values go.
#[derive(Debug, Clone, Copy)]
pub(super) enum Scale {
    /// At most this much past their least.
    Within(u64),
    Any,
    Halfway,
    /// This much below their most.
    Below(u64),
    Class(SizeClass),
}

impl Space {
    /// The same seed gives the same inputs.
    pub fn generator(&self, seed: u64) -> Generator<'_> {
        let (strategies, numbers) = Default::default();
        Generator { space: self, runner: strategy::runner(seed), strategies, numbers }
    }

    /// The longest input of each pattern, and a few that are one shorter. They are made one by one.
    pub fn longest(&self, seed: u64, budget: &Budget) -> impl Iterator<Item = Input> + use<'_> {
        let (mut generator, budget) = (self.generator(seed), budget.clone());
        let shorter = [
            Pattern::AllLowest,
            Pattern::Pairs,
            Pattern::Palindrome,
            Pattern::XorZero,
            Pattern::Uniform,
        ];
        let recipes = PATTERNS.map(|it| (0, it)).into_iter().chain(shorter.map(|it| (1, it)));
        recipes
            .filter_map(move |(less, pattern)| generator.near_the_limits(less, pattern, 2, &budget))
    }

    /// Its inputs for proptest, each list as all its items.
    pub fn strategy(&self) -> BoxedStrategy<Vec<u64>> {
        let space = self.clone();
        let legal = move |(values, seed): (Vec<u64>, u64)| {
            let input = space.legal_or_drawn(Point::new(&values), || seed, &Budget::unlimited())?;
            Some(space.schema.biases().words(&input))
        };
        let ranges = self.over.ranges().into_iter();
        let values = Vec::from_iter(ranges.map(|it| strategy::value(it, self.landmarks).boxed()));
        (values, any::<u64>().no_shrink())
            .prop_filter_map("no legal input was found", legal)
            .boxed()
    }

    /// These integers if they are a legal input, and else an input drawn from the seed.
    pub fn legal_or_drawn(
        &self,
        values: Point,
        seed: impl FnOnce() -> u64,
        budget: &Budget,
    ) -> Option<Input> {
        let input = Input::from(values);
        if self.holds(&input, budget) {
            return Some(input);
        }
        let mut generator = self.generator(seed());
        let drawn = (0..MOST_TRIES).find_map(|_| generator.batch(1, budget).pop());
        drawn.or_else(|| self.smallest(1, budget).pop())
    }
}

impl Generator<'_> {
    /// A few inputs that are as long and as large as may be. They are made one by one.
    pub fn largest(&mut self, budget: &Budget) -> impl Iterator<Item = Input> {
        let patterns = [
            Pattern::Uniform,
            Pattern::AllHighest,
            Pattern::AllLowest,
            Pattern::AllPrime,
            Pattern::Sorted,
        ];
        patterns.into_iter().filter_map(|pattern| {
            if pattern != Pattern::Uniform {
                return self.near_the_limits(0, pattern, 2, budget);
            }
            // Where `valid` forbids what is near the limits, the largest of some draws must do.
            self.near_the_limits(0, pattern, 16, budget).or_else(|| self.batch(1024, budget).pop())
        })
    }

    /// An input that leaves half of a file's total to other cases.
    pub fn half_as_long(&mut self, budget: &Budget) -> Option<Input> {
        self.draw_if_legal(Scale::Halfway, Scale::Below(0), Pattern::Uniform, budget)
    }

    /// The shortest lists with the largest items, of which a full file has the most bytes.
    pub fn short_and_large(&mut self, budget: &Budget) -> Option<Input> {
        self.draw_if_legal(Scale::Within(0), Scale::Below(0), Pattern::AllHighest, budget)
    }

    /// Some of the shortest inputs that have any.
    pub(super) fn of_the_least_size(&mut self, most: usize, budget: &Budget) -> Vec<Input> {
        let of_a_size = |slack| {
            let draw = |it: &mut Self| it.draw(Scale::Within(slack), Scale::Within(1), None);
            let mut inputs = self.batch_of(most.max(MOST_TRIES), draw, budget);
            inputs.sort();
            inputs.dedup();
            inputs
        };
        (0..4).map(of_a_size).find(|inputs| !inputs.is_empty()).unwrap_or_default()
    }

    /// How many items an input at the limits has, if only the rules' filter might forbid that.
    pub fn most_items(&mut self) -> Option<usize> {
        let input = self.draw(Scale::Below(0), Scale::Below(0), Some(Pattern::AllLowest))?;
        self.space.flaw(&input).is_none().then(|| input.size())
    }

    /// The longest may not be legal, so it has some tries at that length, and as many one shorter.
    fn near_the_limits(
        &mut self,
        less: u64,
        pattern: Pattern,
        tries: u64,
        budget: &Budget,
    ) -> Option<Input> {
        (0..2 * tries).take_while(|_| !budget.is_spent()).find_map(|further| {
            let values =
                if pattern == Pattern::AnyMagnitude { Scale::Any } else { Scale::Below(further) };
            self.draw_if_legal(Scale::Below(less + further / tries), values, pattern, budget)
        })
    }

    fn draw_if_legal(
        &mut self,
        lengths: Scale,
        values: Scale,
        pattern: Pattern,
        budget: &Budget,
    ) -> Option<Input> {
        self.draw(lengths, values, Some(pattern)).filter(|input| self.space.holds(input, budget))
    }

    /// At most this many, most of them short.
    pub fn batch(&mut self, most: usize, budget: &Budget) -> Vec<Input> {
        let draw = |generator: &mut Self| {
            let (lengths, values) = generator.scales();
            generator.draw(lengths, values, None)
        };
        self.batch_of(most, draw, budget)
    }

    /// At most this many of one size. Some lists are varied, which relates their items to each other.
    pub fn sized(&mut self, class: SizeClass, most: usize, budget: &Budget) -> Vec<Input> {
        let draw = |generator: &mut Self| {
            if !generator.space.schema.has_lists() {
                return generator.draw(Scale::Any, Scale::Class(class), None);
            }
            let values = generator.scale_of_items();
            let input = generator.draw(Scale::Class(class), values, None)?;
            let varied = if generator.chance(1, 4) { generator.varied(&input) } else { None };
            // It must stay in its class.
            Some(varied.filter(|it| it.size() == input.size()).unwrap_or(input))
        };
        self.batch_of(most, draw, budget)
    }

    /// The same with the items of each list near one value, so that sums run far to one side.
    pub fn lopsided(&mut self, class: SizeClass, most: usize, budget: &Budget) -> Vec<Input> {
        let draw = |it: &mut Self| it.draw(Scale::Class(class), Scale::Any, Some(Pattern::Band));
        self.batch_of(most, draw, budget)
    }

    fn batch_of(
        &mut self,
        most: usize,
        mut draw: impl FnMut(&mut Self) -> Option<Input>,
        budget: &Budget,
    ) -> Vec<Input> {
        let (mut inputs, mut items) = (Vec::new(), 0);
        for _ in 0..most {
            let Some(input) = draw(self) else { continue };
            items += input.size();
            inputs.push(input);
            if items > BATCH_ITEMS {
                break;
            }
        }
        if self.space.as_box().is_some() {
            return inputs;
        }
        // The rules give up on large inputs, and should have met the small ones by then.
        let mut inputs = self.space.legal_among(inputs, budget);
        inputs.sort_by_cached_key(|input| (input.size(), input.point().iter().max().copied()));
        inputs
    }

    fn scale_of_items(&mut self) -> Scale {
        let rng = self.runner.rng();
        match rng.random_range(0..10) {
            0..4 => Scale::Within(1 << rng.random_range(0..7)),
            4..6 => Scale::Within(1 << rng.random_range(4..20)),
            _ => Scale::Any,
        }
    }

    /// For lengths and for values.
    fn scales(&mut self) -> (Scale, Scale) {
        // Every draw from a box is legal, so it needs no more small values than its strategy gives.
        if self.space.as_box().is_some() {
            return (Scale::Any, Scale::Any);
        }
        let rng = self.runner.rng();
        let (short, small) =
            (Scale::Within(rng.random_range(2..12)), Scale::Within(1 << rng.random_range(0..7)));
        match rng.random_range(0..50) {
            _ if !self.space.schema.has_lists() => {
                (Scale::Any, [small, Scale::Any][rng.random_range(0..4).min(1)])
            }
            0..18 => (short, small),
            18..32 => (short, Scale::Any),
            32..40 => (Scale::Within(100), small),
            40..48 => (Scale::Within(300), Scale::Any),
            48 => (Scale::Any, small),
            _ => (Scale::Any, Scale::Any),
        }
    }

    /// True about `times` in `out_of`.
    pub fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.runner.rng().random_range(0..out_of) < times
    }

    /// A number below `count`.
    pub fn index(&mut self, count: usize) -> usize {
        self.runner.rng().random_range(0..count)
    }

    /// With a few changes. It may be illegal.
    pub fn varied(&mut self, input: &Input) -> Option<Input> {
        vary::varied(self.space, input, &self.numbers, self.runner.rng())
    }

    /// With one item changed, perhaps to an illegal one.
    pub fn twisted(&mut self, input: &Input) -> Input {
        let (mut parts, at) = (self.space.schema.parts(input), self.free_parameter());
        let (space, rng) = (self.space, self.runner.rng());
        if space.vary_graph(&mut parts, at, rng).is_some() {
            return space.mended(parts).unwrap_or_else(|| input.clone());
        }
        twist(&mut parts[at].items, &space.room(at, &input.point()).values, rng);
        space.schema.input(&parts)
    }

    /// An input of the same lengths that may well have another answer. It may be illegal.
    pub fn far_from(&mut self, input: &Input) -> Option<Input> {
        let (space, point) = (self.space, input.point());
        let (mut parts, chosen) = (space.schema.parts(input), self.free_parameter());
        let values = space.room(chosen, &point).values;
        if !space.schema.fields[chosen].is_list() {
            parts[chosen].items[0] = self.integer(chosen, &point, Scale::Any)?;
        } else if self.chance(1, 3) && !parts[chosen].items.is_empty() {
            let (place, limit) = (self.index(parts[chosen].items.len()), self.index(2));
            parts[chosen].items[place] = [*values.start(), *values.end()][limit];
        } else {
            // Every list is turned upside down, so that whoever was ahead is behind.
            for (at, part) in parts.iter_mut().enumerate() {
                let (low, high) = space.room(at, &point).values.into_inner();
                if space.schema.fields[at].is_list() {
                    part.items.iter_mut().for_each(|item| *item = high - (*item - low));
                }
            }
        }
        Some(space.schema.input(&parts))
    }

    /// One that is no length.
    fn free_parameter(&mut self) -> usize {
        let schema = &self.space.schema;
        let free = Vec::from_iter((0..schema.fields.len()).filter(|&at| !schema.is_a_size(at)));
        free[self.index(free.len())]
    }
}
