//! Draws the inputs of a space: short and long, small and large.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::field::Arrangement;
use super::graph_shapes::edge_count;
use super::legal::Space;
use super::patterns::{PATTERNS, Pattern, round_number, twist};
use super::schema::{MAX_ITEMS, Part};
use super::signs::Signed;
use super::size_class::SizeClass;
use super::{strategy, vary};
use crate::model::{Budget, Input, Point};

/// A batch ends at this many items, so that the clock is read often.
const BATCH_ITEMS: usize = 200_000;
/// Before one of the smallest inputs is taken in place of a draw.
const MOST_TRIES: usize = 64;
/// Where the limits give only the vertices, the longest graphs have this many edges, or twice theirs.
const USUAL_MOST_EDGES: u64 = 200_000;
const MOST_STRATEGIES_KEPT: usize = 256;

pub(crate) struct Generator<'a> {
    space: &'a Space,
    runner: TestRunner,
    /// A strategy costs more to make than to draw from.
    strategies: HashMap<RangeInclusive<u64>, BoxedStrategy<u64>>,
    /// Those that the candidates' texts mention. Lengths, counts, sums and items often sit at them.
    pub numbers: Vec<u64>,
}

/// How far lengths or values go.
#[derive(Debug, Clone, Copy)]
enum Scale {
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

    fn draw(&mut self, lengths: Scale, values: Scale, pattern: Option<Pattern>) -> Option<Input> {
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
        let is_open = field.has_neighbours() && field.total.is_none();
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
    fn integer(&mut self, at: usize, earlier: &[u64], scale: Scale) -> Option<u64> {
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
