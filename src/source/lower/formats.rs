//! Makes text of values, as each language prints and formats them.

use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Compare, Id};
use crate::model::{Player, Syntax};
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    /// The values as the language prints them, with a separator between.
    pub fn joined(&mut self, values: &[Datum], separator: &str, span: Span) -> Reading<Datum> {
        let mut pieces = Vec::new();
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                pieces.push(self.build.text(separator));
            }
            match (self.pieces(value), value) {
                (Some(own), _) => pieces.extend(own),
                (_, Datum::Bytes(text)) => pieces.push(*text),
                _ => pieces.push(self.spelled(self.scalar(value, span)?, span)?),
            }
        }
        pieces.retain(|&piece| self.build.constant_text(piece) != Some(""));
        self.steps += pieces.len() / 8;
        Ok(if let [only] = pieces[..] { Datum::Scalar(only) } else { Datum::Rope(pieces.into()) })
    }

    /// Of the numbers that depend on the input, it knows those that verdicts are made of.
    fn spelled(&mut self, value: Id, span: Span) -> Reading<Id> {
        let (ty, vocabulary) = (self.build.ty(value), &self.names.verdicts);
        if ty == Type::Bool {
            let words = match self.syntax {
                Syntax::Python => ["True", "False"],
                _ if self.syntax.is_c() => ["1", "0"],
                _ => ["true", "false"],
            };
            let [yes, no] = words.map(|word| self.build.text(word));
            return Ok(self.build.select(value, yes, no));
        }
        // C++ prints its narrowest integers as characters, and Node prints `-0` and `1n`.
        let is_odd = self.syntax == Syntax::JavaScript
            && (ty == Type::I128 || vocabulary.printed("0").is_some());
        if !ty.is_int() || ty.bits() == 8 && self.syntax.is_c() || is_odd {
            return span.outside("printing a number of this type");
        }
        if let Ok(number) = self.known_number(&Datum::Scalar(value), span) {
            return Ok(self.build.text(&number.to_string()));
        }
        let verdicts = [Player::First, Player::Second].map(|winner| vocabulary.number(winner));
        let mut numbers: Vec<i128> =
            verdicts.into_iter().flatten().chain(0..=2).filter(|&it| ty.holds(it)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let (mut text, mut is_another) = (self.build.text(""), self.build.boolean(true));
        for number in numbers {
            let (digits, constant) =
                (self.build.text(&number.to_string()), self.build.integer(ty, number));
            let differs = self.build.compare(Compare::Ne, value, constant);
            text = self.build.select(differs, text, digits);
            is_another = self.build.and(is_another, differs);
        }
        self.unsettle_if(is_another, "prints a number that is no verdict", span)?;
        Ok(text)
    }

    /// `printf` and its like, with `%s`, `%d` and their longer forms.
    pub fn percent_format(
        &mut self,
        format: &Datum,
        values: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        if let (&Datum::Scalar(text), []) = (format, values)
            && self.is_text(format)
            && self.build.is_never(text, |text| text.contains('%'))
        {
            return Ok(format.clone());
        }
        let format = self.known_text(format, span)?;
        let (mut parts, mut values) = (format.split('%'), values.iter());
        let mut pieces = vec![self.text(parts.next().unwrap_or_default())];
        for part in parts {
            let (conversion, rest) =
                part.split_at(part.find(['d', 'i', 'u', 's', 'n']).map_or(0, |at| at + 1));
            let value = match conversion {
                "n" if self.syntax == Syntax::Java => Some(self.text("\n")),
                _ => values.next().filter(|value| self.suits(conversion, value)).cloned(),
            };
            pieces
                .extend([value.map_or_else(|| span.outside("this format"), Ok)?, self.text(rest)]);
        }
        if values.next().is_some() {
            span.outside("this format")
        } else {
            self.joined(&pieces, "", span)
        }
    }

    fn suits(&self, conversion: &str, value: &Datum) -> bool {
        let ty = if let Datum::Scalar(value) = value { self.build.ty(*value) } else { Type::Text };
        match conversion {
            "s" => ty == Type::Text || !self.syntax.is_c(),
            "d" if !self.syntax.is_c() => ty.is_int(),
            _ if !self.syntax.is_c() => false,
            "d" | "i" => matches!(ty, Type::I32 | Type::Bool),
            "u" => ty == Type::U32,
            "ld" | "lld" => ty == Type::I64,
            "lu" | "llu" => ty == Type::U64,
            _ => false,
        }
    }

    /// A format with a plain `{}` for each value.
    pub fn brace_format(&mut self, format: &Datum, values: &[Datum], span: Span) -> Reading<Datum> {
        let format = self.known_text(format, span)?;
        let parts: Vec<&str> = format.split("{}").collect();
        if parts.len() != values.len() + 1 || parts.iter().any(|part| part.contains(['{', '}'])) {
            return span.outside("this format");
        }
        let mut pieces = Vec::new();
        for (at, part) in parts.into_iter().enumerate() {
            pieces.extend([self.text(part)].into_iter().chain(values.get(at).cloned()));
        }
        self.joined(&pieces, "", span)
    }
}
