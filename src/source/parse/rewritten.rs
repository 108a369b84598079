//! The text that a parser is given, with the place in the user's text that each byte came from.

use std::collections::HashSet;
use std::ops::Range;

use crate::source::syntax::Span;

#[derive(Default)]
pub(crate) struct Rewritten {
    pub text: String,
    /// The names that a preprocessor was told to define or to forget.
    pub macros: HashSet<String>,
    /// A pragma that may change how floats are worked out.
    pub loose_floats: Option<Span>,
    origins: Vec<Span>,
}

impl Rewritten {
    pub fn unchanged(text: &str) -> Self {
        let mut code = Self::default();
        code.copy(text, 0);
        code
    }

    /// Appends the user's own text, which starts at `start`.
    pub fn copy(&mut self, text: &str, start: usize) {
        self.text.push_str(text);
        for (at, c) in text.char_indices() {
            let origin = Span { start: start + at, end: start + at + c.len_utf8() };
            self.origins.extend(std::iter::repeat_n(origin, c.len_utf8()));
        }
    }

    /// Appends text that stands for `origin` as a whole.
    pub fn substitute(&mut self, text: &str, origin: Span) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    /// Inserts text that the user did not write. Later places must come first.
    pub fn insert(&mut self, at: usize, text: &str) {
        let start = self.span(at..at).start;
        self.text.insert_str(at, text);
        self.origins.splice(at..at, std::iter::repeat_n(Span { start, end: start }, text.len()));
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        let start = match self.origins.get(bytes.start) {
            Some(first) => first.start,
            None => self.origins.last().map_or(0, |last| last.end),
        };
        let last = bytes.last().and_then(|last| self.origins.get(last));
        Span { start, end: last.map_or(start, |last| last.end.max(start)) }
    }
}
