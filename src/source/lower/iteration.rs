//! Goes through the items of a list, a string, an iterator or the input.

use std::rc::Rc;

use super::memory::{Content, Datum, Home, ItemRun, Lazy, ListKind};
use super::state::{JumpTarget, Lowering};
use crate::ir::{Compare, Id, LinearForm};
use crate::source::syntax::{Reading, Span};

/// What a loop does with one item.
pub(crate) type ItemWork<'w, 'a> = &'w mut dyn FnMut(&mut Lowering<'a>, Datum) -> Reading<()>;
type PlaceWork<'w, 'a> = &'w mut dyn FnMut(&mut Lowering<'a>, Id) -> Reading<()>;

impl<'a> Lowering<'a> {
    /// A slot for a library function's own use.
    pub fn scratch_slot(&mut self, datum: Option<Datum>) -> usize {
        let home = self.frames.last().map_or(Home::Global, |frame| Home::Routine(frame.routine));
        let held = datum.map(|datum| self.held(datum));
        self.memory.allocate(home, held)
    }

    /// Something that gives the source's items one at a time, and is used up by that.
    pub fn iterator(&mut self, source: &Datum, span: Span) -> Reading<Datum> {
        if self.is_an_iterator(source) {
            return Ok(source.clone());
        }
        let list = self.sequence(source, span)?;
        Ok(self.copied_as(ListKind::Iterator, list))
    }

    /// The same where the language would let it see later changes to a list.
    pub fn live_iterator(&mut self, source: &Datum, span: Span) -> Reading<Datum> {
        if let Ok(list) = self.list_in(source, ListKind::Array, span) {
            self.memory.lists[list].has_an_iterator = true;
        }
        self.iterator(source, span)
    }

    pub fn is_an_iterator(&self, source: &Datum) -> bool {
        matches!(source, Datum::Lazy(_))
            || source.is_foreign()
            || self.list_in(source, ListKind::Iterator, Span::default()).is_ok()
    }

    /// Of an iterator.
    pub fn has_next(&mut self, source: &Datum, span: Span) -> Reading<Id> {
        match source {
            _ if source.is_foreign() => self.semantics.has_next(self, source, span),
            Datum::Lazy(lazy) => match &**lazy {
                Lazy::Mapped(inner, _) | Lazy::Converted(inner, _) => self.has_next(inner, span),
                Lazy::Filtered(..) => span.outside("taking filtered items one at a time"),
                Lazy::Zipped(all) => self.shortest_of(all, span).iter().try_fold(
                    self.build.boolean(true),
                    |both, one| {
                        self.has_next(one, span).map(|has_next| self.build.and(both, has_next))
                    },
                ),
            },
            _ => {
                let [start, end] =
                    self.ends(self.list_in(source, ListKind::Iterator, span)?, span)?;
                Ok(self.build.compare(Compare::Lt, start, end))
            }
        }
    }

