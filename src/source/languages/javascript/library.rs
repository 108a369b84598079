//! JavaScript's built-in functions and methods.

use super::node;
use super::numbers::BIG_INT;
use crate::ir::{Binary, Compare, Overflow};
use crate::source::lower::{Datum, ListKind, Lowering, Parts};
use crate::source::syntax::{Intrinsic, Library, Opaque, Operator, Reading, Span, Type};

/// Arguments that are sure to fit on the stack.
const MOST_SPREAD: usize = 10_000;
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

pub(super) fn call_intrinsic(
    cx: &mut Lowering,
    intrinsic: Intrinsic,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let (Intrinsic::Spread, [function, list]) = (intrinsic, arguments) else {
        return span.outside("this call");
    };
    let (length, most) = (cx.length(list, Type::I128, span)?, cx.place_number(MOST_SPREAD));
    let is_too_long = cx.build.compare(Compare::Gt, cx.scalar(&length, span)?, most);
    cx.unsettle_if(is_too_long, "spreads so many items that the stack may overflow", span)?;
    let which = match cx.known_text(function, span)?.as_str() {
        "Math.max" => Binary::Max,
        _ => Binary::Min,
    };
    let extreme = cx.extreme_of(list, which, span).and_then(|it| cx.present(&it, span))?;
    cx.require_type(cx.scalar(&extreme, span)?, Type::SAFE_INTEGER, span).map(Datum::Scalar)
}

pub(super) fn call_method(
    cx: &mut Lowering,
    receiver: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (name, arguments) {
        ("toString", []) => cx.joined(std::slice::from_ref(receiver), "", span),
        _ if cx.is_text(receiver) => text_method(cx, receiver, name, arguments, span),
        ("push", [item]) => cx.push(receiver, item, span),
        ("fill", [value]) => cx.fill(receiver, value, span),
        ("shift", []) => {
            let list = cx.list_in(receiver, ListKind::Array, span)?;
            let [start, end] = cx.ends(list, span)?;
            if cx.is_sure(Compare::Ge, start, end) {
                Ok(Datum::Nothing)
            } else {
                cx.take_first(list, span)
            }
        }
        ("join", [separator]) => {
            cx.list_in(receiver, ListKind::Array, span)?;
            cx.join(receiver, &cx.known_text(separator, span)?, span)
        }
        ("slice", [_] | [_, _]) if !has_big_int(cx, arguments) => {
            let [start, end] =
                [0, 1].map(|at| arguments.get(at).map(|it| cx.index(it, span)).transpose());
            cx.list_in(receiver, ListKind::Array, span)?;
            cx.sliced_within(receiver, [start?, end?], 1, span)
        }
        (_, [callback, rest @ ..]) => {
            let (list, mark) = (cx.list_in(receiver, ListKind::Array, span)?, cx.memory.mark());
            let value = with_a_callback(cx, list, name, callback, rest, span)?;
            if cx.has_changed(receiver, mark) {
                return span.outside("a callback that changes its list");
            }
            Ok(value)
        }
        _ => span.outside("this method"),
    }
}

