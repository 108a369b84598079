//! Python's input and output.

use crate::source::lower::{Datum, ListKind, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream};

const STDIN: Stream = Stream("stdin");
const STDOUT: Stream = Stream("stdout");
const OUTPUT_FILE: Stream = Stream("open");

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
            let lines = cx.items(&Datum::Library("sys.stdin".into()), span)?;
            Ok(cx.list_of(ListKind::Array, lines))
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

pub(super) fn next_line(cx: &mut Lowering, source: &Datum, span: Span) -> Reading<Option<Datum>> {
    if !source.is_library("sys.stdin") {
        return span.outside("a loop over this");
    }
    if cx.unread(STDIN, span)?.is_empty() {
        return Ok(None);
    }
    cx.read_raw_line(STDIN, span).map(Some)
}
