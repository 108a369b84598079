//! Input and output in C and C++.

use crate::source::lower::{Datum, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream};

pub(super) const SCANF: Stream = Stream::named("scanf");
pub(super) const CIN: Stream = Stream::named("cin");
pub(super) const OFSTREAM: Stream = Stream::named("ofstream");
const PRINTF: Stream = Stream::named("printf");
const COUT: Stream = Stream::named("cout");
const OUTPUT_FILE: Stream = Stream::named("fopen");
/// What `cin` and `cout` use once they are no longer in step with C's streams.
const OWN_BUFFERS: Stream = Stream::named("sync_with_stdio");

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    let writer = |file: &Datum| match file {
        Datum::Stream(OUTPUT_FILE) => Ok(OUTPUT_FILE),
        _ if file.is_library("stdout") => Ok(PRINTF),
        _ => span.outside("this stream"),
    };
    match (path, arguments) {
        ("printf", [format, values @ ..]) => {
            let text = cx.percent_format(format, values, span)?;
            cx.print(PRINTF, &[text], "", span)
        }
        ("fprintf", [file, format, values @ ..]) => {
            let text = cx.percent_format(format, values, span)?;
            cx.print(writer(file)?, &[text], "", span)
        }
        ("puts", [text]) if cx.is_text(text) => cx.print(PRINTF, arguments, "\n", span),
        ("fflush", [file]) => cx.flush(writer(file)?, false, span),
        ("fclose", [file]) => cx.flush(writer(file)?, true, span),
        ("getenv", [key]) => cx.environment_variable(key, span),
        ("fopen", [Datum::Opaque(Opaque::OutputPath), mode])
            if cx.known_text(mode, span)? == "w" =>
        {
            cx.open(OUTPUT_FILE, span)
        }
        (
            "ios::sync_with_stdio"
            | "ios_base::sync_with_stdio"
            | "cin.sync_with_stdio"
            | "cout.sync_with_stdio"
            | "tied.sync_with_stdio",
            [stays],
        ) => sync_with_stdio(cx, stays, span),
        ("cin.tie" | "cout.tie", [_]) => Ok(Datum::Library("tied".into())),
        ("cin.get", []) => cx
            .read_some(CIN, span, |unread| unread.starts_with([' ', '\n']).then_some(1))
            .map(|_| Datum::Unknown),
        ("cin.ignore", []) => cx.read_raw_line(CIN, span).map(|_| Datum::Unknown),
        ("cout.flush", []) => cx.flush(COUT, false, span).map(|_| Datum::Unknown),
        // These bear only on floats, which are never printed.
        ("setprecision" | "cout.precision", [_]) => Ok(Datum::Library("fixed".into())),
        // It runs no destructor, and so would leave what an `ofstream` holds.
        ("exit", [status]) if !cx.streams.opened.contains(&OFSTREAM) => cx.exit(Some(status), span),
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
        (OFSTREAM, "close", []) => cx.flush(OFSTREAM, true, span),
        _ => span.outside("this call"),
    }
}

/// `stream << value`.
pub(super) fn insert(
    cx: &mut Lowering,
    stream: &Datum,
    value: &Datum,
    span: Span,
) -> Reading<Datum> {
    let writer = match stream {
        Datum::Stream(OFSTREAM) => OFSTREAM,
        _ if stream.is_library("cout") => COUT,
        // No judge reads it.
        _ if stream.is_library("cerr")
            && (matches!(value, Datum::Scalar(_) | Datum::Rope(_)) || value.is_library("endl")) =>
        {
            return Ok(stream.clone());
        }
        _ => return span.outside("this call"),
    };
    if value.is_library("endl") {
        cx.print(writer, &[], "\n", span)?;
    } else if !value.is_library("fixed") && !value.is_library("flush") {
        cx.print(writer, std::slice::from_ref(value), "", span)?;
    }
    Ok(stream.clone())
}

/// Its first call with `false` gives `cin` and `cout` new buffers. What the old ones hold is
/// then lost, or printed out of order.
fn sync_with_stdio(cx: &mut Lowering, stays: &Datum, span: Span) -> Reading<Datum> {
    if cx.streams.opened.contains(&OWN_BUFFERS) {
        return Ok(Datum::Unknown);
    }
    if cx.streams.reader == Some(CIN) || cx.streams.writer == Some(COUT) {
        return span.outside("`sync_with_stdio` after reading or printing");
    }
    let stays = cx.truthiness(stays, span)?;
    if cx.truth_of(stays) == Some(false) && cx.is_always_reached() {
        cx.streams.opened.push(OWN_BUFFERS);
    }
    Ok(Datum::Unknown)
}
