//! Python's functions of lists, strings and iterators.

use crate::ir::{Binary, Id};
use crate::source::lower::{Datum, Lazy, ListKind, Lowering};
use crate::source::syntax::{Operator, Reading, Span, Type};

/// Nothing if the function is not one of these.
pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Option<Datum>> {
    let truthy = &mut |cx: &mut Lowering, item: Datum| cx.truthiness(&item, span);
    Ok(Some(match (path, arguments) {
        ("len", [list]) => cx.length(list, Type::I128, span)?,
        ("list", []) => cx.list_of(ListKind::Array, Vec::new()),
        ("list", [source]) => cx.collect(source, None, span)?,
        ("tuple", [source]) => tuple(cx, source, span)?,
        ("sum", [source]) => {
            let zero = Datum::Scalar(cx.place_number(0));
            cx.fold(source, zero, span, &mut |cx, sum, item| {
                // Floats are added up with a correction.
                cx.require_int(cx.scalar(&sum, span)?, span)?;
                cx.combine(Operator::Add, &sum, &item, span)
            })?
        }
        ("max" | "min", [_] | [_, _, _, ..]) => {
            let source =
                if let [only] = arguments { only.clone() } else { Datum::Tuple(arguments.into()) };
            let extreme = cx.extreme_of(
                &source,
                if path == "max" { Binary::Max } else { Binary::Min },
                span,
            )?;
            cx.present(&extreme, span)?
        }
        ("any", [source]) => Datum::Scalar(cx.any(source, span, truthy)?),
        ("all", [source]) => Datum::Scalar(cx.all(source, span, truthy)?),
        ("functools.reduce", [function, source, first @ ..]) if first.len() < 2 => {
            let step = &mut |cx: &mut Lowering, a, b| {
                let (writes, value) = (cx.snapshot(), cx.call(function, vec![a, b], span)?);
                // A generator has been run ahead of it.
                if cx.changes_to_older(&writes).is_empty() {
                    Ok(value)
                } else {
                    span.outside("a `reduce` that has effects")
                }
            };
            match first {
                [first] => cx.fold(source, first.clone(), span, step)?,
                _ => cx.reduce(source, span, step).and_then(|it| cx.present(&it, span))?,
            }
        }
        ("next", [source]) if cx.is_an_iterator(source) => cx.take_next(source, span)?,
        _ => return iterator(cx, path, arguments, span),
    }))
}

fn iterator(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Option<Datum>> {
    Ok(Some(match (path, arguments) {
        ("iter", [source]) => cx.live_iterator(source, span)?,
        ("map", [function, source]) => {
            Lowering::lazily(Lazy::Mapped(cx.live_iterator(source, span)?, function.clone()))
        }
        ("filter", [test, source]) => {
            Lowering::lazily(Lazy::Filtered(cx.live_iterator(source, span)?, test.clone()))
        }
        ("enumerate", [source, first @ ..]) if first.len() < 2 => {
            let first = match first {
                [first] => cx.index(first, span)?,
                _ => cx.place_number(0),
            };
            cx.numbered(source, first, Type::I128, span)?
        }
        // Of an iterator it would take an item that it then drops.
        ("zip", [_, ..]) if !arguments.iter().any(|it| cx.is_an_iterator(it)) => {
            let all = arguments.iter().map(|it| cx.live_iterator(it, span));
            Lowering::lazily(Lazy::Zipped(all.collect::<Reading<_>>()?))
        }
        ("reversed", [source]) if !cx.is_an_iterator(source) => {
            cx.live_iterator(source, span)?;
            let reversed = cx.sliced_within(source, [None; 2], -1, span)?;
            cx.iterator(&reversed, span)?
        }
        ("range", [_] | [_, _] | [_, _, _]) => {
            let numbers: Vec<Id> =
                arguments.iter().map(|it| cx.index(it, span)).collect::<Reading<_>>()?;
            let ends = if let [end] = numbers[..] {
                [cx.place_number(0), end]
            } else {
                [numbers[0], numbers[1]]
            };
            let step = arguments.get(2).map_or(Ok(1), |it| cx.known_number(it, span))?;
            let range = cx.numbers(ends, step, Type::I128, span)?;
            unchangeable(cx, range, span)?
        }
        _ => return Ok(None),
    }))
}

fn tuple(cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Datum> {
    let list = cx.collect(source, None, span)?;
    let length = cx.length(&list, Type::I128, span)?;
    if cx.known_number(&length, span).is_ok() {
        return cx.items(&list, span).map(|items| Datum::Tuple(items.into()));
    }
    unchangeable(cx, list, span)
}

fn unchangeable(cx: &mut Lowering, list: Datum, span: Span) -> Reading<Datum> {
    cx.live_iterator(&list, span).map(|_| list)
}

/// `list[start:end:step]`.
pub(super) fn slice(
    cx: &mut Lowering,
    list: &Datum,
    [start, end, step]: [&Datum; 3],
    span: Span,
) -> Reading<Datum> {
    let step = if *step == Datum::Nothing { 1 } else { cx.known_number(step, span)? };
    let [start, end] =
        [start, end].map(|it| (*it != Datum::Nothing).then(|| cx.index(it, span)).transpose());
    let slice = cx.sliced_within(list, [start?, end?], step, span)?;
    if matches!(list, Datum::Tuple(_)) { tuple(cx, &slice, span) } else { Ok(slice) }
}

/// `value in source`.
pub(super) fn is_among(
    cx: &mut Lowering,
    value: &Datum,
    source: &Datum,
    span: Span,
) -> Reading<Id> {
    if let Datum::Tuple(items) = source {
        return items.iter().try_fold(cx.build.boolean(false), |is_among, item| {
            cx.are_equal(value, item, span).map(|is_it| cx.build.or(is_among, is_it))
        });
    }
    cx.require_one_letter(value, source, span)?;
    cx.any(source, span, &mut |cx, item| cx.are_equal(value, &item, span))
}

pub(super) fn count(
    cx: &mut Lowering,
    source: &Datum,
    value: &Datum,
    span: Span,
) -> Reading<Datum> {
    cx.require_one_letter(value, source, span)?;
    let list = Datum::List(cx.sequence(source, span)?);
    cx.count_of(&list, Type::I128, span, &mut |cx, item| cx.are_equal(&item, value, span))
}
