//! Strings: constants, choices among constants, and the words of the input.

use super::file::Parts;
use super::markers::has_input;
use super::memory::{Datum, ListKind};
use super::properties::TextEquality;
use super::state::Lowering;
use crate::ir::{Compare, Id, Overflow};
use crate::source::syntax::{Operator, Reading, Span, Type};

impl Lowering<'_> {
    pub fn text(&mut self, text: &str) -> Datum {
        Datum::Scalar(self.build.text(text))
    }

    /// Languages differ on which other characters are blank.
    pub fn literal_text(&mut self, text: &str, span: Span) -> Reading<Datum> {
        let is_odd = |c: char| {
            (c.is_control() || c.is_whitespace() || c == '\u{FEFF}') && !" \t\r\n".contains(c)
        };
        if has_input(text) || text.contains(is_odd) {
            return span.outside("a string with such characters");
        }
        Ok(self.text(text))
    }

    pub fn is_text(&self, datum: &Datum) -> bool {
        match datum {
            Datum::Scalar(value) => self.build.ty(*value) == Type::Text,
            other => matches!(other, Datum::Rope(_)),
        }
    }

    pub fn pieces(&self, datum: &Datum) -> Option<Vec<Id>> {
        match datum {
            Datum::Rope(pieces) => Some(pieces.to_vec()),
            Datum::Scalar(text) if self.is_text(datum) => Some(vec![*text]),
            _ => None,
        }
    }

    /// Whether a text may hold what other cases have printed, of which nothing is known.
    pub fn has_output(&self, text: &Datum) -> bool {
        let is_free = |&piece: &Id| {
            self.build.is_never_outside_loops(piece, |it| self.markers.has_output(it))
        };
        self.file.is_some() && !self.pieces(text).unwrap_or_default().iter().all(is_free)
    }

    /// A text that is the same on every path, though it may hold words of the input.
    pub fn known_text(&self, datum: &Datum, span: Span) -> Reading<String> {
        let constant = |piece| self.build.constant_text(piece);
        let known =
            self.pieces(datum).and_then(|pieces| pieces.into_iter().map(constant).collect());
        known.map_or_else(|| span.outside("this use of a string"), Ok)
    }

    pub fn flattened(&mut self, pieces: &[Id]) -> Option<Id> {
        let Some((&first, rest)) = pieces.split_first() else { return Some(self.build.text("")) };
        rest.iter().try_fold(first, |whole, &piece| {
            self.build.map_text(whole, &mut |build, start| {
                build.map_text(piece, &mut |build, end| Some(build.text(&format!("{start}{end}"))))
            })
        })
    }

    /// Keeps the pieces that both begin with, so that each case of a file has pieces of its own.
    pub fn merge_texts(&mut self, from_a: Id, a: &Datum, b: &Datum) -> Option<Datum> {
        let (mut a, b) = (self.pieces(a)?, self.pieces(b)?);
        let shared = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        let ends = [self.flattened(&a[shared..])?, self.flattened(&b[shared..])?];
        a.truncate(shared);
        a.push(self.build.select(from_a, ends[0], ends[1]));
        Some(Datum::Rope(a.into()))
    }

    pub fn concatenate(&mut self, a: &Datum, b: &Datum, span: Span) -> Reading<Datum> {
        if !(self.language.adds_numbers_to_texts || (self.is_text(a) && self.is_text(b))) {
            return span.refuse("expected a number, found a string");
        }
        self.joined(&[a.clone(), b.clone()], "", span)
    }

    pub fn compare_texts(
        &mut self,
        operator: Operator,
        a: &Datum,
        b: &Datum,
        span: Span,
    ) -> Reading<Id> {
        let is_by_address = match self.language.text_equality {
            TextEquality::Addresses => true,
            TextEquality::Contents => false,
            TextEquality::ContentsUnlessIdentity => operator.tests_identity(),
        };
        if is_by_address {
            return span.outside("a comparison of two strings' addresses");
        }
        let are_equal = self.texts_are_equal(a, b, span)?;
        Ok(if operator.is_true_of_equals() { are_equal } else { self.build.not(are_equal) })
    }

    pub fn texts_are_equal(&mut self, a: &Datum, b: &Datum, span: Span) -> Reading<Id> {
        if self.has_output(a) || self.has_output(b) {
            return span.outside("a comparison of what other cases have printed");
        }
        let [a, b] = [a, b].map(|text| self.flattened(&self.pieces(text)?));
        let Some((a, b)) = a.zip(b) else { return span.outside("this comparison") };
        // A word of the input is not blank, and nothing more is known of it.
        let is_blank = |text| self.build.constant_text(text).is_some_and(|it| it.trim().is_empty());
        let is_plain = is_blank(a)
            || is_blank(b)
            || [a, b].into_iter().all(|text| self.build.is_never_outside_loops(text, has_input));
        if is_plain {
            Ok(self.build.compare(Compare::Eq, a, b))
        } else {
            span.outside("a comparison of the input as text")
        }
    }

    /// Takes blanks off the start, the end or both.
    pub fn trimmed(&mut self, text: &Datum, [start, end]: [bool; 2], span: Span) -> Reading<Datum> {
        let trim = |text: &str, start: bool, end: bool| {
            let text = if start { text.trim_ascii_start() } else { text };
            (if end { text.trim_ascii_end() } else { text }).to_owned()
        };
        // Within a case, the blanks that earlier ones have printed cannot be seen.
        if self.has_output(text) && self.is_in_a_case() {
            return span.outside("trimming what other cases have printed");
        }
        if let Ok(known) = self.known_text(text, span) {
            return Ok(self.text(&trim(&known, start, end)));
        }
        let mut pieces = self.pieces(text).unwrap_or_default();
        let is_blank =
            |piece: &Id| self.build.constant_text(*piece).is_some_and(|it| it.trim().is_empty());
        while end && pieces.last().is_some_and(is_blank) {
            pieces.pop();
        }
        let last = pieces.len().saturating_sub(1);
        for (at, start, end) in [(0, start, false), (last, false, end)] {
            // Were a piece all blank, the trimming would go on into its neighbour.
            let trimmed = pieces.get(at).and_then(|&piece| {
                self.build.map_text(piece, &mut |build, text| {
                    if text.trim().is_empty() {
                        return None;
                    }
                    Some(build.text(&trim(text, start, end)))
                })
            });
            pieces[at] = trimmed.map_or_else(|| span.outside("trimming this string"), Ok)?;
        }
        Ok(Datum::Rope(pieces.into()))
    }

    /// A newline at the end begins no further line.
    pub fn split_lines(
        &mut self,
        kind: ListKind,
        text: &Datum,
        keeps_ends: bool,
        span: Span,
    ) -> Reading<Datum> {
        let text = self.known_text(text, span)?;
        let lines = text
            .split_inclusive('\n')
            .map(|it| if keeps_ends { it } else { it.trim_end_matches('\n') });
        self.list_of_parts(kind, &Vec::from_iter(lines), Parts::Lines, span)
    }

    /// Splits at a separator, or else into the words between blanks.
    pub fn split(
        &mut self,
        kind: ListKind,
        text: &Datum,
        separator: Option<&str>,
        span: Span,
    ) -> Reading<Datum> {
        let text = self.known_text(text, span)?;
        let (parts, unit): (Vec<&str>, _) = match separator {
            None => (text.split_ascii_whitespace().collect(), Parts::Words),
            // A line end would stay with the last of a list's words.
            Some(" ") if !self.build.keeps_facts() || !text.contains('\n') => {
                (text.split(' ').collect(), Parts::Words)
            }
            Some("\n") => (text.split('\n').collect(), Parts::Lines),
            Some(_) => return span.outside("this separator"),
        };
        self.list_of_parts(kind, &parts, unit, span)
    }

    /// The number that a text spells, with no blank around it.
    pub fn parsed(&mut self, text: &Datum, ty: Type, span: Span) -> Reading<Id> {
        if ty.is_int()
            && let Some(digit) = self.worth_of_a_letter(text, ty, |it| it.to_digit(10))
        {
            return Ok(digit);
        }
        let text = self.known_text(text, span)?;
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit())
            && (text == "0" || !text.starts_with('0'));
        match (self.markers.alone_in(&text), text.parse::<u64>()) {
            _ if !ty.is_int() && !ty.is_float() => span.outside("reading into this type"),
            (Some(marker), _) => self.number_of(marker, ty, span),
            (_, Ok(number)) if is_plain => {
                let number = self.build.integer(Type::U64, number.into());
                Ok(self.build.cast(ty, Overflow::Fault, number, span))
            }
            _ => span.refuse("this takes for a number what is not just one"),
        }
    }
}
