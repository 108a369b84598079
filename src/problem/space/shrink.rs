//! Shrinks a failing input in length and in values, through legal inputs only.

use std::ops::Range;

use super::field::Arrangement;
use super::forest::Forest;
use super::legal::Space;
use super::schema::Part;
use crate::model::{Bias, Budget, Input, Landmarks};

/// An integer may fail at ever so slightly smaller values without end.
const MOST_TRIES_ON_INTEGERS: usize = 20_000;
/// Failures often recur with a short period, which halving steps over.
const NEIGHBOURS: u64 = 64;

impl Space {
    /// Asks `fails` only about its inputs that are smaller than the best so far, until the budget is
    /// spent or `fails` gives nothing. The result is small, not always smallest.
    pub fn shrink(
        &self,
        failing: &Input,
        budget: &Budget,
        fails: impl FnMut(&Input) -> Option<bool>,
    ) -> Input {
        let tries_left = if failing.has_lists() { usize::MAX } else { MOST_TRIES_ON_INTEGERS };
        let (parts, best) = (self.schema.parts(failing), failing.clone());
        let mut shrinker = Shrinker { space: self, budget, fails, tries_left, parts, best };
        loop {
            let before = shrinker.best.clone();
            if shrinker.pass().is_none() || shrinker.best == before {
                return shrinker.best;
            }
        }
    }
}

pub(super) struct Shrinker<'a, F> {
    pub space: &'a Space,
    budget: &'a Budget,
    fails: F,
    tries_left: usize,
    best: Input,
    pub parts: Vec<Part>,
}

