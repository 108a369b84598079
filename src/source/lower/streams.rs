//! The program's output, and the streams that it opens.
//!
//! Libraries buffer input and output, so a program may use just one reader and one writer.

use super::memory::{Datum, Home};
use super::state::Lowering;
use crate::ir::Id;
use crate::source::syntax::{Reading, Span, Stream};

impl Lowering<'_> {
    pub fn open_streams(&mut self, input: Option<String>) {
        let start = Datum::Scalar(self.place_number(0));
        let is_unflushed = Datum::Scalar(self.build.boolean(false));
        [self.streams.cursor, self.streams.taken, self.streams.output, self.streams.unflushed] =
            [start.clone(), start, Datum::Rope([].into()), is_unflushed].map(|datum| {
                let held = self.held(datum);
                self.memory.allocate(Home::Stream, Some(held))
            });
        self.streams.input = input.map(Into::into);
    }

    /// Makes a reader or a writer, of which a second would have a buffer of its own.
    pub fn open(&mut self, stream: Stream, span: Span) -> Reading<Datum> {
        // A loop that stands for many iterations would open it in each.
        if self.streams.opened.contains(&stream) || self.is_in_a_case() {
            return span.outside("opening a stream again");
        }
        self.streams.opened.push(stream);
        Ok(Datum::Stream(stream))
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
