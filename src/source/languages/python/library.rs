//! Python's built-in functions and standard library.

use crate::ir::{Id, Overflow, Unary};
use crate::source::lower::bits::BitCount;
use crate::source::lower::memory::{Datum, ListKind};
use crate::source::lower::state::Lowering;
use crate::source::syntax::{Library, Operator, Reading, Span, Type};

/// The names that are sure to exist, so that using one cannot itself be an error.
const KNOWN: &str = "abs bool divmod exit float input int iter len list map max min next open pow print \
    quit round str sum tuple math math.ceil math.fabs math.floor math.isqrt math.pow math.sqrt math.trunc \
    os os.environ sys sys.exit sys.stdin sys.stdin.read sys.stdin.readline sys.stdin.readlines \
    sys.stdout sys.stdout.write";

impl Lowering<'_> {
    pub fn python_name(&mut self, path: &str, span: Span) -> Reading<Datum> {
        match path {
            "__name__" => {
                Ok(self.text(if self.module.entry.is_some() { "solution" } else { "__main__" }))
            }
            _ => Datum::library(path, KNOWN, span),
        }
    }

    /// Those of input and output come first, then those of lists, then those of numbers.
    pub fn python_function(
        &mut self,
        path: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (path, arguments) {
            ("input", []) => self.read_line("stdin", span),
            ("input", [_]) => {
                self.print("stdout", arguments, "", span)?;
                self.read_line("stdin", span)
            }
            ("sys.stdin.readline", []) => self.read_raw_line("stdin", span),
            ("sys.stdin.read", []) => self.read_all("stdin", span),
            ("sys.stdin.readlines", []) => {
                self.python_function("list", &[Datum::Library("sys.stdin".into())], span)
            }
            ("print", _) => {
                let ends = [self.text(" "), self.text("\n")];
                self.python_function("print with ends", &[&ends, arguments].concat(), span)
            }
            ("print with ends", [separator, end, values @ ..]) => {
                let text = self.joined(values, &self.known_text(separator, span)?, span)?;
                self.print("stdout", &[text], &self.known_text(end, span)?, span)
                    .map(|_| Datum::Nothing)
            }
            ("sys.stdout.write", [text]) if self.is_text(text) => {
                self.print("stdout", arguments, "", span)
            }
            ("sys.stdout.flush", []) => self.flush("stdout", false, span),
            ("open", [path, mode])
                if Self::is_library(path, "output path") && self.known_text(mode, span)? == "w" =>
            {
                self.open("output file", span)
            }
            ("output file.write", [text]) if self.is_text(text) => {
                self.set_unflushed(true);
                self.print("output file", arguments, "", span)
            }
            ("output file.close", []) => self.flush("output file", true, span),
            ("exit" | "quit" | "sys.exit", [] | [_]) => self.exit(arguments.first(), span),
            ("sys.setrecursionlimit", [limit])
                if (1000..1 << 31).contains(&self.known_number(limit, span)?) =>
            {
                Ok(Datum::Nothing)
            }
            _ => self.python_list_function(path, arguments, span),
        }
    }

    fn python_list_function(
        &mut self,
        path: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (path, arguments) {
            ("str", [_]) => self.joined(arguments, "", span),
            ("len", [list]) => self.length(list, Type::I128, span),
            ("list" | "tuple" | "iter", [source]) => {
                let items = if path == "iter" {
                    self.listed_lazily(source, span)?
                } else {
                    self.items(source, span)?
                };
                Ok(match path {
                    "tuple" => Datum::Tuple(items.into()),
                    "list" => self.list_of(ListKind::Array, items),
                    _ => self.list_of(ListKind::Iterator, self.require_texts(items, span)?),
                })
            }
            ("next", [source]) => self.take_next(source, ListKind::Iterator, span),
            ("map", [Datum::Library(function), source])
                if ["int", "str"].contains(&&**function) =>
            {
                let items = self
                    .listed_lazily(source, span)?
                    .into_iter()
                    .map(|item| self.python_function(function, &[item], span));
                let items = items.collect::<Reading<_>>()?;
                Ok(self.list_of(ListKind::Iterator, items))
            }
            ("is among", [value, source]) => self.is_among(value, source, span).map(Datum::Scalar),
            _ => self.python_number_function(path, arguments, span),
        }
    }

    /// `value in source`.
    fn is_among(&mut self, value: &Datum, source: &Datum, span: Span) -> Reading<Id> {
        let items = match source {
            Datum::Tuple(items) => items.to_vec(),
            _ => self.listed(source, span)?,
        };
        let mut is_among = self.build.boolean(false);
        for item in items {
            let is_equal = self.combine(Operator::Equal, value, &item, span)?;
            is_among = self.build.or(is_among, self.scalar(&is_equal, span)?);
        }
        Ok(is_among)
    }

    fn require_texts(&self, items: Vec<Datum>, span: Span) -> Reading<Vec<Datum>> {
        if items.iter().all(|item| self.is_text(item)) {
            Ok(items)
        } else {
            span.outside("an item that is not a string")
        }
    }

    fn python_number_function(
        &mut self,
        path: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let library = match (path, arguments) {
            ("int" | "float", [text]) if self.is_text(text) => {
                let text = self.trimmed(text, [true; 2], span)?;
                return self
                    .parsed(&text, if path == "int" { Type::I128 } else { Type::F64 }, span)
                    .map(Datum::Scalar);
            }
            ("int" | "float" | "whole number", [number]) => {
                let number = self.promoted(self.scalar(number, span)?, span)?;
                if path == "whole number" {
                    self.require_int(number, span)?;
                }
                let ty = if path == "float" { Type::F64 } else { Type::I128 };
                return Ok(Datum::Scalar(self.build.cast(ty, Overflow::Fault, number, span)));
            }
            ("bool", [value]) => return self.truthiness(value, span).map(Datum::Scalar),
            ("pow", [a, b]) => return self.combine(Operator::Power, a, b, span),
            ("math.pow", _) => return self.double_power(arguments, span),
            ("divmod", [a, b]) => {
                let [quotient, remainder] = [Operator::FloorDivide, Operator::Remainder]
                    .map(|it| self.combine(it, a, b, span));
                return Ok(Datum::Tuple([quotient?, remainder?].into()));
            }
            ("sum", [source]) => {
                let zero = Datum::Scalar(self.build.integer(Type::I128, 0));
                return self.items(source, span)?.iter().try_fold(zero, |sum, item| {
                    self.require_int(self.scalar(&sum, span)?, span)?;
                    self.combine(Operator::Add, &sum, item, span)
                });
            }
            ("min" | "max" | "abs" | "round", _) => Library::named(path),
            ("math.isqrt", _) => Some(Library::Isqrt),
            ("math.fabs", _) => Some(Library::Fabs),
            ("math.sqrt" | "math.floor" | "math.ceil" | "math.trunc", _) => {
                Library::named(&path["math.".len()..])
            }
            _ => None,
        };
        let Some(library) = library else { return span.outside("this call") };
        self.arithmetic(library, span, arguments, span)
    }

    pub fn python_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        let separator = arguments.first().and_then(|it| self.known_text(it, span).ok());
        let parts = match (name, arguments) {
            ("append", [item]) => return self.push(receiver, item, span).map(|_| Datum::Nothing),
            ("pop", [place]) if self.known_number(place, span)? == 0 => {
                return self.take_next(receiver, ListKind::Array, span);
            }
            ("slice from", [start]) => self.listed_from(receiver, start, span)?,
            ("bit_length" | "bit_count", []) => {
                let number = self.require_type(self.scalar(receiver, span)?, Type::I128, span)?;
                let size = self.build.unary(Unary::Abs, Overflow::Fault, number, span);
                let count = if name == "bit_count" { BitCount::Ones } else { BitCount::Length };
                return self.count_bits(count, size, Type::I128, span).map(Datum::Scalar);
            }
            _ if !self.is_text(receiver) => return span.outside("this method"),
            ("strip" | "lstrip" | "rstrip", []) => {
                return self.trimmed(receiver, [name != "rstrip", name != "lstrip"], span);
            }
            ("format", _) => return self.brace_format(receiver, arguments, span),
            ("join", [source]) => {
                let items = self.items(source, span)?;
                return self.joined(
                    &self.require_texts(items, span)?,
                    &self.known_text(receiver, span)?,
                    span,
                );
            }
            ("split", []) => self.split(receiver, None, span)?,
            ("split", [_]) if separator.is_some() => {
                self.split(receiver, separator.as_deref(), span)?
            }
            ("splitlines", []) if !self.known_text(receiver, span)?.contains('\r') => {
                self.split_lines(receiver, span)?
            }
            _ => return span.outside("this method"),
        };
        Ok(self.list_of(ListKind::Array, parts))
    }
}
