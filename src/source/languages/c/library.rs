//! The libraries of C and C++.

use crate::ir::Compare;
use crate::model::Syntax;
use crate::source::lower::bits::BitCount;
use crate::source::lower::memory::Datum;
use crate::source::lower::state::Lowering;
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    pub fn c_function(&mut self, name: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
        let writer = |stream: &Datum| match stream {
            Datum::Library(path) if **path == *"stdout" => Ok("printf"),
            Datum::Library(path) if **path == *"output file" => Ok("output file"),
            _ => span.outside("this stream"),
        };
        match (name, arguments) {
            ("fill array", [array, value]) => self.fill(array, value, span).map(|_| Datum::Unknown),
            ("case value", [subject, value]) => {
                let subject = self.promoted(self.scalar(subject, span)?, span)?;
                self.cast(self.scalar(value, span)?, self.build.ty(subject), span)
                    .map(Datum::Scalar)
            }
            ("pow", _) => self.double_power(arguments, span),
            ("printf", [format, values @ ..]) => {
                let text = self.percent_format(format, values, span)?;
                self.print("printf", &[text], "", span)
            }
            ("fprintf", [stream, format, values @ ..]) => {
                let text = self.percent_format(format, values, span)?;
                self.print(writer(stream)?, &[text], "", span)
            }
            ("puts", [text]) if self.is_text(text) => self.print("printf", arguments, "\n", span),
            ("fflush", [stream]) => self.flush(writer(stream)?, false, span),
            ("fclose", [stream]) => self.flush(writer(stream)?, true, span),
            ("getenv", [key]) => self.environment(key, span),
            ("fopen", [path, mode])
                if Self::is_library(path, "output path") && self.known_text(mode, span)? == "w" =>
            {
                self.open("output file", span)
            }
            ("ofstream", [path]) if Self::is_library(path, "output path") => {
                self.open("output stream", span)
            }
            ("cout.<<", [value]) => self.insert("cout", value, span),
            ("output stream.<<", [value]) => self.insert("output stream", value, span),
            ("output stream.close", []) => self.flush("output stream", true, span),
            ("scanf has word", []) => self.has_word("scanf", span),
            ("cin has word", []) => self.has_word("cin", span),
            (
                "ios.sync_with_stdio" | "ios_base.sync_with_stdio" | "cin.sync_with_stdio",
                [stays],
            ) => self.sync_with_stdio(stays, span),
            ("cin.tie" | "cout.tie", [_]) => Ok(Datum::Unknown),
            // It runs no destructor, and so would leave what an `ofstream` holds.
            ("exit", [status]) if !self.streams.opened.contains(&"output stream") => {
                self.exit(Some(status), span)
            }
            ("end main", [status]) => self.exit(Some(status), span),
            ("to_string", [number]) if !self.is_text(number) => {
                let number = self.promoted(self.scalar(number, span)?, span)?;
                self.joined(&[Datum::Scalar(number)], "", span)
            }
            ("popcount", [number]) => self.builtin_count("__builtin_popcountll", number, span),
            (_, [number]) => self.builtin_count(name, number, span),
            _ => span.outside("this call"),
        }
    }

    /// Its first call with `false` gives `cin` and `cout` new buffers. What the old ones hold is
    /// then lost, or printed out of order.
    fn sync_with_stdio(&mut self, stays: &Datum, span: Span) -> Reading<Datum> {
        const OWN_BUFFERS: &str = "buffers of cin and cout";
        if self.streams.opened.contains(&OWN_BUFFERS) {
            return Ok(Datum::Unknown);
        }
        if self.streams.reader == Some("cin") || self.streams.writer == Some("cout") {
            return span.outside("`sync_with_stdio` after reading or printing");
        }
        let stays = self.truthiness(stays, span)?;
        if self.truth_of(stays) == Some(false) && self.is_always_reached() {
            self.streams.opened.push(OWN_BUFFERS);
        }
        Ok(Datum::Unknown)
    }

    fn insert(&mut self, stream: &'static str, value: &Datum, span: Span) -> Reading<Datum> {
        let is_end = Self::is_library(value, "endl");
        let values = if is_end { &[] } else { std::slice::from_ref(value) };
        self.print(stream, values, if is_end { "\n" } else { "" }, span)?;
        Ok(Datum::Library(stream.into()))
    }

    fn builtin_count(&mut self, name: &str, number: &Datum, span: Span) -> Reading<Datum> {
        let (count, ty) = match name
            .strip_prefix("__builtin_")
            .map(|it| it.split_at(it.trim_end_matches('l').len()))
        {
            Some((count, "")) => (count, Type::U32),
            Some((count, "l" | "ll")) => (count, Type::U64),
            _ => return span.outside("this call"),
        };
        let number = self.cast(self.scalar(number, span)?, ty, span)?;
        let count = match count {
            "popcount" => BitCount::Ones,
            "clz" => BitCount::LeadingZeros,
            "ctz" => BitCount::TrailingZeros,
            _ => return span.outside("this call"),
        };
        if !matches!(count, BitCount::Ones) {
            let zero = self.build.integer(ty, 0);
            let is_zero = self.build.compare(Compare::Eq, number, zero);
            self.unsettle_if(is_zero, "is undefined for 0", span)?;
        }
        self.count_bits(count, number, Type::I32, span).map(Datum::Scalar)
    }

    pub fn cpp_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (name, arguments) {
            _ if self.syntax != Syntax::Cpp => span.outside("this call"),
            ("c_str", []) if self.is_text(receiver) => Ok(receiver.clone()),
            ("equals text", [other]) => {
                self.texts_are_equal(receiver, other, span).map(Datum::Scalar)
            }
            ("size", []) => self.length(receiver, Type::U64, span),
            ("push_back", [item]) => self.push(receiver, item, span),
            _ => span.outside("this call"),
        }
    }
}
