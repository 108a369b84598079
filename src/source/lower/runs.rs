//! The parts of a list whose places or lengths depend on the input.

use std::rc::Rc;

use super::memory::{Content, Datum, ItemRun, ListKind, Template};
use super::state::Lowering;
use crate::ir::{Binary, Compare, Id, LinearForm, Overflow};
use crate::source::syntax::{Reading, Span};

const MOST_RUNS: usize = 64;
const UNKNOWN: &str = "reads an item that is not followed, such as one that an earlier round wrote";

impl Lowering<'_> {
    /// Of places and lengths, which are `i128`.
    pub fn place_plus(&mut self, place: Id, times: i128, more: Id) -> Id {
        match self.build.form(place).plus(times, &self.build.form(more)) {
            Some(sum) => self.build.of_form(&sum),
            None => {
                let (times, nowhere) =
                    (self.build.integer(self.build.ty(more), times), Span::default());
                let more = self.build.binary(Binary::Mul, Overflow::Saturate, more, times, nowhere);
                self.build.binary(Binary::Add, Overflow::Saturate, place, more, nowhere)
            }
        }
    }

    pub fn place_after(&mut self, place: Id) -> Id {
        let one = self.place_number(1);
        self.place_plus(place, 1, one)
    }

    /// Whether the facts show it.
    pub fn is_sure(&mut self, order: Compare, a: Id, b: Id) -> bool {
        let holds = self.build.compare(order, a, b);
        self.truth_of(holds) == Some(true)
    }

    pub fn runs(&self, list: usize) -> Rc<[ItemRun]> {
        match self.peek(self.memory.lists[list].runs) {
            Datum::Runs(runs) => runs,
            _ => Rc::default(),
        }
    }

    pub fn set_runs(&mut self, list: usize, runs: impl IntoIterator<Item = ItemRun>) {
        self.store(self.memory.lists[list].runs, Datum::Runs(runs.into_iter().collect()));
    }

    pub fn run_of(&mut self, start: Id, length: Id, content: Content) -> ItemRun {
        ItemRun { start, length, content, only_if: self.build.boolean(true) }
    }

    /// It hides all that the list held.
    pub fn unknown_run(&mut self) -> ItemRun {
        let [start, length] = [0, usize::MAX].map(|it| self.place_number(it));
        self.run_of(start, length, Content::Unknown)
    }

    /// Runs of these lengths, one after the other.
    pub fn list_of_runs(&mut self, kind: ListKind, runs: Vec<(LinearForm, Content)>) -> Datum {
        let single = |(length, content): &(LinearForm, Content)| match content {
            Content::Same(item) if length.as_constant() == Some(1) => Some(item.clone()),
            _ => None,
        };
        if let Some(items) = runs.iter().map(single).collect() {
            return self.list_of(kind, items);
        }
        let (mut placed, mut end) = (Vec::new(), self.place_number(0));
        for (length, content) in runs {
            let length = self.build.of_form(&length);
            placed.push(self.run_of(end, length, content));
            end = self.place_plus(end, 1, length);
        }
        let list = self.new_list(kind, None, Vec::new(), end, None);
        let runs = self.held(Datum::Runs(placed.into()));
        self.memory.initialise(self.memory.lists[list].runs, runs);
        Datum::List(list)
    }

    /// Writes over what is there.
    pub fn write_run(&mut self, list: usize, run: ItemRun, span: Span) -> Reading<()> {
        let mut runs = self.runs(list).to_vec();
        runs.pop_if(|top| self.is_placed_alike(top, &run));
        if runs.len() >= MOST_RUNS {
            return span.outside("a list that is written in so many places");
        }
        self.set_runs(list, runs.into_iter().chain([run]));
        Ok(())
    }

    fn is_placed_alike(&self, a: &ItemRun, b: &ItemRun) -> bool {
        [(a.start, b.start), (a.length, b.length)]
            .iter()
            .all(|&(a, b)| self.build.form(a) == self.build.form(b))
    }

    /// The runs of two paths that meet.
    pub fn merge_runs(&mut self, from_a: Id, a: &[ItemRun], b: &[ItemRun]) -> Datum {
        let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let mut runs = a[..shared].to_vec();
        if let ([a], [b]) = (&a[shared..], &b[shared..])
            && let (Content::Same(one), Content::Same(other)) = (&a.content, &b.content)
            && self.is_placed_alike(a, b)
        {
            let content = Content::Same(self.merge(from_a, one, other));
            runs.push(ItemRun {
                content,
                only_if: self.build.select(from_a, a.only_if, b.only_if),
                ..*a
            });
            return Datum::Runs(runs.into());
        }
        for (own, is_taken) in [(a, from_a), (b, self.build.not(from_a))] {
            for run in &own[shared..] {
                runs.push(ItemRun {
                    only_if: self.build.and(run.only_if, is_taken),
                    ..run.clone()
                });
            }
        }
        Datum::Runs(runs.into())
    }

    /// The place must be one of the list's.
    pub fn read_place(&mut self, list: usize, place: Id, span: Span) -> Reading<Datum> {
        self.read_under(&self.runs(list), list, place, span)
    }

    fn read_under(
        &mut self,
        runs: &[ItemRun],
        list: usize,
        place: Id,
        span: Span,
    ) -> Reading<Datum> {
        let Some((run, below)) = runs.split_last() else {
            return self.read_cells(list, place, span);
        };
        let offset = self.place_plus(place, -1, run.start);
        let has_begun = self.compare_with_zero(Compare::Ge, offset);
        let goes_on = self.build.compare(Compare::Lt, offset, run.length);
        let is_inside = self.build.and(has_begun, goes_on);
        let is_inside = self.build.and(is_inside, run.only_if);
        match (self.truth_of(is_inside), &run.content) {
            (Some(true), _) => return self.read_run(run, offset, span),
            (Some(false), _) => return self.read_under(below, list, place, span),
            (None, Content::Unknown) => {
                self.unsettle_if(is_inside, UNKNOWN, span)?;
                return self.read_under(below, list, place, span);
            }
            (None, _) => {}
        }
        let is_outside = self.build.not(is_inside);
        let own = self.when(is_inside, |this| this.read_run(run, offset, span))?;
        let other = self.when(is_outside, |this| this.read_under(below, list, place, span));
        match other.map(|other| self.merge(is_inside, &own, &other)) {
            Ok(Datum::Unknown) | Err(_) => {
                self.unsettle_if(is_outside, UNKNOWN, span).map(|()| own)
            }
            merged => merged,
        }
    }

    fn read_run(&mut self, run: &ItemRun, offset: Id, span: Span) -> Reading<Datum> {
        Ok(match &run.content {
            Content::Same(item) => item.clone(),
            &Content::Input(list, ty) => Datum::Scalar(self.input_item(list, offset, ty, span)),
            Content::Words(items) => self.word_of(items, offset),
            Content::Lines(items, end) => {
                let line = self.line_of(items, offset);
                self.text(&(line + end))
            }
            &Content::Counting { first, step, ty } => {
                let number = self.place_plus(first, step, offset);
                Datum::Scalar(self.build.cast(ty, Overflow::Wrap, number, span))
            }
            &Content::Slice { list, first, step } => {
                let place = self.place_plus(first, step, offset);
                self.read_place(list, place, span)?
            }
            Content::Written { item, is_reversed: false } => {
                Datum::Scalar(self.in_round(item, offset)[0])
            }
            Content::Written { item, is_reversed: true } => {
                let later = self.place_after(offset);
                let round = self.place_plus(run.length, -1, later);
                Datum::Scalar(self.in_round(item, round)[0])
            }
            Content::Kept { .. } => {
                return span.outside("a place in a list of only some of the items");
            }
            Content::OfEachCase(item) if self.is_the_running_case(offset) => item.clone(),
            Content::OfEachCase(_) => return span.outside("reading what another case has left"),
            Content::Unknown => return span.refuse(format!("this {UNKNOWN}")),
        })
    }

    /// What a pass worked out in one of its rounds.
    pub fn in_round(&mut self, template: &Template, round: Id) -> Vec<Id> {
        self.build.inline(&template.0, |outer| outer.unwrap_or(round))
    }
}
