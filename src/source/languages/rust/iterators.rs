//! Rust's vectors and iterators. `inference.rs` has the types of what is here.

use std::rc::Rc;

use crate::ir::{Binary, Compare};
use crate::source::lower::{Datum, Lazy, ListKind, Lowering};
use crate::source::syntax::{Operator, Reading, Span, Type};

pub(super) fn call_method(
    cx: &mut Lowering,
    source: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let test = |cx: &mut Lowering, item| cx.passes(&arguments[0], item, span);
    Ok(match (name, arguments) {
        ("len", []) => cx.length(source, Type::U64, span)?,
        ("is_empty", []) => {
            let length = cx.length(source, Type::U64, span)?;
            Datum::Scalar(cx.compare_with_zero(Compare::Eq, cx.scalar(&length, span)?))
        }
        ("push", [item]) => cx.push(source, item, span).map(|_| Datum::Nothing)?,
        ("next", []) => {
            let item = cx.take_next(source, span)?;
            Datum::Optional(cx.build.boolean(true), Rc::new(item))
        }
        ("collect", []) => cx.collect(source, None, span)?,
        ("sum", []) => {
            let sum =
                cx.reduce(source, span, &mut |cx, a, b| cx.combine(Operator::Add, &a, &b, span))?;
            let Datum::Optional(is_present, sum) = sum else { return span.outside("this method") };
            let sum = cx.require_int(cx.scalar(&sum, span)?, span)?;
            let zero = cx.placeholder(cx.build.ty(sum));
            Datum::Scalar(cx.build.select(is_present, sum, zero))
        }
        ("count", []) => {
            cx.count_of(source, Type::U64, span, &mut |cx, _| Ok(cx.build.boolean(true)))?
        }
        ("max", []) => cx.extreme_of(source, Binary::Max, span)?,
        ("min", []) => cx.extreme_of(source, Binary::Min, span)?,
        ("fold", [first, step]) => {
            cx.fold(source, first.clone(), span, &mut |cx, a, b| cx.call(step, vec![a, b], span))?
        }
        ("all", [_]) => Datum::Scalar(cx.all(source, span, &mut { test })?),
        ("any", [_]) => Datum::Scalar(cx.any(source, span, &mut { test })?),
        _ => adapter(cx, source, name, arguments, span)?,
    })
}

fn adapter(
    cx: &mut Lowering,
    source: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let items = cx.iterator(source, span)?;
    let (offsets, step) = match (name, arguments) {
        ("iter" | "into_iter" | "copied" | "cloned", []) => return Ok(items),
        ("map", [function]) => return Ok(Lowering::lazily(Lazy::Mapped(items, function.clone()))),
        ("filter", [test]) => return Ok(Lowering::lazily(Lazy::Filtered(items, test.clone()))),
        ("enumerate", []) => {
            let zero = cx.place_number(0);
            return cx.numbered(&items, zero, Type::U64, span);
        }
        ("rev", []) => ([None; 2], -1),
        ("skip", [count]) => ([Some(cx.index(count, span)?), None], 1),
        ("take", [count]) => ([None, Some(cx.index(count, span)?)], 1),
        ("step_by", [step]) => ([None; 2], cx.known_number(step, span)?),
        _ => return span.outside("this method"),
    };
    // These take their iterator by value, so it does not matter where that is left.
    let list = cx.list_in(&items, ListKind::Iterator, span)?;
    let rest = cx.copied_as(ListKind::Array, list);
    let slice = cx.sliced_within(&rest, offsets, step, span)?;
    cx.iterator(&slice, span)
}

/// `first..end`, or `first..=end`.
pub(super) fn range(
    cx: &mut Lowering,
    [first, end, is_closed]: [&Datum; 3],
    span: Span,
) -> Reading<Datum> {
    let ty = cx.build.ty(cx.scalar(first, span)?);
    cx.require_type(cx.scalar(end, span)?, ty, span)?;
    let (first, mut end) = (cx.index(first, span)?, cx.index(end, span)?);
    if ty.bits() > 64 {
        return span.outside("a range of this type");
    }
    if cx.truth_of(cx.scalar(is_closed, span)?) == Some(true) {
        end = cx.place_after(end);
    }
    cx.numbers([first, end], 1, ty, span).and_then(|numbers| cx.iterator(&numbers, span))
}
