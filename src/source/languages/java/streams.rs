//! Java's readers and writers.

use crate::ir::{Compare, Overflow};
use crate::source::lower::{Datum, ListKind, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream, Type};

const INPUT_STREAM_READER: Stream = Stream::named("InputStreamReader");
const SCANNER: Stream = Stream::named("Scanner");
const STREAM_TOKENIZER: Stream = Stream::named("StreamTokenizer");
const BUFFERED_READER: Stream = Stream::named("BufferedReader");

pub(super) const SYSTEM_OUT: Stream = Stream::named("System.out");
const OUTPUT_STREAM_WRITER: Stream = Stream::named("OutputStreamWriter");
const PRINT_WRITER: Stream = Stream::named("PrintWriter");
const BUFFERED_WRITER: Stream = Stream::named("BufferedWriter");

const FILE_WRITER: Stream = Stream::named("FileWriter");
const PRINT_FILE_WRITER: Stream = Stream::named("PrintWriter to file");
const BUFFERED_FILE_WRITER: Stream = Stream::named("BufferedWriter to file");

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
        (SCANNER, "hasNext", []) => cx.has_word(SCANNER, span).map(Datum::Scalar),
        (SCANNER, "nextLine", []) => cx.read_line(stream, span),
        (BUFFERED_READER, "readLine", []) => {
            let (has_line, null) = (cx.has_line(stream, span)?, Datum::Opaque(Opaque::NoObject));
            cx.choose(has_line, &mut |cx| cx.read_line(stream, span), &mut |_| Ok(null.clone()))
        }
        (SCANNER | BUFFERED_READER, "close", []) => Ok(cx.close_input()),
        _ => span.outside("this call"),
    }
}

fn next_number(cx: &mut Lowering, ty: Type, span: Span) -> Reading<Datum> {
    let word = cx.read_word(SCANNER, span)?;
    cx.parsed(&word, ty, span).map(Datum::Scalar)
}

/// A `StreamTokenizer` is a buffer that holds its last number.
pub(super) fn tokenizer(cx: &mut Lowering, inner: &Datum, span: Span) -> Reading<Datum> {
    if !matches!(inner, Datum::Stream(BUFFERED_READER | INPUT_STREAM_READER)) {
        return span.outside("this object");
    }
    cx.open(STREAM_TOKENIZER, span)?;
    let zero = Datum::Scalar(cx.build.integer(Type::SAFE_INTEGER, 0));
    Ok(cx.list_of(ListKind::Buffer, vec![zero]))
}

pub(super) fn next_token(cx: &mut Lowering, tokenizer: &Datum, span: Span) -> Reading<Datum> {
    const IS_A_NUMBER: i128 = -2;
    let word = cx.read_word(STREAM_TOKENIZER, span)?;
    let number = cx.parsed(&word, Type::I128, span)?;
    let most = cx.build.integer(Type::I128, Type::SAFE_INTEGER.max() as i128);
    let is_rounded = cx.build.compare(Compare::Gt, number, most);
    cx.unsettle_if(is_rounded, "reads a number that a double rounds", span)?;
    let number = cx.build.cast(Type::SAFE_INTEGER, Overflow::Wrap, number, span);
    cx.store(cx.buffer(tokenizer, span)?, Datum::Scalar(number));
    Ok(Datum::Scalar(cx.build.integer(Type::I32, IS_A_NUMBER)))
}

pub(super) fn last_number(cx: &mut Lowering, tokenizer: &Datum, span: Span) -> Reading<Datum> {
    let number = cx.scalar(&cx.peek(cx.buffer(tokenizer, span)?), span)?;
    Ok(Datum::Scalar(cx.build.cast(Type::F64, Overflow::Wrap, number, span)))
}

pub(super) fn skip_line_end(cx: &mut Lowering, scanner: &Datum, span: Span) -> Reading<Datum> {
    if *scanner != Datum::Stream(SCANNER) {
        return span.outside("this call");
    }
    cx.skip_line_end(SCANNER, span).map(|()| Datum::Unknown)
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
