//! JavaScript's numbers.
//!
//! BigInts are followed for 128 bits. Other numbers are held as integers while they are whole and
//! exact, which loses only the sign of a zero. Past those sizes, and wherever that sign could tell,
//! a case is unsettled.

use crate::ir::{Compare, Id, Overflow};
use crate::source::lower::{Datum, Lowering};
use crate::source::syntax::{Operator, Prefix, Reading, Span, Type};

pub(super) const BIG_INT: Type = Type::I128;

pub(super) fn prefix(cx: &mut Lowering, prefix: Prefix, operand: Id, span: Span) -> Reading<Id> {
    let is_big = cx.build.ty(operand) == BIG_INT;
    match prefix {
        Prefix::Plus if is_big => span.outside("`+` before a BigInt"),
        Prefix::Complement => {
            let number = cx.promoted(operand, span)?;
            let all = cx.build.integer(if is_big { BIG_INT } else { Type::SAFE_INTEGER }, -1);
            operate(cx, Operator::BitXor, number, all, span)
        }
        _ => cx.typed_prefix(prefix, operand, span),
    }
}

pub(super) fn operate(
    cx: &mut Lowering,
    operator: Operator,
    a: Id,
    b: Id,
    span: Span,
) -> Reading<Id> {
    use Operator::*;
    let kinds =
        [a, b].map(|it| Some(cx.build.ty(it)).filter(|ty| [Type::Bool, BIG_INT].contains(ty)));
    let operator = match operator {
        Identical | NotIdentical if kinds[0] != kinds[1] => {
            return Ok(cx.build.boolean(operator == NotIdentical));
        }
        Identical => Equal,
        NotIdentical => Unequal,
        other => other,
    };
    let (a, b) = (cx.promoted(a, span)?, cx.promoted(b, span)?);
    let has_float = cx.is_float(a) || cx.is_float(b);
    match kinds.map(|kind| kind == Some(BIG_INT)) {
        [false, false] => {}
        [true, true] if operator == Power => return cx.power(a, b, span),
        [true, true] if operator != ShiftZerosIn => {
            return cx.typed_operator(operator, a, b, span);
        }
        _ if operator.compares() && !has_float => {
            return cx.typed_operator(operator, a, b, span);
        }
        _ => return span.outside("mixing a BigInt with another number"),
    }
    if operator.shifts() || matches!(operator, BitAnd | BitOr | BitXor) {
        let [a, b] = [a, b].map(|it| low_32_bits(cx, it, span));
        let mut bits = cx.typed_operator(operator, a, b, span)?;
        if operator == ShiftZerosIn {
            bits = cx.build.cast(Type::U32, Overflow::Wrap, bits, span);
        }
        return Ok(cx.build.cast(Type::SAFE_INTEGER, Overflow::Wrap, bits, span));
    }
    if matches!(operator, Divide | Remainder) {
        let is_zero = cx.compare_with_zero(Compare::Eq, b);
        cx.unsettle_if(is_zero, "divides by zero", span)?;
    }
    let [a, b] = if has_float || operator == Divide {
        [a, b].map(|it| cx.as_float(it, span))
    } else {
        [a, b]
    };
    if operator == Power { cx.power(a, b, span) } else { cx.typed_operator(operator, a, b, span) }
}

fn low_32_bits(cx: &mut Lowering, value: Id, span: Span) -> Id {
    let whole = if cx.is_float(value) {
        cx.build.cast(Type::I128, Overflow::Fault, value, span)
    } else {
        value
    };
    cx.build.cast(Type::I32, Overflow::Wrap, whole, span)
}

/// `Number` of a string.
pub(super) fn of_text(cx: &mut Lowering, text: &Datum, span: Span) -> Reading<Id> {
    let text = cx.trimmed(text, [true; 2], span)?;
    if cx.known_text(&text, span)?.is_empty() {
        return Ok(cx.build.integer(Type::SAFE_INTEGER, 0));
    }
    cx.parsed(&text, Type::SAFE_INTEGER, span)
}
