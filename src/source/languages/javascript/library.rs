//! JavaScript's and Node's libraries.

use crate::ir::Overflow;
use crate::source::lower::memory::{Datum, ListKind};
use crate::source::lower::state::Lowering;
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

/// The names that are sure to exist, so that using one cannot itself be an error.
const KNOWN: &str = "Array BigInt Math Number String console parseFloat parseInt process require \
    console.log process.env process.stdin process.stdout fs.readFileSync readline.createInterface";

impl Lowering<'_> {
    pub fn javascript_name(&mut self, path: &str, span: Span) -> Reading<Datum> {
        match path {
            "undefined" => Ok(Datum::Nothing),
            "process.env.OUTPUT_PATH" => {
                let key = self.text("OUTPUT_PATH");
                self.environment(&key, span)
            }
            _ => Datum::library(path, KNOWN, span),
        }
    }

    pub fn javascript_function(
        &mut self,
        path: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let word = |at: usize| {
            arguments.get(at).and_then(|it| self.known_text(it, span).ok()).unwrap_or_default()
        };
        let (first, second) = (word(0), word(1));
        let is_encoding = |word: &str| ["utf8", "utf-8", "ascii"].contains(&word);
        match (path, arguments) {
            _ if self.has_big_int(arguments)
                && !["BigInt", "Number", "parseInt"].contains(&path) =>
            {
                span.outside("this use of a BigInt")
            }
            ("require", [_]) if ["fs", "readline"].contains(&&*first) => {
                Ok(Datum::Library(first.into()))
            }
            ("fs.readFileSync", [file, encoding @ ..])
                if first == "/dev/stdin" || self.known_number(file, span)? == 0 =>
            {
                let text = self.read_all("readFileSync", span)?;
                match encoding {
                    // A file is opened anew by its name, and a pipe is not.
                    _ if self.open("readFileSync", span).is_err() => {
                        span.outside("reading the input again")
                    }
                    [] => Ok(Datum::Bytes(self.scalar(&text, span)?)),
                    [_] if is_encoding(&second) => Ok(text),
                    _ => span.outside("this call"),
                }
            }
            ("readline.createInterface", [options])
                if Self::is_library(options, "stdin options") =>
            {
                self.open("line reader", span)
            }
            ("process.stdin.resume", []) => Ok(Datum::Unknown),
            ("process.stdin.setEncoding", [_]) if is_encoding(&first) => {
                self.open("decoded stdin", span)
            }
            ("process.stdin.on" | "line reader.on", [_, listener]) => {
                self.listen(path.trim_end_matches(".on"), &first, listener, span)
            }
            ("console.log", [_]) => {
                self.print("stdout", arguments, "\n", span).map(|_| Datum::Nothing)
            }
            ("process.stdout.write", [text]) if self.is_text(text) => {
                self.print("stdout", arguments, "", span)
            }
            ("fs.createWriteStream", [path]) if Self::is_library(path, "output path") => {
                self.open("output stream", span)
            }
            ("output stream.write", [text]) if self.is_text(text) => {
                self.print("output stream", arguments, "", span)
            }
            ("output stream.end", []) => self.flush("output stream", true, span),
            ("process.exit", [] | [_]) if !self.streams.opened.contains(&"output stream") => {
                self.exit(arguments.first(), span)
            }
            ("String", [_]) => self.joined(arguments, "", span),
            ("Array", [length]) if !self.is_text(length) => {
                self.filled(None, Vec::new(), length, None, span)
            }
            _ => self.javascript_number_function(path, arguments, span),
        }
    }

    fn has_big_int(&self, arguments: &[Datum]) -> bool {
        arguments
            .iter()
            .any(|it| matches!(*it, Datum::Scalar(it) if self.build.ty(it) == Type::I128))
    }

    fn javascript_number_function(
        &mut self,
        path: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (path, arguments) {
            ("parseInt", [value, base])
                if !self.has_big_int(arguments) && self.known_number(base, span)? == 10 =>
            {
                self.javascript_number_function(path, std::slice::from_ref(value), span)
            }
            ("Number" | "parseInt" | "parseFloat" | "BigInt", [Datum::Bytes(text)]) => {
                self.javascript_number_function(path, &[Datum::Scalar(*text)], span)
            }
            ("Number", [text]) if self.is_text(text) => self.number(text, span).map(Datum::Scalar),
            ("parseInt" | "parseFloat" | "BigInt", [text]) if self.is_text(text) => {
                let text = self.trimmed(text, [true; 2], span)?;
                if self.known_text(&text, span)?.is_empty() {
                    return Ok(Datum::Unknown);
                }
                self.parsed(
                    &text,
                    if path == "BigInt" { Type::I128 } else { Type::SAFE_INTEGER },
                    span,
                )
                .map(Datum::Scalar)
            }
            ("Number" | "BigInt" | "parseInt", [number]) => {
                let number = self.require_int(self.scalar(number, span)?, span)?;
                let ty = if path == "BigInt" { Type::I128 } else { Type::SAFE_INTEGER };
                Ok(Datum::Scalar(self.build.cast(ty, Overflow::Fault, number, span)))
            }
            ("Math.pow", [a, b]) => self.combine(Operator::Power, a, b, span),
            _ => match path.strip_prefix("Math.").and_then(Library::named) {
                Some(library) => self.arithmetic(library, span, arguments, span),
                None => span.outside("this call"),
            },
        }
    }

    pub fn javascript_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let items = match (name, arguments) {
            ("toString", []) => return self.joined(std::slice::from_ref(receiver), "", span),
            ("push", [item]) => return self.push(receiver, item, span),
            ("fill", [value]) => return self.fill(receiver, value, span),
            ("shift", []) => {
                return Ok(self
                    .take_first(self.list_in(receiver, ListKind::Array, span)?, span)?
                    .unwrap_or(Datum::Nothing));
            }
            ("join", [separator]) => {
                let items = self.listed(receiver, span)?;
                return self.joined(&items, &self.known_text(separator, span)?, span);
            }
            ("slice", [start]) if !self.has_big_int(arguments) => {
                self.listed_from(receiver, start, span)?
            }
            ("map", [callback]) => self.call_for_each(receiver, callback, span)?,
            ("forEach", [callback]) => {
                return self.call_for_each(receiver, callback, span).map(|_| Datum::Nothing);
            }
            _ if !self.is_text(receiver) => return span.outside("this method"),
            ("trim" | "trimStart" | "trimEnd", []) => {
                return self.trimmed(receiver, [name != "trimEnd", name != "trimStart"], span);
            }
            ("replace", [pattern, new])
                if Self::is_library(pattern, "blanks at the end")
                    && self.known_text(new, span)?.is_empty() =>
            {
                return self.trimmed(receiver, [false, true], span);
            }
            ("split", [pattern]) if Self::is_library(pattern, "any blanks") => {
                let text = self.known_text(receiver, span)?;
                let is_blank = |c: char| c.is_ascii_whitespace();
                let mut words = self.split(receiver, None, span)?;
                if text.is_empty() || text.starts_with(is_blank) {
                    words.insert(0, self.text(""));
                }
                words.extend(text.ends_with(is_blank).then(|| self.text("")));
                words
            }
            ("split", [separator]) => {
                self.split(receiver, Some(&self.known_text(separator, span)?), span)?
            }
            _ => return span.outside("this method"),
        };
        Ok(self.list_of(ListKind::Array, items))
    }

    /// What a callback gives for each item of a list.
    fn call_for_each(&mut self, list: &Datum, callback: &Datum, span: Span) -> Reading<Vec<Datum>> {
        let takes_one = ["Number", "BigInt"].iter().any(|name| Self::is_library(callback, name));
        let mut results = Vec::new();
        for (at, item) in self.listed(list, span)?.into_iter().enumerate() {
            let at = Datum::Scalar(self.build.integer(Type::SAFE_INTEGER, at as i128));
            let arguments = if takes_one { vec![item] } else { vec![item, at, list.clone()] };
            let mark = self.memory.mark();
            results.push(self.call(callback, arguments, span)?);
            if self.has_changed(list, mark) {
                return span.outside("a callback that changes its list");
            }
        }
        Ok(results)
    }

    /// A listener must be added on every path, and before any input is read.
    fn listen(
        &mut self,
        stream: &str,
        event: &str,
        listener: &Datum,
        span: Span,
    ) -> Reading<Datum> {
        let events = if stream == "line reader" { ["line", "close"] } else { ["data", "end"] };
        let is_in_time = self.streams.reader.is_none()
            && self.streams.input.is_some()
            && self.is_always_reached();
        let Some(event) = events.into_iter().find(|&known| known == event && is_in_time) else {
            return span.outside("this event");
        };
        self.streams.listeners.push((event, listener.clone()));
        Ok(Datum::Library(stream.into()))
    }

    /// Node's events, once the file's own code has run. A judge's file comes in one chunk.
    pub fn tell_listeners(&mut self) -> Reading<Datum> {
        let (listeners, span) = (std::mem::take(&mut self.streams.listeners), Span::default());
        let has = |wanted: &[&str]| listeners.iter().any(|(event, _)| wanted.contains(event));
        let mut events = Vec::new();
        match (has(&["data"]), has(&["end"]), has(&["line", "close"])) {
            (false, false, false) => {}
            (true, _, false) if !self.streams.opened.contains(&"line reader") => {
                let text = self.read_all("events", span)?;
                let is_decoded = self.streams.opened.contains(&"decoded stdin");
                events.push((
                    "data",
                    vec![if is_decoded { text } else { Datum::Bytes(self.scalar(&text, span)?) }],
                ));
                events.push(("end", Vec::new()));
            }
            (false, false, true) => {
                while !self.unread("events", span)?.is_empty() {
                    events.push(("line", vec![self.read_line("events", span)?]));
                }
                events.push(("close", Vec::new()));
            }
            _ => return span.outside("listening in this way"),
        }
        for (event, arguments) in events {
            for (_, listener) in listeners.iter().filter(|(own, _)| *own == event) {
                // A listener may name parameters that it is not given.
                let spare = std::iter::repeat_n(Datum::Nothing, 4);
                self.call(listener, arguments.iter().cloned().chain(spare).collect(), span)?;
            }
        }
        Ok(Datum::Nothing)
    }
}
