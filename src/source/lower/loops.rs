//! Loops: run while the input has no say in them, and from then on left in the operations.

use super::flow::PathWork;
use super::memory::Datum;
use super::passages::Passages;
use super::state::Lowering;
use crate::ir::{Loop, SignTest};
use crate::source::syntax::{Reading, Span};

/// A loop that corrects a guess ends within these, and so needs no method that follows loops.
const ITERATIONS_PEELED: usize = 2;
/// For a loop that cannot be left in the operations, as when it fills a table.
const MOST_ITERATIONS_UNROLLED: usize = 128;
/// The first round of a pass may differ from the others, as when it fetches a line.
const TRIES_FOR_A_PASS: usize = 2;

impl<'a> Lowering<'a> {
    /// Runs the body until every path has jumped out of it.
    pub fn repeat(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<Datum> {
        let outer = self.build.swap_tests(Vec::new());
        let ended = self.run_sized_part(span, body).and_then(|()| self.run_to_the_end(span, body));
        self.build.swap_tests(outer);
        ended.map(|()| Datum::Nothing)
    }

    /// Takes at once the iterations that go through a list, or through the cases of a file.
    fn run_sized_part(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        let mut first_refusal = None;
        for _ in 0..TRIES_FOR_A_PASS {
            if !self.build.keeps_facts() || self.is_unreached() {
                return Ok(());
            }
            self.leave_spent_list();
            let start = self.snapshot();
            let (tests, goes_on) = self.trial(body);
            if tests.iter().any(|test| self.counts_the_cases(test)) {
                self.roll_back(&start);
                return self.every_case(span, body);
            }
            let is_sized = goes_on && tests.iter().any(|it| self.is_a_size(&it.difference));
            let plan = is_sized.then(|| self.first_plan(&start, span));
            self.roll_back(&start);
            match plan.map(|plan| self.pass(plan?, span, body)) {
                None | Some(Ok(_)) => return Ok(()),
                Some(Err(refusal)) => first_refusal.get_or_insert(refusal),
            };
            body(self)?;
        }
        first_refusal.map_or(Ok(()), Err)
    }

    /// Runs the body once, and gives its own comparisons, and whether it may go round again.
    pub fn trial(&mut self, body: PathWork<'_, 'a>) -> (Vec<SignTest>, bool) {
        self.build.swap_tests(Vec::new());
        let goes_on = body(self).is_ok() && !self.is_unreached();
        (self.build.swap_tests(Vec::new()), goes_on)
    }

    fn run_to_the_end(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        let (mut unrolled, mut first_refusal) = (0, None);
        while !self.is_unreached() {
            let before = self.build.guard();
            self.steps += 1;
            body(self).map_err(|refusal| first_refusal.take().unwrap_or(refusal))?;
            if self.build.guard() == before || self.is_unreached() {
                continue;
            }
            unrolled += 1;
            if unrolled == ITERATIONS_PEELED {
                first_refusal = self.leave_loop(span, body).err();
            } else if unrolled == MOST_ITERATIONS_UNROLLED {
                let always = self.build.boolean(true);
                self.unsettle_if(
                    always,
                    "goes round too often for a loop that changes a list or prints",
                    span,
                )?;
                self.end_path();
            }
        }
        Ok(())
    }

    /// Tries until it knows every slot that the body changes. A refusal leaves all as it was.
    fn leave_loop(&mut self, span: Span, body: PathWork<'_, 'a>) -> Reading<()> {
        let (start, mut passages) = (self.snapshot(), Passages::new());
        loop {
            let is_done = self.try_loop(&mut passages, span, body);
            if matches!(is_done, Ok(true)) {
                return Ok(());
            }
            self.roll_back(&start);
            is_done?;
        }
    }

    /// Lowers the body once, and is done if it passes on just what `passages` say.
    fn try_loop(
        &mut self,
        passages: &mut Passages,
        span: Span,
        body: PathWork<'_, 'a>,
    ) -> Reading<bool> {
        let (start, passes) = (self.snapshot(), self.build.passes());
        let variables = self.carry(passages);
        let first_of_the_body = self.build.size();
        body(self)?;
        if self.build.passes() > passes {
            return span.outside("a pass over a list that is repeated as often as the input says");
        }
        let carried = self.next_values(&variables);
        let mut after = self.changes_to_older(&start);
        if self.is_unreached() {
            after.clear();
        }
        self.memory.undo(start.mark);
        let planned = passages.clone();
        for (slot, after) in after {
            self.plan_passage(passages, slot, after, span)?;
        }
        if *passages == planned {
            let looped =
                Loop { entered: start.guard, carried, body: first_of_the_body, pass: None };
            self.build.repeat(looped, span);
            self.end_path();
        }
        Ok(*passages == planned)
    }
}
