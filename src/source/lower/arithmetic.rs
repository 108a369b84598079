//! What the arithmetic functions mean where variables have types.

use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Binary, Compare, Id, Overflow, Unary};
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

impl Lowering<'_> {
    pub fn arithmetic(
        &mut self,
        library: Library,
        name: Span,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        library.require_operands(arguments.len(), name)?;
        let arguments =
            arguments.iter().map(|it| self.number(it, span)).collect::<Reading<Vec<_>>>()?;
        self.semantics.arithmetic(self, library, name, &arguments, span).map(Datum::Scalar)
    }

    pub fn typed_arithmetic(
        &mut self,
        library: Library,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        let (first, last) = (arguments[0], arguments[arguments.len() - 1]);

        match library {
            Library::Sqrt => self.of_float(Unary::Sqrt, first, span),
            Library::Floor => self.of_float(Unary::Floor, first, span),
            Library::Ceil => self.of_float(Unary::Ceil, first, span),
            Library::Trunc => self.of_float(Unary::Trunc, first, span),
            Library::Fabs => self.of_float(Unary::Abs, first, span),

            Library::Round => self.of_float(Unary::Round, first, span),
            Library::Abs => {
                let number = self.promoted(first, span)?;
                let ty = self.build.ty(number);
                if ty.is_int() && !ty.is_signed() {
                    return self.mismatch(number, "a number that has a sign", span);
                }
                Ok(self.build.unary(Unary::Abs, self.overflow_of(number), number, span))
            }
            Library::Isqrt => {
                let number = self.promoted(first, span)?;
                self.require_int(number, span)?;
                Ok(self.build.unary(Unary::Isqrt, Overflow::Fault, number, span))
            }
            Library::Min => self.extreme(Binary::Min, first, last, span),
            Library::Max => self.extreme(Binary::Max, first, last, span),
            Library::IsMultipleOf | Library::DivCeil => {
                self.by_division(library, first, last, span)
            }
        }
    }

    fn of_float(&mut self, operation: Unary, number: Id, span: Span) -> Reading<Id> {
        let is_kept = self.language.keeps_float_width && self.build.ty(number) == Type::F32;
        let number = if is_kept { number } else { self.implicitly(number, Type::F64, span)? };
        Ok(self.build.unary(operation, Overflow::Wrap, number, span))
    }

    fn extreme(&mut self, which: Binary, a: Id, b: Id, span: Span) -> Reading<Id> {
        let (a, b) = self.balanced(a, b, span)?;
        if self.build.ty(a).is_int() {
            return Ok(self.build.binary(which, Overflow::Wrap, a, b, span));
        }
        if !self.language.min_is_a_comparison {
            return span.outside("the least or greatest of two floats");
        }
        let order = if which == Binary::Min { Compare::Lt } else { Compare::Gt };
        let second_wins = self.build.compare(order, b, a);
        Ok(self.build.select(second_wins, b, a))
    }

    fn by_division(&mut self, library: Library, a: Id, b: Id, span: Span) -> Reading<Id> {
        let ty = self.build.ty(a);
        if !ty.is_int() || ty.is_signed() {
            return self.mismatch(a, "an unsigned integer", span);
        }
        let zero = self.build.integer(ty, 0);
        let divides = self.operate(Operator::Unequal, b, zero, span)?;
        let remainder = self.when(divides, |this| this.operate(Operator::Remainder, a, b, span))?;
        let remainder = self.build.select(divides, remainder, a);
        if library == Library::IsMultipleOf {
            return self.operate(Operator::Equal, remainder, zero, span);
        }
        let quotient = self.operate(Operator::Divide, a, b, span)?;
        let is_inexact = self.operate(Operator::Unequal, remainder, zero, span)?;
        let extra = self.cast(is_inexact, ty, span)?;
        self.operate(Operator::Add, quotient, extra, span)
    }
}
