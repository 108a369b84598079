//! Rust's standard library. `inference.rs` has the types of what is here.

use std::rc::Rc;

use super::iterators;
use crate::ir::{Binary, Compare, Id, Overflow};
use crate::model::Answer;
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Operator, Reading, Span, Stream, Type};

const STDIN: Stream = Stream::named("stdin");
/// It reads through the buffer of [`STDIN`].
const LINES: Stream = Stream::named("lines");
const STDOUT: Stream = Stream::named("stdout");

/// `Some` or `Ok`.
fn present(cx: &mut Lowering, value: Datum) -> Datum {
    Datum::Optional(cx.build.boolean(true), Rc::new(value))
}

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (intrinsic, arguments) {
        (Intrinsic::Print, _) => cx.print(STDOUT, arguments, "", span).map(|_| Datum::Nothing),
        (Intrinsic::Stdin, []) => Ok(Datum::Stream(STDIN)),
        (Intrinsic::UnknownOk, []) => Ok(present(cx, Datum::Unknown)),
        (Intrinsic::Range, [first, end, is_closed]) => {
            iterators::range(cx, [first, end, is_closed], span)
        }
        (Intrinsic::ParseAs, [text, witness]) if cx.is_text(text) => {
            text_method(cx, text, "parse", std::slice::from_ref(witness), span)
        }
        _ => span.outside("this method"),
    }
}

pub(super) fn call_stream(
    cx: &mut Lowering,
    stream: Stream,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    // Each method takes a lock, and waits for ever if the program holds it. Runs show that
    // only if it happens whatever the input.
    if stream == STDIN && !cx.is_always_reached() {
        return span.outside("locking `stdin` for some inputs only");
    }
    match (stream, name, arguments) {
        (STDIN, "lock", []) => Ok(Datum::Stream(STDIN)),
        (STDIN, "lines", []) => Ok(Datum::Stream(LINES)),
        (STDIN, "read_line", []) => cx.read_raw_line(STDIN, span),
        (STDIN, "read_to_string", []) => cx.read_all(STDIN, span),
        (LINES, "next", []) => next_line(cx, span).map(|line| present(cx, line)),
        _ => span.outside("this call"),
    }
}

pub(super) fn has_line(cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Id> {
    if *source != Datum::Stream(LINES) {
        return span.outside("a loop over this");
    }
    cx.has_line(STDIN, span)
}

pub(super) fn next_line(cx: &mut Lowering, span: Span) -> Reading<Datum> {
    cx.read_line(STDIN, span).map(|line| present(cx, line))
}

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (receiver, name, arguments) {
        (Datum::Optional(is_present, value), "unwrap" | "expect", _) => {
            let is_absent = cx.build.not(*is_present);
            cx.crash_if(is_absent, "unwraps nothing", span);
            Ok(Datum::clone(value))
        }
        (Datum::Optional(is_present, value), "unwrap_or", [other]) => {
            Ok(cx.merge(*is_present, value, other))
        }
        (Datum::Optional(is_present, _), "is_some", []) => Ok(Datum::Scalar(*is_present)),
        (Datum::Optional(is_present, _), "is_none", []) => {
            Ok(Datum::Scalar(cx.build.not(*is_present)))
        }
        (Datum::List(_) | Datum::Lazy(_), ..) => {
            iterators::call_method(cx, receiver, name, arguments, span)
        }
        _ if cx.is_text(receiver) => text_method(cx, receiver, name, arguments, span),
        (&Datum::Scalar(a), _, []) => {
            let count = match name {
                "count_ones" => BitCount::Ones,
                "leading_zeros" => BitCount::LeadingZeros,
                "trailing_zeros" => BitCount::TrailingZeros,
                "to_string" => return cx.joined(std::slice::from_ref(receiver), "", span),
                _ => return span.outside("this method"),
            };
            cx.count_bits(count, a, Type::U32, span).map(Datum::Scalar)
        }
        (&Datum::Scalar(a), _, &[Datum::Scalar(b)]) => {
            integer_method(cx, name, cx.require_int(a, span)?, b, span)
        }
        _ => span.outside("this method"),
    }
}

fn integer_method(cx: &mut Lowering, name: &str, a: Id, b: Id, span: Span) -> Reading<Datum> {
    let ty = cx.build.ty(a);
    cx.require_type(b, if name == "pow" { Type::U32 } else { ty }, span)?;
    let (manner, op) = match name.split_once('_') {
        None if name == "pow" => return cx.power(a, b, span).map(Datum::Scalar),
        Some(("rem", "euclid")) if cx.known_number(&Datum::Scalar(b), span)? > 0 => {
            return cx.floor_division(Operator::Remainder, a, b, span).map(Datum::Scalar);
        }
        Some((manner, "add")) => (manner, Binary::Add),
        Some((manner, "sub")) => (manner, Binary::Sub),
        Some((manner, "mul")) => (manner, Binary::Mul),
        _ => return span.outside("this method"),
    };
    Ok(match manner {
        "wrapping" => Datum::Scalar(cx.build.binary(op, Overflow::Wrap, a, b, span)),
        "saturating" => Datum::Scalar(cx.build.binary(op, Overflow::Saturate, a, b, span)),
        "checked" if ty.bits() <= 64 => {
            let [a, b] = [a, b].map(|it| cx.build.cast(Type::I128, Overflow::Wrap, it, span));
            let wide = cx.build.binary(op, Overflow::Saturate, a, b, span);
            let value = cx.build.cast(ty, Overflow::Saturate, wide, span);
            let kept = cx.build.cast(Type::I128, Overflow::Wrap, value, span);
            Datum::Optional(
                cx.build.compare(Compare::Eq, kept, wide),
                Rc::new(Datum::Scalar(value)),
            )
        }
        _ => return span.outside("this method"),
    })
}

fn text_method(
    cx: &mut Lowering,
    text: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (name, arguments) {
        ("to_string" | "to_owned" | "into" | "as_str" | "clone", []) => Ok(text.clone()),
        ("trim" | "trim_start" | "trim_end", []) => {
            cx.trimmed(text, [name != "trim_end", name != "trim_start"], span)
        }
        ("parse", _) => {
            let stated = arguments.first().map(|like| cx.scalar(like, span)).transpose()?;
            let ty = stated.map(|like| cx.build.ty(like)).or(cx.inferred.get(&span).copied());
            let number = cx.parsed(text, ty.unwrap_or(Type::Text), span)?;
            // What does not fit is an `Err`, which the program may handle.
            cx.build.open_faults = &[Answer::Overflow, Answer::Crash];
            Ok(present(cx, Datum::Scalar(number)))
        }
        ("split_whitespace" | "split_ascii_whitespace", []) => {
            cx.split(ListKind::Iterator, text, None, span)
        }
        ("split", [separator]) => {
            cx.split(ListKind::Iterator, text, Some(&cx.known_text(separator, span)?), span)
        }
        ("lines", []) if !cx.known_text(text, span)?.contains('\r') => {
            cx.split_lines(ListKind::Iterator, text, false, span)
        }
        ("len", []) => cx.length(text, Type::U64, span),
        ("chars" | "bytes" | "as_bytes", []) => {
            let letters = cx.letters_of(
                text,
                Some(if name == "chars" { Type::ASCII } else { Type::U8 }),
                span,
            )?;
            if name == "as_bytes" { Ok(letters) } else { cx.iterator(&letters, span) }
        }
        _ => span.outside("this method"),
    }
}
