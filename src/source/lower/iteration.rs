//! Goes through the items of a list, a tuple, an iterator or the input.

use super::memory::{Datum, ListKind};
use super::state::Lowering;
use crate::source::syntax::{Reading, Span};

impl Lowering<'_> {
    /// Takes the first item off a list of any kind.
    pub fn take_first(&mut self, list: usize, span: Span) -> Reading<Option<Datum>> {
        let (start, end) = self.known_ends(list, span)?;
        if start == end {
            return Ok(None);
        }
        let next = self.place_number(start + 1);
        self.set_start(list, next, span)?;
        self.read_cell(list, start, span).map(Some)
    }

    /// The same, of a list that must be of this kind and have an item left.
    pub fn take_next(&mut self, list: &Datum, kind: ListKind, span: Span) -> Reading<Datum> {
        let item = self.take_first(self.list_in(list, kind, span)?, span)?;
        item.map_or_else(|| span.outside("reading past the end"), Ok)
    }

    /// What a loop over it gets after `at` other items.
    pub fn next_item(&mut self, source: &Datum, at: usize, span: Span) -> Reading<Option<Datum>> {
        self.steps += 1;
        match *source {
            Datum::Tuple(ref items) => Ok(items.get(at).cloned()),
            _ if source.is_foreign() => self.semantics.next_item(self, source, span),
            Datum::List(list) if self.memory.lists[list].kind == ListKind::Iterator => {
                self.take_first(list, span)
            }
            _ => {
                let list = self.list_in(source, ListKind::Array, span)?;
                let (start, end) = self.known_ends(list, span)?;
                if start + at >= end {
                    return Ok(None);
                }
                self.read_cell(list, start + at, span).map(Some)
            }
        }
    }

    /// All that a loop over it would get.
    pub fn items(&mut self, source: &Datum, span: Span) -> Reading<Vec<Datum>> {
        let mut items = Vec::new();
        while let Some(item) = self.next_item(source, items.len(), span)? {
            items.push(item);
        }
        Ok(items)
    }

    /// The items of an array.
    pub fn listed(&mut self, list: &Datum, span: Span) -> Reading<Vec<Datum>> {
        self.list_in(list, ListKind::Array, span)?;
        self.items(list, span)
    }

    /// The items of an array from a place on: a slice with no end.
    pub fn listed_from(&mut self, list: &Datum, start: &Datum, span: Span) -> Reading<Vec<Datum>> {
        let Ok(start) = usize::try_from(self.known_number(start, span)?) else {
            return span.outside("this slice");
        };
        Ok(self.listed(list, span)?.into_iter().skip(start).collect())
    }

    /// The items of an array, for an iterator that the language fills only as it is used.
    pub fn listed_lazily(&mut self, datum: &Datum, span: Span) -> Reading<Vec<Datum>> {
        let list = self.list_in(datum, ListKind::Array, span)?;
        self.memory.lists[list].has_an_iterator = true;
        self.items(datum, span)
    }
}
