//! Java's library.

use crate::ir::{Binary, Overflow};
use crate::source::lower::bits::BitCount;
use crate::source::lower::memory::{Datum, ListKind};
use crate::source::lower::state::Lowering;
use crate::source::syntax::{Operator, Reading, Span, Type};

const WRITERS: [&str; 5] = [
    "System.out",
    "PrintWriter",
    "BufferedWriter",
    "PrintWriter to file",
    "BufferedWriter to file",
];

fn boxed_type(class: &str) -> Option<Type> {
    [("Integer", Type::I32), ("Long", Type::I64)]
        .into_iter()
        .find(|(name, _)| *name == class)
        .map(|it| it.1)
}

impl Lowering<'_> {
    pub fn java_constant(&mut self, path: &str) -> Option<Datum> {
        let (class, field) = path.split_once('.')?;
        let ty = boxed_type(class)?;
        let number = match field {
            "MAX_VALUE" => ty.max() as i128,
            "MIN_VALUE" => ty.min(),
            _ => return None,
        };
        Some(Datum::Scalar(self.build.integer(ty, number)))
    }

    pub fn java_function(&mut self, path: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
        let (owner, name) = path.rsplit_once('.').unwrap_or(("", path));
        if let Some(writer) = WRITERS.into_iter().find(|&writer| writer == owner) {
            return self.java_write(writer, name, arguments, span);
        }
        if let (Some(ty), [argument]) = (boxed_type(owner), arguments) {
            return self.java_number_function(ty, name, argument, span);
        }
        match (owner, name, arguments) {
            ("", "last value", [_, value]) => Ok(value.clone()),
            ("new", ..) => self.java_new(name, arguments, span),
            ("Math", "pow", _) => self.double_power(arguments, span),
            ("Math", _, [a, b]) => {
                let (a, b) = self.balanced(self.scalar(a, span)?, self.scalar(b, span)?, span)?;
                let exactly = |this: &mut Self, op| {
                    Ok(this.build.binary(op, Overflow::Fault, this.require_int(a, span)?, b, span))
                };
                match name {
                    "floorDiv" => self.floor_division(Operator::FloorDivide, a, b, span),
                    "floorMod"
                        if self.build.ty(self.scalar(&arguments[1], span)?) == self.build.ty(b) =>
                    {
                        self.floor_division(Operator::Remainder, a, b, span)
                    }
                    "addExact" => exactly(self, Binary::Add),
                    "subtractExact" => exactly(self, Binary::Sub),
                    "multiplyExact" => exactly(self, Binary::Mul),
                    _ => span.outside("this call"),
                }
                .map(Datum::Scalar)
            }
            ("Scanner", "nextInt" | "nextLong", []) => {
                let word = self.read_word("Scanner", span)?;
                self.parsed(&word, if name == "nextInt" { Type::I32 } else { Type::I64 }, span)
                    .map(Datum::Scalar)
            }
            ("Scanner", "next", []) => self.read_word("Scanner", span),
            ("Scanner", "nextLine", []) => self.read_line("Scanner", span),
            ("Scanner", "hasNext", []) => self.has_word("Scanner", span),
            ("Scanner", "skip line end", []) => {
                self.read_some("Scanner", span, |unread| {
                    Some(usize::from(unread.starts_with('\n')))
                })?;
                Ok(Datum::Unknown)
            }
            ("BufferedReader", "readLine", []) => self.read_line("BufferedReader", span),
            ("Scanner" | "BufferedReader", "close", []) => Ok(self.close_input()),
            ("System", "getenv", [key]) => self.environment(key, span),
            ("System", "exit", [status]) => self.exit(Some(status), span),
            ("String", "valueOf", [_]) => self.joined(arguments, "", span),
            ("String", "format", [format, values @ ..]) => {
                self.percent_format(format, values, span)
            }
            ("Arrays", "fill", [list, value]) => self.fill(list, value, span),
            _ => span.outside("this call"),
        }
    }

    fn java_number_function(
        &mut self,
        ty: Type,
        name: &str,
        argument: &Datum,
        span: Span,
    ) -> Reading<Datum> {
        let count = match name {
            "parseInt" | "parseLong" => return self.parsed(argument, ty, span).map(Datum::Scalar),
            "toString" => return self.joined(std::slice::from_ref(argument), "", span),
            "bitCount" => BitCount::Ones,
            "numberOfLeadingZeros" => BitCount::LeadingZeros,
            "numberOfTrailingZeros" => BitCount::TrailingZeros,
            _ => return span.outside("this call"),
        };
        let number = self.cast(self.scalar(argument, span)?, ty, span)?;
        self.count_bits(count, number, Type::I32, span).map(Datum::Scalar)
    }

    fn java_new(&mut self, class: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
        let wrapped = match arguments {
            [Datum::Library(path)] => &**path,
            [text] if class == "StringTokenizer" => {
                let words = self.split(text, None, span)?;
                return Ok(self.list_of(ListKind::Iterator, words));
            }
            [] if class == "StringBuilder" => {
                return Ok(self.list_of(ListKind::Buffer, vec![Datum::Rope([].into())]));
            }
            _ => "",
        };
        let stream = match (class, wrapped) {
            ("InputStreamReader", "System.in") => "InputStreamReader",
            ("Scanner", "System.in" | "InputStreamReader") => "Scanner",
            ("BufferedReader", "InputStreamReader") => "BufferedReader",
            ("OutputStreamWriter", "System.out") => "OutputStreamWriter",
            ("FileWriter", "output path") => "FileWriter",
            ("PrintWriter", "System.out" | "OutputStreamWriter" | "BufferedWriter") => {
                "PrintWriter"
            }
            ("BufferedWriter", "OutputStreamWriter") => "BufferedWriter",
            ("PrintWriter", "FileWriter") => "PrintWriter to file",
            ("BufferedWriter", "FileWriter") => "BufferedWriter to file",
            _ => return span.outside("this object"),
        };
        self.open(stream, span)
    }

    fn java_write(
        &mut self,
        writer: &'static str,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let mut values = arguments.to_vec();
        if let [buffer @ Datum::List(_)] = &mut values[..] {
            *buffer = self.peek(self.buffer(buffer, span)?);
        }
        match (name, &values[..]) {
            ("flush" | "close", []) => return self.flush(writer, name == "close", span),
            ("println", [] | [_]) | ("newLine", []) => self.print(writer, &values, "\n", span),
            ("print", [_]) => self.print(writer, &values, "", span),
            ("write" | "append", [text]) if self.is_text(text) => {
                self.print(writer, &values, "", span)
            }
            ("printf" | "format", [format, values @ ..]) => {
                let text = self.percent_format(format, values, span)?;
                self.print(writer, &[text], "", span)
            }
            _ => span.outside("this call"),
        }?;
        self.set_unflushed(writer != "System.out");
        Ok(Datum::Unknown)
    }

    pub fn java_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (name, arguments) {
            ("append", [value]) => {
                let slot = self.buffer(receiver, span)?;
                let longer = self.joined(&[self.peek(slot), value.clone()], "", span)?;
                self.store(slot, Datum::Rope(self.pieces(&longer).unwrap_or_default().into()));
                Ok(receiver.clone())
            }
            ("toString", []) => Ok(self.peek(self.buffer(receiver, span)?)),
            ("nextToken", []) => {
                let word =
                    self.take_first(self.list_in(receiver, ListKind::Iterator, span)?, span)?;
                word.map_or_else(|| span.outside("reading past the line's end"), Ok)
            }
            _ if !self.is_text(receiver) => span.outside("this call"),
            ("trim" | "strip", []) => self.trimmed(receiver, [true; 2], span),
            ("equals", [other]) => self.texts_are_equal(receiver, other, span).map(Datum::Scalar),
            ("replaceAll", [pattern, new])
                if self.known_text(pattern, span)? == r"\s+$"
                    && self.known_text(new, span)?.is_empty() =>
            {
                self.trimmed(receiver, [false, true], span)
            }
            ("split", [pattern])
                if [" ", r"\s+", r"\s", " +"].contains(&&*self.known_text(pattern, span)?) =>
            {
                let words = self.split(receiver, None, span)?;
                if words.is_empty() || words != self.split(receiver, Some(" "), span)? {
                    return span.outside("splitting this string");
                }
                Ok(self.list_of(ListKind::Array, words))
            }
            _ => span.outside("this call"),
        }
    }
}
