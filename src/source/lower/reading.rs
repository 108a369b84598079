//! Reads the program's input: words, lines or all of it.
//!
//! The cursor stays before a list's marker while its items are read, and another slot counts those.

use super::markers::Marker;
use super::memory::Datum;
use super::state::Lowering;
use crate::ir::{Compare, Id, LinearForm};
use crate::source::syntax::{Reading, Span, Stream, Type};

/// The list or the string that is next in the input.
struct Ahead {
    marker: Marker,
    /// The place after its marker.
    end: usize,
    /// Of its words or letters: how many are read, and how many there are.
    taken: Id,
    size: Id,
    is_after_blanks: bool,
}

impl Lowering<'_> {
    pub fn cursor(&self, span: Span) -> Reading<usize> {
        match self.known_number(&self.peek(self.streams.cursor), span) {
            Ok(cursor) => Ok(cursor as usize),
            Err(_) => span.outside("reading from a place that depends on the input"),
        }
    }

    fn move_cursor(&mut self, to: usize) {
        let [cursor, taken] = [to, 0].map(|it| Datum::Scalar(self.place_number(it)));
        self.store(self.streams.cursor, cursor);
        self.store(self.streams.taken, taken);
    }

    fn require_only_reader(&mut self, reader: Stream, span: Span) -> Reading<()> {
        if self.streams.input.is_none() {
            return span.outside("reading input outside a whole program");
        }
        if *self.streams.reader.get_or_insert(reader) != reader {
            return span.outside("a second way of reading the input");
        }
        self.leave_spent_list();
        Ok(())
    }

    fn ahead(&mut self) -> Option<Ahead> {
        let (input, cursor) = (self.streams.input.clone()?, self.cursor(Span::default()).ok()?);
        let (blanks, first) =
            input[cursor..].char_indices().find(|it| !it.1.is_ascii_whitespace())?;
        let marker = self.markers.of(first)?;
        let (size, taken) = (self.size_of(&marker)?, self.peek(self.streams.taken));
        let (taken, end) =
            (self.scalar(&taken, Span::default()).ok()?, cursor + blanks + first.len_utf8());
        Some(Ahead { marker, end, taken, size, is_after_blanks: blanks > 0 })
    }

    /// The list ahead, if some of it may have been read.
    fn begun(&mut self) -> Option<Ahead> {
        self.ahead().filter(|it| self.build.form(it.taken) != LinearForm::default())
    }

    /// Moves past a list of which every item is sure to be read.
    pub fn leave_spent_list(&mut self) {
        if let Some(ahead) = self.begun()
            && self.is_sure(Compare::Eq, ahead.taken, ahead.size)
        {
            let _ = self.leave_list(Span::default());
        }
    }

    /// Moves past a list that has been begun, and so had better be finished.
    pub fn leave_list(&mut self, span: Span) -> Reading<()> {
        let Some(Ahead { marker, end, taken, size, .. }) = self.begun() else { return Ok(()) };
        let is_unfinished = self.build.compare(Compare::Ne, taken, size);
        self.unsettle_if(is_unfinished, "goes on with some of a list's items unread", span)?;
        if matches!(&marker, Marker::Items(items) if items.is_indexed) {
            let text = self.markers.spell(marker.clone()).to_string();
            self.require_words_in(&text, span)?;
        }
        let is_past_the_line = self.streams.read_by_lines.contains(&(marker, true));
        self.move_cursor(end + usize::from(is_past_the_line));
        Ok(())
    }

    /// Takes so many of a list's words or letters, and gives the number before them.
    fn take_from(
        &mut self,
        ahead: &Ahead,
        count: usize,
        by_lines: bool,
        span: Span,
    ) -> Reading<Id> {
        if self.streams.read_by_lines.contains(&(ahead.marker.clone(), !by_lines)) {
            return span.outside("reading a list both by words and by lines");
        }
        self.streams.read_by_lines.push((ahead.marker.clone(), by_lines));
        self.require_within_a_case(span)?;
        let is_spent = self.build.compare(Compare::Ge, ahead.taken, ahead.size);
        self.unsettle_if(is_spent, "reads more items than the list has", span)?;
        let count = self.place_number(count);
        let taken = self.place_plus(ahead.taken, 1, count);
        self.store(self.streams.taken, Datum::Scalar(taken));
        Ok(ahead.taken)
    }

    fn require_within_a_case(&self, span: Span) -> Reading<()> {
        if self.file.as_ref().is_some_and(|file| !file.is_in_a_case) {
            return span.outside("reading a case outside a loop that the count of cases ends");
        }
        Ok(())
    }

    /// Takes so many of the unread bytes as `length` says, or else refuses.
    pub fn read_some(
        &mut self,
        reader: Stream,
        span: Span,
        length: fn(&str) -> Option<usize>,
    ) -> Reading<Datum> {
        self.require_only_reader(reader, span)?;
        self.leave_list(span)?;
        self.streams.began_with_a_word.get_or_insert(false);
        let (input, cursor) = (self.streams.input.clone().unwrap_or_default(), self.cursor(span)?);
        if cursor == input.len() && self.is_in_a_case() {
            let always = self.build.boolean(true);
            self.unsettle_if(always, "reads past the end of its case", span)?;
            self.end_path();
            return Ok(self.text("\n"));
        }
        let Some(length) = length(&input[cursor..]) else {
            return span.outside("reading past the input's end");
        };
        let text = &input[cursor..cursor + length];
        if self.file.as_ref().is_some_and(|it| cursor + length > it.case_start)
            && !text.trim().is_empty()
        {
            self.require_within_a_case(span)?;
        }
        self.require_words_in(text, span)?;
        self.move_cursor(cursor + length);
        Ok(self.text(text))
    }

    /// Skips one, if one is next.
    pub fn skip_line_end(&mut self, reader: Stream, span: Span) -> Reading<()> {
        let input = self.streams.input.clone().unwrap_or_default();
        match self.file.as_ref().map(|file| file.case_start) {
            // The next case starts as this one did.
            Some(start) if self.is_in_a_case() && self.cursor(span)? == input.len() => {
                self.require_words_in(&String::from_iter(input[start..].chars().take(1)), span)
            }
            _ => self
                .read_some(reader, span, |unread| Some(usize::from(unread.starts_with('\n'))))
                .map(drop),
        }
    }

    pub fn read_word(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        self.require_only_reader(reader, span)?;
        self.streams.began_with_a_word.get_or_insert(true);
        if let Some(ahead) = self.ahead()
            && let Marker::Items(items) = &ahead.marker
        {
            return self.take_from(&ahead, 1, false, span).map(|at| self.word_of(items, at));
        }
        let word = self.read_some(reader, span, |unread| {
            let blanks = unread.len() - unread.trim_ascii_start().len();
            Some(blanks + unread[blanks..].find([' ', '\n'])?)
        })?;
        self.trimmed(&word, [true, false], span)
    }

    /// The next character that is not blank, of a string.
    pub fn read_letter(&mut self, reader: Stream, ty: Type, span: Span) -> Reading<Id> {
        self.require_only_reader(reader, span)?;
        self.streams.began_with_a_word.get_or_insert(true);
        if let Some(ahead @ Ahead { marker: Marker::Letters(list), .. }) = self.ahead() {
            return self
                .take_from(&ahead, 1, false, span)
                .map(|at| self.input_item(list, at, Some(ty), span));
        }
        let text = self.read_some(reader, span, |unread| {
            let blanks = unread.len() - unread.trim_ascii_start().len();
            unread.as_bytes().get(blanks).filter(|it| it.is_ascii()).map(|_| blanks + 1)
        })?;
        let letter = self.known_text(&text, span)?.bytes().last().unwrap_or_default();
        Ok(self.build.integer(ty, letter.into()))
    }

    /// With its line end. At the end of the input it is empty.
    pub fn read_raw_line(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        self.require_only_reader(reader, span)?;
        if let Some(ahead) = self.ahead().filter(|it| !it.is_after_blanks)
            && let Marker::Items(items) = &ahead.marker
            && items.is_indexed
        {
            self.streams.began_with_a_word.get_or_insert(false);
            let words = self.take_from(&ahead, items.lists.len(), true, span)?;
            let Some((index, 0)) = self.build.form(words).divided(items.lists.len() as i128) else {
                return span.outside("reading from a place that depends on the input");
            };
            let index = self.build.of_form(&index);
            let line = self.line_of(items, index);
            return Ok(self.text(&(line + "\n")));
        }
        self.read_some(reader, span, |unread| Some(unread.find('\n').map_or(0, |end| end + 1)))
    }

    pub fn read_line(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        let line = self.read_raw_line(reader, span)?;
        match self.known_text(&line, span)?.strip_suffix('\n') {
            Some(line) => Ok(self.text(line)),
            None => span.outside("reading past the input's end"),
        }
    }

    pub fn read_all(&mut self, reader: Stream, span: Span) -> Reading<Datum> {
        let Some(case_start) = self.file.as_ref().map(|file| file.case_start) else {
            return self.read_some(reader, span, |unread| Some(unread.len()));
        };
        self.require_only_reader(reader, span)?;
        let (input, cursor) = (self.streams.input.clone().unwrap_or_default(), self.cursor(span)?);
        if cursor > case_start || self.is_in_a_case() {
            return span.outside("reading all that is left of a file");
        }
        let (head, case) = input[cursor..].split_at(case_start - cursor);
        self.require_words_in(case, span)?;
        self.move_cursor(input.len());
        let [earlier, later] =
            [Marker::EarlierCases, Marker::LaterCases].map(|it| self.markers.spell(it));
        Ok(self.text(&format!("{head}{earlier}\n{case}{later}\n")))
    }

    pub fn has_word(&mut self, reader: Stream, span: Span) -> Reading<Id> {
        self.has_more(reader, |unread| !unread.trim().is_empty(), span)
    }

    /// For a program that reads whole lines.
    pub fn has_line(&mut self, reader: Stream, span: Span) -> Reading<Id> {
        if let Some(Ahead { marker, taken, .. }) = self.ahead()
            && self.build.form(taken) == LinearForm::default()
        {
            let text = self.markers.spell(marker).to_string();
            self.require_words_in(&text, span)?;
        }
        self.has_more(reader, |unread| !unread.is_empty(), span)
    }

    fn has_more(&mut self, reader: Stream, is_more: fn(&str) -> bool, span: Span) -> Reading<Id> {
        self.require_only_reader(reader, span)?;
        let (input, cursor) = (self.streams.input.clone().unwrap_or_default(), self.cursor(span)?);
        // Only a loop that asks for another case may be taken for the loop over the cases.
        let head = self.file.as_ref().and_then(|file| input.get(cursor..file.case_start));
        if head.is_some_and(|head| !head.trim().is_empty()) {
            return Ok(self.build.boolean(true));
        }
        let mut left = LinearForm::default();
        let mut rest = &input[cursor..];
        while let Some((at, marker)) = rest.char_indices().find(|it| !it.1.is_ascii_whitespace())
            && let Some(size) = self.markers.of(marker).and_then(|it| self.size_of(&it))
        {
            left = left.plus(1, &self.build.form(size)).unwrap_or(left);
            rest = rest[at + marker.len_utf8()..].trim_ascii_start();
        }
        let (left, taken) =
            (self.build.of_form(&left), self.scalar(&self.peek(self.streams.taken), span)?);
        let has_items = self.build.compare(Compare::Lt, taken, left);
        let cases_left = match &self.file {
            Some(file) if file.is_in_a_case => file.around(&LinearForm::constant(1), 1),
            Some(file) if cursor <= file.case_start => file.over_all(&LinearForm::constant(1)),
            _ => None,
        };
        let cases_left = self.build.of_form(&cases_left.unwrap_or_default());
        let has_cases = self.compare_with_zero(Compare::Gt, cases_left);
        let has_text = self.build.boolean(is_more(rest));
        let has_others = self.build.or(has_text, has_cases);
        Ok(self.build.or(has_items, has_others))
    }

    pub fn close_input(&mut self) -> Datum {
        self.store(self.streams.cursor, Datum::Unknown);
        Datum::Nothing
    }
}
