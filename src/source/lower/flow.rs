//! Choices and jumps, and what holds where paths meet again.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::memory::{Datum, Held, Home};
use super::properties::{Arrays, Typing};
use super::state::{Arrival, JumpTarget, Landing, Lowering};
use crate::ir::{Branch, Builder, Id, Overflow};
use crate::source::syntax::{Ast, Form, Operator, Prefix, Reading, Span, Type};

/// Some work on one path, and its value.
pub(crate) type PathWork<'w, 'a> = &'w mut dyn FnMut(&mut Lowering<'a>) -> Reading<Datum>;

pub(super) fn branch_at(node: &Ast) -> Branch {
    Branch { key: std::ptr::from_ref(node).addr(), span: node.span }
}

impl<'a> Lowering<'a> {
    pub fn block(&mut self, statements: &[Ast]) -> Reading<Datum> {
        let mut value = Datum::Nothing;
        for statement in statements {
            if self.is_unreached() {
                return Ok(Datum::Nothing);
            }
            value = self.run(statement)?;
        }
        Ok(value)
    }

    pub fn condition(&mut self, node: &Ast) -> Reading<Id> {
        match &node.form {
            Form::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
                self.short_circuit(*operator, operands)
            }
            Form::Unary(Prefix::Not, operand) if self.is_dynamic() => {
                let truth = self.condition(operand)?;
                Ok(self.build.not(truth))
            }
            _ => {
                let value = self.run(node)?;
                let holds = self.truthiness(&value, node.span)?;
                self.build.mark_sides(holds, branch_at(node));
                Ok(holds)
            }
        }
    }

    pub fn short_circuit(&mut self, operator: Operator, [left, right]: &[Ast; 2]) -> Reading<Id> {
        let first = self.condition(left)?;
        let goes_on = if operator == Operator::And { first } else { self.build.not(first) };
        let mut second = first;
        let go_on = &mut |this: &mut Self| {
            second = this.condition(right)?;
            Ok(Datum::Nothing)
        };
        self.choose(goes_on, go_on, &mut |_| Ok(Datum::Nothing))?;
        let connect = if operator == Operator::And { Builder::and } else { Builder::or };
        Ok(connect(&mut self.build, first, second))
    }

    /// `if` and `?:`.
    pub fn choice(
        &mut self,
        [condition, then, otherwise]: &[Ast; 3],
        span: Span,
    ) -> Reading<Datum> {
        let holds = self.condition(condition)?;
        let is_statement =
            |node: &Ast| matches!(node.form, Form::Block(_) | Form::Nothing | Form::Leave(..));
        if self.language.typing != Typing::Coercing || is_statement(then) {
            return self.choose(holds, &mut |this| this.run(then), &mut |this| this.run(otherwise));
        }
        // The type of `?:` comes from both sides, even where one is never reached.
        let mut sides = [Datum::Nothing, Datum::Nothing];
        let [a, b] = &mut sides;
        let mut yes = |this: &mut Self| this.run(then).map(|value| std::mem::replace(a, value));
        let mut no = |this: &mut Self| this.run(otherwise).map(|value| std::mem::replace(b, value));
        self.fork(holds, &mut yes, &mut no)?;
        if let [Datum::Scalar(a), Datum::Scalar(b)] = sides {
            let (a, b) = self.alike(a, b, span)?;
            return Ok(Datum::Scalar(self.build.select(holds, a, b)));
        }
        Ok(self.merge(holds, &sides[0], &sides[1]))
    }

    /// Runs only the sides that some input may reach.
    pub fn choose(
        &mut self,
        holds: Id,
        then: PathWork<'_, 'a>,
        otherwise: PathWork<'_, 'a>,
    ) -> Reading<Datum> {
        match self.truth_of(holds) {
            Some(true) => then(self),
            Some(false) => otherwise(self),
            None => self.fork(holds, then, otherwise),
        }
    }

    fn fork(
        &mut self,
        holds: Id,
        then: PathWork<'_, 'a>,
        otherwise: PathWork<'_, 'a>,
    ) -> Reading<Datum> {
        self.build.mark_sides(holds, self.running);
        let (fails, mark) = (self.build.not(holds), self.memory.mark());
        let (mut arrivals, mut ends, mut has_jumped) = (Vec::new(), Vec::new(), false);
        for (when, side) in [(holds, then as PathWork), (fails, otherwise)] {
            self.when(when, |this| {
                let entered = this.build.guard();
                let value = side(this)?;
                has_jumped |= this.build.guard() != entered;
                ends.push(this.build.guard());
                if !this.is_unreached() {
                    let changes = this.memory.changes_since(mark, |_| true);
                    arrivals.push(Arrival { when, changes, value });
                }
                this.memory.undo(mark);
                Ok(())
            })?;
        }
        if has_jumped {
            let goes_on = self.build.or(ends[0], ends[1]);
            self.build.set_guard(goes_on);
        }
        Ok(self.meet(arrivals))
    }

    /// Runs a body that jumps to this target may leave early. Gives the paths that reach its end.
    pub fn arrivals_at(
        &mut self,
        target: JumpTarget,
        body: PathWork<'_, 'a>,
    ) -> Reading<Vec<Arrival>> {
        let (entered, mark, outer) = (self.build.guard(), self.memory.mark(), self.pending_jumps());
        let (shared_writes, lists) = (self.shared_writes, self.memory.lists.len());
        self.landings.push(Landing { target, mark, shared_writes, lists, arrivals: Vec::new() });
        let value = body(self)?;
        self.jump(target, value);
        let arrivals = self.landings.pop().map_or_else(Vec::new, |landing| landing.arrivals);
        self.memory.undo(mark);
        // Where nothing jumped further, the guard is as it was, and need not look any more complex.
        let reached = if self.pending_jumps() == outer && !arrivals.is_empty() {
            entered
        } else {
            let never = self.build.boolean(false);
            arrivals.iter().fold(never, |reached, arrival| self.build.or(reached, arrival.when))
        };
        self.build.set_guard(reached);
        Ok(arrivals)
    }

    pub fn landing(&mut self, target: JumpTarget, body: PathWork<'_, 'a>) -> Reading<Datum> {
        let arrivals = self.arrivals_at(target, body)?;
        Ok(self.meet(arrivals))
    }

    fn pending_jumps(&self) -> usize {
        self.landings.iter().map(|landing| landing.arrivals.len()).sum()
    }

    pub fn jump(&mut self, target: JumpTarget, value: Datum) {
        if self.is_unreached() {
            return;
        }
        let Some(at) = self.landings.iter().rposition(|landing| landing.target == target) else {
            return;
        };
        let Landing { mark, shared_writes, lists, .. } = self.landings[at];
        let changes = match target {
            JumpTarget::Return(_) if shared_writes == self.shared_writes => Default::default(),
            JumpTarget::Return(routine) => self.memory.changes_since(mark, |home| match home {
                Home::List(list) => list < lists || self.language.arrays != Arrays::Scoped,
                _ => home != Home::Routine(routine),
            }),
            _ => self.memory.changes_since(mark, |_| true),
        };
        self.landings[at].arrivals.push(Arrival { when: self.build.guard(), changes, value });
        self.end_path();
    }

    /// The paths' changes have been undone. No input takes two of them.
    pub fn meet(&mut self, mut arrivals: Vec<Arrival>) -> Datum {
        let slots: BTreeSet<usize> =
            arrivals.iter().flat_map(|it| it.changes.keys()).copied().collect();
        let Some(last) = arrivals.pop() else { return Datum::Nothing };
        self.steps += slots.len() * arrivals.len();
        for slot in slots {
            let before = self.memory.get(slot).cloned();
            let on = |arrival: &Arrival| arrival.changes.get(&slot).unwrap_or(&before).clone();
            let earlier = arrivals.iter().rev();
            let held = earlier.fold(on(&last), |later, it| self.merge_held(it.when, on(it), later));
            self.set(slot, held);
        }
        arrivals.iter().rev().fold(last.value, |later, it| self.merge(it.when, &it.value, &later))
    }

    fn merge_held(&mut self, from_a: Id, a: Option<Held>, b: Option<Held>) -> Option<Held> {
        if a == b {
            return a;
        }
        let [a, b] = [a, b].map(|held| held.filter(|held| held.datum != Datum::Nothing));
        let unset =
            Held { is_set: self.build.boolean(false), ..a.as_ref().or(b.as_ref())?.clone() };
        let [a, b] = [a, b].map(|held| held.unwrap_or_else(|| unset.clone()));
        let datum = self.merge(from_a, &a.datum, &b.datum);
        Some(Held { datum, is_set: self.build.select(from_a, a.is_set, b.is_set) })
    }

    pub fn merge(&mut self, from_a: Id, a: &Datum, b: &Datum) -> Datum {
        match (a, b) {
            _ if a == b => a.clone(),
            (&Datum::Scalar(a), &Datum::Scalar(b)) => {
                let types = [a, b].map(|value| self.build.ty(value));
                let are_numbers = types.contains(&Type::SAFE_INTEGER) && types.contains(&Type::F64);
                let [a, b] = match types {
                    _ if are_numbers => [a, b]
                        .map(|it| self.build.cast(Type::F64, Overflow::Wrap, it, Span::default())),
                    [one, other] if one == other => [a, b],
                    _ => return Datum::Unknown,
                };
                Datum::Scalar(self.build.select(from_a, a, b))
            }
            (Datum::Tuple(a), Datum::Tuple(b)) if a.len() == b.len() => Datum::Tuple(
                a.iter().zip(b.iter()).map(|(a, b)| self.merge(from_a, a, b)).collect(),
            ),
            (Datum::Optional(a_is, a), Datum::Optional(b_is, b)) => Datum::Optional(
                self.build.select(from_a, *a_is, *b_is),
                Rc::new(self.merge(from_a, a, b)),
            ),
            (Datum::Runs(a), Datum::Runs(b)) => self.merge_runs(from_a, a, b),
            _ => self.merge_texts(from_a, a, b).unwrap_or(Datum::Unknown),
        }
    }
}
