//! Makes, measures and changes lists. Each item is a slot, so a table costs what is written of it.

use super::memory::{Content, Datum, Held, Home, ListInMemory, ListKind};
use super::properties::Arrays;
use super::state::Lowering;
use crate::ir::{Compare, Id, Overflow};
use crate::source::syntax::{Array, Reading, Span, Type};

/// A longer one may not fit in the memory, or on the stack, that a program is given.
const MAX_LENGTH: i128 = 1 << 18;
/// The same in a game of lists, whose longest are run on the real program.
const MAX_LENGTH_BESIDE_LISTS: i128 = 1 << 25;
/// A longer list is filled by one run.
const MOST_CELLS_FILLED: i128 = 1 << 12;
pub(crate) const UNSET: &str =
    "reads an item that has no value, or one of another type than the rest";
/// A list of so many items, such as a count for each letter, may be written where an item says.
const MOST_TALLIES: i128 = 26;

impl Lowering<'_> {
    pub fn place_number(&mut self, number: usize) -> Id {
        self.build.integer(Type::I128, number as i128)
    }

    pub fn list_of(&mut self, kind: ListKind, items: Vec<Datum>) -> Datum {
        let length = self.place_number(items.len());
        Datum::List(self.new_list(kind, None, items, length, None))
    }

    pub fn longest_list(&self) -> i128 {
        if self.names.has_lists() { MAX_LENGTH_BESIDE_LISTS } else { MAX_LENGTH }
    }

    pub fn new_list(
        &mut self,
        kind: ListKind,
        element: Option<Type>,
        items: Vec<Datum>,
        length: Id,
        fill: Option<Datum>,
    ) -> usize {
        let (list, start) = (self.memory.lists.len(), self.place_number(0));
        self.steps += items.len();
        let fill = fill.map(|fill| self.held(fill));
        let mut allocate = |datum| {
            let held = self.held(datum);
            self.memory.allocate(Home::List(list), Some(held))
        };
        let ends = [start, length].map(|end| allocate(Datum::Scalar(end)));
        let runs = allocate(Datum::Runs([].into()));
        let cells = items.into_iter().map(allocate).enumerate().collect();
        let has_an_iterator = false;
        self.memory.lists.push(ListInMemory {
            kind,
            element,
            ends,
            cells,
            fill,
            runs,
            has_an_iterator,
        });
        list
    }

    pub fn array(
        &mut self,
        Array { element, items, length, fill }: &Array,
        span: Span,
    ) -> Reading<Datum> {
        let mut items = self.operands(items)?;
        if let Some(fill) = fill {
            items.push(self.run(fill)?);
        }
        let mut items = items
            .into_iter()
            .map(|item| self.as_element(item, *element, span))
            .collect::<Reading<Vec<_>>>()?;
        let fill = if fill.is_some() { items.pop() } else { None };
        let length = match length {
            Some(length) => self.run(length)?,
            None => Datum::Scalar(self.place_number(items.len())),
        };
        self.filled(*element, items, &length, fill, span)
    }

    pub fn filled(
        &mut self,
        element: Option<Type>,
        items: Vec<Datum>,
        length: &Datum,
        fill: Option<Datum>,
        span: Span,
    ) -> Reading<Datum> {
        let length = self.checked_length(length, items.len(), span)?;
        if self.language.arrays == Arrays::Copied && matches!(fill, Some(Datum::List(_))) {
            return span.outside("an array of arrays");
        }
        Ok(Datum::List(self.new_list(ListKind::Array, element, items, length, fill)))
    }

    pub fn checked_length(&mut self, length: &Datum, least: usize, span: Span) -> Reading<Id> {
        let length = self.index(length, span)?;
        let is_odd = self.is_outside(length, [least as i128, self.longest_list()]);
        self.unsettle_if(is_odd, "makes a list of a length that is not followed", span)?;
        Ok(length)
    }

    fn as_element(&mut self, item: Datum, element: Option<Type>, span: Span) -> Reading<Datum> {
        match (element, item) {
            (Some(ty), item) => self.converted(item, ty, span, Self::implicitly),
            (None, Datum::List(_)) if !self.is_dynamic() => span.outside("an array of arrays"),
            (None, item) => Ok(item),
        }
    }

    pub fn copied(&mut self, list: usize) -> Datum {
        self.copied_as(self.memory.lists[list].kind, list)
    }

    pub fn copied_as(&mut self, kind: ListKind, list: usize) -> Datum {
        let (old, new) = (&self.memory.lists[list], self.memory.lists.len());
        let (element, ends, cells, fill, runs) =
            (old.element, old.ends, old.cells.clone(), old.fill.clone(), old.runs);
        self.steps += cells.len();
        let mut copy = |slot| self.memory.allocate(Home::List(new), self.memory.get(slot).cloned());
        let (ends, runs) = (ends.map(&mut copy), copy(runs));
        let cells = cells.into_iter().map(|(at, slot)| (at, copy(slot))).collect();
        let has_an_iterator = false;
        self.memory.lists.push(ListInMemory {
            kind,
            element,
            ends,
            cells,
            fill,
            runs,
            has_an_iterator,
        });
        Datum::List(new)
    }

    pub fn index(&mut self, index: &Datum, span: Span) -> Reading<Id> {
        // To JavaScript only bare digits name a place.
        let is_a_key = |text: String| text.is_empty() || text.trim() != text;
        if self.is_text(index) && self.known_text(index, span).is_ok_and(is_a_key) {
            return span.outside("an index that is empty or has blanks");
        }
        let index = self.number(index, span)?;
        let ty = self.build.ty(index);

        if !(ty.is_int() || (ty == Type::Bool && self.language.takes_boolean_index)) {
            return self.mismatch(index, "an integer", span);
        }
        Ok(self.build.cast(Type::I128, Overflow::Saturate, index, span))
    }

    pub fn is_outside(&mut self, number: Id, ends: [i128; 2]) -> Id {
        let [low, high] = ends.map(|end| self.build.integer(Type::I128, end));
        let (below, above) = (
            self.build.compare(Compare::Lt, number, low),
            self.build.compare(Compare::Gt, number, high),
        );
        self.build.or(below, above)
    }

    /// The place of its first item, and the place after its last.
    pub fn ends(&self, list: usize, span: Span) -> Reading<[Id; 2]> {
        let [start, end] = self.memory.lists[list].ends.map(|slot| self.peek(slot));
        Ok([self.scalar(&start, span)?, self.scalar(&end, span)?])
    }

    /// An array, a tuple or a string, as a list that can be read at any place.
    pub fn sequence(&mut self, datum: &Datum, span: Span) -> Reading<usize> {
        let list = match datum {
            Datum::Tuple(items) => self.list_of(ListKind::Array, items.to_vec()),
            _ if self.is_text(datum) => self.letters_of(datum, self.language.letter, span)?,
            _ => datum.clone(),
        };
        self.list_in(&list, ListKind::Letters, span)
            .or_else(|_| self.list_in(&list, ListKind::Array, span))
    }

    pub fn list_in(&self, datum: &Datum, kind: ListKind, span: Span) -> Reading<usize> {
        match *datum {
            Datum::List(list) if self.memory.lists[list].kind == kind => Ok(list),
            _ => span.outside("this use of what is not a list"),
        }
    }

    pub fn length(&mut self, list: &Datum, ty: Type, span: Span) -> Reading<Datum> {
        let length = self.sequence(list, span).and_then(|list| self.length_of(list, span))?;
        Ok(Datum::Scalar(self.build.cast(ty, Overflow::Wrap, length, span)))
    }

    pub fn length_of(&mut self, list: usize, span: Span) -> Reading<Id> {
        let [start, end] = self.ends(list, span)?;
        Ok(self.place_plus(end, -1, start))
    }

    pub fn cell(&self, list: usize, place: usize) -> Option<Held> {
        let ListInMemory { cells, fill, .. } = &self.memory.lists[list];
        cells.get(&place).map_or(fill.as_ref(), |&slot| self.memory.get(slot)).cloned()
    }

    pub fn read_cell(&mut self, list: usize, place: usize, span: Span) -> Reading<Datum> {
        let Some(Held { datum, is_set }) = self.cell(list, place) else {
            let always = self.build.boolean(true);
            self.misuse_if(always, UNSET, span)?;
            let ListInMemory { element, cells, .. } = &self.memory.lists[list];
            let like = cells.values().next().map(|&slot| self.peek(slot));
            return Ok(element
                .map(|ty| Datum::Scalar(self.placeholder(ty)))
                .or(like)
                .unwrap_or(Datum::Unknown));
        };
        let is_unset = self.build.not(is_set);
        self.misuse_if(is_unset, UNSET, span).map(|()| datum)
    }

    pub fn require_writable(&mut self, list: usize, span: Span) -> Reading<()> {
        if self.memory.lists[list].has_an_iterator {
            return span.outside("changing a list that an iterator reads");
        }
        self.require_transient(Home::List(list), span)
    }

    /// Gives the value as it was stored.
    pub fn write_place(
        &mut self,
        list: usize,
        place: Id,
        value: Datum,
        span: Span,
    ) -> Reading<Datum> {
        self.require_writable(list, span)?;
        let value = self.as_element(value, self.memory.lists[list].element, span)?;
        let is_a_cell = self.build.constant_value(place).is_some() || !self.build.keeps_facts();
        let [start, end] =
            self.ends(list, span)?.map(|end| self.build.constant_value(end).map(|it| it.0));
        if let (false, Some(start), Some(end @ ..=MOST_TALLIES), []) = (
            is_a_cell || self.build.is_a_position(&self.build.form(place)),
            start,
            end,
            &*self.runs(list),
        ) {
            for cell in start..end {
                let cell = self.place_number(cell as usize);
                let is_here = self.build.compare(Compare::Eq, place, cell);
                self.choose(
                    is_here,
                    &mut |this| this.write_place(list, cell, value.clone(), span),
                    &mut |_| Ok(value.clone()),
                )?;
            }
            return Ok(value);
        }
        if !is_a_cell || !self.runs(list).is_empty() {
            let one = self.place_number(1);
            let run = self.run_of(place, one, Content::Same(value.clone()));
            return self.write_run(list, run, span).map(|()| value);
        }
        let place =
            self.known_number(&Datum::Scalar(place), span)?.clamp(0, self.longest_list()) as usize;
        let known = self.memory.lists[list].cells.get(&place).copied();
        let slot = known.unwrap_or_else(|| {
            self.memory.allocate(Home::List(list), self.memory.lists[list].fill.clone())
        });
        self.memory.lists[list].cells.insert(place, slot);
        self.store(slot, value.clone());
        Ok(value)
    }

    pub fn set_start(&mut self, list: usize, place: Id, span: Span) -> Reading<()> {
        self.require_writable(list, span)?;
        self.store(self.memory.lists[list].ends[0], Datum::Scalar(place));
        Ok(())
    }

    pub fn set_end(&mut self, list: usize, place: Id, span: Span) -> Reading<()> {
        self.require_writable(list, span)?;
        self.store(self.memory.lists[list].ends[1], Datum::Scalar(place));
        Ok(())
    }

    /// Gives every place one value.
    pub fn fill(&mut self, datum: &Datum, value: &Datum, span: Span) -> Reading<Datum> {
        let list = self.list_in(datum, ListKind::Array, span)?;
        self.fill_between(list, self.ends(list, span)?, value, span).map(|()| datum.clone())
    }

    fn fill_between(
        &mut self,
        list: usize,
        [start, end]: [Id; 2],
        value: &Datum,
        span: Span,
    ) -> Reading<()> {
        let length = self.place_plus(end, -1, start);
        let count = self.known_number(&Datum::Scalar(length), span);
        if self.names.has_lists() && !count.as_ref().is_ok_and(|&count| count <= MOST_CELLS_FILLED)
        {
            self.require_writable(list, span)?;
            let value = self.as_element(value.clone(), self.memory.lists[list].element, span)?;
            let run = self.run_of(start, length, Content::Same(value));
            return self.write_run(list, run, span);
        }
        let mut place = start;
        for _ in 0..count?.min(MAX_LENGTH) {
            self.steps += 1;
            self.write_place(list, place, value.clone(), span)?;
            place = self.place_after(place);
        }
        Ok(())
    }

    /// New places get the value.
    pub fn resize(
        &mut self,
        list: &Datum,
        length: &Datum,
        value: &Datum,
        span: Span,
    ) -> Reading<()> {
        let (list, length) =
            (self.list_in(list, ListKind::Array, span)?, self.checked_length(length, 0, span)?);
        let [start, old_end] = self.ends(list, span)?;
        let end = self.place_plus(start, 1, length);
        if self.build.form(length).as_constant() != Some(0) {
            self.fill_between(list, [old_end, end], value, span)?;
        }
        self.set_end(list, end, span)
    }

    pub fn push(&mut self, list: &Datum, value: &Datum, span: Span) -> Reading<Datum> {
        let list = self.list_in(list, ListKind::Array, span)?;
        let [_, end] = self.ends(list, span)?;
        self.write_place(list, end, value.clone(), span)?;
        let end = self.place_after(end);
        self.set_end(list, end, span).map(|()| Datum::Unknown)
    }

    pub fn has_changed(&self, list: &Datum, mark: usize) -> bool {
        let &Datum::List(list) = list else { return false };
        self.memory.written_since(mark).any(|slot| self.memory.home(slot) == Home::List(list))
    }

    pub fn is_of_an_iterator(&self, slot: usize) -> bool {
        matches!(self.memory.home(slot), Home::List(list) if self.memory.lists[list].kind == ListKind::Iterator)
    }

    pub fn has_changed_a_text(&self, mark: usize) -> bool {
        let is_a_variable = |&slot: &usize| slot < self.module.variables.len();
        self.memory
            .written_since(mark)
            .filter(is_a_variable)
            .any(|slot| self.is_text(&self.peek(slot)))
    }

    pub fn is_resized(&self, list: &Datum, mark: usize) -> bool {
        let &Datum::List(list) = list else { return false };
        self.memory.written_since(mark).any(|slot| self.memory.lists[list].ends.contains(&slot))
    }

    /// The slot that holds the text of a `StringBuilder`.
    pub fn buffer(&self, buffer: &Datum, span: Span) -> Reading<usize> {
        let list = self.list_in(buffer, ListKind::Buffer, span)?;
        self.require_transient(Home::List(list), span)?;
        Ok(self.memory.lists[list].cells[&0])
    }
}
