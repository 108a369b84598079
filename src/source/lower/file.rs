//! The input as a program sees it, with a marker in place of all that is not known.

use super::markers::{ListedItems, Marker};
use super::memory::{Content, Datum, ListKind};
use super::properties::Wrapping;
use super::state::{AnyFile, Lowering};
use crate::ir::{Binary, Compare, Id, LinearForm, Overflow};
use crate::model::{Bias, Layout, LayoutLine};
use crate::source::syntax::{Reading, Span, Type};

/// The number of the first parameter that tells of the file, and not of the case.
pub(super) const FIRST_OF_THE_FILE: usize = 1 << 24;

/// What a text is split into.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Parts {
    Words,
    Lines,
}

impl Lowering<'_> {
    /// Makes a term of each parameter, and of each list's length, within its limits.
    pub fn declare_parameters(&mut self) {
        self.build.keep_facts();
        self.parameters = (0..self.names.parameters.len()).map(|at| self.build.term(at)).collect();
        for at in 0..self.parameters.len() {
            let range = self.shapes.map_or(0..=u64::MAX, |shapes| shapes.limits.range(at));
            let mut range = [*range.start(), *range.end()].map(i128::from);
            let Some(list) = self.shapes.and_then(|shapes| shapes.lists[at].as_ref()) else {
                self.build.assume_within(self.parameters[at], range);
                self.parameters[at] =
                    self.build.unbiased(self.parameters[at], self.names.biases[at]);
                continue;
            };
            if let [first, .., last] | [first @ last] = list.letters[..] {
                range = [first, last].map(|letter| u32::from(letter).into());
            }
            self.build.assume_items_within(at, range);
            let lengths = [*list.lengths.start(), *list.lengths.end()].map(i128::from);
            self.build.assume_within(self.parameters[at], lengths);
            if let Some(length) = &list.length {
                let length = self.build.inline(&length.circuit(), |&at| self.parameters[at])[0];
                let form = self.build.form(length);
                self.parameters[at] = self.build.of_form(&form);
                self.assume(form.plus(-lengths[0], &LinearForm::constant(1)));
            }
        }
    }

    /// Makes the case stand for any of a file's, among any number of others.
    pub fn declare_any_file(&mut self, layout: &Layout) {
        let others = layout.batch() as i128 - 1;
        self.file = Some(AnyFile::default());
        let mut sums = vec![(None, self.terms_around(others))];
        for at in 0..self.parameters.len() {
            let term = self.build.term(at);
            if self.shapes.is_some_and(|shapes| shapes.is_a_size(at)) {
                let is_summed = |&&(own, _): &&(usize, u64)| own == at && self.is_its_own_total(at);
                let total =
                    layout.totals.iter().find(is_summed).map_or(i128::MAX, |it| it.1.into());
                let greatest = self.build.greatest(&LinearForm::of(term)).unwrap_or(i128::MAX);
                sums.push((
                    Some(term),
                    self.terms_around(total.min(greatest.saturating_mul(others))),
                ));
            }
        }
        let [earlier, later] = sums[0].1.map(LinearForm::of);
        self.assume(
            LinearForm::constant(others).plus(-1, &earlier).and_then(|it| it.plus(-1, &later)),
        );
        self.file.get_or_insert_default().sums = sums;
    }

    /// The total of a list of numbers is that of its items, and says nothing of its length.
    fn is_its_own_total(&self, at: usize) -> bool {
        self.shapes.is_some_and(|it| it.lists[at].is_none() || !it.letters(at).is_empty())
    }

    fn terms_around(&mut self, most: i128) -> [Id; 2] {
        [(); 2].map(|()| {
            let term = self.unknown_of_the_file();
            self.build.assume_within(term, [0, most]);
            term
        })
    }

    /// A new `i128`, on which no case may turn out to depend.
    pub fn unknown_of_the_file(&mut self) -> Id {
        let file = self.file.get_or_insert_default();
        file.unknowns += 1;
        self.build.term(FIRST_OF_THE_FILE + file.unknowns)
    }

    /// As the judge writes it. Of any file, it has the count and the one case.
    pub fn file_text(&mut self, layout: &Layout, cases: usize) -> String {
        let mut text = match self.file.as_ref().and_then(|it| it.over_all(&LinearForm::constant(1)))
        {
            _ if !layout.is_counted() => String::new(),
            Some(count) => {
                let count = self.build.of_form(&count);
                format!("{}\n", self.markers.spell(Marker::Number(count)))
            }
            None => format!("{cases}\n"),
        };
        if let Some(file) = &mut self.file {
            file.case_start = text.len();
        }
        let parameters = self.names.parameters.len();
        for case in 0..cases {
            for LayoutLine { parameters: line, is_indexed } in layout.lines_of(parameters) {
                let markers = if is_indexed {
                    vec![Marker::Items(ListedItems { lists: line.into(), is_indexed })]
                } else {
                    line.iter().map(|&at| self.marker_of(case * parameters + at)).collect()
                };
                let words = markers.into_iter().map(|it| self.markers.spell(it).to_string());
                text += &(Vec::from_iter(words).join(" ") + "\n");
            }
        }
        text
    }

    fn marker_of(&self, at: usize) -> Marker {
        match self.shapes.and_then(|shapes| shapes.lists[at].as_ref()) {
            Some(list) if !list.letters.is_empty() => Marker::Letters(at),
            Some(_) => Marker::Items(ListedItems { lists: [at].into(), is_indexed: false }),
            None => self.parameters.get(at).map_or(Marker::Parameter(at), |&it| Marker::Number(it)),
        }
    }

    pub fn marked(&mut self, marker: Marker) -> Datum {
        let character = self.markers.spell(marker);
        self.text(&character.to_string())
    }

    /// How many words or letters the marker stands for, if it is a list's.
    pub fn size_of(&mut self, marker: &Marker) -> Option<Id> {
        let (list, width) = match marker {
            Marker::Items(ListedItems { lists, .. }) => (lists[0], lists.len()),
            Marker::Letters(list) => (*list, 1),
            _ => return None,
        };
        let words = self.build.form(self.parameters[list]).times(width as i128)?;
        Some(self.build.of_form(&words))
    }

    /// A marker is taken for a word, which an empty list does not have.
    pub fn require_words_in(&mut self, text: &str, span: Span) -> Reading<()> {
        for marker in Vec::from_iter(self.markers.within(text)) {
            if let Some(size) = self.size_of(&marker) {
                let is_empty = self.compare_with_zero(Compare::Eq, size);
                self.unsettle_if(is_empty, "reads the line of a list that is empty", span)?;
            }
        }
        Ok(())
    }

    /// The word that follows so many others.
    pub fn word_of(&mut self, items: &ListedItems, before: Id) -> Datum {
        let width = self.place_number(items.lists.len());
        let [index, column] = [Binary::Div, Binary::Rem]
            .map(|it| self.build.binary(it, Overflow::Wrap, before, width, Span::default()));
        let mut number = self.item_value(items.lists[0], index);
        for (at, &list) in items.lists.iter().enumerate().skip(1) {
            let (at, item) = (self.place_number(at), self.item_value(list, index));
            let is_here = self.build.compare(Compare::Eq, column, at);
            number = self.build.select(is_here, item, number);
        }
        self.marked(Marker::Number(number))
    }

    /// The line that an index has to itself.
    pub fn line_of(&mut self, items: &ListedItems, index: Id) -> String {
        let word = |&list: &usize| {
            let item = self.item_value(list, index);
            self.markers.spell(Marker::Number(item)).to_string()
        };
        Vec::from_iter(items.lists.iter().map(word)).join(" ")
    }

    /// A list of the parts of a text, in which a marker may stand for many.
    pub fn list_of_parts(
        &mut self,
        kind: ListKind,
        parts: &[&str],
        unit: Parts,
        span: Span,
    ) -> Reading<Datum> {
        self.steps += parts.len();
        let mut runs = Vec::new();
        for part in parts {
            runs.push(self.run_of_a_part(part, unit, span)?);
        }
        let place_of = |marker: Marker| {
            parts
                .iter()
                .position(|it| self.markers.alone_in(it.trim_end()).as_ref() == Some(&marker))
        };
        if let Some((earlier, later)) =
            place_of(Marker::EarlierCases).zip(place_of(Marker::LaterCases))
        {
            let mut own = runs[earlier + 1..later].iter().map(|run| &run.0);
            let own = own.try_fold(LinearForm::default(), |sum, it| sum.plus(1, it.as_ref()?));
            for (side, at) in [earlier, later].into_iter().enumerate() {
                runs[at].0 = own
                    .as_ref()
                    .zip(self.file.as_ref())
                    .and_then(|(own, file)| file.around(own, side));
            }
        }
        let runs = runs.into_iter().map(|(length, content)| Some((length?, content)));
        match runs.collect() {
            Some(runs) => Ok(self.list_of_runs(kind, runs)),
            None => span.outside("splitting a part of the file"),
        }
    }

    /// The other cases' runs get their lengths later.
    fn run_of_a_part(
        &mut self,
        part: &str,
        unit: Parts,
        span: Span,
    ) -> Reading<(Option<LinearForm>, Content)> {
        let line_end = if part.ends_with('\n') { "\n" } else { "" };
        let is_several = |marker: Marker| match marker {
            Marker::Items(items) => unit == Parts::Words || items.is_indexed,
            Marker::OfAnotherCase | Marker::EarlierCases | Marker::LaterCases => true,
            _ => false,
        };
        match self.markers.alone_in(&part[..part.len() - line_end.len()]) {
            Some(Marker::EarlierCases | Marker::LaterCases) => {
                Ok((None, Content::Same(self.marked(Marker::OfAnotherCase))))
            }
            Some(Marker::Items(items)) if unit == Parts::Words => {
                let words = self.size_of(&Marker::Items(items.clone()));
                Ok((words.map(|it| self.build.form(it)), Content::Words(items)))
            }
            Some(Marker::Items(items)) if items.is_indexed => {
                let lines = self.build.form(self.parameters[items.lists[0]]);
                Ok((Some(lines), Content::Lines(items, line_end)))
            }
            _ if self.markers.within(part).any(is_several) || self.markers.has_output(part) => {
                span.outside("splitting this string")
            }
            _ => Ok((Some(LinearForm::constant(1)), Content::Same(self.text(part)))),
        }
    }

    /// The value of an item, as an `i128`.
    pub fn item_value(&mut self, list: usize, index: Id) -> Id {
        let held = self.build.item(list, index);
        self.build.unbiased(held, self.names.biases[list])
    }

    /// The value of an integer. Those of a file's later cases are counted on from the first case's.
    pub fn parameter(&mut self, at: usize, ty: Type, span: Span) -> Id {
        let bias = self.names.biases[at % self.names.parameters.len()];
        if !bias.is_signed() {
            return self.build.parameter(at, ty, span);
        }
        // Lanes have no more than 64 bits.
        let wide = if bias == Bias::WIDEST { Type::I128 } else { Type::I64 };
        let held = self.build.parameter(at, wide, span);
        let value = self.build.unbiased(held, bias);
        self.read_into(ty, value, span)
    }

    /// A number of the input in a variable of this type. In C, a negative one may be read into an
    /// unsigned variable if its magnitude fits, and then wraps.
    pub fn read_into(&mut self, ty: Type, value: Id, span: Span) -> Id {
        let wraps = self.language.wrapping == Wrapping::Unsigned && ty.is_int() && !ty.is_signed();
        if !wraps || !self.names.biases.has_signed() || !self.build.ty(value).is_signed() {
            return self.build.cast(ty, Overflow::Fault, value, span);
        }
        self.by_magnitude(value, span, |build, it| build.cast(ty, Overflow::Fault, it, span))
    }

    /// The number that a marker stands for.
    pub fn number_of(&mut self, marker: Marker, ty: Type, span: Span) -> Reading<Id> {
        match marker {
            Marker::Parameter(at) => Ok(self.parameter(at, ty, span)),
            Marker::Number(number) => Ok(self.read_into(ty, number, span)),
            // If it does not fit, that shows in its own case.
            Marker::OfAnotherCase => {
                let number = self.unknown_of_the_file();
                Ok(self.build.cast(ty, Overflow::Wrap, number, span))
            }
            _ => span.refuse("this takes for a number what is not just one"),
        }
    }
}