impl<F: FnMut(&Input) -> Option<bool>> Shrinker<'_, F> {
    /// The boldest changes come first, since a long input allows few tries.
    fn pass(&mut self) -> Option<()> {
        let fields = &self.space.schema.fields;
        let lists = || (0..fields.len()).filter(|&at| fields[at].is_list());
        lists().filter(|&at| fields[at].graph().is_none()).try_for_each(|at| self.simplify(at))?;
        self.space.schema.graphs().try_for_each(|at| self.prune(at))?;
        for (at, field) in fields.iter().enumerate() {
            // Pruning has seen to the sizes of a graph.
            let is_of_a_graph = |graph: usize| graph == at || fields[graph].limits.uses(at);
            if (self.space.schema.is_a_length(at) || field.has_a_free_length())
                && !self.space.schema.graphs().any(is_of_a_graph)
            {
                self.shorten(at)?;
            }
        }
        (0..fields.len()).filter(|&at| !fields[at].is_list()).try_for_each(|at| self.lower(at))?;
        lists().filter(|&at| !fields[at].has_labels()).try_for_each(|at| self.lower(at))
    }

    /// Says whether these parts are legal, smaller and failing, and then keeps them.
    pub fn attempt(&mut self, parts: Vec<Part>) -> Option<bool> {
        if self.budget.is_spent() {
            return None;
        }
        let (input, biases) = (self.space.schema.input(&parts), self.space.schema.biases());
        if biases.ranked(&input) >= biases.ranked(&self.best)
            || !self.space.holds(&input, self.budget)
        {
            return Some(false);
        }
        self.tries_left = self.tries_left.checked_sub(1)?;
        let is_kept = (self.fails)(&input)?;
        if is_kept {
            (self.best, self.parts) = (input, parts);
        }
        Some(is_kept)
    }

    fn change(&mut self, at: usize, change: impl FnOnce(&mut [u64])) -> Option<bool> {
        let mut parts = self.parts.clone();
        change(&mut parts[at].items);
        self.attempt(parts)
    }

    /// Changes the magnitudes of a parameter's items, which keep their signs.
    fn scale(&mut self, at: usize, change: impl FnOnce(&mut [u64])) -> Option<bool> {
        let range = self.space.signed(at, &self.best.point());
        if !range.bias.is_signed() {
            return self.change(at, change);
        }
        self.change(at, |items| range.change_magnitudes(items, change))
    }

    /// The least magnitude of a parameter's items.
    fn low(&self, at: usize) -> u64 {
        *self.space.signed(at, &self.best.point()).magnitudes().start()
    }

    fn magnitude(&self, at: usize, place: usize) -> u64 {
        self.space.schema.fields[at].bias().magnitude(self.parts[at].items[place])
    }

    /// Makes the negative ones among some items positive.
    fn flip(&mut self, at: usize, places: Range<usize>) -> Option<bool> {
        let range = self.space.signed(at, &self.best.point());
        if !self.parts[at].items[places.clone()].iter().any(|&item| range.is_negative(item)) {
            return Some(false);
        }
        self.change(at, |items| {
            for item in &mut items[places] {
                *item = range.held(range.bias.magnitude(*item), false);
            }
        })
    }

    /// Changes all the items of a list at once.
    fn simplify(&mut self, at: usize) -> Option<()> {
        let low = self.low(at);
        let each = |new: &dyn Fn(u64) -> u64, items: &mut [u64]| {
            for item in items.iter_mut() {
                *item = new(*item).max(low);
            }
        };
        self.scale(at, |items| items.fill(low))?;
        self.flip(at, 0..self.parts[at].items.len())?;
        self.scale(at, |items| rank(items, low))?;
        for bits in [32, 16, 8, 4, 2, 1] {
            while self.scale(at, |items| each(&|item| item >> bits, items))? {}
            self.scale(at, |items| each(&|item| item & ((1 << bits) - 1), items))?;
        }
        let bias = self.space.schema.fields[at].bias();
        self.change(at, |items| items.sort_unstable_by_key(|&item| bias.rank(item))).map(drop)
    }

    /// Offers `cut` ever shorter pieces of something that has this `length`. It says whether one went.
    pub fn cut_pieces(
        &mut self,
        length: impl Fn(&[Part]) -> usize,
        mut cut: impl FnMut(&mut Self, Range<usize>) -> Option<bool>,
    ) -> Option<()> {
        let whole = length(&self.parts);
        // Even pieces keep the parity, on which much turns.
        let halves = (1..usize::BITS).map(|halvings| (whole >> halvings) & !1).filter(|&it| it > 4);
        for piece in halves.chain([4, 3, 2, 1]) {
            let mut from = 0;
            while from + piece <= length(&self.parts) {
                if self.budget.is_spent() {
                    return None;
                }
                if !cut(self, from..from + piece)? {
                    from += piece.div_ceil(4).max(piece / 8 * 8).min(piece);
                }
            }
        }
        Some(())
    }

    /// Cuts pieces out of every list whose length this parameter sets.
    fn shorten(&mut self, at: usize) -> Option<()> {
        let field = &self.space.schema.fields[at];
        let dimensions = field.lengths.len();
        for across in (0..dimensions.max(1)).map(|which| which + 1 == dimensions) {
            let length = |parts: &[Part]| match dimensions {
                0 => parts[at].items[0] as usize,
                _ if across => parts[at].width(),
                _ => parts[at].rows,
            };
            self.cut_pieces(length, |this, lost| {
                let cut = Cut { at, across, from: lost.start, piece: lost.len() };
                for merge in [None, Some(Merge::Xor), Some(Merge::Sum)] {
                    if let Some(parts) = this.without(cut, merge)
                        && this.attempt(parts)?
                    {
                        return Some(true);
                    }
                }
                Some(false)
            })?;
        }
        Some(())
    }

    /// Nothing if a merge finds nothing to do, or a list would have to grow.
    fn without(&self, cut: Cut, merge: Option<Merge>) -> Option<Vec<Part>> {
        let (mut parts, mut earlier, mut has_merged) = (self.parts.clone(), Vec::new(), false);
        for (at, (field, part)) in self.space.schema.fields.iter().zip(&mut parts).enumerate() {
            let room = self.space.room(at, &earlier);
            let own =
                |across: bool| if at == cut.at && across == cut.across { cut.piece } else { 0 };
            if field.has_neighbours() {
                // Only pruning changes it.
            } else if field.is_list() {
                let rows = part.rows.checked_sub(own(false))?.min(*room.rows.end() as usize);
                let width = part.width().checked_sub(own(true))?.min(*room.width.end() as usize);
                let (kept, lost) = cut.split(part, rows, width);
                *part = Part { items: kept, rows };
                let low = *room.values.start();
                match (field.items, merge, part.items.last_mut()) {
                    (Arrangement::Tree, ..) => contract(&mut part.items, &lost, low),
                    (Arrangement::Permutation, ..) => rank(&mut part.items, low),
                    (Arrangement::Graph(_), ..) => {}
                    (_, Some(merge), Some(last))
                        if field.letters.is_empty() && !lost.is_empty() =>
                    {
                        *last =
                            lost.iter().fold(*last, |all, &item| merge.of(all, item, field.bias()));
                        has_merged = true;
                    }
                    _ => {}
                }
            } else {
                part.items[0] -= own(false) as u64;
            }
            for item in part.items.iter_mut() {
                *item = (*item).min(*room.values.end());
            }
            earlier.push(part.items.first().copied().unwrap_or(0));
        }
        (has_merged == merge.is_some()).then_some(parts)
    }

    /// Lowers each item: with all that equal it, alone, and with the next so that their XOR stays.
    fn lower(&mut self, at: usize) -> Option<()> {
        let low = self.low(at);
        for place in 0..self.parts[at].items.len() {
            let is_last = place + 1 == self.parts[at].items.len();
            'item: loop {
                if self.budget.is_spent() {
                    return None;
                }
                self.flip(at, place..place + 1)?;
                let value = self.magnitude(at, place);
                if value <= low {
                    break;
                }
                let places = 0..self.parts[at].items.len();
                let has_equals =
                    places.filter(|&it| self.magnitude(at, it) == value).nth(1).is_some();
                let bits = (0..u64::BITS).rev().map(|bit| value & !(1 << bit));
                let smaller = smaller_values(value, low, self.space.landmarks).take(if is_last {
                    usize::MAX
                } else {
                    24
                });
                for new in smaller.chain(bits).filter(|new| (low..value).contains(new)) {
                    let equals = |items: &mut [u64]| {
                        for item in items.iter_mut().filter(|it| **it == value) {
                            *item = new;
                        }
                    };
                    let with_the_next = |items: &mut [u64]| {
                        (items[place], items[place + 1]) = (new, items[place + 1] ^ value ^ new)
                    };
                    let is_numeric = self.space.schema.fields[at].letters.is_empty();
                    if has_equals && self.scale(at, equals)?
                        || self.scale(at, |items| items[place] = new)?
                        || !is_last && is_numeric && self.scale(at, with_the_next)?
                    {
                        continue 'item;
                    }
                }
                break;
            }
        }
        Some(())
    }
}

