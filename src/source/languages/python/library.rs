//! Python's built-in functions and standard library, besides input and output.

use super::{sequences, streams};
use crate::ir::{Overflow, Unary};
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Library, Operator, Reading, Span, Type};

/// The names that are sure to exist, so that using one cannot itself be an error.
pub(super) const KNOWN: &str = "abs all any bool divmod enumerate exit filter float input int iter len list map max min \
                     next open ord pow print quit range reversed round str sum tuple zip functools functools.reduce \
                     math math.ceil math.fabs math.floor math.isqrt math.pow math.sqrt math.trunc \
                     operator operator.add operator.and_ operator.or_ operator.xor \
                     os os.environ sys sys.exit sys.stdin sys.stdin.read sys.stdin.readline sys.stdin.readlines \
                     sys.stdin.buffer sys.stdin.buffer.read sys.stdin.buffer.readline \
                     sys.stdout sys.stdout.write";

pub(super) fn name(cx: &mut Lowering, path: &str, span: Span) -> Reading<Datum> {
    match path {
        "__name__" => Ok(cx.text(if cx.module.entry.is_some() { "solution" } else { "__main__" })),
        _ => Datum::known_name(path, KNOWN, span),
    }
}

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    if let Some(value) = sequences::call(cx, path, arguments, span)? {
        return Ok(value);
    }
    if let Some(function) = arithmetic_function(path) {
        return cx.arithmetic(function, span, arguments, span);
    }
    match (path, arguments) {
        ("int", [value]) => convert(cx, value, Type::I128, span),
        ("float", [value]) => convert(cx, value, Type::F64, span),
        ("bool", [value]) => cx.truthiness(value, span).map(Datum::Scalar),
        ("str", [_]) => cx.joined(arguments, "", span),
        ("pow", [a, b]) => cx.combine(Operator::Power, a, b, span),
        ("math.pow", _) => cx.double_power(arguments, span),
        ("divmod", [a, b]) => {
            let quotient = cx.combine(Operator::FloorDivide, a, b, span)?;
            let remainder = cx.combine(Operator::Remainder, a, b, span)?;
            Ok(Datum::Tuple([quotient, remainder].into()))
        }
        ("operator.add", [a, b]) => cx.combine(Operator::Add, a, b, span),
        ("operator.and_", [a, b]) => cx.combine(Operator::BitAnd, a, b, span),
        ("operator.or_", [a, b]) => cx.combine(Operator::BitOr, a, b, span),
        ("operator.xor", [a, b]) => cx.combine(Operator::BitXor, a, b, span),
        ("ord", [letter])
            if let Some(code) = cx.worth_of_a_letter(letter, Type::I128, |it| Some(it.into())) =>
        {
            Ok(Datum::Scalar(code))
        }
        ("exit" | "quit" | "sys.exit", [] | [_]) => cx.exit(arguments.first(), span),
        ("sys.setrecursionlimit", [limit])
            if (1000..1 << 31).contains(&cx.known_number(limit, span)?) =>
        {
            Ok(Datum::Nothing)
        }
        _ => streams::call(cx, path, arguments, span),
    }
}

fn arithmetic_function(path: &str) -> Option<Library> {
    match path {
        "min" | "max" | "abs" | "round" => Library::named(path),
        "math.sqrt" | "math.floor" | "math.ceil" | "math.trunc" => {
            Library::named(&path["math.".len()..])
        }
        "math.isqrt" => Some(Library::Isqrt),
        "math.fabs" => Some(Library::Fabs),
        _ => None,
    }
}

/// `int` or `float`.
fn convert(cx: &mut Lowering, value: &Datum, ty: Type, span: Span) -> Reading<Datum> {
    if cx.is_text(value) {
        let text = cx.trimmed(value, [true; 2], span)?;
        return cx.parsed(&text, ty, span).map(Datum::Scalar);
    }
    let number = cx.promoted(cx.scalar(value, span)?, span)?;
    Ok(Datum::Scalar(cx.build.cast(ty, Overflow::Fault, number, span)))
}

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (intrinsic, arguments) {
        (Intrinsic::IsAmong, [value, source]) => {
            sequences::is_among(cx, value, source, span).map(Datum::Scalar)
        }
        (Intrinsic::Slice, [list, start, end, step]) => {
            sequences::slice(cx, list, [start, end, step], span)
        }
        (Intrinsic::ReduceAtOnce, [reduce, own @ ..]) if reduce.is_library("functools.reduce") => {
            cx.call(reduce, own.to_vec(), span)
        }
        (Intrinsic::PrintWithEnds, [separator, end, values @ ..]) => {
            streams::print(cx, values, separator, end, span)
        }
        (Intrinsic::WholeNumber, [number]) => {
            let number = cx.promoted(cx.scalar(number, span)?, span)?;
            cx.require_int(number, span)?;
            Ok(Datum::Scalar(cx.build.cast(Type::I128, Overflow::Fault, number, span)))
        }
        _ => span.outside("this call"),
    }
}

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let separator = arguments.first().and_then(|it| cx.known_text(it, span).ok());
    match (name, arguments) {
        ("append", [item]) => cx.push(receiver, item, span).map(|_| Datum::Nothing),
        ("pop", [place]) if cx.known_number(place, span)? == 0 => {
            cx.take_first(cx.list_in(receiver, ListKind::Array, span)?, span)
        }
        ("count", [value]) => sequences::count(cx, receiver, value, span),
        ("reverse", []) => {
            let (items, zero) = (cx.collect(receiver, None, span)?, cx.place_number(0));
            cx.reverse(receiver, zero, &items, span).map(|()| Datum::Nothing)
        }
        ("bit_length" | "bit_count", []) => {
            let number = cx.require_type(cx.scalar(receiver, span)?, Type::I128, span)?;
            let size = cx.build.unary(Unary::Abs, Overflow::Fault, number, span);
            let count = if name == "bit_count" { BitCount::Ones } else { BitCount::Length };
            cx.count_bits(count, size, Type::I128, span).map(Datum::Scalar)
        }
        _ if !cx.is_text(receiver) => span.outside("this method"),
        ("strip" | "lstrip" | "rstrip", []) => {
            cx.trimmed(receiver, [name != "rstrip", name != "lstrip"], span)
        }
        ("rstrip", [_])
            if let Some(ends @ ("\n" | "\r\n")) = separator.as_deref()
                && !cx.has_output(receiver) =>
        {
            Ok(cx.text(cx.known_text(receiver, span)?.trim_end_matches(|it| ends.contains(it))))
        }
        ("decode", []) if cx.streams.reader == Some(streams::BYTES) => Ok(receiver.clone()),
        ("format", _) => cx.brace_format(receiver, arguments, span),
        ("join", [source]) => cx.join(source, &cx.known_text(receiver, span)?, span),
        ("split", []) => cx.split(ListKind::Array, receiver, None, span),
        ("split", [_]) if separator.is_some() => {
            cx.split(ListKind::Array, receiver, separator.as_deref(), span)
        }
        ("splitlines", []) if !cx.known_text(receiver, span)?.contains('\r') => {
            cx.split_lines(ListKind::Array, receiver, false, span)
        }
        _ => span.outside("this method"),
    }
}
