//! Node's modules, streams and events.

use crate::source::lower::{Datum, InputEvent, ListKind, Lowering};
use crate::source::syntax::{Opaque, Reading, Span, Stream};

const READ_FILE: Stream = Stream::named("readFileSync");
const EVENTS: Stream = Stream::named("events");
const LINE_READER: Stream = Stream::named("readline");
/// `process.stdin`, once it gives strings and not bytes.
const DECODED_STDIN: Stream = Stream::named("setEncoding");
const STDOUT: Stream = Stream::named("stdout");
const OUTPUT_FILE: Stream = Stream::named("createWriteStream");

/// The text of a constant, and otherwise nothing.
fn word(cx: &Lowering, argument: &Datum) -> String {
    cx.known_text(argument, Span::default()).unwrap_or_default()
}

fn is_encoding(cx: &Lowering, argument: &Datum) -> bool {
    matches!(&*word(cx, argument), "utf8" | "utf-8" | "ascii")
}

pub(super) fn call(
    cx: &mut Lowering,
    path: &str,
    arguments: &[Datum],
    span: Span,
) -> Reading<Datum> {
    match (path, arguments) {
        ("require", [module]) => match &*word(cx, module) {
            module @ ("fs" | "readline") => Ok(Datum::Library(module.into())),
            _ => span.outside("this call"),
        },
        ("fs.readFileSync", [file, options @ ..])
            if word(cx, file) == "/dev/stdin" || cx.known_number(file, span)? == 0 =>
        {
            read_input(cx, options, span)
        }
        ("readline.createInterface", [Datum::Opaque(Opaque::StdinOptions)]) => {
            cx.open(LINE_READER, span)
        }
        ("process.stdin.resume", []) => Ok(Datum::Unknown),
        ("process.stdin.setEncoding", [encoding]) if is_encoding(cx, encoding) => {
            cx.open(DECODED_STDIN, span)
        }
        ("process.stdin.on", [event, listener]) => {
            let event = match &*word(cx, event) {
                "data" => InputEvent::Data,
                "end" => InputEvent::End,
                _ => return span.outside("this event"),
            };
            listen(cx, event, listener, span)?;
            Ok(Datum::Library("process.stdin".into()))
        }
        ("console.log", [_]) => cx.print(STDOUT, arguments, "\n", span).map(|_| Datum::Nothing),
        ("process.stdout.write", [text]) if cx.is_text(text) => {
            cx.print(STDOUT, arguments, "", span)
        }
        ("fs.createWriteStream", [Datum::Opaque(Opaque::OutputPath)]) => cx.open(OUTPUT_FILE, span),
        ("process.exit", [] | [_]) if !cx.streams.opened.contains(&OUTPUT_FILE) => {
            cx.exit(arguments.first(), span)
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
        (LINE_READER, "on", [event, listener]) => {
            let event = match &*word(cx, event) {
                "line" => InputEvent::Line,
                "close" => InputEvent::Close,
                _ => return span.outside("this event"),
            };
            listen(cx, event, listener, span)?;
            Ok(Datum::Stream(LINE_READER))
        }
        (OUTPUT_FILE, "write", [text]) if cx.is_text(text) => {
            cx.print(OUTPUT_FILE, arguments, "", span)
        }
        (OUTPUT_FILE, "end", []) => cx.flush(OUTPUT_FILE, true, span),
        _ => span.outside("this call"),
    }
}

fn read_input(cx: &mut Lowering, options: &[Datum], span: Span) -> Reading<Datum> {
    let text = cx.read_all(READ_FILE, span)?;
    // A file is opened anew by its name, and a pipe is not.
    if cx.open(READ_FILE, span).is_err() {
        return span.outside("reading the input again");
    }
    match options {
        [] => Ok(Datum::Bytes(cx.scalar(&text, span)?)),
        [encoding] if is_encoding(cx, encoding) => Ok(text),
        _ => span.outside("this call"),
    }
}

/// A listener must be added on every path, and before any input is read.
fn listen(cx: &mut Lowering, event: InputEvent, listener: &Datum, span: Span) -> Reading<()> {
    if cx.streams.reader.is_some() || cx.streams.input.is_none() || !cx.is_always_reached() {
        return span.outside("this event");
    }
    cx.streams.listeners.push((event, listener.clone()));
    Ok(())
}

/// A judge's file comes in one chunk.
pub(super) fn run_event_loop(cx: &mut Lowering) -> Reading<()> {
    use InputEvent::{Close, Data, End, Line};
    let (listeners, span) = (std::mem::take(&mut cx.streams.listeners), Span::default());
    if listeners.is_empty() {
        return Ok(());
    }
    let tell = |cx: &mut Lowering, event: InputEvent, arguments: &[Datum]| {
        for (_, listener) in listeners.iter().filter(|(own, _)| *own == event) {
            // A listener may name parameters that it is not given.
            let spare = std::iter::repeat_n(Datum::Nothing, 4);
            cx.call(listener, arguments.iter().cloned().chain(spare).collect(), span)?;
        }
        Ok(())
    };
    let mut chunk = cx.read_all(EVENTS, span)?;
    if listeners.iter().all(|(event, _)| matches!(event, Line | Close)) {
        let lines = cx.split_lines(ListKind::Iterator, &chunk, false, span)?;
        cx.for_each(&lines, span, &mut |cx, line| tell(cx, Line, &[line]))?;
        return tell(cx, Close, &[]);
    }
    if listeners.iter().all(|(event, _)| *event != Data) || cx.streams.opened.contains(&LINE_READER)
    {
        return span.outside("listening in this way");
    }
    if !cx.streams.opened.contains(&DECODED_STDIN) {
        chunk = Datum::Bytes(cx.scalar(&chunk, span)?);
    }
    tell(cx, Data, &[chunk])?;
    tell(cx, End, &[])
}
