//! Splits a text in any of the languages into names, numbers and signs, by its spelling alone.

use crate::support::number::parse_number;
use Lexeme::{End, Name, Number, Sign};

/// Each sign comes before those that it starts with.
const SIGNS: [&str; 27] = [
    ">>>", "===", "!==", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "**", "//", "<", ">", "+",
    "-", "*", "/", "%", "&", "|", "^", "!", "(", ")", "=",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Lexeme<'a> {
    Name(&'a str),
    Number(u64),
    /// As C spells it.
    Sign(&'a str),
    /// No expression goes on past this.
    End,
}

pub(super) fn lexemes(text: &str) -> Vec<Lexeme<'_>> {
    let (mut lexemes, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign));
        let word = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
        let (spelled, after) = rest.split_at(sign.map_or(word.max(first.len_utf8()), str::len));
        rest = after.trim_start();
        let lexeme = match spelled {
            "===" | "!==" | ">>>" => Sign(&spelled[..2]),
            "//" => Sign("/"),
            "and" => Sign("&&"),
            "or" => Sign("||"),
            _ if sign.is_some() => Sign(spelled),
            _ if word == 0 => End,
            _ => literal(spelled).map_or(Name(spelled), Number),
        };
        lexemes.push(lexeme);
    }
    lexemes
}

fn is_in_a_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_'".contains(c)
}

fn literal(word: &str) -> Option<u64> {
    let word = word.to_ascii_lowercase().replace(['_', '\''], "");
    let digits = word.split(['u', 'l', 'i', 'n']).next()?;
    match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => parse_number(digits).ok(),
    }
}

pub(super) fn power(base: u64, exponent: u64) -> Option<u64> {
    base.checked_pow(u32::try_from(exponent).ok()?)
}
