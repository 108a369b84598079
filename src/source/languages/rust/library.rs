//! Rust's standard library. `inference.rs` has the types of what is here.

use std::rc::Rc;

use crate::ir::{Binary, Compare, Id, Overflow};
use crate::model::Answer;
use crate::source::lower::bits::BitCount;
use crate::source::lower::memory::{Datum, ListKind};
use crate::source::lower::state::Lowering;
use crate::source::syntax::{Operator, Reading, Span, Type};

impl Lowering<'_> {
    /// `Some` or `Ok`.
    pub fn present(&mut self, value: Datum) -> Datum {
        Datum::Optional(self.build.boolean(true), Rc::new(value))
    }

    pub fn rust_function(&mut self, path: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
        let line = match (path, arguments) {
            // Each method takes a lock, and waits for ever if the program holds it. Runs show that
            // only if it happens whatever the input.
            _ if path.starts_with("standard input.") && !self.is_always_reached() => {
                return span.outside("locking `stdin` for some inputs only");
            }
            ("print text", _) => {
                return self.print("stdout", arguments, "", span).map(|_| Datum::Nothing);
            }
            ("standard input" | "standard input.lock", []) => {
                return Ok(Datum::Library("standard input".into()));
            }
            ("standard input.lines", []) => return Ok(Datum::Library("input lines".into())),
            ("standard input.read_line", []) => return self.read_raw_line("stdin", span),
            ("standard input.read_to_string", []) => return self.read_all("stdin", span),
            ("input lines.next", []) => self.next_library_item("input lines", span)?,
            ("unknown value", []) => Some(Datum::Unknown),
            _ => return span.outside("this call"),
        };
        line.map_or_else(
            || span.outside("reading past the input's end"),
            |value| Ok(self.present(value)),
        )
    }

    pub fn rust_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (receiver, name, arguments) {
            (Datum::Optional(is_present, value), "unwrap" | "expect", _) => {
                let is_absent = self.build.not(*is_present);
                self.crash_if(is_absent, "unwraps nothing", span);
                Ok(Datum::clone(value))
            }
            (Datum::Optional(is_present, value), "unwrap_or", [other]) => {
                Ok(self.merge(*is_present, value, other))
            }
            (Datum::Optional(is_present, _), "is_some", []) => Ok(Datum::Scalar(*is_present)),
            (Datum::Optional(is_present, _), "is_none", []) => {
                Ok(Datum::Scalar(self.build.not(*is_present)))
            }
            (Datum::List(_), ..) => self.rust_list_method(receiver, name, arguments, span),
            _ if self.is_text(receiver) => self.rust_text_method(receiver, name, arguments, span),
            (&Datum::Scalar(a), _, []) => {
                let count = match name {
                    "count_ones" => BitCount::Ones,
                    "leading_zeros" => BitCount::LeadingZeros,
                    "trailing_zeros" => BitCount::TrailingZeros,
                    "to_string" => return self.joined(std::slice::from_ref(receiver), "", span),
                    _ => return span.outside("this method"),
                };
                self.count_bits(count, a, Type::U32, span).map(Datum::Scalar)
            }
            (&Datum::Scalar(a), _, &[Datum::Scalar(b)]) => {
                self.rust_arithmetic(name, self.require_int(a, span)?, b, span)
            }
            _ => span.outside("this method"),
        }
    }

    fn rust_arithmetic(&mut self, name: &str, a: Id, b: Id, span: Span) -> Reading<Datum> {
        let ty = self.build.ty(a);
        self.require_type(b, if name == "pow" { Type::U32 } else { ty }, span)?;
        let (manner, op) = match name.split_once('_') {
            None if name == "pow" => return self.power(a, b, span).map(Datum::Scalar),
            Some(("rem", "euclid")) if self.known_number(&Datum::Scalar(b), span)? > 0 => {
                return self.floor_division(Operator::Remainder, a, b, span).map(Datum::Scalar);
            }
            Some((manner, "add")) => (manner, Binary::Add),
            Some((manner, "sub")) => (manner, Binary::Sub),
            Some((manner, "mul")) => (manner, Binary::Mul),
            _ => return span.outside("this method"),
        };
        Ok(match manner {
            "wrapping" => Datum::Scalar(self.build.binary(op, Overflow::Wrap, a, b, span)),
            "saturating" => Datum::Scalar(self.build.binary(op, Overflow::Saturate, a, b, span)),
            "checked" if ty.bits() <= 64 => {
                let [a, b] = [a, b].map(|it| self.build.cast(Type::I128, Overflow::Wrap, it, span));
                let wide = self.build.binary(op, Overflow::Saturate, a, b, span);
                let value = self.build.cast(ty, Overflow::Saturate, wide, span);
                let kept = self.build.cast(Type::I128, Overflow::Wrap, value, span);
                Datum::Optional(
                    self.build.compare(Compare::Eq, kept, wide),
                    Rc::new(Datum::Scalar(value)),
                )
            }
            _ => return span.outside("this method"),
        })
    }

    fn rust_text_method(
        &mut self,
        text: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let parts = match (name, arguments) {
            ("to_string" | "to_owned" | "into" | "as_str" | "clone", []) => return Ok(text.clone()),
            ("trim" | "trim_start" | "trim_end", []) => {
                return self.trimmed(text, [name != "trim_end", name != "trim_start"], span);
            }
            ("parse" | "parse as", _) => {
                let stated = arguments.first().map(|like| self.scalar(like, span)).transpose()?;
                let ty =
                    stated.map(|like| self.build.ty(like)).or(self.inferred.get(&span).copied());
                let number = self.parsed(text, ty.unwrap_or(Type::Text), span)?;
                // What does not fit is an `Err`, which the program may handle.
                self.build.open_faults = &[Answer::Overflow, Answer::Crash];
                return Ok(self.present(Datum::Scalar(number)));
            }
            ("split_whitespace" | "split_ascii_whitespace", []) => self.split(text, None, span)?,
            ("split", [separator]) => {
                self.split(text, Some(&self.known_text(separator, span)?), span)?
            }
            ("lines", []) if !self.known_text(text, span)?.contains('\r') => {
                self.split_lines(text, span)?
            }
            _ => return span.outside("this method"),
        };
        Ok(self.list_of(ListKind::Iterator, parts))
    }

    fn rust_list_method(
        &mut self,
        list: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let (kind, items) = match (name, arguments) {
            ("len", []) => return self.length(list, Type::U64, span),
            ("push", [item]) => return self.push(list, item, span).map(|_| Datum::Nothing),
            ("next", []) => {
                let item = self.take_next(list, ListKind::Iterator, span)?;
                return Ok(self.present(item));
            }
            ("iter" | "into_iter" | "copied" | "cloned", []) => {
                (ListKind::Iterator, self.items(list, span)?)
            }
            ("collect", []) => (ListKind::Array, self.items(list, span)?),
            ("skip", [count]) => {
                let count = self.known_number(count, span)? as usize;
                (ListKind::Iterator, self.items(list, span)?.into_iter().skip(count).collect())
            }
            ("map", [closure]) => {
                let (items, mark) = (self.items(list, span)?, self.memory.mark());
                let results = items
                    .into_iter()
                    .map(|item| self.call(closure, vec![item], span))
                    .collect::<Reading<_>>()?;
                // It is lazy, so what is run here may be run later or never.
                self.build.open_faults = &[Answer::Overflow, Answer::Crash];
                if self.memory.mark() != mark {
                    return span.outside("a closure that changes something");
                }
                (ListKind::Iterator, results)
            }
            _ => return span.outside("this method"),
        };
        Ok(self.list_of(kind, items))
    }
}
