//! Reads and writes a list at an index, with the language's faults for one that is outside it.

use super::lists::UNSET;
use super::memory::{Datum, Held, ListKind};
use super::state::Lowering;
use crate::ir::{Binary, Compare, Id, Overflow};
use crate::source::syntax::{Reading, Span, Type};

const OUTSIDE: &str = "is outside its list";

impl Lowering<'_> {
    /// The place that an index names, with the faults of one that names none.
    fn checked_place(
        &mut self,
        list: usize,
        index: &Datum,
        may_extend: bool,
        span: Span,
    ) -> Reading<Id> {
        let (index, [start, end]) = (self.index(index, span)?, self.ends(list, span)?);
        let is_from_end = self.language.negative_index_counts_back
            && self.build.greatest(&self.build.form(index)).is_some_and(|it| it < 0);
        let place = match if is_from_end { end } else { start } {
            origin if self.build.constant_value(origin).is_some_and(|it| it.0 == 0) => index,
            origin => self.build.binary(Binary::Add, Overflow::Saturate, index, origin, span),
        };
        let is_before = self.build.compare(Compare::Lt, place, start);
        self.misuse_if(is_before, OUTSIDE, span)?;
        let end =
            if may_extend { self.build.integer(Type::I128, self.longest_list()) } else { end };
        let is_past = self.build.compare(Compare::Ge, place, end);
        if self.language.checks_bounds {
            self.crash_if(is_past, OUTSIDE, span);
        } else {
            self.misuse_if(is_past, OUTSIDE, span)?;
        }
        Ok(place)
    }

    pub fn item(&mut self, list: &Datum, index: &Datum, span: Span) -> Reading<Datum> {
        if list.is_foreign() {
            return self.foreign_item(list, index, span);
        }
        let is_terminated = self.language.texts_end_in_zero && self.is_text(list);
        let list = self.sequence(list, span)?;
        let within = &mut |this: &mut Self| {
            let place = this.checked_place(list, index, false, span)?;
            this.read_place(list, place, span)
        };
        if !is_terminated {
            return within(self);
        }
        let (index, length) = (self.index(index, span)?, self.length_of(list, span)?);
        let is_a_letter = self.build.compare(Compare::Lt, index, length);
        self.choose(is_a_letter, within, &mut |this| {
            let is_further = this.build.compare(Compare::Gt, index, length);
            this.unsettle_if(is_further, "reads past the end of a string", span)?;
            Ok(Datum::Scalar(this.placeholder(Type::ASCII)))
        })
    }

    pub fn read_cells(&mut self, list: usize, place: Id, span: Span) -> Reading<Datum> {
        match self.build.constant_value(place) {
            Some(place) => {
                self.read_cell(list, place.0.clamp(0, self.longest_list()) as usize, span)
            }
            None => self.look_up(list, place, span).map(Datum::Scalar),
        }
    }

    /// A choice among the runs of equal items.
    fn look_up(&mut self, list: usize, place: Id, span: Span) -> Reading<Id> {
        let written = self.memory.lists[list].cells.keys().flat_map(|&at| [at, at + 1]);
        let mut runs: Vec<_> =
            [0].into_iter().chain(written).map(|at| (at, self.cell(list, at))).collect();
        self.steps += runs.len() / 8;
        runs.dedup_by(|later, earlier| later.1 == earlier.1);
        let typed = |this: &Self, held: &Option<Held>| match held {
            &Some(Held { datum: Datum::Scalar(value), is_set }) => {
                Some((this.build.ty(value), value, is_set))
            }
            _ => None,
        };
        // Where types differ, the odd ones are at the ends: a place that is unused, or the filling.
        let types: Vec<Type> =
            runs.iter().filter_map(|(_, held)| Some(typed(self, held)?.0)).collect();
        let Some(ty) = types.get(types.len() / 2).copied().or(self.memory.lists[list].element)
        else {
            return span.outside("a choice among such items");
        };
        let (mut value, mut is_set) = (self.placeholder(ty), self.build.boolean(false));
        let mut next = None;
        for (at, held) in runs.into_iter().rev() {
            let is_here = next.map(|next| self.build.compare(Compare::Lt, place, next));
            let is_here = is_here.unwrap_or_else(|| self.build.boolean(true));
            let own = typed(self, &held).filter(|&(own, ..)| own == ty);
            let (own, own_is_set) =
                own.map_or((value, self.build.boolean(false)), |it| (it.1, it.2));
            value = self.build.select(is_here, own, value);
            is_set = self.build.select(is_here, own_is_set, is_set);
            next = Some(self.place_number(at));
        }
        let is_unset = self.build.not(is_set);
        self.misuse_if(is_unset, UNSET, span).map(|()| value)
    }

    pub fn set_item(
        &mut self,
        list: &Datum,
        index: &Datum,
        value: Datum,
        span: Span,
    ) -> Reading<Datum> {
        let list = self.list_in(list, ListKind::Array, span)?;
        // A place that is skipped would hold what the list was filled with.
        let may_extend = self.language.grows_on_write && self.memory.lists[list].fill.is_none();
        let place = self.checked_place(list, index, may_extend, span)?;
        if may_extend {
            let ([_, end], after) = (self.ends(list, span)?, self.place_after(place));
            // A slice keeps the cells past its end.
            let has_hidden_cells =
                self.memory.lists[list].cells.last_key_value().is_some_and(|(&last, _)| {
                    self.build.constant_value(end).is_none_or(|end| end.0 <= last as i128)
                });
            if has_hidden_cells || !self.runs(list).is_empty() {
                let skips = self.build.compare(Compare::Gt, place, end);
                self.unsettle_if(skips, "leaves a gap in its list", span)?;
            }
            let end = self.build.binary(Binary::Max, Overflow::Wrap, end, after, span);
            self.set_end(list, end, span)?;
        }
        self.write_place(list, place, value, span)
    }
}
