//! Makes text of values, as the language prints and formats them.

use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Compare, Id};
use crate::model::Player;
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
            let [yes, no] = self.language.boolean_words.map(|word| self.build.text(word));
            return Ok(self.build.select(value, yes, no));
        }
        if !ty.is_int() || !self.semantics.prints_digits(self, ty) {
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
            if conversion == "n" && self.language.formats_line_ends {
                pieces.push(self.text("\n"));
            } else {
                match values.next() {
                    Some(value) if self.suits(conversion, value) => pieces.push(value.clone()),
                    _ => return span.outside("this format"),
                }
            }
            pieces.push(self.text(rest));
        }
        if values.next().is_some() {
            return span.outside("this format");
        }
        self.joined(&pieces, "", span)
    }

    fn suits(&self, conversion: &str, value: &Datum) -> bool {
        let ty = if let Datum::Scalar(value) = value { self.build.ty(*value) } else { Type::Text };
        self.semantics.formats(conversion, ty)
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
