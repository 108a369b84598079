//! The helpers with which HackerRank's C++ templates take a line apart, known by their exact text.

use crate::source::parse::nodes::{Parsed, descendants_outside};
use crate::source::parse::walker::Walker;
use crate::source::syntax::Intrinsic;
use crate::support::files::digest;

/// The start of the digest of each one's definition, without its blanks and comments.
const HELPERS: [(&str, Intrinsic); 4] = [
    ("752039bcdd26266d6a23417994d139c1", Intrinsic::TrimStart),
    ("91bc06df4ae28a562fea6bfba633825e", Intrinsic::TrimEnd),
    ("2067c548bb62d40e096fe19ee97db43d", Intrinsic::SplitAtSpaces),
    ("def234601ed42e88efb1d51212b1dfd6", Intrinsic::SplitAtSpaces),
];

const LITERALS: [&str; 2] = ["string_literal", "char_literal"];

impl Walker<'_> {
    /// What the file's function of this name does, if it is one of them.
    pub(super) fn hackerrank_helper(&self, name: &str) -> Option<Intrinsic> {
        let &[definition] = &self.definitions.get(name)?[..] else { return None };
        let is_a_token = |it: &Parsed<'_>| {
            it.kind() != "comment" && (it.child_count() == 0 || LITERALS.contains(&it.kind()))
        };
        let tokens = descendants_outside(definition, &LITERALS).into_iter().filter(is_a_token);
        let words = Vec::from_iter(tokens.map(|it| self.text(it)));
        let own = digest([words.concat()]);
        let (_, helper) = HELPERS.iter().find(|(known, _)| own.starts_with(known))?;
        let is_own = |word: &str| {
            self.definitions.contains_key(word)
                || self.taken.contains(word)
                || self.aliases.contains_key(word)
        };
        words.into_iter().all(|word| word == name || !is_own(word)).then_some(*helper)
    }
}
