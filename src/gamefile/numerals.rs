//! Says what `^` means in a game file's expression, and spells out numbers that C would misread.
//!
//! `10^6`, with no space, is a power. Any other `^` is XOR, unless it may have been meant as one.

use crate::support::number::parse_number;
use crate::support::text::quote;
use crate::support::{Error, Result};

const SPELLINGS: &str = "write a power as `10^6` with no spaces, `k * k` or `1 << k`, \
                         and XOR as `a ^ b` or `a ^ (2)`";

/// A limit in C, with `10^6`, `1e6`, `1_000_000` and `010` as plain decimal digits.
pub fn spelled_out(text: &str) -> Result<String> {
    let plain = with_numerals_replaced(text, numeral)?;
    doubtful_xor(text, &plain)?.map_or(Ok(plain), Err)
}

/// The same for a move. Stored game files must still open, so `a^b` and `010` get C's reading, and
/// beside it why that may not have been meant.
pub fn spelled_out_despite_a_slip(text: &str) -> Result<(String, Option<Error>)> {
    let mut octal = None;
    let plain = with_numerals_replaced(text, |word| {
        if word.len() > 1 && word.starts_with('0') && is_digits(word) {
            let cause = format!("C reads {} as octal: leave out the first 0", quote(word));
            octal = Some(Error::new(cause));
            return Ok(None);
        }
        numeral(word)
    })?;
    let slip = doubtful_xor(text, &plain)?.or(octal);
    Ok((plain, slip))
}

fn with_numerals_replaced(
    text: &str,
    mut value: impl FnMut(&str) -> Result<Option<u64>>,
) -> Result<String> {
    let is_in_a_numeral = |c: char| is_in_a_word(c) || c == '^';
    let mut plain = String::new();
    for piece in text.split_inclusive(|c| !is_in_a_numeral(c)) {
        let word = piece.trim_end_matches(|c| !is_in_a_numeral(c));
        match value(word)? {
            Some(number) => plain += &format!("{number}{}", &piece[word.len()..]),
            None => plain += piece,
        }
    }
    Ok(plain)
}

/// Why a `^` that is left in `plain` may have been meant as a power. Beside a number it is refused.
fn doubtful_xor(text: &str, plain: &str) -> Result<Option<Error>> {
    let doubt =
        |verb| Error::new(format!("`^` in {} {verb}, not a power: {SPELLINGS}", quote(text)));
    let mut slip = None;
    for (at, _) in plain.match_indices('^') {
        match caret(&plain[..at], &plain[at + 1..]) {
            Caret::Xor => {}
            Caret::Unspaced => slip = Some(doubt("is XOR to C")),
            Caret::BesideNumber => return Err(doubt("would be XOR")),
        }
    }
    Ok(slip)
}

fn numeral(word: &str) -> Result<Option<u64>> {
    match word.split_once('^') {
        // Nobody raises to the first power, so `n%2^1` is left for `caret` to refuse.
        Some((_, "1")) => Ok(None),
        Some((base, exponent)) if is_digits(base) && is_digits(exponent) => {
            parse_number(word).map(Some)
        }
        _ => Ok(parse_number(word).ok()),
    }
}

/// A `^` that is no part of a number.
enum Caret {
    Xor,
    /// As in `n^k`.
    Unspaced,
    /// As in `k^2`, `2 ^ k` and `10 ^ 3`.
    BesideNumber,
}

fn caret(before: &str, after: &str) -> Caret {
    let left = before.trim_end().rsplit(|c| !is_in_a_word(c)).next().unwrap_or_default();
    let right = after.trim_start().split(|c| !is_in_a_word(c)).next().unwrap_or_default();
    let is_a_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_spaced = before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace);
    // `turn ^ 1` is the usual way to pass the turn.
    if is_a_number(left) || (is_a_number(right) && right != "1") {
        Caret::BesideNumber
    } else if is_spaced || right == "1" {
        Caret::Xor
    } else {
        Caret::Unspaced
    }
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_spelled_out_and_a_plain_xor_is_left() {
        for (text, expected) in [
            ("2*10^5 - k", "2*100000 - k"),
            ("min(n, 1e3) + 1_000", "min(n, 1000) + 1000"),
            ("a ^ b ^ (2)", "a ^ b ^ (2)"),
            ("a ^ (2^3)", "a ^ (8)"),
            ("n + 010", "n + 10"),
            ("turn^1 + x_2 + 0x1e + 0", "turn^1 + x_2 + 0x1e + 0"),
        ] {
            assert_eq!(spelled_out(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn what_may_be_either_is_refused_with_the_way_to_write_each() {
        for text in ["10 ^ 3 - k", "10^ 3", "k^2", "k ^ 2", "2^k", "2^3^2", "a ^ 2^3", "n%2^1"] {
            let refusal = spelled_out_despite_a_slip(text).unwrap_err().to_string();
            assert!(refusal.contains("would be XOR") && refusal.ends_with(SPELLINGS), "{text}");
        }
        assert!(spelled_out("10^30 - k").unwrap_err().to_string().contains("past the limit"));
    }

    #[test]
    fn a_slip_keeps_its_text() {
        for text in ["n^k", "n^(k - 1)", "(n + 1)^(k)"] {
            let (plain, slip) = spelled_out_despite_a_slip(text).unwrap();
            assert!(plain == text && slip.is_some() && spelled_out(text).is_err(), "{text}");
        }
        let (plain, slip) = spelled_out_despite_a_slip("n + 010").unwrap();
        assert!(plain == "n + 010" && slip.is_some());
    }
}
