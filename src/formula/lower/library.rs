//! What each library function means in each language.

use super::Lowering;
use crate::formula::syntax::{Library, Operator, Reading, Span, Type};
use crate::formula::tree::{Binary, Compare, Id, Overflow, Unary};
use crate::game::Syntax;

impl Lowering<'_> {
    pub(super) fn call(
        &mut self,
        library: Library,
        name: Span,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        let (first, last) = (arguments[0], arguments[arguments.len() - 1]);
        self.require_one_overload(library, name, first)?;
        match library {
            Library::Sqrt => self.of_float(Unary::Sqrt, first, span),
            Library::Floor => self.of_float(Unary::Floor, first, span),
            Library::Ceil => self.of_float(Unary::Ceil, first, span),
            Library::Fabs => self.of_float(Unary::Abs, first, span),
            Library::Round if self.syntax == Syntax::Java => self.java_round(first, span),
            Library::Round => self.of_float(Unary::Round, first, span),
            Library::Abs => {
                let number = self.promoted(first, span)?;
                let ty = self.build.ty(number);
                if ty.is_int() && !ty.is_signed() {
                    return self.mismatch(number, "a number that has a sign", span);
                }
                Ok(self.build.unary(Unary::Abs, Overflow::Fault, number, &self.site(span)))
            }
            Library::Isqrt => {
                let number = self.promoted(first, span)?;
                self.require_int(number, span)?;
                Ok(self.build.unary(Unary::Isqrt, Overflow::Fault, number, &self.site(span)))
            }
            Library::Min => self.extreme(Binary::Min, first, last, span),
            Library::Max => self.extreme(Binary::Max, first, last, span),
            Library::IsMultipleOf | Library::DivCeil => {
                self.by_division(library, first, last, span)
            }
        }
    }

    fn require_one_overload(&self, library: Library, name: Span, argument: Id) -> Reading<()> {
        let ty = self.build.ty(argument);
        let overloads_differ =
            if library == Library::Abs { ty != Type::I32 } else { ty == Type::F32 };
        if overloads_differ && self.function.unsure_calls.contains(&name) {
            return name.refuse(format!("without `std::`, headers decide what this does to {ty}"));
        }
        Ok(())
    }

    fn of_float(&mut self, operation: Unary, number: Id, span: Span) -> Reading<Id> {
        let keeps_floats = matches!(self.syntax, Syntax::Cpp | Syntax::Rust);
        let is_kept = keeps_floats && self.build.ty(number) == Type::F32;
        let number = if is_kept { number } else { self.implicitly(number, Type::F64, span)? };
        Ok(self.build.unary(operation, Overflow::Wrap, number, &self.site(span)))
    }

    /// Even a `long` goes to the overload that takes a `float` and gives an `int`.
    fn java_round(&mut self, number: Id, span: Span) -> Reading<Id> {
        let is_double = self.build.ty(number) == Type::F64;
        let (takes, gives) =
            if is_double { (Type::F64, Type::I64) } else { (Type::F32, Type::I32) };
        let number = self.cast(number, takes, span)?;
        let rounded =
            self.build.unary(Unary::RoundHalfUp, Overflow::Wrap, number, &self.site(span));
        self.cast(rounded, gives, span)
    }

    fn extreme(&mut self, which: Binary, a: Id, b: Id, span: Span) -> Reading<Id> {
        let ty = self.build.ty(a);
        if self.syntax == Syntax::Cpp {
            self.require_type(b, ty, span)?;
        }
        let (a, b) = self.balanced(a, b, span)?;
        let extreme = if self.build.ty(a).is_int() {
            self.build.binary(which, Overflow::Wrap, a, b, &self.site(span))
        } else if self.is_c() {
            let order = if which == Binary::Min { Compare::Lt } else { Compare::Gt };
            let second_wins = self.build.compare(order, b, a);
            self.build.select(second_wins, b, a)
        } else {
            return span.outside("the least or greatest of two floats");
        };
        if self.syntax == Syntax::Cpp { self.cast(extreme, ty, span) } else { Ok(extreme) }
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
