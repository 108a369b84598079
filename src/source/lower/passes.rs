//! A loop that goes round as often as a list is long, lowered as one round that stands for all.
//!
//! A plan is a guess of what each round changes. It counts only once a round that was lowered under
//! it has borne it out.

use std::collections::BTreeMap;

use super::flow::PathWork;
use super::memory::{Content, Datum, Held, Home};
use super::pass_writes::{Round, Write};
use super::passages::{Passages, Snapshot};
use super::state::Lowering;
use crate::ir::{Binary, Compare, Id, LinearForm, Loop, Overflow, Pass, SignTest, StandIn};
use crate::source::syntax::{Reading, Span};

const MOST_PLANS: usize = 8;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct PassPlan {
    /// The slots that each round changes by one amount.
    counters: BTreeMap<usize, i128>,
    passages: Passages,
    /// By the number of the list.
    writes: BTreeMap<usize, Write>,
}

impl<'a> Lowering<'a> {
    /// Whether it is worked out from a list's length, and from nothing that varies within a case.
    pub fn is_a_size(&self, form: &LinearForm) -> bool {
        let is_a_size = |&at: &usize| {
            at >= self.parameters.len() || self.shapes.is_some_and(|shapes| shapes.is_a_size(at))
        };
        self.build.parameters_in(form).is_some_and(|all| all.iter().any(is_a_size))
    }

    /// From what the first round has changed since `start`, which it takes back.
    pub fn first_plan(&mut self, start: &Snapshot, span: Span) -> Reading<PassPlan> {
        let (changes, mut plan) = (self.changes_to_older(start), PassPlan::default());
        self.memory.undo(start.mark);
        for (slot, after) in changes {
            match self.change_of(slot, after.as_ref()).and_then(|it| it.as_constant()) {
                Some(step) => _ = plan.counters.insert(slot, step),
                // The first round's place is a constant, and tells nothing of the others'.
                None if matches!(self.memory.home(slot), Home::List(_)) => {}
                None => self.plan_passage(&mut plan.passages, slot, after, span)?,
            }
        }
        Ok(plan)
    }

    /// How much more an integer is than what the slot holds, if both are sure to be set.
    pub fn change_of(&self, slot: usize, after: Option<&Held>) -> Option<LinearForm> {
        let [before, after] = [self.memory.get(slot), after].map(|held| match *held? {
            Held { datum: Datum::Scalar(value), is_set } if self.truth_of(is_set)? => Some(value),
            _ => None,
        });
        self.build.difference(after?, before?)
    }

    /// What a slot holds, plus so much, in its own type.
    pub fn increased(
        &mut self,
        slot: usize,
        more: Option<LinearForm>,
        span: Span,
    ) -> Reading<Datum> {
        let first = self.scalar(&self.peek(slot), span)?;
        let Some(sum) = more.and_then(|more| more.plus(1, &self.build.form(first))) else {
            return span.outside("a count as large as this");
        };
        let sum = self.build.of_form(&sum);
        Ok(Datum::Scalar(self.build.cast(self.build.ty(first), Overflow::Wrap, sum, span)))
    }

