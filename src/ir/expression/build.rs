//! Puts an expression together, so that it can also be read as a tree.
//!
//! A node's guard holds just where a walk from the result reaches it, if that walk enters only the
//! chosen branch of each select. `compiled.rs` and `line.rs` make that walk, and read no guard.

use super::evaluate::Expression;
use crate::ir::{Binary, Builder, Compare, Id, Op, Overflow, Span, Type, Unary};

/// The caller names the whole expression in a fault, so its parts need no places.
const NOWHERE: Span = Span { start: 0, end: 0 };

/// Call it in the order of evaluation, and use each result. Booleans and numbers convert as in C.
#[derive(Default)]
pub(crate) struct ExpressionBuilder(Builder);

impl ExpressionBuilder {
    pub fn constant(&mut self, number: i64) -> Id {
        self.0.integer(Type::I64, number.into())
    }

    pub fn boolean(&mut self, truth: bool) -> Id {
        self.0.boolean(truth)
    }

    pub fn variable(&mut self, index: usize) -> Id {
        // It always fits its type, so it needs no guard.
        self.0.add(Op::Parameter(index), Type::I64, None)
    }

    /// Whether it is not zero.
    pub fn truth(&mut self, a: Id) -> Id {
        self.0.cast(Type::Bool, Overflow::Wrap, a, NOWHERE)
    }

    fn number(&mut self, a: Id) -> Id {
        self.0.cast(Type::I64, Overflow::Wrap, a, NOWHERE)
    }

    pub fn unary(&mut self, op: Unary, a: Id) -> Id {
        let a = self.number(a);
        self.0.unary(op, Overflow::Fault, a, NOWHERE)
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Id {
        let (a, b) = (self.number(a), self.number(b));
        self.0.binary(op, Overflow::Fault, a, b, NOWHERE)
    }

    pub fn compare(&mut self, op: Compare, a: Id, b: Id) -> Id {
        let (a, b) = (self.number(a), self.number(b));
        self.0.compare(op, a, b)
    }

    /// `condition ? then : otherwise`, in which only the chosen branch can fault.
    pub fn branch<E>(
        &mut self,
        condition: Id,
        then: impl FnOnce(&mut Self) -> Result<Id, E>,
        otherwise: impl FnOnce(&mut Self) -> Result<Id, E>,
    ) -> Result<Id, E> {
        let holds = self.truth(condition);
        let fails = self.0.not(holds);
        let (mut a, mut b) = (self.guarded(holds, then)?, self.guarded(fails, otherwise)?);
        if self.0.ty(a) != self.0.ty(b) {
            (a, b) = (self.number(a), self.number(b));
        }
        if let Some(truth) = self.0.constant_value(holds) {
            return Ok(if truth.is_true() { a } else { b });
        }
        // `Builder::select` would drop the condition of equal branches, and hide its faults.
        Ok(self.0.add(Op::Select(holds, a, b), self.0.ty(a), None))
    }

    fn guarded<T>(&mut self, condition: Id, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.0.guard();
        let inner = self.0.and(outer, condition);
        self.0.set_guard(inner);
        let built = build(self);
        self.0.set_guard(outer);
        built
    }

    pub fn finish(mut self, result: Id) -> Expression {
        let result = self.number(result);
        Expression::new(self.0.finish_without_verdict(result))
    }
}
