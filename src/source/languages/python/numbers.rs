//! Python's numbers. Its integers are followed for 128 bits, and past that a case is unsettled.

use crate::ir::{Binary, Compare, Id, Overflow, Unary};
use crate::source::lower::Lowering;
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

pub(super) fn operate(
    cx: &mut Lowering,
    operator: Operator,
    a: Id,
    b: Id,
    span: Span,
) -> Reading<Id> {
    use Operator::*;
    let are_booleans = cx.are_booleans(a, b);
    match operator {
        BitAnd | BitOr | BitXor if are_booleans => {
            return cx.typed_operator(operator, a, b, span);
        }
        Identical | NotIdentical if are_booleans => {
            let operator = if operator == Identical { Equal } else { Unequal };
            return cx.typed_operator(operator, a, b, span);
        }
        _ => {}
    }
    let (a, b) = (cx.promoted(a, span)?, cx.promoted(b, span)?);
    let are_whole = !cx.is_float(a) && !cx.is_float(b);
    let [x, y] = match operator {
        FloorDivide | Remainder if are_whole => {
            return cx.floor_division(operator, a, b, span);
        }
        Divide if are_whole => [a, b].map(|it| as_exact_float(cx, it, span)),
        _ if are_whole => [a, b],
        _ if operator.compares() => [a, b].map(|it| as_exact_float(cx, it, span)),
        _ => [a, b].map(|it| cx.as_float(it, span)),
    };
    if matches!(operator, Divide | FloorDivide | Remainder) {
        let is_zero = cx.compare_with_zero(Compare::Eq, y);
        cx.crash_if(is_zero, "divides by zero", span);
    }
    match operator {
        Power => cx.power(x, y, span),
        FloorDivide | Remainder => float_division(cx, operator, x, y, span),
        _ => cx.typed_operator(operator, x, y, span),
    }
}

/// For where Python works with an integer itself, and not with the nearest float.
fn as_exact_float(cx: &mut Lowering, value: Id, span: Span) -> Id {
    let is_wide = cx.build.ty(value) == Type::I128;
    let value = if is_wide {
        cx.build.cast(Type::SAFE_INTEGER, Overflow::Fault, value, span)
    } else {
        value
    };
    cx.as_float(value, span)
}

fn float_division(cx: &mut Lowering, operator: Operator, a: Id, b: Id, span: Span) -> Reading<Id> {
    let [a_is_below, b_is_below] = [a, b].map(|it| cx.compare_with_zero(Compare::Lt, it));
    let has_a_sign = cx.build.or(a_is_below, b_is_below);
    cx.unsettle_if(has_a_sign, "rounds down a negative float", span)?;
    let mut with = |op, a, b| cx.build.binary(op, Overflow::Wrap, a, b, span);
    let remainder = with(Binary::Rem, a, b);
    if operator == Operator::Remainder {
        return Ok(remainder);
    }
    let whole = with(Binary::Sub, a, remainder);
    let quotient = with(Binary::Div, whole, b);
    // CPython takes the nearest whole number, with halves going down.
    let negated = cx.build.unary(Unary::Neg, Overflow::Wrap, quotient, span);
    let rounded = cx.build.unary(Unary::RoundHalfUp, Overflow::Wrap, negated, span);
    Ok(cx.build.unary(Unary::Neg, Overflow::Wrap, rounded, span))
}

pub(super) fn arithmetic(
    cx: &mut Lowering,
    function: Library,
    arguments: &[Id],
    span: Span,
) -> Reading<Id> {
    if arguments.iter().any(|&it| cx.build.ty(it) == Type::Bool) {
        return span.outside("this call");
    }
    let first = cx.promoted(arguments[0], span)?;
    if function == Library::Round && cx.is_float(first) {
        return span.outside("rounding halves to even");
    }
    if function == Library::Sqrt {
        let is_negative = cx.compare_with_zero(Compare::Lt, first);
        cx.crash_if(is_negative, "takes the root of a negative number", span);
    }
    cx.dynamic_arithmetic(function, arguments, span)
}
