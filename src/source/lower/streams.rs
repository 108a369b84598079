//! The program's input and output.
//!
//! Libraries buffer both, so a program may use just one reader and one writer.

use super::memory::{Datum, Home};
use super::state::Lowering;
use crate::ir::Id;
use crate::source::syntax::{Reading, Span, Stream, Type};

impl Lowering<'_> {
    pub fn open_streams(&mut self, input: Option<String>) {
        let start = Datum::Scalar(self.build.integer(Type::I64, 0));
        let is_unflushed = Datum::Scalar(self.build.boolean(false));
        [self.streams.cursor, self.streams.output, self.streams.unflushed] =
            [start, Datum::Rope([].into()), is_unflushed].map(|datum| {
                let held = self.held(datum);
                self.memory.allocate(Home::Stream, Some(held))
            });
        self.streams.input = input.map(Into::into);
    }

    /// Makes a reader or a writer, of which a second would have a buffer of its own.
    pub fn open(&mut self, stream: Stream, span: Span) -> Reading<Datum> {
        if self.streams.opened.contains(&stream) {
            return span.outside("opening a stream again");
        }
        self.streams.opened.push(stream);
        Ok(Datum::Stream(stream))
    }

    /// What is still to be read.
    pub fn unread(&mut self, reader: Stream, span: Span) -> Reading<String> {
        let Some(input) = self.streams.input.clone() else {
            return span.outside("reading input outside a whole program");
        };
        if *self.streams.reader.get_or_insert(reader) != reader {
            return span.outside("a second way of reading the input");
        }
        match self.known_number(&self.peek(self.streams.cursor), span) {
            Ok(cursor) => Ok(input[cursor as usize..].to_owned()),
            Err(_) => span.outside("reading from a place that depends on the input"),
        }
    }

    /// Takes so many of the unread bytes as `length` says, or else refuses.
    pub fn read_some(
        &mut self,
        reader: Stream,
        span: Span,
        length: fn(&str) -> Option<usize>,
    ) -> Reading<Datum> {
        let unread = self.unread(reader, span)?;
        let Some(length) = length(&unread) else {
            return span.outside("reading past the input's end");
        };
        let cursor = self.known_number(&self.peek(self.streams.cursor), span)? + length as i128;
        let cursor = self.build.integer(Type::I64, cursor);
        self.store(self.streams.cursor, Datum::Scalar(cursor));
        Ok(self.text(&unread[..length]))
    }

    pub fn read_word(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        let word = self.read_some(reader, span, |unread| {
            let blanks = unread.len() - unread.trim_ascii_start().len();
            Some(blanks + unread[blanks..].find([' ', '\n'])?)
        })?;
        self.trimmed(&word, [true, false], span)
    }

    /// With its line end. At the end of the input it is empty.
    pub fn read_raw_line(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        self.read_some(reader, span, |unread| Some(unread.find('\n').map_or(0, |end| end + 1)))
    }

    pub fn read_line(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        let line = self.read_some(reader, span, |unread| Some(unread.find('\n')? + 1))?;
        let line = self.known_text(&line, span)?;
        Ok(self.text(&line[..line.len() - 1]))
    }

    pub fn read_all(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        self.read_some(reader, span, |unread| Some(unread.len()))
    }

    pub fn has_word(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        let has_word = !self.unread(reader, span)?.trim().is_empty();
        Ok(Datum::Scalar(self.build.boolean(has_word)))
    }

    pub fn close_input(&mut self) -> Datum {
        self.store(self.streams.cursor, Datum::Unknown);
        Datum::Nothing
    }

    fn require_only_writer(&mut self, writer: Stream, span: Span) -> Reading<()> {
        if *self.streams.writer.get_or_insert(writer) != writer {
            return span.outside("a second way of printing");
        }
        Ok(())
    }

    /// Its value, such as a count of bytes, may not be used.
    pub fn print(
        &mut self,
        writer: Stream,
        values: &[Datum],
        end: &str,
        span: Span,
    ) -> Reading<Datum> {
        self.require_only_writer(writer, span)?;
        let (before, end) = (self.peek(self.streams.output), self.text(end));
        if before == Datum::Unknown || self.peek(self.streams.unflushed) == Datum::Unknown {
            return span.outside("printing after a stream is closed, or in so many ways,");
        }
        let output = self.joined(&[&[before], values, &[end]].concat(), "", span)?;
        self.store(
            self.streams.output,
            Datum::Rope(self.pieces(&output).unwrap_or_default().into()),
        );
        Ok(Datum::Unknown)
    }

    /// For a writer that keeps what it is given until it is told to pass it on.
    pub fn set_unflushed(&mut self, is_unflushed: bool) {
        if self.peek(self.streams.unflushed) != Datum::Unknown {
            let is_unflushed = self.build.boolean(is_unflushed);
            self.store(self.streams.unflushed, Datum::Scalar(is_unflushed));
        }
    }

    /// Flushes or closes a writer. That does nothing for what another holds.
    pub fn flush(&mut self, writer: Stream, closes: bool, span: Span) -> Reading<Datum> {
        self.require_only_writer(writer, span)?;
        if closes && !self.is_always_reached() {
            return span.outside("closing a stream for some inputs only");
        }
        self.set_unflushed(false);
        if closes {
            self.store(self.streams.unflushed, Datum::Unknown);
        }
        Ok(Datum::Nothing)
    }

    /// All the output, once the program has ended.
    pub fn printed(&mut self, span: Span) -> Reading<Vec<Id>> {
        if let Datum::Scalar(is_unflushed) = self.peek(self.streams.unflushed) {
            self.unsettle_if(is_unflushed, "program leaves output in a buffer", span)?;
        }
        self.pieces(&self.peek(self.streams.output))
            .map_or_else(|| span.outside("output of this kind"), Ok)
    }
}
