//! Python's input and output.

use crate::ir::Id;
use crate::source::lower::{Datum, ListKind, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream};

const STDIN: Stream = Stream::named("stdin");
/// Its bytes are held as text, which they differ from in the letters of a string.
pub(super) const BYTES: Stream = Stream::named("stdin.buffer");
const STDOUT: Stream = Stream::named("stdout");
const DESCRIPTOR: Stream = Stream::named("open(0)");
const OUTPUT_FILE: Stream = Stream::named("open");

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (path, arguments) {
        ("input", []) => cx.read_line(STDIN, span),
        ("input", [_]) => {
            cx.print(STDOUT, arguments, "", span)?;
            cx.read_line(STDIN, span)
        }
        ("sys.stdin.readline", []) => cx.read_raw_line(STDIN, span),
        ("sys.stdin.read", []) => cx.read_all(STDIN, span),
        ("sys.stdin.readlines", []) => {
            let text = cx.read_all(STDIN, span)?;
            cx.split_lines(ListKind::Array, &text, true, span)
        }
        ("sys.stdin.buffer.readline", []) if has_only_numbers(cx) => cx.read_raw_line(BYTES, span),
        ("sys.stdin.buffer.read", []) if has_only_numbers(cx) => cx.read_all(BYTES, span),
        ("open", [descriptor])
            if cx.known_number(descriptor, span)? == 0 && cx.streams.reader.is_none() =>
        {
            cx.open(DESCRIPTOR, span)
        }
        ("print", _) => {
            let (separator, end) = (cx.text(" "), cx.text("\n"));
            print(cx, arguments, &separator, &end, span)
        }
        ("sys.stdout.write", [text]) if cx.is_text(text) => cx.print(STDOUT, arguments, "", span),
        ("sys.stdout.flush", []) => cx.flush(STDOUT, false, span),
        ("open", [Datum::Opaque(Opaque::OutputPath), mode])
            if cx.known_text(mode, span)? == "w" =>
        {
            cx.open(OUTPUT_FILE, span)
        }
        _ => span.outside("this call"),
    }
}

pub(super) fn call_stream(
    cx: &mut Lowering,
    stream: Stream,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (stream, name, arguments) {
        (OUTPUT_FILE, "write", [text]) if cx.is_text(text) => {
            cx.set_unflushed(true);
            cx.print(OUTPUT_FILE, arguments, "", span)
        }
        (DESCRIPTOR, "read", []) => cx.read_all(DESCRIPTOR, span),
        (OUTPUT_FILE, "close", []) => cx.flush(OUTPUT_FILE, true, span),
        _ => span.outside("this call"),
    }
}

pub(super) fn print(
    cx: &mut Lowering,
    values: &[Datum],
    separator: &Datum,
    end: &Datum,
    span: Span,
) -> Reading<Datum> {
    let text = cx.joined(values, &cx.known_text(separator, span)?, span)?;
    cx.print(STDOUT, &[text], &cx.known_text(end, span)?, span)?;
    Ok(Datum::Nothing)
}

fn has_only_numbers(cx: &Lowering) -> bool {
    cx.shapes.is_none_or(|shapes| shapes.each().all(|(_, list)| list.letters.is_empty()))
}

pub(super) fn has_line(cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Id> {
    if !source.is_library("sys.stdin") {
        return span.outside("a loop over this");
    }
    cx.has_line(STDIN, span)
}

pub(super) fn next_line(cx: &mut Lowering, span: Span) -> Reading<Datum> {
    cx.read_raw_line(STDIN, span)
}
