//! Java's readers and writers.

use crate::source::lower::{Datum, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream, Type};

const INPUT_STREAM_READER: Stream = Stream("InputStreamReader");
const SCANNER: Stream = Stream("Scanner");
const BUFFERED_READER: Stream = Stream("BufferedReader");

pub(super) const SYSTEM_OUT: Stream = Stream("System.out");
const OUTPUT_STREAM_WRITER: Stream = Stream("OutputStreamWriter");
const PRINT_WRITER: Stream = Stream("PrintWriter");
const BUFFERED_WRITER: Stream = Stream("BufferedWriter");

const FILE_WRITER: Stream = Stream("FileWriter");
const PRINT_FILE_WRITER: Stream = Stream("PrintWriter to file");
const BUFFERED_FILE_WRITER: Stream = Stream("BufferedWriter to file");

/// The stream that `new class(inner)` makes.
pub(super) fn wrapping(class: &str, inner: &Datum) -> Option<Stream> {
    Some(match (class, inner) {
        ("InputStreamReader", _) if inner.is_library("System.in") => INPUT_STREAM_READER,
        ("Scanner", _) if inner.is_library("System.in") => SCANNER,
        ("Scanner", Datum::Stream(INPUT_STREAM_READER)) => SCANNER,
        ("BufferedReader", Datum::Stream(INPUT_STREAM_READER)) => BUFFERED_READER,
        ("OutputStreamWriter", _) if inner.is_library("System.out") => OUTPUT_STREAM_WRITER,
        ("PrintWriter", _) if inner.is_library("System.out") => PRINT_WRITER,
        ("PrintWriter", Datum::Stream(OUTPUT_STREAM_WRITER | BUFFERED_WRITER)) => PRINT_WRITER,
        ("BufferedWriter", Datum::Stream(OUTPUT_STREAM_WRITER)) => BUFFERED_WRITER,
        ("FileWriter", Datum::Opaque(Opaque::OutputPath)) => FILE_WRITER,
        ("PrintWriter", Datum::Stream(FILE_WRITER)) => PRINT_FILE_WRITER,
        ("BufferedWriter", Datum::Stream(FILE_WRITER)) => BUFFERED_FILE_WRITER,
        _ => return None,
    })
}

pub(super) fn call_stream(
    cx: &mut Lowering,
    stream: Stream,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (stream, name, arguments) {
        (
            SYSTEM_OUT | PRINT_WRITER | BUFFERED_WRITER | PRINT_FILE_WRITER | BUFFERED_FILE_WRITER,
            ..,
        ) => write(cx, stream, name, arguments, span),
        (SCANNER, "nextInt", []) => next_number(cx, Type::I32, span),
        (SCANNER, "nextLong", []) => next_number(cx, Type::I64, span),
        (SCANNER, "next", []) => cx.read_word(SCANNER, span),
        (SCANNER, "hasNext", []) => cx.has_word(SCANNER, span),
        (SCANNER, "nextLine", []) | (BUFFERED_READER, "readLine", []) => cx.read_line(stream, span),
        (SCANNER | BUFFERED_READER, "close", []) => Ok(cx.close_input()),
        _ => span.outside("this call"),
    }
}

fn next_number(cx: &mut Lowering, ty: Type, span: Span) -> Reading<Datum> {
    let word = cx.read_word(SCANNER, span)?;
    cx.parsed(&word, ty, span).map(Datum::Scalar)
}

pub(super) fn skip_line_end(cx: &mut Lowering, scanner: &Datum, span: Span) -> Reading<Datum> {
    if *scanner != Datum::Stream(SCANNER) {
        return span.outside("this call");
    }
    cx.read_some(SCANNER, span, |unread| Some(usize::from(unread.starts_with('\n'))))?;
    Ok(Datum::Unknown)
}

fn write(
    cx: &mut Lowering,
    writer: Stream,
    name: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let mut values = arguments.to_vec();
    if let [buffer @ Datum::List(_)] = &mut values[..] {
        *buffer = cx.peek(cx.buffer(buffer, span)?);
    }
    match (name, &values[..]) {
        ("flush" | "close", []) => return cx.flush(writer, name == "close", span),
        ("println", [] | [_]) | ("newLine", []) => cx.print(writer, &values, "\n", span),
        ("print", [_]) => cx.print(writer, &values, "", span),
        ("write" | "append", [text]) if cx.is_text(text) => cx.print(writer, &values, "", span),
        ("printf" | "format", [format, values @ ..]) => {
            let text = cx.percent_format(format, values, span)?;
            cx.print(writer, &[text], "", span)
        }
        _ => span.outside("this call"),
    }?;
    cx.set_unflushed(writer != SYSTEM_OUT);
    Ok(Datum::Unknown)
}
