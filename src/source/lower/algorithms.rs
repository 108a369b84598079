//! What every language's library does with a whole list, each as one pass.

use std::rc::Rc;

use super::memory::{Content, Datum, Held, Lazy, ListKind};
use super::state::{JumpTarget, Lowering};
use crate::ir::{Binary, Compare, Id, LinearForm, Overflow};
use crate::source::syntax::{Operator, Reading, Span, Type};

/// Takes what has been worked out so far, and the next item.
pub(crate) type Accumulation<'w, 'a> =
    &'w mut dyn FnMut(&mut Lowering<'a>, Datum, Datum) -> Reading<Datum>;
pub(crate) type ItemTest<'w, 'a> = &'w mut dyn FnMut(&mut Lowering<'a>, Datum) -> Reading<Id>;

/// More numbers than any list has items.
const ENDLESS: i128 = 1 << 48;

impl<'a> Lowering<'a> {
    pub fn fold(
        &mut self,
        source: &Datum,
        first: Datum,
        span: Span,
        step: Accumulation<'_, 'a>,
    ) -> Reading<Datum> {
        let slot = self.scratch_slot(Some(first));
        self.for_each(source, span, &mut |this, item| {
            let next = step(this, this.peek(slot), item)?;
            this.store(slot, next);
            Ok(())
        })?;
        Ok(self.peek(slot))
    }

    /// A fold that starts from the first item. It is absent if there is none.
    pub fn reduce(
        &mut self,
        source: &Datum,
        span: Span,
        step: Accumulation<'_, 'a>,
    ) -> Reading<Datum> {
        let slot = self.scratch_slot(None);
        self.for_each(source, span, &mut |this, item| {
            let next = match this.memory.get(slot).cloned() {
                Some(Held { datum, is_set }) => {
                    let go_on = &mut |this: &mut Self| step(this, datum.clone(), item.clone());
                    this.choose(is_set, go_on, &mut |_| Ok(item.clone()))?
                }
                None => item,
            };
            this.store(slot, next);
            Ok(())
        })?;
        match self.memory.get(slot) {
            Some(Held { datum, is_set }) => Ok(Datum::Optional(*is_set, Rc::new(datum.clone()))),
            None => span.outside("this use of a list that is always empty"),
        }
    }

    /// The value of what must not be absent.
    pub fn present(&mut self, optional: &Datum, span: Span) -> Reading<Datum> {
        let Datum::Optional(is_present, value) = optional else { return span.outside("this call") };
        let is_absent = self.build.not(*is_present);
        self.misuse_if(is_absent, "has no item", span)?;
        Ok(Datum::clone(value))
    }

    /// The least or the greatest of some integers, which may be absent.
    pub fn extreme_of(&mut self, source: &Datum, which: Binary, span: Span) -> Reading<Datum> {
        self.reduce(source, span, &mut |this, a, b| {
            let a = this.require_int(this.scalar(&a, span)?, span)?;
            let b = this.require_type(this.scalar(&b, span)?, this.build.ty(a), span)?;
            Ok(Datum::Scalar(this.build.binary(which, Overflow::Wrap, a, b, span)))
        })
    }

    /// It stops at the first item that passes.
    pub fn any(&mut self, source: &Datum, span: Span, test: ItemTest<'_, 'a>) -> Reading<Id> {
        let found = self.landing(JumpTarget::Found, &mut |this| {
            this.for_each(source, span, &mut |this, item| {
                let passes = test(this, item)?;
                this.only_if(passes, &mut |this| {
                    let yes = this.build.boolean(true);
                    this.jump(JumpTarget::Found, Datum::Scalar(yes));
                    Ok(())
                })
            })?;
            Ok(Datum::Scalar(this.build.boolean(false)))
        })?;
        if self.is_unreached() { Ok(self.build.boolean(false)) } else { self.scalar(&found, span) }
    }

    pub fn all(&mut self, source: &Datum, span: Span, test: ItemTest<'_, 'a>) -> Reading<Id> {
        let any_fails = self
            .any(source, span, &mut |this, item| test(this, item).map(|it| this.build.not(it)))?;
        Ok(self.build.not(any_fails))
    }

