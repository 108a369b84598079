//! The numbers of Python and JavaScript.
//!
//! Python's integers and JavaScript's BigInts are followed for 128 bits. JavaScript's numbers are
//! held as integers while they are whole and exact, which loses only the sign of a zero. Past
//! those sizes, and wherever that sign could tell, a case is unsettled.

use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Binary, Compare, Id, Overflow, Unary};
use crate::model::Syntax;
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

impl Lowering<'_> {
    pub fn dynamic_truth(&mut self, datum: &Datum, span: Span) -> Reading<Id> {
        match *datum {
            Datum::Nothing => Ok(self.build.boolean(false)),
            _ if self.is_text(datum) => {
                let empty = self.text("");
                let is_empty = self.texts_are_equal(datum, &empty, span)?;
                Ok(self.build.not(is_empty))
            }
            Datum::List(_) | Datum::Tuple(_) if self.syntax == Syntax::Python => {
                let length = self.length(datum, Type::I128, span)?;
                self.dynamic_truth(&length, span)
            }
            _ => {
                let value = self.scalar(datum, span)?;
                let is_nonzero = self.build.cast(Type::Bool, Overflow::Wrap, value, span);
                if self.syntax == Syntax::JavaScript && self.build.ty(value).is_float() {
                    let is_a_number = self.build.compare(Compare::Eq, value, value);
                    return Ok(self.build.and(is_nonzero, is_a_number));
                }
                Ok(is_nonzero)
            }
        }
    }

    fn is_float(&self, value: Id) -> bool {
        self.build.ty(value).is_float()
    }

    fn as_float(&mut self, value: Id, span: Span) -> Id {
        self.build.cast(Type::F64, Overflow::Wrap, value, span)
    }

    /// For where Python works with an integer itself, and not with the nearest float.
    fn as_exact_float(&mut self, value: Id, span: Span) -> Id {
        let is_wide = self.build.ty(value) == Type::I128;
        let value = if is_wide {
            self.build.cast(Type::SAFE_INTEGER, Overflow::Fault, value, span)
        } else {
            value
        };
        self.as_float(value, span)
    }

    fn compare_with_zero(&mut self, order: Compare, value: Id) -> Id {
        let zero = self.placeholder(self.build.ty(value));
        self.build.compare(order, value, zero)
    }

    pub fn python_operator(&mut self, operator: Operator, a: Id, b: Id, span: Span) -> Reading<Id> {
        use Operator::*;
        let are_booleans = self.are_booleans(a, b);
        match operator {
            BitAnd | BitOr | BitXor if are_booleans => {
                return self.typed_operator(operator, a, b, span);
            }
            Identical | NotIdentical if are_booleans => {
                return self.typed_operator(
                    if operator == Identical { Equal } else { Unequal },
                    a,
                    b,
                    span,
                );
            }
            _ => {}
        }
        let (a, b) = (self.promoted(a, span)?, self.promoted(b, span)?);
        let are_whole = !self.is_float(a) && !self.is_float(b);
        let [x, y] = match operator {
            FloorDivide | Remainder if are_whole => {
                return self.floor_division(operator, a, b, span);
            }
            Divide if are_whole => [a, b].map(|it| self.as_exact_float(it, span)),
            _ if are_whole => [a, b],
            _ if operator.compares() => [a, b].map(|it| self.as_exact_float(it, span)),
            _ => [a, b].map(|it| self.as_float(it, span)),
        };
        if matches!(operator, Divide | FloorDivide | Remainder) {
            let is_zero = self.compare_with_zero(Compare::Eq, y);
            self.crash_if(is_zero, "divides by zero", span);
        }
        match operator {
            Power => self.power(x, y, span),
            FloorDivide | Remainder => self.python_float_division(operator, x, y, span),
            _ => self.typed_operator(operator, x, y, span),
        }
    }

    fn python_float_division(
        &mut self,
        operator: Operator,
        a: Id,
        b: Id,
        span: Span,
    ) -> Reading<Id> {
        let [a_is_below, b_is_below] = [a, b].map(|it| self.compare_with_zero(Compare::Lt, it));
        let has_a_sign = self.build.or(a_is_below, b_is_below);
        self.unsettle_if(has_a_sign, "rounds down a negative float", span)?;
        let mut with = |op, a, b| self.build.binary(op, Overflow::Wrap, a, b, span);
        let remainder = with(Binary::Rem, a, b);
        if operator == Operator::Remainder {
            return Ok(remainder);
        }
        let whole = with(Binary::Sub, a, remainder);
        let quotient = with(Binary::Div, whole, b);
        // CPython takes the nearest whole number, with halves going down.
        let negated = self.build.unary(Unary::Neg, Overflow::Wrap, quotient, span);
        let rounded = self.build.unary(Unary::RoundHalfUp, Overflow::Wrap, negated, span);
        Ok(self.build.unary(Unary::Neg, Overflow::Wrap, rounded, span))
    }

    pub fn javascript_operator(
        &mut self,
        operator: Operator,
        a: Id,
        b: Id,
        span: Span,
    ) -> Reading<Id> {
        use Operator::*;
        let kinds = [a, b]
            .map(|it| Some(self.build.ty(it)).filter(|ty| [Type::Bool, Type::I128].contains(ty)));
        let operator = match operator {
            Identical | NotIdentical if kinds[0] != kinds[1] => {
                return Ok(self.build.boolean(operator == NotIdentical));
            }
            Identical => Equal,
            NotIdentical => Unequal,
            other => other,
        };
        let (a, b) = (self.promoted(a, span)?, self.promoted(b, span)?);
        let has_float = self.is_float(a) || self.is_float(b);
        match kinds.map(|kind| kind == Some(Type::I128)) {
            [false, false] => {}
            [true, true] if operator == Power => return self.power(a, b, span),
            [true, true] if operator != ShiftZerosIn => {
                return self.typed_operator(operator, a, b, span);
            }
            _ if operator.compares() && !has_float => {
                return self.typed_operator(operator, a, b, span);
            }
            _ => return span.outside("mixing a BigInt with another number"),
        }
        if operator.shifts() || matches!(operator, BitAnd | BitOr | BitXor) {
            let [a, b] = [a, b].map(|it| self.low_32_bits(it, span));
            let mut bits = self.typed_operator(operator, a, b, span)?;
            if operator == ShiftZerosIn {
                bits = self.build.cast(Type::U32, Overflow::Wrap, bits, span);
            }
            return Ok(self.build.cast(Type::SAFE_INTEGER, Overflow::Wrap, bits, span));
        }
        if matches!(operator, Divide | Remainder) {
            let is_zero = self.compare_with_zero(Compare::Eq, b);
            self.unsettle_if(is_zero, "divides by zero", span)?;
        }
        let [a, b] = if has_float || operator == Divide {
            [a, b].map(|it| self.as_float(it, span))
        } else {
            [a, b]
        };
        if operator == Power {
            self.power(a, b, span)
        } else {
            self.typed_operator(operator, a, b, span)
        }
    }

    fn low_32_bits(&mut self, value: Id, span: Span) -> Id {
        let whole = if self.is_float(value) {
            self.build.cast(Type::I128, Overflow::Fault, value, span)
        } else {
            value
        };
        self.build.cast(Type::I32, Overflow::Wrap, whole, span)
    }

    /// JavaScript's `Number` of a string.
    pub fn javascript_number(&mut self, text: &Datum, span: Span) -> Reading<Id> {
        let text = self.trimmed(text, [true; 2], span)?;
        if self.known_text(&text, span)?.is_empty() {
            return Ok(self.build.integer(Type::SAFE_INTEGER, 0));
        }
        self.parsed(&text, Type::SAFE_INTEGER, span)
    }

    pub fn dynamic_arithmetic(
        &mut self,
        library: Library,
        arguments: &[Id],
        span: Span,
    ) -> Reading<Id> {
        let is_python = self.syntax == Syntax::Python;
        let is_unusual =
            |&it: &Id| self.build.ty(it) == if is_python { Type::Bool } else { Type::I128 };
        if arguments.iter().any(is_unusual) {
            return span.outside("this call");
        }
        let (a, b) = (
            self.promoted(arguments[0], span)?,
            self.promoted(arguments[arguments.len() - 1], span)?,
        );
        let rounding = match library {
            Library::Floor => Unary::Floor,
            Library::Ceil => Unary::Ceil,
            Library::Trunc => Unary::Trunc,
            Library::Round if !is_python => Unary::RoundHalfUp,
            Library::Round if !self.is_float(a) => return Ok(a),
            Library::Round => return span.outside("rounding halves to even"),
            Library::Sqrt if is_python => {
                let is_negative = self.compare_with_zero(Compare::Lt, a);
                self.crash_if(is_negative, "takes the root of a negative number", span);
                return self.typed_arithmetic(library, span, &[a], span);
            }
            _ => return self.typed_arithmetic(library, span, &[a, b], span),
        };
        if !self.is_float(a) {
            return Ok(a);
        }
        let rounded = self.build.unary(rounding, Overflow::Wrap, a, span);
        Ok(self.build.cast(self.usual_integer(), Overflow::Fault, rounded, span))
    }
}
