//! The loop over a file's cases, lowered as one iteration that stands for any case of any file.
//!
//! What earlier cases have left becomes an unknown of the file. The case is worked out as it would be
//! alone if no such unknown is left in its formula.

use std::collections::BTreeMap;

use super::flow::PathWork;
use super::markers::Marker;
use super::memory::{Content, Datum, Held, Home, ListKind};
use super::passages::Snapshot;
use super::state::{AnyFile, Lowering};
use crate::ir::{Compare, Id, LinearForm, Overflow, SignTest};
use crate::source::syntax::{Reading, Span, Type};

const MOST_PLANS: usize = 8;

/// What a slot holds when a case begins.
#[derive(Clone, PartialEq)]
enum Legacy {
    /// What it held at first, and this much more for each earlier case.
    Sum(LinearForm),
    /// Any value of this type.
    Number(Type),
    /// Any text. The case may add to it.
    Text,
    /// Any items.
    Runs,
    /// Some iterator that is used up, which is as good as any other.
    Spent,
    Unknown,
}

type Legacies = BTreeMap<usize, Legacy>;

impl<'a> Lowering<'a> {
    fn any_file(&mut self) -> &mut AnyFile {
        self.file.as_mut().expect("only the cases of any file are counted")
    }

    pub fn is_in_a_case(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_in_a_case)
    }

    pub fn counts_the_cases(&self, test: &SignTest) -> bool {
        let mentions = |&term: &Id| test.difference.multiple_of(term) != 0;
        self.file
            .as_ref()
            .is_some_and(|file| !file.is_in_a_case && file.sums[0].1.iter().all(mentions))
    }

    /// Whether it is the number of cases before the one that the loop has come to.
    pub fn is_the_running_case(&self, number: Id) -> bool {
        self.file.as_ref().filter(|file| file.is_in_a_case).is_some_and(|file| {
            let gap = self.build.form(number).plus(-1, &LinearForm::of(file.sums[0].1[0]));
            gap.is_some_and(|gap| {
                [self.build.least(&gap), self.build.greatest(&gap)] == [Some(0); 2]
            })
        })
    }

    /// Leaves all as it is after the last case's iteration.
    pub fn every_case(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        if !self.is_always_reached() {
            return span.outside("a loop over the cases that is not always reached");
        }
        self.any_file().is_in_a_case = true;
        let done = self.first_legacies(span, body).and_then(|mut legacies| {
            let start = self.snapshot();
            for _ in 0..MOST_PLANS {
                if self.try_any_case(&mut legacies, span, body)? {
                    return Ok(());
                }
                self.roll_back(&start);
            }
            span.outside("a loop over cases that differ so much")
        });
        self.any_file().is_in_a_case = false;
        done
    }

    /// A guess, from what the first case changes.
    fn first_legacies(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<Legacies> {
        let start = self.snapshot();
        for (_, [earlier, _]) in self.any_file().sums.clone() {
            self.assume(LinearForm::of(earlier).times(-1));
        }
        self.run_a_case(&start, span, body)?;
        let (changes, mut legacies) = (self.changes_to_older(&start), Legacies::new());
        let spent = Vec::from_iter(changes.keys().map(|&slot| self.is_spent(slot)));
        self.memory.undo(start.mark);
        for ((slot, after), is_spent) in changes.into_iter().zip(spent) {
            let change = self.change_of(slot, after.as_ref());
            let legacy = match change.filter(|it| self.any_file().over_all(it).is_some()) {
                _ if self.is_of_the_reader(slot) => continue,
                Some(change) => Legacy::Sum(change),
                None if is_spent && self.is_spent(slot) => Legacy::Spent,
                None => self.legacy_of(slot, after.as_ref()),
            };
            legacies.insert(slot, legacy);
        }
        self.roll_back(&start);
        Ok(legacies)
    }

    fn is_of_the_reader(&self, slot: usize) -> bool {
        [self.streams.cursor, self.streams.taken].contains(&slot)
    }

    fn is_spent(&mut self, slot: usize) -> bool {
        let list = self.list_in(&self.peek(slot), ListKind::Iterator, Span::default());
        let ends = list.and_then(|list| self.ends(list, Span::default()));
        ends.is_ok_and(|[start, end]| self.is_sure(Compare::Eq, start, end))
    }

    /// The least that can be said of a slot, which held `after` at the end of a case.
    fn legacy_of(&self, slot: usize, after: Option<&Held>) -> Legacy {
        let kind = |held: &Held| match held.datum {
            _ if self.is_text(&held.datum) => Legacy::Text,
            Datum::Scalar(value) => Legacy::Number(self.build.ty(value)),
            Datum::Runs(_) => Legacy::Runs,
            _ => Legacy::Unknown,
        };
        match [self.memory.get(slot), after].map(|held| held.map(kind)) {
            [None, Some(Legacy::Number(ty))] => Legacy::Number(ty),
            [Some(before), Some(after)] if before == after => before,
            _ => Legacy::Unknown,
        }
    }

    /// The body must come to its end, and read either nothing or just one case.
    fn run_a_case(&mut self, start: &Snapshot, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        let cursor = self.cursor(span)?;
        self.streams.began_with_a_word = None;
        body(self)?;
        let has_left =
            self.landings.iter().map(|it| it.arrivals.len()).ne(start.jumps.iter().copied());
        if has_left || self.is_unreached() {
            return span.outside("a loop over the cases that some case leaves");
        }
        self.build.set_guard(start.guard);
        self.leave_list(span)?;
        let (case_start, end) = (self.any_file().case_start, self.cursor(span)?);
        let length = self.streams.input.as_ref().map_or(0, |input| input.len());
        // What is left of a case is at most its last line end, as is what is left before the first.
        let is_in_step = match (case_start.checked_sub(cursor), length - end) {
            (Some(before @ 0..=1), after @ 0..=1) => {
                before == after || self.streams.began_with_a_word == Some(true)
            }
            _ => false,
        };
        if end != cursor && !is_in_step {
            return span.outside("a loop that reads other than one case each time round");
        }
        Ok(())
    }

    /// Lowers the body once, and is done if that bears the legacies out. Else it mends them.
    fn try_any_case(
        &mut self,
        legacies: &mut Legacies,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Reading<bool> {
        let start = self.snapshot();
        for (&slot, legacy) in &*legacies {
            self.inherit(slot, legacy, span)?;
        }
        let before = self.memory.mark();
        self.run_a_case(&start, span, body)?;
        let changes = self.changes_to_older(&start);
        let spent = Vec::from_iter(changes.keys().map(|&slot| self.is_spent(slot)));
        self.memory.undo(before);
        let mut others = Vec::new();
        for ((&slot, after), is_spent) in changes.iter().zip(spent) {
            let is_borne_out = match legacies.get(&slot) {
                Some(Legacy::Sum(change)) => {
                    self.change_of(slot, after.as_ref()).as_ref() == Some(change)
                }
                Some(Legacy::Spent) => is_spent,
                Some(legacy) => {
                    *legacy == Legacy::Unknown || self.legacy_of(slot, after.as_ref()) == *legacy
                }
                None => self.is_of_the_reader(slot) || self.memory.get(slot) == after.as_ref(),
            };
            if !is_borne_out {
                others.push((slot, after));
            }
        }
        self.memory.undo(start.mark);
        for &(slot, after) in &others {
            legacies.insert(slot, self.legacy_of(slot, after.as_ref()));
        }
        if others.is_empty() {
            let mut last = Vec::new();
            for (&slot, after) in &changes {
                last.push((slot, self.after_all_cases(slot, after.clone(), legacies, span)?));
            }
            for (slot, held) in last {
                self.set(slot, held);
            }
        }
        Ok(others.is_empty())
    }

    fn inherit(&mut self, slot: usize, legacy: &Legacy, span: Span) -> Reading<()> {
        let datum = match legacy {
            Legacy::Sum(change) => {
                let earlier = self.any_file().around(change, 0);
                self.increased(slot, earlier, span)?
            }
            Legacy::Number(ty) => {
                let held = self.any_number(slot, *ty);
                self.set(slot, Some(held));
                return Ok(());
            }
            Legacy::Text => {
                let left = self.marked(Marker::Left(slot));
                Datum::Rope(self.pieces(&left).unwrap_or_default().into())
            }
            Legacy::Runs => Datum::Runs([self.unknown_run()].into()),
            Legacy::Spent => return Ok(()),
            Legacy::Unknown => Datum::Unknown,
        };
        self.store(slot, datum);
        Ok(())
    }

    fn any_number(&mut self, slot: usize, ty: Type) -> Held {
        let [value, mut is_set] = [ty, Type::Bool].map(|ty| {
            let unknown = self.unknown_of_the_file();
            self.build.cast(ty, Overflow::Wrap, unknown, Span::default())
        });
        if self.memory.get(slot).is_some_and(|held| self.truth_of(held.is_set) == Some(true)) {
            is_set = self.build.boolean(true);
        }
        Held { datum: Datum::Scalar(value), is_set }
    }

    /// Of a slot that holds what it did at first, and that any one case leaves as `after`.
    fn after_all_cases(
        &mut self,
        slot: usize,
        after: Option<Held>,
        legacies: &Legacies,
        span: Span,
    ) -> Reading<Option<Held>> {
        let datum = after.as_ref().map_or(Datum::Unknown, |held| held.datum.clone());
        let is_constant = |id| self.build.constant_value(id).is_some();
        let datum = match (legacies.get(&slot), &datum, self.memory.home(slot)) {
            (None, ..) => return Ok(after),
            (Some(Legacy::Sum(change)), ..) => {
                let all = self.any_file().over_all(change);
                self.increased(slot, all, span)?
            }
            (Some(Legacy::Number(_)), &Datum::Scalar(value), _)
                if is_constant(value)
                    && after.as_ref().is_some_and(|it| is_constant(it.is_set)) =>
            {
                return Ok(after);
            }
            (Some(Legacy::Number(ty)), ..) => return Ok(Some(self.any_number(slot, *ty))),
            (Some(Legacy::Text), ..) => {
                self.added_by_each_case(slot, &datum).unwrap_or(Datum::Unknown)
            }
            (Some(Legacy::Runs), Datum::Runs(runs), Home::List(list)) => {
                let mut all = self.unknown_run();
                let [start, end] = self.ends(list, span)?;
                let [start_slot, end_slot] = self.memory.lists[list].ends;
                let own_place = self.any_file().around(&LinearForm::constant(1), 0);
                // The list was empty, and each case adds one text to it.
                if let [_, own] = &runs[..]
                    && let Content::Same(item) = &own.content
                    && self.is_text(item)
                    && [start, end].iter().all(|&it| self.build.form(it) == LinearForm::default())
                    && !legacies.contains_key(&start_slot)
                    && legacies.get(&end_slot) == Some(&Legacy::Sum(LinearForm::constant(1)))
                    && Some(self.build.form(own.start)) == own_place
                    && self.truth_of(own.only_if) == Some(true)
                {
                    all.content = Content::OfEachCase(item.clone());
                }
                Datum::Runs([all].into())
            }
            _ => Datum::Unknown,
        };
        Ok(Some(self.held(datum)))
    }

    /// The text after all cases, if each only adds to it.
    fn added_by_each_case(&mut self, slot: usize, after: &Datum) -> Option<Datum> {
        let (left, mut added) = (self.marked(Marker::Left(slot)), self.pieces(after)?);
        if added.is_empty() || Datum::Scalar(added.remove(0)) != left {
            return None;
        }
        let each = self.once_for_each_case(&Datum::Rope(added.into()), "")?;
        Some(Datum::Rope([self.pieces(&self.peek(slot))?, self.pieces(&each)?].concat().into()))
    }

    /// Nothing if the text holds what other cases have printed.
    pub fn once_for_each_case(&mut self, text: &Datum, end: &str) -> Option<Datum> {
        if self.has_output(text) {
            return None;
        }
        let [first, last] = [Marker::EachCase, Marker::EachCaseEnds].map(|it| self.marked(it));
        let all = [first, text.clone(), self.text(end), last];
        self.joined(&all, "", Span::default()).ok()
    }
}