    /// Says whether a list's length counts the rounds. If not, or on a refusal, all is as it was.
    pub fn pass(
        &mut self,
        mut plan: PassPlan,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Reading<bool> {
        let start = self.snapshot();
        for _ in 0..MOST_PLANS {
            let Some((distance, stride)) = self.distance(&plan, span, body) else {
                return Ok(false);
            };
            let is_done = self.try_pass(&mut plan, &distance, stride, span, body);
            if matches!(is_done, Ok(true)) {
                return is_done;
            }
            self.roll_back(&start);
            is_done?;
        }
        span.outside("a pass whose rounds differ so much")
    }

    /// A guess, from the first test of a counter against a length: the loop goes round while the
    /// stride times the round is below the distance.
    fn distance(
        &mut self,
        plan: &PassPlan,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Option<(LinearForm, i128)> {
        let (start, zero) = (self.snapshot(), self.place_number(0));
        let round = self.build.carried(zero);
        let longest =
            self.shapes.iter().flat_map(|it| it.each()).map(|it| *it.1.lengths.end()).max();
        self.build.assume_within(round, [0, longest.unwrap_or(1).into()]);
        self.carry(&plan.passages);
        let tests = self.set_counters(plan, round, span).map(|()| self.trial(body).0);
        let is_it = |test: &&SignTest| {
            test.difference.multiple_of(round) != 0
                && self.is_a_size(&test.difference.without(round))
        };
        let found = tests.unwrap_or_default().iter().find(is_it).and_then(
            |SignTest { difference, order }| {
                let slope = difference.multiple_of(round);
                let takes_zero = match order {
                    Compare::Ge | Compare::Lt => slope < 0,
                    Compare::Le | Compare::Gt => slope > 0,
                    Compare::Eq | Compare::Ne => false,
                };
                let distance = LinearForm::constant(takes_zero.into())
                    .plus(-slope.signum(), &difference.without(round))?;
                let distance = self.build.of_form(&distance);
                let older = |id: Id| (id.index() < start.size).then_some(StandIn::Input(id));
                Some((self.build.so_far().circuit(&[distance], &[], older), slope.abs()))
            },
        );
        self.roll_back(&start);
        let (distance, stride) = found.filter(|it| it.0.ssa.faulting().next().is_none())?;
        let distance = self.build.inline(&distance, |&id| id)[0];
        Some((self.build.form(distance), stride))
    }

    /// The distance over the stride, rounded up, and never below 0.
    pub fn rounds_for(&mut self, distance: &LinearForm, stride: i128, span: Span) -> Reading<Id> {
        let ahead = distance.plus(stride - 1, &LinearForm::constant(1));
        let Some((ahead, most)) =
            ahead.and_then(|it| Some((it.clone(), self.build.greatest(&it)?)))
        else {
            return span.outside("a loop as long as this");
        };
        let (dividend, zero) = (self.build.of_form(&ahead), self.place_number(0));
        let dividend = self.build.binary(Binary::Max, Overflow::Wrap, dividend, zero, span);
        let divisor = self.place_number(stride as usize);
        let rounds = self.build.binary(Binary::Div, Overflow::Wrap, dividend, divisor, span);
        if self.build.form(rounds) == LinearForm::of(rounds) && rounds != dividend
            || self.build.form(dividend) != ahead
        {
            self.build.assume_within(rounds, [0, most.max(0) / stride]);
            let covered = self.build.form(rounds).times(stride);
            self.assume(covered.as_ref().and_then(|it| it.plus(-1, distance)));
            if self.build.form(dividend) == ahead {
                self.assume(covered.and_then(|it| ahead.plus(-1, &it)));
            }
        }
        Ok(rounds)
    }

    /// That it is not negative. Nothing stands for a form that is too large to be of use.
    pub fn assume(&mut self, form: Option<LinearForm>) {
        if let Some(form) = form {
            self.build.assume_not_negative(form);
        }
    }

    /// Of a number below the [`Self::rounds_for`] this distance.
    pub fn assume_a_round(&mut self, round: Id, rounds: Id, distance: &LinearForm, stride: i128) {
        for (limit, stride) in [(&self.build.form(rounds), 1), (distance, stride)] {
            let left = limit.plus(-stride, &LinearForm::of(round));
            self.assume(left.and_then(|it| it.plus(-1, &LinearForm::constant(1))));
        }
    }

    fn set_counters(&mut self, plan: &PassPlan, round: Id, span: Span) -> Reading<()> {
        for (&slot, &step) in &plan.counters {
            let count = self.increased(slot, self.build.form(round).times(step), span)?;
            self.store(slot, count);
        }
        Ok(())
    }

    /// Lowers the body once, and is done if that bears the plan out. Else it mends the plan.
    fn try_pass(
        &mut self,
        plan: &mut PassPlan,
        distance: &LinearForm,
        stride: i128,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Reading<bool> {
        let (rounds, zero) = (self.rounds_for(distance, stride, span)?, self.place_number(0));
        let (start, passes) = (self.snapshot(), self.build.passes());
        let round = self.build.carried(zero);
        let most = self.build.greatest(&self.build.form(rounds)).unwrap_or(i128::MAX);
        self.build.assume_within(round, [0, most]);
        let variables = self.carry(&plan.passages);
        let loop_variables = self.memory.changes_since(start.mark, |_| true);
        let first_of_the_body = self.build.size();
        let is_due = self.build.compare(Compare::Lt, round, rounds);
        let is_running = self.build.and(start.guard, is_due);
        self.build.set_guard(is_running);
        self.assume_a_round(round, rounds, distance, stride);
        self.set_counters(plan, round, span)?;
        self.hide_earlier_writes(plan, round);

        let before = self.memory.mark();
        body(self)?;
        if self.build.passes() > passes {
            return span.outside("a pass over a list within another");
        }
        if self.streams.opened.len() > start.opened {
            return span.outside("opening a stream again");
        }
        if self.is_unreached() {
            return span.outside("a pass that ends in its first round");
        }
        let mut carried = self.next_values(&variables);
        let pass = Pass { round, rounds, is_running };
        let this_round =
            Round { start: &start, pass, carried: carried.iter().map(|it| it.0).collect() };
        carried.push((round, self.place_after(round)));
        let planned = plan.clone();
        let contents = self.written_contents(&planned.writes, &this_round, before, span);
        self.mend(plan, &this_round, before, span)?;
        if *plan != planned {
            return Ok(false);
        }
        let contents = contents?;

        let looped =
            Loop { entered: start.guard, carried, body: first_of_the_body, pass: Some(pass) };
        self.build.repeat(looped, span);
        self.build.end_assumptions(start.assumptions, start.size);
        for (slot, held) in loop_variables {
            self.set(slot, held);
        }
        self.leave_early_exits(&start);
        self.set_counters(plan, rounds, span)?;
        for (list, content) in contents {
            self.record_write(list, &plan.writes[&list], rounds, content);
        }
        Ok(true)
    }

    fn hide_earlier_writes(&mut self, plan: &PassPlan, round: Id) {
        for (&list, write) in &plan.writes {
            self.record_write(list, write, round, Content::Unknown);
        }
    }

    /// Holds the plan against what the body has changed since `before`, and takes the round back.
    fn mend(
        &mut self,
        plan: &mut PassPlan,
        round: &Round,
        before: usize,
        span: Span,
    ) -> Reading<()> {
        let changes = self.changes_to_older(round.start);
        self.memory.undo(before);
        let (mut others, mut is_followed) = (Vec::new(), true);
        for (slot, after) in changes {
            let step = self.change_of(slot, after.as_ref()).and_then(|it| it.as_constant());
            let is_kept = self.memory.get(slot) == after.as_ref();
            if step.is_some() && plan.counters.get(&slot) == step.as_ref() {
                continue;
            }
            plan.counters.remove(&slot);
            match (after, self.memory.home(slot)) {
                (Some(Held { datum: Datum::Runs(_), .. }), Home::List(list)) if is_kept => {
                    plan.writes.remove(&list);
                }
                (Some(Held { datum: Datum::Runs(runs), .. }), Home::List(list)) => {
                    let write = match runs.strip_prefix(&*self.runs(list)) {
                        Some([only]) if self.build.form(only.length).as_constant() == Some(1) => {
                            self.write_at(list, only.start, round)
                        }
                        _ => None,
                    };
                    match write {
                        Some(write) => _ = plan.writes.insert(list, write),
                        None => is_followed = false,
                    }
                }
                (after, _) if !is_kept || plan.passages.contains_key(&slot) => {
                    others.push((slot, after))
                }
                _ => {}
            }
        }
        let planned = plan.passages.clone();
        self.memory.undo(round.start.mark);
        for (slot, after) in others {
            self.plan_passage(&mut plan.passages, slot, after, span)?;
        }
        if !is_followed && plan.passages == planned {
            return span.outside("a pass that writes to places which its items choose");
        }
        Ok(())
    }

    /// The paths that have left the loop do not come to its end.
    fn leave_early_exits(&mut self, start: &Snapshot) {
        let mut goes_on = start.guard;
        for (landing, &earlier) in self.landings.iter_mut().zip(&start.jumps) {
            for arrival in &mut landing.arrivals[earlier..] {
                let stays = self.build.not(arrival.when);
                goes_on = self.build.and(goes_on, stays);
                arrival.when = self.build.and(start.guard, arrival.when);
            }
        }
        self.build.set_guard(goes_on);
    }
}
