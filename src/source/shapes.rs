//! What a reader must know of a game's lists.

use std::ops::RangeInclusive;

use crate::ir::Expression;
use crate::model::Domain;

/// A formula that is read with these holds only for inputs that keep to them.
#[derive(Debug, Clone)]
pub(crate) struct ListShapes {
    /// Of each integer, and of the items of each list of numbers.
    pub limits: Domain,
    /// One for each parameter, with nothing for an integer.
    pub lists: Vec<Option<ListShape>>,
}

#[derive(Debug, Clone)]
pub(crate) struct ListShape {
    /// Nothing where no parameter gives it.
    pub length: Option<Expression>,
    pub lengths: RangeInclusive<u64>,
    /// In ascending order. Empty unless it is a string.
    pub letters: Vec<char>,
}

impl ListShapes {
    pub fn each(&self) -> impl Iterator<Item = (usize, &ListShape)> {
        self.lists.iter().enumerate().filter_map(|(at, list)| Some((at, list.as_ref()?)))
    }

    pub fn letters(&self, parameter: usize) -> &[char] {
        self.lists[parameter].as_ref().map_or(&[], |list| &list.letters)
    }

    /// Whether a list's length is this parameter, or is worked out from it.
    pub fn is_a_size(&self, parameter: usize) -> bool {
        self.each().any(|(at, list)| {
            list.length.as_ref().map_or(at == parameter, |it| it.mentions(parameter))
        })
    }
}
