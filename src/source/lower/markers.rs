//! Characters that stand in a text for what is not known: numbers, lists and other cases.

use std::rc::Rc;

use crate::ir::Id;

/// The starts of the two planes of Unicode that are for private use.
const FIRST_PARAMETER: u32 = 0xF0000;
const FIRST_LISTED: u32 = 0x10_0000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Marker {
    /// The digits of a parameter.
    Parameter(usize),
    /// The digits of an `i128`.
    Number(Id),
    Items(ListedItems),
    /// A whole string, which is this parameter.
    Letters(usize),
    /// All the lines of the file's cases before this one, or after it. There may be none.
    EarlierCases,
    LaterCases,
    /// A word or a line of one of those.
    OfAnotherCase,
    /// What earlier cases have left in this slot.
    Left(usize),
    /// What stands between these two comes once for each case.
    EachCase,
    EachCaseEnds,
}

/// The words of lists of one length, an index at a time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ListedItems {
    pub lists: Rc<[usize]>,
    /// Whether each index has a line of its own.
    pub is_indexed: bool,
}

#[derive(Default)]
pub(crate) struct Markers(Vec<Marker>);

pub(crate) fn has_input(text: &str) -> bool {
    text.chars().any(|c| u32::from(c) >= FIRST_PARAMETER)
}

impl Markers {
    pub fn spell(&mut self, marker: Marker) -> char {
        let code = match (self.0.iter().position(|known| *known == marker), marker) {
            (_, Marker::Parameter(at)) => FIRST_PARAMETER + at as u32,
            (Some(at), _) => FIRST_LISTED + at as u32,
            (None, marker) => {
                self.0.push(marker);
                FIRST_LISTED + self.0.len() as u32 - 1
            }
        };
        char::from_u32(code).unwrap_or(char::MAX)
    }

    pub fn of(&self, character: char) -> Option<Marker> {
        match u32::from(character) {
            code @ FIRST_LISTED.. => self.0.get((code - FIRST_LISTED) as usize).cloned(),
            code => code.checked_sub(FIRST_PARAMETER).map(|at| Marker::Parameter(at as usize)),
        }
    }

    /// The marker that is all of the text.
    pub fn alone_in(&self, text: &str) -> Option<Marker> {
        text.parse().ok().and_then(|only| self.of(only))
    }

    pub fn within<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Marker> + 'a {
        text.chars().filter_map(|character| self.of(character))
    }

    /// Whether it holds what other cases have printed, which may be any text or none.
    pub fn has_output(&self, text: &str) -> bool {
        self.within(text)
            .any(|it| matches!(it, Marker::Left(_) | Marker::EachCase | Marker::EachCaseEnds))
    }
}