fn text_method(
    cx: &mut Lowering,
    text: &Datum,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (name, arguments) {
        ("trim" | "trimStart" | "trimEnd", []) => {
            cx.trimmed(text, [name != "trimEnd", name != "trimStart"], span)
        }
        ("replace", [Datum::Opaque(Opaque::TrailingBlanks), new])
            if cx.known_text(new, span)?.is_empty() =>
        {
            cx.trimmed(text, [false, true], span)
        }
        ("indexOf" | "includes", [letter]) => {
            cx.require_one_letter(letter, text, span)?;
            let index = cx.index_of(text, letter, Type::SAFE_INTEGER, span)?;
            let is_there = cx.compare_with_zero(Compare::Ge, index);
            Ok(Datum::Scalar(if name == "includes" { is_there } else { index }))
        }
        ("charCodeAt", [index]) => {
            let codes = cx.letters_of(text, Some(Type::SAFE_INTEGER), span)?;
            cx.item(&codes, index, span)
        }
        ("split", [Datum::Opaque(Opaque::AnyBlanks)]) => {
            let text = cx.known_text(text, span)?;
            let is_blank = |c: char| c.is_ascii_whitespace();
            let mut words = Vec::from_iter(text.split_ascii_whitespace());
            if text.is_empty() || text.starts_with(is_blank) {
                words.insert(0, "");
            }
            if text.ends_with(is_blank) {
                words.push("");
            }
            cx.list_of_parts(ListKind::Array, &words, Parts::Words, span)
        }
        ("split", [separator]) => match cx.known_text(separator, span)?.as_str() {
            "" => cx.sequence(text, span).map(|letters| cx.copied_as(ListKind::Array, letters)),
            separator => cx.split(ListKind::Array, text, Some(separator), span),
        },
        _ => span.outside("this method"),
    }
}

/// The callback is given each item, its index and the list.
fn with_a_callback(
    cx: &mut Lowering,
    list: usize,
    name: &str,
    callback: &Datum,
    rest: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let takes_one = ["Number", "BigInt"].iter().any(|name| callback.is_library(name));
    let [start, end] = cx.ends(list, span)?;
    let is_filtered = cx.is_filtered(list);
    // An entry is a place, or the item itself where its place is not known.
    let call = |cx: &mut Lowering, mut arguments: Vec<Datum>, entry: Datum| {
        let (mut item, mut index) = (entry, Datum::Unknown);
        if !is_filtered {
            let place = cx.scalar(&item, span)?;
            let offset = cx.place_plus(place, -1, start);
            item = cx.read_place(list, place, span)?;
            index = Datum::Scalar(cx.build.cast(Type::SAFE_INTEGER, Overflow::Wrap, offset, span));
        }
        arguments.push(item.clone());
        if !takes_one {
            arguments.extend([index, Datum::List(list)]);
        }
        Ok((item, cx.call(callback, arguments, span)?))
    };
    let places = if is_filtered {
        Datum::List(list)
    } else {
        cx.numbers([start, end], 1, Type::I128, span)?
    };
    let test = &mut |cx: &mut Lowering, entry| {
        let (_, truth) = call(cx, Vec::new(), entry)?;
        cx.truthiness(&truth, span)
    };
    let step = &mut |cx: &mut Lowering, so_far, entry| Ok(call(cx, vec![so_far], entry)?.1);
    match (name, rest) {
        ("some", []) => cx.any(&places, span, test).map(Datum::Scalar),
        ("every", []) => cx.all(&places, span, test).map(Datum::Scalar),
        ("reduce", [first]) => cx.fold(&places, first.clone(), span, step),
        ("reduce", []) if !is_filtered => {
            let items = cx.iterator(&Datum::List(list), span)?;
            let (first, second) = (cx.take_next(&items, span)?, cx.place_after(start));
            let others = cx.numbers([second, end], 1, Type::I128, span)?;
            cx.fold(&others, first, span, step)
        }
        ("forEach" | "map" | "filter", []) => {
            let results = cx.list_of(ListKind::Array, Vec::new());
            let work = &mut |cx: &mut Lowering, entry| match (name, call(cx, Vec::new(), entry)?) {
                ("map", (_, value)) => cx.push(&results, &value, span).map(drop),
                ("filter", (item, truth)) => {
                    let is_kept = cx.truthiness(&truth, span)?;
                    cx.only_if(is_kept, &mut |cx| cx.push(&results, &item, span).map(drop))
                }
                _ => Ok(()),
            };
            if is_filtered {
                cx.for_each(&places, span, work)?;
            } else {
                cx.for_each_place(list, span, &mut |cx, place| work(cx, Datum::Scalar(place)))?;
            }
            Ok(if name == "forEach" { Datum::Nothing } else { results })
        }
        _ => span.outside("this method"),
    }
}
