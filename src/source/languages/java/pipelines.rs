//! Java's streams of items.
//!
//! One is held as a pair: its iterator and, if it is of a primitive type, any value of that.

use crate::ir::{Binary, Overflow};
use crate::source::lower::{Datum, Lazy, ListKind, Lowering};
use crate::source::syntax::{Operator, Reading, Span, Type};

/// A stream of the source's items, which are of this primitive type, or else are objects.
pub(super) fn stream(
    cx: &mut Lowering,
    source: &Datum,
    ty: Option<Type>,
    span: Span,
) -> Reading<Datum> {
    let items = cx.live_iterator(source, span)?;
    Ok(Datum::Tuple(match ty {
        Some(ty) => {
            [Lowering::lazily(Lazy::Converted(items, ty)), Datum::Scalar(cx.placeholder(ty))].into()
        }
        None => [items, Datum::Nothing].into(),
    }))
}

/// The functions that start a stream.
pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let element = |list| Ok(cx.memory.lists[cx.list_in(list, ListKind::Array, span)?].element);
    let primitive = |list| element(list).map(|ty| ty.filter(|ty: &Type| ty.is_int()));
    match (path, arguments) {
        ("Arrays.stream" | "IntStream.of" | "LongStream.of", [list]) => {
            let ty = primitive(list)?;
            stream(cx, list, ty, span)
        }
        // Of an array of primitives, or of a `List`, it makes a stream of one object.
        ("Stream.of", [list]) if element(list)? == Some(Type::Text) => stream(cx, list, None, span),
        ("IntStream.range" | "IntStream.rangeClosed", [first, end]) => {
            let (first, mut end) = (cx.index(first, span)?, cx.index(end, span)?);
            if path.ends_with("Closed") {
                end = cx.place_after(end);
            }
            let numbers = cx.numbers([first, end], 1, Type::I32, span)?;
            stream(cx, &numbers, Some(Type::I32), span)
        }
        _ => span.outside("this call"),
    }
}

pub(super) fn call_method(
    cx: &mut Lowering,
    [items, like]: &[Datum; 2],
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let ty = cx.scalar(like, span).ok().map(|it| cx.build.ty(it));
    let (items, ty) = match (name, arguments) {
        ("filter", [test]) => (Lazy::Filtered(items.clone(), test.clone()), ty),
        ("map", [function]) => (Lazy::Mapped(items.clone(), function.clone()), ty),
        ("mapToObj", [function]) => (Lazy::Mapped(items.clone(), function.clone()), None),
        ("mapToInt", [function]) => {
            (Lazy::Mapped(items.clone(), function.clone()), Some(Type::I32))
        }
        ("mapToLong", [function]) => {
            (Lazy::Mapped(items.clone(), function.clone()), Some(Type::I64))
        }
        ("asLongStream", []) => return stream(cx, items, Some(Type::I64), span),
        ("boxed", []) => return stream(cx, items, None, span),
        _ => return end(cx, items, ty, name, arguments, span),
    };
    stream(cx, &Lowering::lazily(items), ty, span)
}

/// A terminal operation.
fn end(
    cx: &mut Lowering,
    items: &Datum,
    ty: Option<Type>,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let as_an_item = |cx: &mut Lowering, value: Datum| match ty {
        Some(ty) => cx.converted(value, ty, span, Lowering::implicitly),
        None => Ok(value),
    };
    let combined = |cx: &mut Lowering, function: &Datum, a, b| {
        cx.call(function, vec![a, b], span).and_then(|it| as_an_item(cx, it))
    };
    let truth = match (name, arguments, ty) {
        ("sum", [], Some(ty)) => {
            let zero = Datum::Scalar(cx.placeholder(ty));
            return cx
                .fold(items, zero, span, &mut |cx, a, b| cx.combine(Operator::Add, &a, &b, span));
        }
        ("count", [], _) => {
            let effects = cx.snapshot();
            let count =
                cx.count_of(items, Type::I64, span, &mut |cx, _| Ok(cx.build.boolean(true)))?;
            // Where it knows the size, it runs none of the steps.
            let has_effects =
                cx.changes_to_older(&effects).keys().any(|&it| !cx.is_of_an_iterator(it));
            return if has_effects {
                span.outside("counting a stream that has effects")
            } else {
                Ok(count)
            };
        }
        ("max", [], Some(_)) => return cx.extreme_of(items, Binary::Max, span),
        ("min", [], Some(_)) => return cx.extreme_of(items, Binary::Min, span),
        ("reduce", [function], _) => {
            return cx.reduce(items, span, &mut |cx, a, b| combined(cx, function, a, b));
        }
        ("reduce", [first, function], _) => {
            let first = as_an_item(cx, first.clone())?;
            return cx.fold(items, first, span, &mut |cx, a, b| combined(cx, function, a, b));
        }
        ("toArray", [], Some(_)) => return cx.collect(items, ty, span),
        ("toList", [], None) => return cx.collect(items, None, span),
        ("forEach", [work], _) => {
            cx.for_each(items, span, &mut |cx, it| cx.call(work, vec![it], span).map(drop))?;
            return Ok(Datum::Nothing);
        }
        ("allMatch", [test], _) => cx.all(items, span, &mut |cx, it| cx.passes(test, it, span))?,
        ("anyMatch" | "noneMatch", [test], _) => {
            cx.any(items, span, &mut |cx, it| cx.passes(test, it, span))?
        }
        _ => return span.outside("this call"),
    };
    Ok(Datum::Scalar(if name == "noneMatch" { cx.build.not(truth) } else { truth }))
}

/// A method of what may be absent.
pub(super) fn call_optional(
    cx: &mut Lowering,
    optional: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (optional, name, arguments) {
        (_, "get" | "getAsInt" | "getAsLong" | "orElseThrow", []) => cx.present(optional, span),
        (Datum::Optional(is_present, value), "orElse", [other]) => {
            let (value, other) = (cx.scalar(value, span)?, cx.scalar(other, span)?);
            let ty = cx.build.ty(cx.require_int(value, span)?);
            let other = cx.build.cast(ty, Overflow::Wrap, cx.require_int(other, span)?, span);
            Ok(Datum::Scalar(cx.build.select(*is_present, value, other)))
        }
        _ => span.outside("this call"),
    }
}
