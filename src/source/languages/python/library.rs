//! Python's built-in functions and standard library, besides input and output.

use super::streams;
use crate::ir::{Id, Overflow, Unary};
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Library, Operator, Reading, Span, Type};

/// The names that are sure to exist, so that using one cannot itself be an error.
const KNOWN: &str = "abs bool divmod exit float input int iter len list map max min next open pow print \
    quit round str sum tuple math math.ceil math.fabs math.floor math.isqrt math.pow math.sqrt math.trunc \
    os os.environ sys sys.exit sys.stdin sys.stdin.read sys.stdin.readline sys.stdin.readlines \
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
        ("len", [list]) => cx.length(list, Type::I128, span),
        ("sum", [source]) => sum(cx, source, span),
        ("tuple", [source]) => Ok(Datum::Tuple(cx.items(source, span)?.into())),
        ("list", [source]) => {
            let items = cx.items(source, span)?;
            Ok(cx.list_of(ListKind::Array, items))
        }
        ("iter", [source]) => {
            let items = cx.listed_lazily(source, span)?;
            let items = require_texts(cx, items, span)?;
            Ok(cx.list_of(ListKind::Iterator, items))
        }
        ("next", [source]) => cx.take_next(source, ListKind::Iterator, span),
        ("map", [Datum::Library(function), source]) if matches!(&**function, "int" | "str") => {
            let mut items = Vec::new();
            for item in cx.listed_lazily(source, span)? {
                items.push(call(cx, function, &[item], span)?);
            }
            Ok(cx.list_of(ListKind::Iterator, items))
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

fn sum(cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Datum> {
    let mut sum = Datum::Scalar(cx.build.integer(Type::I128, 0));
    for item in cx.items(source, span)? {
        cx.require_int(cx.scalar(&sum, span)?, span)?;
        sum = cx.combine(Operator::Add, &sum, &item, span)?;
    }
    Ok(sum)
}

fn require_texts(cx: &Lowering, items: Vec<Datum>, span: Span) -> Reading<Vec<Datum>> {
    if items.iter().all(|item| cx.is_text(item)) {
        Ok(items)
    } else {
        span.outside("an item that is not a string")
    }
}

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (intrinsic, arguments) {
        (Intrinsic::IsAmong, [value, source]) => {
            is_among(cx, value, source, span).map(Datum::Scalar)
        }
        (Intrinsic::SliceFrom, [list, start]) => {
            let items = cx.listed_from(list, start, span)?;
            Ok(cx.list_of(ListKind::Array, items))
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

/// `value in source`.
fn is_among(cx: &mut Lowering, value: &Datum, source: &Datum, span: Span) -> Reading<Id> {
    let items = match source {
        Datum::Tuple(items) => items.to_vec(),
        _ => cx.listed(source, span)?,
    };
    let mut is_among = cx.build.boolean(false);
    for item in items {
        let is_equal = cx.combine(Operator::Equal, value, &item, span)?;
        is_among = cx.build.or(is_among, cx.scalar(&is_equal, span)?);
    }
    Ok(is_among)
}

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let separator = arguments.first().and_then(|it| cx.known_text(it, span).ok());
    let parts = match (name, arguments) {
        ("append", [item]) => return cx.push(receiver, item, span).map(|_| Datum::Nothing),
        ("pop", [place]) if cx.known_number(place, span)? == 0 => {
            return cx.take_next(receiver, ListKind::Array, span);
        }
        ("bit_length" | "bit_count", []) => {
            let number = cx.require_type(cx.scalar(receiver, span)?, Type::I128, span)?;
            let size = cx.build.unary(Unary::Abs, Overflow::Fault, number, span);
            let count = if name == "bit_count" { BitCount::Ones } else { BitCount::Length };
            return cx.count_bits(count, size, Type::I128, span).map(Datum::Scalar);
        }
        _ if !cx.is_text(receiver) => return span.outside("this method"),
        ("strip" | "lstrip" | "rstrip", []) => {
            return cx.trimmed(receiver, [name != "rstrip", name != "lstrip"], span);
        }
        ("format", _) => return cx.brace_format(receiver, arguments, span),
        ("join", [source]) => {
            let items = cx.items(source, span)?;
            return cx.joined(
                &require_texts(cx, items, span)?,
                &cx.known_text(receiver, span)?,
                span,
            );
        }
        ("split", []) => cx.split(receiver, None, span)?,
        ("split", [_]) if separator.is_some() => cx.split(receiver, separator.as_deref(), span)?,
        ("splitlines", []) if !cx.known_text(receiver, span)?.contains('\r') => {
            cx.split_lines(receiver, span)?
        }
        _ => return span.outside("this method"),
    };
    Ok(cx.list_of(ListKind::Array, parts))
}