    /// The one iterator that is sure to end no later than the others, or else all of them.
    fn shortest_of<'d>(&mut self, all: &'d [Datum], span: Span) -> &'d [Datum] {
        let left = |it: &Datum| {
            let [start, end] =
                self.ends(self.list_in(it, ListKind::Iterator, span).ok()?, span).ok()?;
            self.build.difference(end, start)
        };
        let Some(left) = all.iter().map(left).collect::<Option<Vec<_>>>() else { return all };
        let is_at_most = |a: &LinearForm, b: &LinearForm| {
            b.plus(-1, a).and_then(|it| self.build.least(&it)) >= Some(0)
        };
        let shortest = left.iter().position(|own| left.iter().all(|other| is_at_most(own, other)));
        shortest.map_or(all, |at| &all[at..=at])
    }

    /// Whether a pass has put only some of its items in it, whose places are therefore not known.
    pub fn is_filtered(&self, list: usize) -> bool {
        matches!(self.runs(list).last(), Some(ItemRun { content: Content::Kept { .. }, .. }))
    }

    /// Of an iterator, which must have an item left.
    pub fn take_next(&mut self, source: &Datum, span: Span) -> Reading<Datum> {
        self.take_step(span)?;
        let has_next = self.has_next(source, span)?;
        if self.truth_of(has_next) == Some(false) {
            return span.outside("reading past the end");
        }
        match source {
            _ if source.is_foreign() => self.semantics.next_item(self, source, span),
            Datum::Lazy(lazy) => match &**lazy {
                Lazy::Mapped(inner, function) => {
                    let item = self.take_next(inner, span)?;
                    self.call(function, vec![item], span)
                }
                Lazy::Converted(inner, ty) => {
                    let item = self.take_next(inner, span)?;
                    self.converted(item, *ty, span, Self::implicitly)
                }
                Lazy::Zipped(all) => all
                    .iter()
                    .map(|one| self.take_next(one, span))
                    .collect::<Reading<_>>()
                    .map(Datum::Tuple),
                Lazy::Filtered(..) => unreachable!("it cannot tell whether it has another"),
            },
            _ => self.take_first(self.list_in(source, ListKind::Iterator, span)?, span),
        }
    }

    /// Takes the first item off a list of any kind, which must have one.
    pub fn take_first(&mut self, list: usize, span: Span) -> Reading<Datum> {
        let [start, end] = self.ends(list, span)?;
        let is_empty = self.build.compare(Compare::Ge, start, end);
        self.unsettle_if(is_empty, "reads past the end", span)?;
        let next = self.place_after(start);
        self.set_start(list, next, span)?;
        self.read_place(list, start, span)
    }

    pub fn for_each(&mut self, source: &Datum, span: Span, work: ItemWork<'_, 'a>) -> Reading<()> {
        match source {
            Datum::Lazy(lazy) => match &**lazy {
                Lazy::Mapped(inner, function) => self.for_each(inner, span, &mut |this, item| {
                    let item = this.call(function, vec![item], span)?;
                    work(this, item)
                }),
                Lazy::Filtered(inner, test) => self.for_each(inner, span, &mut |this, item| {
                    let is_kept = this.passes(test, item.clone(), span)?;
                    this.only_if(is_kept, &mut |this| work(this, item.clone()))
                }),
                Lazy::Converted(inner, ty) => self.for_each(inner, span, &mut |this, item| {
                    let item = this.converted(item, *ty, span, Self::implicitly)?;
                    work(this, item)
                }),
                Lazy::Zipped(_) => self.for_each_taken(source, span, work),
            },
            _ if source.is_foreign() => self.for_each_taken(source, span, work),
            _ => {
                let iterator = self.list_in(source, ListKind::Iterator, span);
                let list = iterator.or_else(|_| self.sequence(source, span))?;
                if let Some(ItemRun { content: Content::Kept { item, rounds }, .. }) =
                    self.runs(list).last()
                {
                    return self.for_each_kept(list, *rounds, span, &mut |this, round| {
                        let [is_kept, item] = this.in_round(item, round)[..] else { return Ok(()) };
                        this.only_if(is_kept, &mut |this| work(this, Datum::Scalar(item)))
                    });
                }
                self.for_each_place(list, span, &mut |this, place| {
                    let item = this.read_place(list, place, span)?;
                    work(this, item)
                })
            }
        }
    }

    pub fn only_if(
        &mut self,
        holds: Id,
        work: &mut dyn FnMut(&mut Self) -> Reading<()>,
    ) -> Reading<()> {
        let then = &mut |this: &mut Self| work(this).map(|()| Datum::Nothing);
        self.choose(holds, then, &mut |_| Ok(Datum::Nothing)).map(drop)
    }

    /// Repeats `work` for as long as `goes_on` gives true.
    fn repeat_while(
        &mut self,
        span: Span,
        goes_on: &dyn Fn(&mut Self) -> Reading<Id>,
        work: &mut dyn FnMut(&mut Self) -> Reading<()>,
    ) -> Reading<()> {
        let body = &mut |this: &mut Self| {
            let has_ended = goes_on(this).map(|it| this.build.not(it))?;
            this.only_if(has_ended, &mut |this| {
                this.jump(JumpTarget::Exhausted, Datum::Nothing);
                Ok(())
            })?;
            if this.is_unreached() {
                Ok(Datum::Nothing)
            } else {
                work(this).map(|()| Datum::Nothing)
            }
        };
        self.landing(JumpTarget::Exhausted, &mut |this| this.repeat(span, body)).map(drop)
    }

    fn for_each_taken(
        &mut self,
        source: &Datum,
        span: Span,
        work: ItemWork<'_, 'a>,
    ) -> Reading<()> {
        self.repeat_while(span, &|this| this.has_next(source, span), &mut |this| {
            let item = this.take_next(source, span)?;
            work(this, item)
        })
    }

    /// Goes through the rounds of the pass that filled the list, which must be as that left it.
    fn for_each_kept(
        &mut self,
        list: usize,
        rounds: Id,
        span: Span,
        work: PlaceWork<'_, 'a>,
    ) -> Reading<()> {
        let (zero, ends) = (self.place_number(0), self.ends(list, span)?);
        let Some(run) =
            self.runs(list).last().filter(|run| [run.start, run.length] == ends).cloned()
        else {
            return span.outside("a part of a list of only some of the items");
        };
        let is_otherwise = self.build.not(run.only_if);
        self.unsettle_if(
            is_otherwise,
            "takes a list whose pass was left early, or did not run",
            span,
        )?;
        if self.memory.lists[list].kind == ListKind::Iterator {
            let unknown = self.unknown_run();
            self.set_runs(list, [unknown]);
            self.store(self.memory.lists[list].ends[0], Datum::Unknown);
        }
        let (counter, mark) = (self.scratch_slot(Some(Datum::Scalar(zero))), self.memory.mark());
        self.count_up_to(counter, rounds, span, &mut |this, round| {
            work(this, round)?;
            if this.has_changed(&Datum::List(list), mark) {
                return span.outside("a list that changes in a loop over it");
            }
            Ok(())
        })
    }

    /// The list is asked for its end anew each time, as the work may change it.
    pub fn for_each_place(
        &mut self,
        list: usize,
        span: Span,
        work: PlaceWork<'_, 'a>,
    ) -> Reading<()> {
        let start = self.memory.lists[list].ends[0];
        let is_an_iterator = self.memory.lists[list].kind == ListKind::Iterator;
        let counter =
            if is_an_iterator { start } else { self.scratch_slot(Some(self.peek(start))) };
        let first = self.peek(start);
        while !self.is_unreached() {
            let ([_, end], place) =
                (self.ends(list, span)?, self.scalar(&self.peek(counter), span)?);
            if !is_an_iterator && self.peek(start) != first {
                return span.outside("a list that loses items in a loop over it");
            }
            if self.is_sure(Compare::Ge, place, end) {
                break;
            }
            let limit = self.end_of_the_run(list, place, end);
            if self.build.difference(limit, place).is_some_and(|it| it.as_constant().is_some()) {
                self.step(counter, span, work)?;
                continue;
            }
            self.count_up_to(counter, limit, span, &mut |this, place| {
                let mark = this.memory.mark();
                work(this, place)?;
                if !is_an_iterator && this.is_resized(&Datum::List(list), mark) {
                    return span.outside("a list that grows in a loop over it");
                }
                Ok(())
            })?;
            if limit == end {
                break;
            }
        }
        Ok(())
    }

    /// Runs of different kinds are gone through one at a time.
    fn end_of_the_run(&mut self, list: usize, place: Id, end: Id) -> Id {
        let mut limit = end;
        for run in self.runs(list).iter() {
            let past = self.place_plus(run.start, 1, run.length);
            for edge in [run.start, past] {
                let is_ahead = self.build.form(edge) != self.build.form(place)
                    && self.is_sure(Compare::Ge, edge, place);
                if is_ahead
                    && self.build.form(edge) != self.build.form(limit)
                    && self.is_sure(Compare::Le, edge, limit)
                {
                    limit = edge;
                }
            }
        }
        limit
    }

    fn count_up_to(
        &mut self,
        counter: usize,
        limit: Id,
        span: Span,
        work: PlaceWork<'_, 'a>,
    ) -> Reading<()> {
        let goes_on = &|this: &mut Self| {
            let place = this.scalar(&this.peek(counter), span)?;
            Ok(this.build.compare(Compare::Lt, place, limit))
        };
        self.repeat_while(span, goes_on, &mut |this| this.step(counter, span, work))
    }

    fn step(&mut self, counter: usize, span: Span, work: PlaceWork<'_, 'a>) -> Reading<()> {
        self.take_step(span)?;
        let place = self.scalar(&self.peek(counter), span)?;
        let next = self.place_after(place);
        self.store(counter, Datum::Scalar(next));
        work(self, place)
    }

    /// All that a loop over it would get, where the input has no say in how many those are.
    pub fn items(&mut self, source: &Datum, span: Span) -> Reading<Vec<Datum>> {
        if let Datum::Tuple(items) = source {
            return Ok(items.to_vec());
        }
        self.leaving_no_trace(|this| {
            let (source, mut items) = (this.iterator(source, span)?, Vec::new());
            loop {
                let has_next = this.has_next(&source, span)?;
                match this.truth_of(has_next) {
                    Some(true) => items.push(this.take_next(&source, span)?),
                    Some(false) => return Ok(items),
                    None => {
                        return span
                            .outside("this use of a list whose length depends on the input");
                    }
                }
            }
        })
    }

    /// The items of an array.
    pub fn listed(&mut self, list: &Datum, span: Span) -> Reading<Vec<Datum>> {
        self.list_in(list, ListKind::Array, span)?;
        self.items(list, span)
    }

    pub fn lazily(lazy: Lazy) -> Datum {
        Datum::Lazy(Rc::new(lazy))
    }
}
