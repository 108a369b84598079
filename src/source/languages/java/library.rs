//! Java's library, besides its readers and writers.

use super::{pipelines, streams};
use crate::ir::{Binary, Compare, Id, Overflow, Unary};
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Library, Opaque, Operator, Reading, Span, Stream, Type};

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
        ("Character", "getNumericValue", [letter]) => {
            let (code, zero) = (
                cx.cast(cx.scalar(letter, span)?, Type::I32, span)?,
                cx.build.integer(Type::I32, b'0'.into()),
            );
            let digit = cx.build.binary(Binary::Sub, Overflow::Wrap, code, zero, span);
            let (unsigned, nine) = (
                cx.build.cast(Type::U32, Overflow::Wrap, digit, span),
                cx.build.integer(Type::U32, 9),
            );
            let is_another = cx.build.compare(Compare::Gt, unsigned, nine);
            cx.unsettle_if(is_another, "takes a letter that is no digit", span)
                .map(|()| Datum::Scalar(digit))
        }
        ("Math", "pow", _) => cx.double_power(arguments, span),
        ("Integer" | "Long", "sum" | "max" | "min", [a, b]) => {
            let ty = boxed_type(class).unwrap_or(Type::I32);
            let [a, b] = [a, b].map(|it| cx.converted(it.clone(), ty, span, Lowering::implicitly));
            match Library::named(name) {
                Some(extreme) => cx.arithmetic(extreme, span, &[a?, b?], span),
                None => cx.combine(Operator::Add, &a?, &b?, span),
            }
        }
        ("Collections", "max", [list]) => {
            cx.extreme_of(list, Binary::Max, span).and_then(|it| cx.present(&it, span))
        }
        ("Collections", "min", [list]) => {
            cx.extreme_of(list, Binary::Min, span).and_then(|it| cx.present(&it, span))
        }
        ("Math", _, [a, b]) => integer_math(cx, name, a, b, span).map(Datum::Scalar),
        ("String", "valueOf", [_]) => cx.joined(arguments, "", span),
        ("String", "format", [format, values @ ..]) => cx.percent_format(format, values, span),
        ("Arrays", "fill", [list, value]) => cx.fill(list, value, span),
        _ => pipelines::call(cx, path, arguments, span),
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
        "max" => Binary::Max,
        "min" => Binary::Min,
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
        "valueOf" if cx.is_text(argument) => {
            return cx.parsed(argument, ty, span).map(Datum::Scalar);
        }
        "valueOf" => return cx.converted(argument.clone(), ty, span, Lowering::implicitly),
        "intValue" | "longValue" => return unboxed(cx, argument, name, span),
        "toString" => return cx.joined(std::slice::from_ref(argument), "", span),
        "bitCount" => BitCount::Ones,
        "numberOfLeadingZeros" => BitCount::LeadingZeros,
        "numberOfTrailingZeros" => BitCount::TrailingZeros,
        _ => return span.outside("this call"),
    };
    let number = cx.cast(cx.scalar(argument, span)?, ty, span)?;
    cx.count_bits(count, number, Type::I32, span).map(Datum::Scalar)
}

/// `intValue` or `longValue`.
fn unboxed(cx: &mut Lowering, number: &Datum, name: &str, span: Span) -> Reading<Datum> {
    cx.converted(
        number.clone(),
        if name == "intValue" { Type::I32 } else { Type::I64 },
        span,
        Lowering::cast,
    )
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
        (Intrinsic::Last, [Datum::Opaque(Opaque::PlainObject), value]) => Ok(value.clone()),
        (Intrinsic::OnlyObject(class), []) if cx.is_always_reached() => {
            let made = cx.open(Stream::of_a_class(class), span);
            made.or_else(|_| span.outside("a second object of a class that has data"))
        }
        (Intrinsic::SkipLineEnd, [scanner]) => streams::skip_line_end(cx, scanner, span),
        _ => span.outside("this call"),
    }
}

fn construct(cx: &mut Lowering, class: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
    match (class, arguments) {
        ("StringTokenizer", [Datum::Opaque(Opaque::NoObject)]) => {
            let always = cx.build.boolean(true);
            cx.unsettle_if(always, "takes a line past the input's end", span)?;
            cx.end_path();
            Ok(Datum::Unknown)
        }
        ("StringTokenizer", [text]) => cx.split(ListKind::Iterator, text, None, span),
        ("StreamTokenizer", [inner]) => streams::tokenizer(cx, inner, span),
        ("ArrayList", [] | [Datum::Scalar(_)]) => {
            for capacity in arguments {
                cx.checked_length(capacity, 0, span)?;
            }
            Ok(cx.list_of(ListKind::Array, Vec::new()))
        }
        ("StringBuilder", []) => Ok(cx.list_of(ListKind::Buffer, vec![Datum::Rope([].into())])),
        ("BufferedReader", [inner, size]) if cx.known_number(size, span)? > 0 => {
            construct(cx, class, std::slice::from_ref(inner), span)
        }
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
        _ if let Datum::Tuple(pair) = receiver
            && let Ok(stream) = (&pair[..]).try_into() =>
        {
            pipelines::call_method(cx, stream, name, arguments, span)
        }
        _ if matches!(receiver, Datum::Optional(..)) => {
            pipelines::call_optional(cx, receiver, name, arguments, span)
        }
        ("append", [value]) => {
            let slot = cx.buffer(receiver, span)?;
            let longer = cx.joined(&[cx.peek(slot), value.clone()], "", span)?;
            cx.store(slot, Datum::Rope(cx.pieces(&longer).unwrap_or_default().into()));
            Ok(receiver.clone())
        }
        ("toString", []) => Ok(cx.peek(cx.buffer(receiver, span)?)),
        ("nextToken", []) if cx.buffer(receiver, span).is_ok() => {
            streams::next_token(cx, receiver, span)
        }
        ("nextToken", []) => cx.take_next(receiver, span),
        ("hasMoreTokens" | "hasMoreElements", []) => cx.has_next(receiver, span).map(Datum::Scalar),
        ("intValue" | "longValue", []) => unboxed(cx, receiver, name, span),
        ("size" | "length", []) => cx.length(receiver, Type::I32, span),
        ("isEmpty", []) => {
            let length = cx.length(receiver, Type::I32, span)?;
            Ok(Datum::Scalar(cx.compare_with_zero(Compare::Eq, cx.scalar(&length, span)?)))
        }
        ("get" | "charAt", [index]) => cx.item(receiver, index, span),
        ("add", [item]) => cx.push(receiver, item, span),
        ("stream", []) => pipelines::stream(cx, receiver, None, span),
        _ if !cx.is_text(receiver) => span.outside("this call"),
        ("chars", []) => pipelines::stream(cx, receiver, Some(Type::I32), span),
        ("indexOf", [letter]) if !cx.is_text(letter) => {
            cx.index_of(receiver, letter, Type::I32, span).map(Datum::Scalar)
        }
        ("toCharArray", []) => {
            let letters = cx.sequence(receiver, span)?;
            cx.memory.lists[letters].element = cx.language.letter;
            Ok(cx.copied_as(ListKind::Array, letters))
        }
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
            let text = cx.known_text(receiver, span)?;
            if text.split_ascii_whitespace().ne(text.split(' ')) {
                return span.outside("splitting this string");
            }
            let words = cx.split(ListKind::Array, receiver, None, span)?;
            let list = cx.sequence(&words, span)?;
            cx.memory.lists[list].element = Some(Type::Text);
            Ok(words)
        }
        _ => span.outside("this call"),
    }
}
