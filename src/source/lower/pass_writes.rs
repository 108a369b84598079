//! What the rounds of a pass write to lists.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::markers::{Marker, has_input};
use super::memory::{Content, Datum, ItemRun, Template};
use super::passages::Snapshot;
use super::state::Lowering;
use crate::ir::{Compare, Id, LinearForm, Pass, StandIn, Value};
use crate::source::syntax::{Reading, Span};

/// What each round writes to a list.
#[derive(Clone, PartialEq)]
pub(super) enum Write {
    /// One place: this one in the first round, and then the next, or the one before.
    InTurn { first: LinearForm, is_reversed: bool },
    /// At most one new item at its end.
    Pushed,
}

/// The round that stands for all.
pub(super) struct Round<'s> {
    pub start: &'s Snapshot,
    pub pass: Pass,
    /// The loop's other variables.
    pub carried: Vec<Id>,
}

impl Lowering<'_> {
    /// What so many rounds have written.
    pub(super) fn record_write(
        &mut self,
        list: usize,
        write: &Write,
        rounds: Id,
        content: Content,
    ) {
        let run = match write {
            Write::Pushed => match self.ends(list, Span::default()) {
                // Its ends tell whether the list is still as the pass left it.
                Ok([start, length]) if content != Content::Unknown => {
                    self.run_of(start, length, content)
                }
                _ => self.unknown_run(),
            },
            Write::InTurn { first, is_reversed } => {
                let mut start = self.build.of_form(first);
                if *is_reversed {
                    let past = self.place_after(start);
                    start = self.place_plus(past, -1, rounds);
                }
                self.run_of(start, rounds, content)
            }
        };
        let runs = self.runs(list);
        self.set_runs(list, runs.iter().cloned().chain([run]));
    }

    pub(super) fn write_at(&self, list: usize, place: Id, round: &Round) -> Option<Write> {
        let place = self.build.form(place);
        let end = self.scalar(&self.peek(self.memory.lists[list].ends[1]), Span::default()).ok()?;
        if place == LinearForm::of(end) && round.carried.contains(&end) {
            return Some(Write::Pushed);
        }
        let (first, slope) = (place.without(round.pass.round), place.multiple_of(round.pass.round));
        let is_older = first.multiples.keys().all(|term| term.index() < round.start.size);
        (is_older && slope.abs() == 1).then_some(Write::InTurn { first, is_reversed: slope < 0 })
    }

    /// What the round has written to each list, as a function of its number.
    pub(super) fn written_contents(
        &mut self,
        writes: &BTreeMap<usize, Write>,
        round: &Round,
        before: usize,
        span: Span,
    ) -> Reading<Vec<(usize, Content)>> {
        let mut contents = Vec::new();
        for (&list, write) in writes {
            let Some(top) = self.runs(list).last().cloned() else { continue };
            let content = match (write, &top.content) {
                (&Write::InTurn { is_reversed, .. }, _) => {
                    match self.read_place(list, top.start, span)? {
                        item if self.is_the_same_in_each(&item, round) => Some(Content::Same(item)),
                        Datum::Scalar(item) => self
                            .template(&[item], round)
                            .map(|item| Content::Written { item, is_reversed }),
                        _ => None,
                    }
                }
                (Write::Pushed, &Content::Same(Datum::Scalar(item))) => {
                    self.require_one_push(list, &top, before, round, span)?;
                    let rounds = round.pass.rounds;
                    self.template(&[top.only_if, item], round)
                        .map(|item| Content::Kept { item, rounds })
                }
                _ => None,
            };
            contents.push((list, content.unwrap_or(Content::Unknown)));
        }
        Ok(contents)
    }

    /// The list was empty at first, and a round makes it longer just where it writes.
    fn require_one_push(
        &mut self,
        list: usize,
        written: &ItemRun,
        before: usize,
        round: &Round,
        span: Span,
    ) -> Reading<()> {
        let ([start, end], end_slot) = (self.ends(list, span)?, self.memory.lists[list].ends[1]);
        let first_end = self.memory.held_at(end_slot, round.start.mark).map(|it| it.datum.clone());
        let keeps_its_start =
            self.memory.written_since(before).all(|it| it != self.memory.lists[list].ends[0]);
        let zero = self.place_number(0);
        if first_end != Some(Datum::Scalar(zero)) || start != zero || !keeps_its_start {
            return span.outside("adding some of the items to a list that has others");
        }
        let longer = self.place_after(written.start);
        let due = self.build.select(written.only_if, longer, written.start);
        let differs = self.build.compare(Compare::Ne, due, end);
        self.unsettle_if(
            differs,
            "changes the length of a list in a way that is not followed",
            span,
        )
    }

    fn is_the_same_in_each(&self, item: &Datum, round: &Round) -> bool {
        let is_older = |id: Id| id.index() < round.start.size;
        let Datum::Scalar(value) = *item else { return false };
        match self.build.constant_text(value) {
            Some(text) => self
                .markers
                .within(text)
                .all(|it| !matches!(it, Marker::Number(id) if !is_older(id))),
            None => is_older(value) || self.build.constant_value(value).is_some(),
        }
    }

    /// Nothing if the values depend on what earlier rounds have worked out.
    fn template(&self, values: &[Id], round: &Round) -> Option<Template> {
        let is_a_word =
            |&it: &Id| self.is_text(&Datum::Scalar(it)) && !self.build.is_never(it, has_input);
        let mut is_alone = !values.iter().any(is_a_word);
        let circuit = self.build.so_far().circuit(values, &[], |id| match id {
            _ if self.build.constant_value(id).is_some() => None,
            _ if id == round.pass.is_running => Some(StandIn::Constant(Value(1))),
            _ if id == round.pass.round => Some(StandIn::Input(None)),
            _ if id.index() < round.start.size || round.carried.contains(&id) => {
                is_alone &= !round.carried.contains(&id);
                Some(StandIn::Input(Some(id)))
            }
            _ => None,
        });
        is_alone.then(|| Template(Rc::new(circuit)))
    }
}