    /// Of the first item that equals `sought`, or -1.
    pub fn index_of(
        &mut self,
        source: &Datum,
        sought: &Datum,
        ty: Type,
        span: Span,
    ) -> Reading<Id> {
        let [absent, one] = [-1, 1].map(|number| self.build.integer(ty, number));
        let index = self.scratch_slot(Some(Datum::Scalar(absent)));
        let is_there = self.any(source, span, &mut |this, item| {
            let before = this.scalar(&this.peek(index), span)?;
            let here = this.build.binary(Binary::Add, Overflow::Wrap, before, one, span);
            this.store(index, Datum::Scalar(here));
            this.are_equal(&item, sought, span)
        })?;
        let index = self.scalar(&self.peek(index), span)?;
        Ok(self.build.select(is_there, index, absent))
    }

    pub fn count_of(
        &mut self,
        source: &Datum,
        ty: Type,
        span: Span,
        test: ItemTest<'_, 'a>,
    ) -> Reading<Datum> {
        let zero = Datum::Scalar(self.build.integer(ty, 0));
        self.fold(source, zero, span, &mut |this, count, item| {
            let passes = test(this, item)?;
            let more = this.build.cast(ty, Overflow::Wrap, passes, span);
            let count = this.scalar(&count, span)?;
            Ok(Datum::Scalar(this.build.binary(Binary::Add, Overflow::Wrap, count, more, span)))
        })
    }

    /// Whether a function calls the item true.
    pub fn passes(&mut self, function: &Datum, item: Datum, span: Span) -> Reading<Id> {
        let truth = self.call(function, vec![item], span)?;
        self.truthiness(&truth, span)
    }

    /// By the language's `==`.
    pub fn are_equal(&mut self, a: &Datum, b: &Datum, span: Span) -> Reading<Id> {
        let are_equal = self.combine(Operator::Equal, a, b, span)?;
        self.scalar(&are_equal, span)
    }

    /// A new array of all its items.
    pub fn collect(&mut self, source: &Datum, element: Option<Type>, span: Span) -> Reading<Datum> {
        if let Datum::List(list) = *source
            && (element.is_none() || element == self.memory.lists[list].element)
        {
            let copy = self.copied_as(ListKind::Array, list);
            if self.is_an_iterator(source) {
                let [_, end] = self.ends(list, span)?;
                self.set_start(list, end, span)?;
            }
            return Ok(copy);
        }
        let empty = self.place_number(0);
        let list = Datum::List(self.new_list(ListKind::Array, element, Vec::new(), empty, None));
        self.for_each(source, span, &mut |this, item| this.push(&list, &item, span).map(drop))?;
        Ok(list)
    }

    /// The numbers from `first` in steps, short of `end`.
    pub fn numbers(
        &mut self,
        [first, end]: [Id; 2],
        step: i128,
        ty: Type,
        span: Span,
    ) -> Reading<Datum> {
        let count = self.count_between([first, end], step, span)?;
        Ok(self.list_of_runs(ListKind::Array, vec![(count, Content::Counting { first, step, ty })]))
    }

    /// Pairs of a number that counts from `first`, and an item.
    pub fn numbered(&mut self, source: &Datum, first: Id, ty: Type, span: Span) -> Reading<Datum> {
        let numbers =
            vec![(LinearForm::constant(ENDLESS), Content::Counting { first, step: 1, ty })];
        let numbers = self.list_of_runs(ListKind::Iterator, numbers);
        Ok(Self::lazily(Lazy::Zipped(vec![numbers, self.live_iterator(source, span)?])))
    }

    fn count_between(
        &mut self,
        [first, end]: [Id; 2],
        step: i128,
        span: Span,
    ) -> Reading<LinearForm> {
        let distance = self.build.difference(end, first).and_then(|it| it.times(step.signum()));
        let Some(distance) = distance.filter(|_| step != 0) else {
            return span.outside("this step");
        };
        self.rounds_for(&distance, step.abs(), span).map(|count| self.build.form(count))
    }