/// Takes `piece` off the parameter `at`: off an integer, or off a list's width if `across`, else its
/// rows. What must go, goes from the index `from` on.
#[derive(Clone, Copy)]
struct Cut {
    at: usize,
    across: bool,
    from: usize,
    piece: usize,
}

impl Cut {
    /// The items that a part keeps when it is cut down to this size, and those that it loses.
    fn split(self, part: &Part, rows: usize, width: usize) -> (Vec<u64>, Vec<u64>) {
        let stays = |index: usize, old: usize, new: usize| {
            !(self.from.min(new)..self.from.min(new) + old - new).contains(&index)
        };
        let (old_width, mut places) = (part.width(), 0..);
        part.items.iter().partition(|_| {
            let place = places.next().unwrap_or_default();
            stays(place / old_width, part.rows, rows) && stays(place % old_width, old_width, width)
        })
    }
}

/// How items that are cut out are folded into the last, so that their XOR or sum stays.
#[derive(Clone, Copy)]
enum Merge {
    Xor,
    Sum,
}

impl Merge {
    fn of(self, a: u64, b: u64, bias: Bias) -> u64 {
        let (a, b) = (bias.value(a), bias.value(b));
        bias.nearest(match self {
            Self::Xor => a ^ b,
            Self::Sum => a + b,
        })
    }
}

/// Makes the values as low as they can be in the same order.
fn rank(items: &mut [u64], low: u64) {
    let mut values = items.to_vec();
    values.sort_unstable();
    values.dedup();
    for item in items.iter_mut() {
        *item = low + values.partition_point(|it| it < item) as u64;
    }
}

/// Makes one node of the ends of each lost edge.
fn contract(kept: &mut [u64], lost: &[u64], first_label: u64) {
    let node = |label: u64| label.saturating_sub(first_label) as usize;
    let mut forest =
        Forest::new(kept.iter().chain(lost).map(|&it| node(it) + 1).max().unwrap_or(0));
    for edge in lost.chunks(2) {
        let _ = forest.join(node(edge[0]), node(edge[1]));
    }
    for label in kept.iter_mut() {
        *label = forest.root(node(*label)) as u64;
    }
    rank(kept, first_label);
}

/// Values in `low..value`, the boldest first.
fn smaller_values(value: u64, low: u64, landmarks: Option<Landmarks>) -> impl Iterator<Item = u64> {
    let room = value - low;
    let lowest = (0..room.min(8)).map(move |offset| low + offset);
    let halving = (1..u64::BITS).map(move |halvings| room >> halvings).take_while(|&step| step > 0);
    let jumps = halving.flat_map(move |step| {
        let landing = value - step;
        let run_end = landmarks.map(|marks| (marks.run_end)(landing));
        let edges = run_end.into_iter().flat_map(|end| [end, end.saturating_add(1)]);
        [landing, landing + 1].into_iter().chain(edges)
    });
    let neighbours = (1..=room.min(NEIGHBOURS)).rev().map(move |step| value - step);
    lowest.chain(jumps).chain(neighbours).filter(move |&smaller| smaller < value)
}
