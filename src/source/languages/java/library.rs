//! Java's library, besides its readers and writers.

use super::streams;
use crate::ir::{Binary, Id, Overflow, Unary};
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Operator, Reading, Span, Type};

fn boxed_type(class: &str) -> Option<Type> {
    match class {
        "Integer" => Some(Type::I32),
        "Long" => Some(Type::I64),
        _ => None,
    }
}

pub(super) fn constant(cx: &mut Lowering, path: &str) -> Option<Datum> {
    let (class, field) = path.split_once('.')?;
    let ty = boxed_type(class)?;
    let number = match field {
        "MAX_VALUE" => ty.max() as i128,
        "MIN_VALUE" => ty.min(),
        _ => return None,
    };
    Some(Datum::Scalar(cx.build.integer(ty, number)))
}

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let (class, name) = path.rsplit_once('.').unwrap_or(("", path));
    if let (Some(ty), [argument]) = (boxed_type(class), arguments) {
        return boxed_function(cx, ty, name, argument, span);
    }
    match (class, name, arguments) {
        ("System.out", ..) => streams::call_stream(cx, streams::SYSTEM_OUT, name, arguments, span),
        ("System", "getenv", [key]) => cx.environment_variable(key, span),
        ("System", "exit", [status]) => cx.exit(Some(status), span),
        ("Math", "pow", _) => cx.double_power(arguments, span),
        ("Math", _, [a, b]) => integer_math(cx, name, a, b, span).map(Datum::Scalar),
        ("String", "valueOf", [_]) => cx.joined(arguments, "", span),
        ("String", "format", [format, values @ ..]) => cx.percent_format(format, values, span),
        ("Arrays", "fill", [list, value]) => cx.fill(list, value, span),
        _ => span.outside("this call"),
    }
}

fn integer_math(cx: &mut Lowering, name: &str, a: &Datum, b: &Datum, span: Span) -> Reading<Id> {
    let (a, given_b) = (cx.scalar(a, span)?, cx.scalar(b, span)?);
    let (a, b) = cx.balanced(a, given_b, span)?;
    let operation = match name {
        "floorDiv" => return cx.floor_division(Operator::FloorDivide, a, b, span),
        // Its value has the divisor's own type.
        "floorMod" if cx.build.ty(given_b) == cx.build.ty(b) => {
            return cx.floor_division(Operator::Remainder, a, b, span);
        }
        "addExact" => Binary::Add,
        "subtractExact" => Binary::Sub,
        "multiplyExact" => Binary::Mul,
        _ => return span.outside("this call"),
    };
    cx.require_int(a, span)?;
    Ok(cx.build.binary(operation, Overflow::Fault, a, b, span))
}

/// Even a `long` goes to the overload that takes a `float` and gives an `int`.
pub(super) fn round(cx: &mut Lowering, number: Id, span: Span) -> Reading<Id> {
    let is_double = cx.build.ty(number) == Type::F64;
    let (takes, gives) = if is_double { (Type::F64, Type::I64) } else { (Type::F32, Type::I32) };
    let number = cx.cast(number, takes, span)?;
    let rounded = cx.build.unary(Unary::RoundHalfUp, Overflow::Wrap, number, span);
    cx.cast(rounded, gives, span)
}

/// A static method of `Integer` or `Long`.
fn boxed_function(
    cx: &mut Lowering,
    ty: Type,
    name: &str,
    argument: &Datum,
    span: Span,
) -> Reading<Datum> {
    let count = match name {
        "parseInt" | "parseLong" => return cx.parsed(argument, ty, span).map(Datum::Scalar),
        "toString" => return cx.joined(std::slice::from_ref(argument), "", span),
        "bitCount" => BitCount::Ones,
        "numberOfLeadingZeros" => BitCount::LeadingZeros,
        "numberOfTrailingZeros" => BitCount::TrailingZeros,
        _ => return span.outside("this call"),
    };
    let number = cx.cast(cx.scalar(argument, span)?, ty, span)?;
    cx.count_bits(count, number, Type::I32, span).map(Datum::Scalar)
}

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (intrinsic, arguments) {
        (Intrinsic::New, [Datum::Library(class), arguments @ ..]) => {
            construct(cx, class, arguments, span)
        }
        (Intrinsic::Last, [_, value]) => Ok(value.clone()),
        (Intrinsic::SkipLineEnd, [scanner]) => streams::skip_line_end(cx, scanner, span),
        _ => span.outside("this call"),
    }
}

fn construct(cx: &mut Lowering, class: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
    match (class, arguments) {
        ("StringTokenizer", [text]) => {
            let words = cx.split(text, None, span)?;
            Ok(cx.list_of(ListKind::Iterator, words))
        }
        ("StringBuilder", []) => Ok(cx.list_of(ListKind::Buffer, vec![Datum::Rope([].into())])),
        (_, [inner]) if let Some(stream) = streams::wrapping(class, inner) => cx.open(stream, span),
        _ => span.outside("this object"),
    }
}

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (name, arguments) {
        ("append", [value]) => {
            let slot = cx.buffer(receiver, span)?;
            let longer = cx.joined(&[cx.peek(slot), value.clone()], "", span)?;
            cx.store(slot, Datum::Rope(cx.pieces(&longer).unwrap_or_default().into()));
            Ok(receiver.clone())
        }
        ("toString", []) => Ok(cx.peek(cx.buffer(receiver, span)?)),
        ("nextToken", []) => {
            let word = cx.take_first(cx.list_in(receiver, ListKind::Iterator, span)?, span)?;
            word.map_or_else(|| span.outside("reading past the line's end"), Ok)
        }
        _ if !cx.is_text(receiver) => span.outside("this call"),
        ("trim" | "strip", []) => cx.trimmed(receiver, [true; 2], span),
        ("equals", [other]) => cx.texts_are_equal(receiver, other, span).map(Datum::Scalar),
        ("replaceAll", [pattern, new])
            if cx.known_text(pattern, span)? == r"\s+$" && cx.known_text(new, span)?.is_empty() =>
        {
            cx.trimmed(receiver, [false, true], span)
        }
        ("split", [pattern])
            if [" ", r"\s+", r"\s", " +"].contains(&&*cx.known_text(pattern, span)?) =>
        {
            let words = cx.split(receiver, None, span)?;
            if words.is_empty() || words != cx.split(receiver, Some(" "), span)? {
                return span.outside("splitting this string");
            }
            Ok(cx.list_of(ListKind::Array, words))
        }
        _ => span.outside("this call"),
    }
}