    /// A copy of the items from one offset in steps, short of another. It takes only offsets that the
    /// list has.
    pub fn sliced(
        &mut self,
        list: usize,
        offsets: [Id; 2],
        step: i128,
        span: Span,
    ) -> Reading<Datum> {
        let ([start, _], kind) = (self.ends(list, span)?, self.memory.lists[list].kind);
        let [first, end] = offsets.map(|offset| self.place_plus(start, 1, offset));
        let count = self.count_between([first, end], step, span)?;
        let Datum::List(copy) = self.copied_as(kind, list) else {
            unreachable!("a copy is a list")
        };
        if step != 1 {
            return Ok(
                self.list_of_runs(kind, vec![(count, Content::Slice { list: copy, first, step })])
            );
        }
        let count = self.build.of_form(&count);
        let ends = [first, self.place_plus(first, 1, count)];
        for (slot, place) in self.memory.lists[copy].ends.into_iter().zip(ends) {
            let held = self.held(Datum::Scalar(place));
            self.memory.initialise(slot, held);
        }
        Ok(Datum::List(copy))
    }

    /// The same, with offsets that are first moved into the list. One below 0 counts from its end.
    pub fn sliced_within(
        &mut self,
        source: &Datum,
        offsets: [Option<Id>; 2],
        step: i128,
        span: Span,
    ) -> Reading<Datum> {
        let list = self.sequence(source, span)?;
        let (length, low) =
            (self.length_of(list, span)?, self.build.integer(Type::I128, step.min(0).signum()));
        let high = self.place_plus(length, 1, low);
        let mut ends = if step > 0 { [low, high] } else { [high, low] };
        for (end, offset) in ends.iter_mut().zip(offsets) {
            let Some(offset) = offset else { continue };
            let (is_negative, from_the_end) =
                (self.compare_with_zero(Compare::Lt, offset), self.place_plus(offset, 1, length));
            let offset = self.build.select(is_negative, from_the_end, offset);
            let offset = self.build.binary(Binary::Max, Overflow::Wrap, offset, low, span);
            *end = self.build.binary(Binary::Min, Overflow::Wrap, offset, high, span);
        }
        self.sliced(list, ends, step, span)
    }

    /// Writes the `items` back to front into a list, from an offset on.
    pub fn reverse(&mut self, list: &Datum, offset: Id, items: &Datum, span: Span) -> Reading<()> {
        let (list, items) =
            (self.list_in(list, ListKind::Array, span)?, self.sequence(items, span)?);
        let ([start, _], [_, end]) = (self.ends(list, span)?, self.ends(items, span)?);
        let (start, length, one) =
            (self.place_plus(start, 1, offset), self.length_of(items, span)?, self.place_number(1));
        let content =
            Content::Slice { list: items, first: self.place_plus(end, -1, one), step: -1 };
        self.require_writable(list, span)?;
        let run = self.run_of(start, length, content);
        self.write_run(list, run, span)
    }

    /// The texts of a list with a separator between them.
    pub fn join(&mut self, source: &Datum, separator: &str, span: Span) -> Reading<Datum> {
        if let Ok(list) = self.list_in(source, ListKind::Array, span)
            && let [only] = &self.runs(list)[..]
            && let Content::OfEachCase(line) = &only.content
            && self.truth_of(only.only_if) == Some(true)
        {
            let [start, end] = self.ends(list, span)?.map(|it| Some(self.build.form(it)));
            let cases = self.file.as_ref().and_then(|file| file.over_all(&LinearForm::constant(1)));
            // The last case lacks a separator, which no judge misses if it is a line end.
            let is_whole = start == Some(LinearForm::default()) && end == cases;
            let joined = self
                .once_for_each_case(line, separator)
                .filter(|_| is_whole && ["", "\n"].contains(&separator));
            return joined
                .map_or_else(|| span.outside("joining the cases' answers in this way"), Ok);
        }
        let items = self.items(source, span)?;
        if !self.language.adds_numbers_to_texts && !items.iter().all(|item| self.is_text(item)) {
            return span.outside("an item that is not a string");
        }
        self.joined(&items, separator, span)
    }
}
