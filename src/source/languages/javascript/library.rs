//! JavaScript's built-in functions and methods.

use super::node;
use super::numbers::BIG_INT;
use crate::ir::Overflow;
use crate::source::lower::{Datum, ListKind, Lowering};
use crate::source::syntax::{Library, Opaque, Operator, Reading, Span, Type};

/// The names that are sure to exist, so that using one cannot itself be an error.
const KNOWN: &str = "Array BigInt Math Number String console parseFloat parseInt process require \
    console.log process.env process.stdin process.stdout fs.readFileSync readline.createInterface";

pub(super) fn name(cx: &mut Lowering, path: &str, span: Span) -> Reading<Datum> {
    match path {
        "undefined" => Ok(Datum::Nothing),
        "process.env.OUTPUT_PATH" => {
            let key = cx.text("OUTPUT_PATH");
            cx.environment_variable(&key, span)
        }
        _ => Datum::known_name(path, KNOWN, span),
    }
}

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (path, arguments) {
        ("BigInt" | "Number" | "parseInt", _) => number_function(cx, path, arguments, span),
        _ if has_big_int(cx, arguments) => span.outside("this use of a BigInt"),
        ("parseFloat", _) => number_function(cx, path, arguments, span),
        ("String", [_]) => cx.joined(arguments, "", span),
        ("Array", [length]) if !cx.is_text(length) => {
            cx.filled(None, Vec::new(), length, None, span)
        }
        ("Math.pow", [a, b]) => cx.combine(Operator::Power, a, b, span),
        _ => match path.strip_prefix("Math.").and_then(Library::named) {
            Some(function) => cx.arithmetic(function, span, arguments, span),
            None => node::call(cx, path, arguments, span),
        },
    }
}

fn has_big_int(cx: &Lowering, arguments: &[Datum]) -> bool {
    arguments.iter().any(|it| matches!(*it, Datum::Scalar(it) if cx.build.ty(it) == BIG_INT))
}

/// `Number`, `BigInt`, `parseInt` or `parseFloat`.
fn number_function(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let ty = if path == "BigInt" { BIG_INT } else { Type::SAFE_INTEGER };
    match (path, arguments) {
        ("parseInt", [value, base])
            if !has_big_int(cx, arguments) && cx.known_number(base, span)? == 10 =>
        {
            number_function(cx, path, std::slice::from_ref(value), span)
        }
        (_, [Datum::Bytes(text)]) => number_function(cx, path, &[Datum::Scalar(*text)], span),
        ("Number", [text]) if cx.is_text(text) => cx.number(text, span).map(Datum::Scalar),
        (_, [text]) if cx.is_text(text) => {
            let text = cx.trimmed(text, [true; 2], span)?;
            if cx.known_text(&text, span)?.is_empty() {
                return Ok(Datum::Unknown);
            }
            cx.parsed(&text, ty, span).map(Datum::Scalar)
        }
        ("Number" | "BigInt" | "parseInt", [number]) => {
            let number = cx.require_int(cx.scalar(number, span)?, span)?;
            Ok(Datum::Scalar(cx.build.cast(ty, Overflow::Fault, number, span)))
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
    let items = match (name, arguments) {
        ("toString", []) => return cx.joined(std::slice::from_ref(receiver), "", span),
        ("push", [item]) => return cx.push(receiver, item, span),
        ("fill", [value]) => return cx.fill(receiver, value, span),
        ("shift", []) => {
            return Ok(cx
                .take_first(cx.list_in(receiver, ListKind::Array, span)?, span)?
                .unwrap_or(Datum::Nothing));
        }
        ("join", [separator]) => {
            let items = cx.listed(receiver, span)?;
            return cx.joined(&items, &cx.known_text(separator, span)?, span);
        }
        ("slice", [start]) if !has_big_int(cx, arguments) => {
            cx.listed_from(receiver, start, span)?
        }
        ("map", [callback]) => call_for_each(cx, receiver, callback, span)?,
        ("forEach", [callback]) => {
            return call_for_each(cx, receiver, callback, span).map(|_| Datum::Nothing);
        }
        _ if !cx.is_text(receiver) => return span.outside("this method"),
        ("trim" | "trimStart" | "trimEnd", []) => {
            return cx.trimmed(receiver, [name != "trimEnd", name != "trimStart"], span);
        }
        ("replace", [Datum::Opaque(Opaque::TrailingBlanks), new])
            if cx.known_text(new, span)?.is_empty() =>
        {
            return cx.trimmed(receiver, [false, true], span);
        }
        ("split", [Datum::Opaque(Opaque::AnyBlanks)]) => {
            let text = cx.known_text(receiver, span)?;
            let is_blank = |c: char| c.is_ascii_whitespace();
            let mut words = cx.split(receiver, None, span)?;
            if text.is_empty() || text.starts_with(is_blank) {
                words.insert(0, cx.text(""));
            }
            if text.ends_with(is_blank) {
                words.push(cx.text(""));
            }
            words
        }
        ("split", [separator]) => {
            cx.split(receiver, Some(&cx.known_text(separator, span)?), span)?
        }
        _ => return span.outside("this method"),
    };
    Ok(cx.list_of(ListKind::Array, items))
}

/// What a callback gives for each item of a list.
fn call_for_each(
    cx: &mut Lowering,
    list: &Datum,
    callback: &Datum,
    span: Span,
) -> Reading<Vec<Datum>> {
    let takes_one = ["Number", "BigInt"].iter().any(|name| callback.is_library(name));
    let mut results = Vec::new();
    for (at, item) in cx.listed(list, span)?.into_iter().enumerate() {
        let at = Datum::Scalar(cx.build.integer(Type::SAFE_INTEGER, at as i128));
        let arguments = if takes_one { vec![item] } else { vec![item, at, list.clone()] };
        let mark = cx.memory.mark();
        results.push(cx.call(callback, arguments, span)?);
        if cx.has_changed(list, mark) {
            return span.outside("a callback that changes its list");
        }
    }
    Ok(results)
}
