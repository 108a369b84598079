//! One case of a game: an integer, a list, a string or a grid for each parameter.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::ops::Index;
use std::sync::Arc;

use super::{Bias, Point};

/// Ordered by its first parameter, then its second, and so on. That is the order of "smallest",
/// once any signed numbers are [ranked](super::Biases::ranked).
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Input {
    point: Point,
    /// A place for each parameter, unless all are integers.
    lists: Option<Arc<[Option<List>]>>,
}

/// Numbers or letters, in one row or in several. Ordered by length, then by items.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct List {
    /// Row after row. A letter is its code point.
    pub items: Arc<[u64]>,
    /// Of a grid, or of a graph's rows of neighbours.
    pub rows: Option<usize>,
    /// Where each row of neighbours ends. A grid's rows are of one length.
    pub row_ends: Option<Arc<[usize]>>,
    pub is_text: bool,
}

impl Input {
    pub fn new(values: &[u64]) -> Self {
        Point::new(values).into()
    }

    /// `point` holds what each list stands as.
    pub fn with_lists(point: Point, lists: Vec<Option<List>>) -> Self {
        Self { point, lists: lists.iter().any(Option::is_some).then(|| lists.into()) }
    }

    /// What limits and reaches speak of: a list stands as its largest item, and a string as its length.
    pub fn point(&self) -> Point {
        self.point
    }

    pub fn parameters(&self) -> usize {
        self.point.len()
    }

    /// Of an input that holds no list.
    #[inline]
    pub fn integers(&self) -> &[u64] {
        debug_assert!(!self.has_lists(), "{self:?} holds a list");
        &self.point
    }

    /// Nothing for an integer parameter.
    pub fn list(&self, parameter: usize) -> Option<&List> {
        self.lists.as_ref()?[parameter].as_ref()
    }

    pub fn has_lists(&self) -> bool {
        self.lists.is_some()
    }

    /// A list's items, or an integer alone.
    pub fn items(&self, parameter: usize) -> &[u64] {
        self.list(parameter).map_or(&self.point[parameter..=parameter], |list| &list.items)
    }

    /// With each integer and item changed. `change` is also told its parameter.
    pub fn mapped(&self, change: impl Fn(usize, u64) -> u64) -> Self {
        let (mut point, mut lists) = (self.point, Vec::new());
        for at in 0..point.len() {
            let items = Arc::<[u64]>::from_iter(self.items(at).iter().map(|&it| change(at, it)));
            if self.list(at).is_none_or(|list| !list.is_text) {
                point[at] = items.iter().copied().max().unwrap_or_else(|| change(at, point[at]));
            }
            lists.push(self.list(at).map(|list| List { items, ..list.clone() }));
        }
        Self::with_lists(point, lists)
    }

    /// The parameters in order, each list as all its items.
    #[inline]
    pub fn words(&self) -> Cow<'_, [u64]> {
        match self.lists {
            None => Cow::Borrowed(&self.point),
            Some(_) => (0..self.parameters()).flat_map(|at| self.items(at)).copied().collect(),
        }
    }

    /// How many integers and letters it holds.
    pub fn size(&self) -> usize {
        (0..self.parameters()).map(|at| self.items(at).len()).sum()
    }

    /// The length of each list, the rows of each grid, and 0 for each integer.
    pub fn lengths(&self) -> Point {
        let length = |list: &List| list.rows.unwrap_or(list.items.len()) as u64;
        (0..self.parameters()).map(|at| self.list(at).map_or(0, length)).collect()
    }

    pub fn greatest_length(&self) -> u64 {
        self.lengths().iter().copied().max().unwrap_or(0)
    }

    /// Whether thousands like it still make a short file.
    pub fn is_small(&self) -> bool {
        self.size() <= 100
    }

    /// What a parameter adds to its total over a file: a value, a list's sum, or the number of a
    /// string's letters or of a graph's neighbours.
    pub fn amount(&self, parameter: usize) -> u128 {
        match self.list(parameter) {
            Some(list) if list.is_text || list.row_ends.is_some() => list.items.len() as u128,
            _ => self.items(parameter).iter().map(|&item| u128::from(item)).sum(),
        }
    }

    /// The last parameter, along which consecutive cases run.
    pub fn last(&self) -> u64 {
        self.point.last()
    }
}

impl List {
    /// A grid's rows, or else the one row.
    pub fn each_row(&self) -> impl Iterator<Item = &[u64]> {
        (0..self.rows.unwrap_or(1)).map(|row| self.row(row))
    }

    pub fn row(&self, row: usize) -> &[u64] {
        match &self.row_ends {
            Some(ends) => &self.items[if row == 0 { 0 } else { ends[row - 1] }..ends[row]],
            None => &self.items[row * self.width()..][..self.width()],
        }
    }

    /// The length of a row, or the mean of those that differ.
    pub fn width(&self) -> usize {
        self.items.len() / self.rows.unwrap_or(1).max(1)
    }

    /// Some of its items as a judge writes them: letters side by side, numbers apart.
    pub fn spell(&self, items: &[u64], bias: Bias) -> String {
        if self.is_text {
            return items.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
        }
        let mut text = String::new();
        for &item in items {
            let _ = write!(text, "{} ", bias.value(item));
        }
        text.pop();
        text
    }
}

impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        let lengths = |list: &Self| (list.rows, list.items.len(), list.is_text);
        let by_items = || (&self.items, &self.row_ends).cmp(&(&other.items, &other.row_ends));
        lengths(self).cmp(&lengths(other)).then_with(by_items)
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Input {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.lists.is_none() && other.lists.is_none() {
            return self.point.cmp(&other.point);
        }
        let [ours, theirs] = [self, other]
            .map(|input| (0..input.parameters()).map(|at| (input.list(at), input.point[at])));
        ours.cmp(theirs)
    }
}

impl PartialOrd for Input {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Point> for Input {
    #[inline]
    fn from(point: Point) -> Self {
        Self { point, lists: None }
    }
}

impl From<&Input> for Input {
    fn from(input: &Input) -> Self {
        input.clone()
    }
}

impl From<&Point> for Input {
    fn from(point: &Point) -> Self {
        (*point).into()
    }
}

#[cfg(test)]
impl<const N: usize> From<&[u64; N]> for Input {
    fn from(values: &[u64; N]) -> Self {
        Self::new(values)
    }
}

impl FromIterator<u64> for Input {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        Point::from_iter(values).into()
    }
}

/// The value of an integer parameter.
impl Index<usize> for Input {
    type Output = u64;

    #[inline]
    fn index(&self, parameter: usize) -> &u64 {
        debug_assert!(self.list(parameter).is_none(), "parameter {parameter} is a list");
        &self.point[parameter]
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = out.debug_list();
        for (at, value) in self.point.iter().enumerate() {
            match self.list(at) {
                Some(list) if list.row_ends.is_some() => {
                    values.entry(&Vec::from_iter(list.each_row()))
                }
                Some(list) => values.entry(&list.items),
                None => values.entry(value),
            };
        }
        values.finish()
    }
}

impl From<Input> for Vec<u64> {
    fn from(input: Input) -> Self {
        input.words().into_owned()
    }
}
