//! C++'s vectors and strings, and its algorithms on them.

use crate::ir::{Binary, Compare, Id};
use crate::source::lower::{Datum, Lowering};
use crate::source::syntax::{Operator, Reading, Span, Type};

const NO_RANGE: &str = "has iterators that are no range of their list";

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let zero = Datum::Scalar(cx.build.integer(Type::I32, 0));
    match (name, arguments) {
        ("c_str", []) if cx.is_text(receiver) => return Ok(receiver.clone()),
        ("size" | "length", []) => return cx.length(receiver, Type::U64, span),
        ("empty", []) => {
            let length = cx.length(receiver, Type::U64, span)?;
            return cx.combine(Operator::Equal, &length, &zero, span);
        }
        ("front", []) => return checked_item(cx, receiver, &zero, span),
        ("back", []) => {
            let (length, one) = (cx.length(receiver, Type::I128, span)?, cx.place_number(1));
            let last = cx.combine(Operator::Subtract, &length, &Datum::Scalar(one), span)?;
            return checked_item(cx, receiver, &last, span);
        }
        ("at", [index]) => return checked_item(cx, receiver, index, span),
        ("push_back" | "emplace_back", [item]) => return cx.push(receiver, item, span),
        ("reserve", [size]) => _ = cx.checked_length(size, 0, span)?,
        ("clear", []) => cx.resize(receiver, &zero, &zero, span)?,
        ("resize", [length]) => cx.resize(receiver, length, &zero, span)?,
        ("resize", [length, value]) => cx.resize(receiver, length, value, span)?,
        ("assign", [length, value]) => {
            cx.resize(receiver, &zero, &zero, span)?;
            cx.resize(receiver, length, value, span)?;
        }
        _ => return span.outside("this call"),
    }
    Ok(Datum::Unknown)
}

/// Unlike `[]`, these do not reach the 0 that follows a string.
fn checked_item(cx: &mut Lowering, list: &Datum, index: &Datum, span: Span) -> Reading<Datum> {
    let list = Datum::List(cx.sequence(list, span)?);
    cx.item(&list, index, span)
}

/// The arguments are a list, whether it is read backwards, two offsets, and then the algorithm's own.
pub(super) fn algorithm(
    cx: &mut Lowering,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let [whole, is_reversed, from, to, own @ ..] = arguments else {
        return span.outside("this call");
    };
    let (mut list, offsets) =
        (cx.sequence(whole, span)?, [cx.scalar(from, span)?, cx.scalar(to, span)?]);
    require_range(cx, list, offsets, span)?;
    let is_reversed = cx.truth_of(cx.scalar(is_reversed, span)?) == Some(true);
    if is_reversed {
        let reversed = cx.sliced_within(&Datum::List(list), [None; 2], -1, span)?;
        list = cx.sequence(&reversed, span)?;
    }
    let (range, mark) = (cx.sliced(list, offsets, 1, span)?, cx.memory.mark());
    if name == "reverse" && own.is_empty() && !is_reversed {
        return cx.reverse(whole, offsets[0], &range, span).map(|()| Datum::Unknown);
    }
    let value = on_a_range(cx, name, &range, own, span)?;
    if cx.has_changed(whole, mark) || cx.is_text(whole) && cx.has_changed_a_text(mark) {
        return span.outside("a list that changes while an algorithm reads it");
    }
    Ok(value)
}

fn require_range(cx: &mut Lowering, list: usize, [from, to]: [Id; 2], span: Span) -> Reading<()> {
    let (zero, length) = (cx.place_number(0), cx.length_of(list, span)?);
    for (a, b) in [(zero, from), (from, to), (to, length)] {
        let is_out_of_order = cx.build.compare(Compare::Gt, a, b);
        cx.misuse_if(is_out_of_order, NO_RANGE, span)?;
    }
    Ok(())
}

fn on_a_range(
    cx: &mut Lowering,
    name: &str,
    range: &Datum,
    own: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let truth = match (name, own) {
        ("accumulate", [first, operation @ ..]) if operation.len() < 2 => {
            let ty = cx.build.ty(cx.scalar(first, span)?);
            return cx.fold(range, first.clone(), span, &mut |cx, sum, item| {
                let sum = match operation {
                    [function] => cx.call(function, vec![sum, item], span)?,
                    _ => cx.combine(Operator::Add, &sum, &item, span)?,
                };
                cx.converted(sum, ty, span, Lowering::implicitly)
            });
        }
        ("max_element" | "min_element", []) => {
            let which = if name == "max_element" { Binary::Max } else { Binary::Min };
            return cx.extreme_of(range, which, span).and_then(|it| cx.present(&it, span));
        }
        ("count", [value]) => {
            return cx
                .count_of(range, Type::I64, span, &mut |cx, it| cx.are_equal(&it, value, span));
        }
        ("count_if", [test]) => {
            return cx.count_of(range, Type::I64, span, &mut |cx, it| cx.passes(test, it, span));
        }
        ("for_each", [work]) => {
            cx.for_each(range, span, &mut |cx, it| cx.call(work, vec![it], span).map(drop))?;
            return Ok(Datum::Unknown);
        }
        ("all_of", [test]) => cx.all(range, span, &mut |cx, it| cx.passes(test, it, span))?,
        ("any_of" | "none_of", [test]) => {
            cx.any(range, span, &mut |cx, it| cx.passes(test, it, span))?
        }
        _ => return span.outside("this call"),
    };
    Ok(Datum::Scalar(if name == "none_of" { cx.build.not(truth) } else { truth }))
}
