//! The libraries of C and C++, besides their input and output.

use super::{containers, streams};
use crate::ir::{Compare, Id};
use crate::source::lower::{BitCount, Datum, ListKind, Lowering};
use crate::source::syntax::{Intrinsic, Library, Opaque, Reading, Span, Type};

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (path, arguments) {
        ("pow", _) => cx.double_power(arguments, span),
        ("to_string", [number]) if !cx.is_text(number) => {
            let number = cx.promoted(cx.scalar(number, span)?, span)?;
            cx.joined(&[Datum::Scalar(number)], "", span)
        }
        ("popcount", [number]) => count_bits(cx, "popcountll", number, span),
        (_, [number]) if let Some(name) = path.strip_prefix("__builtin_") => {
            count_bits(cx, name, number, span)
        }
        ("strlen", [text]) if cx.is_text(text) => cx.length(text, Type::U64, span),
        ("stoi", [text, like]) => {
            let (word, ty) =
                (cx.trimmed(text, [true; 2], span)?, cx.build.ty(cx.scalar(like, span)?));
            cx.parsed(&word, ty, span).map(Datum::Scalar)
        }
        (_, [_, _, _, _, ..]) if !path.ends_with("printf") => {
            containers::algorithm(cx, path, arguments, span)
        }
        _ => streams::call(cx, path, arguments, span),
    }
}

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (intrinsic, arguments) {
        (Intrinsic::FillArray, [array, value]) => {
            cx.fill(array, value, span).map(|_| Datum::Unknown)
        }
        (Intrinsic::CaseValue, [subject, value]) => {
            let subject = cx.promoted(cx.scalar(subject, span)?, span)?;
            cx.cast(cx.scalar(value, span)?, cx.build.ty(subject), span).map(Datum::Scalar)
        }
        (Intrinsic::TextEquals, [a, b]) => cx.texts_are_equal(a, b, span).map(Datum::Scalar),
        (Intrinsic::EndMain, [status]) => cx.exit(Some(status), span),
        (Intrinsic::HasWord(reader), []) => cx.has_word(reader, span).map(Datum::Scalar),
        (Intrinsic::HasLine, []) => cx.has_line(streams::CIN, span).map(Datum::Scalar),
        (Intrinsic::ReadLine, []) => cx.read_line(streams::CIN, span),
        (Intrinsic::TrimStart, [text]) => cx.trimmed(text, [true, false], span),
        (Intrinsic::TrimEnd, [text]) => cx.trimmed(text, [false, true], span),
        // The helpers differ where spaces are doubled, or end the text.
        (Intrinsic::SplitAtSpaces, [text])
            if !cx.known_text(text, span)?.split(' ').any(str::is_empty) =>
        {
            cx.split(ListKind::Array, text, Some(" "), span)
        }
        (Intrinsic::Length, [list]) => cx.length(list, Type::I128, span),
        (Intrinsic::CopyOfList, [list]) => {
            cx.list_in(list, ListKind::Array, span).map(|it| cx.copied(it))
        }
        (Intrinsic::ItemOfType, [list, like]) => {
            let (list, ty) = (cx.sequence(list, span)?, cx.build.ty(cx.scalar(like, span)?));
            let own = &cx.memory.lists[list];
            if own.element.or((own.kind == ListKind::Letters).then_some(Type::ASCII)) != Some(ty) {
                return span.outside("a reference of another type than its item");
            }
            Ok(Datum::Nothing)
        }
        (Intrinsic::FitsBuffer, [text, size]) => {
            let (length, size) = (cx.length(text, Type::I128, span)?, cx.index(size, span)?);
            let is_too_long = cx.build.compare(Compare::Ge, cx.scalar(&length, span)?, size);
            cx.misuse_if(is_too_long, "is too short for the string and its end", span)
                .map(|()| Datum::Nothing)
        }
        (Intrinsic::OpenOutput, [Datum::Opaque(Opaque::OutputPath)]) => {
            cx.open(streams::OFSTREAM, span)
        }
        (Intrinsic::Insert, [stream, value]) => streams::insert(cx, stream, value, span),
        _ => span.outside("this call"),
    }
}

/// `name` follows `__builtin_`, and its suffix gives the width.
fn count_bits(cx: &mut Lowering, name: &str, number: &Datum, span: Span) -> Reading<Datum> {
    let (count, suffix) = name.split_at(name.trim_end_matches('l').len());
    let ty = match suffix {
        "" => Type::U32,
        "l" | "ll" => Type::U64,
        _ => return span.outside("this call"),
    };
    let number = cx.cast(cx.scalar(number, span)?, ty, span)?;
    let count = match count {
        "popcount" => BitCount::Ones,
        "clz" => BitCount::LeadingZeros,
        "ctz" => BitCount::TrailingZeros,
        _ => return span.outside("this call"),
    };
    if !matches!(count, BitCount::Ones) {
        let is_zero = cx.compare_with_zero(Compare::Eq, number);
        cx.unsettle_if(is_zero, "is undefined for 0", span)?;
    }
    cx.count_bits(count, number, Type::I32, span).map(Datum::Scalar)
}

pub(super) fn cpp_arithmetic(
    cx: &mut Lowering,
    function: Library,
    name: Span,
    arguments: &[Id],
    span: Span,
) -> Reading<Id> {
    let ty = cx.build.ty(arguments[0]);
    let overloads_differ = if function == Library::Abs { ty != Type::I32 } else { ty == Type::F32 };
    if overloads_differ && cx.module.unsure_calls.contains(&name) {
        return name.refuse(format!("without `std::`, headers decide what this does to {ty}"));
    }
    if !matches!(function, Library::Min | Library::Max) {
        return cx.typed_arithmetic(function, arguments, span);
    }
    // These are templates of one type, which they also return.
    cx.require_type(arguments[1], ty, span)?;
    let extreme = cx.typed_arithmetic(function, arguments, span)?;
    cx.cast(extreme, ty, span)
}
