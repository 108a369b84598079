//! Refuses the names that a header or the compiler gives a meaning which is not followed.

use super::calls::is_followed;
use crate::source::parse::nodes::{Parsed, descendants};
use crate::source::parse::walker::Walker;
use crate::source::syntax::Reading;

/// The macros that are read as the standard defines them.
const KNOWN_MACROS: &str = "EOF EXIT_SUCCESS INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX NULL bool false true \
                            stdin stdout stderr and or not xor bitand bitor compl not_eq";
/// Built-in functions of which a compiler adds no call that the text lacks.
const NEVER_IMPLIED: &str = "abs index log log2 log10 pow round sqrt";

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

impl<'a> Walker<'a> {
    /// Of code that is read.
    pub(super) fn require_known_macros(&self, code: Parsed<'a>) -> Reading<()> {
        for word in descendants(code).into_iter().filter(|it| it.child_count() == 0) {
            let name = self.text(word);
            let Some(header_macro) = self.facts.macros.get(name) else { continue };
            let is_called = self.code.text[word.end_byte()..].trim_start().starts_with('(');
            if header_macro.takes_arguments && !is_called {
                continue;
            }
            if !is_among(name, KNOWN_MACROS) && !is_followed(name) {
                return self.span(word).outside("this macro of a header");
            }
            if header_macro.words.iter().any(|it| it != name && self.code.macros.contains(it)) {
                return self.span(word).outside("a header's macro that one of the file's changes");
            }
        }
        Ok(())
    }

    /// A call of the library, such as `floor` or `printf`, may be compiled to one of another function.
    pub(super) fn require_no_stand_in(&self, name: Parsed<'a>) -> Reading<()> {
        let text = self.text(name);
        let is_implied = self.facts.builtins.contains(text) && !is_among(text, NEVER_IMPLIED);
        let is_within_a_macro = self.facts.macros.values().any(|it| it.words.contains(text));
        if is_implied || is_within_a_macro && text.starts_with("__") {
            return self.span(name).outside("a library function that the file gives another use");
        }
        Ok(())
    }
}
