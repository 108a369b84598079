//! Whole numbers and ranges as people type them.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::text::quote;
use super::{Error, Result};

/// As statements print it.
const MINUS: char = '−';

/// Reads `13`, `1_000_000`, `1e18`, `10^18`, `10**18`, `2^64-1`, `2·10⁵` or `5*10^9+7`.
pub(crate) fn parse_number(text: &str) -> Result<u64> {
    let is_negative = |_| Error::new(format!("{} is negative", quote(text.trim())));
    parse_integer(text)?.try_into().map_err(is_negative)
}

/// The same, or a negative number down to `-2^63`.
pub(crate) fn parse_integer(text: &str) -> Result<i128> {
    let text = text.trim();
    let refuse = |why: &str| Error::new(format!("{} {why}", quote(text)));
    let plain = with_plain_signs(text);
    let (sign, unsigned) = match plain.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, plain.strip_prefix('+').unwrap_or(&plain)),
    };
    match sum(sign, unsigned) {
        Ok(value) if (i64::MIN.into()..=u64::MAX.into()).contains(&value) => Ok(value),
        Ok(_) | Err(Unreadable::TooLarge) if sign < 0 => Err(refuse("is past the limit of -2^63")),
        Ok(_) | Err(Unreadable::TooLarge) => Err(refuse("is past the limit of 2^64-1")),
        Err(Unreadable::NotANumber) if ungrouped(text).is_some() => {
            Err(refuse("is not a whole number: write one as 1000000, 1_000_000 or 10^6"))
        }
        Err(Unreadable::NotANumber) => Err(refuse("is not a whole number")),
    }
}

/// Reads an end of a range. There `1,000,000` is one number, where elsewhere it may be a list.
pub(crate) fn parse_limit(text: &str) -> Result<i128> {
    parse_integer(ungrouped(text).as_deref().unwrap_or(text))
}

/// The digits of a number whose thousands are set apart.
fn ungrouped(text: &str) -> Option<String> {
    let groups: Vec<&str> =
        text.trim().split([',', '\'', ' ', '\u{A0}', '\u{2009}', '\u{202F}']).collect();
    let (first, rest) = groups.split_first()?;
    let first = first.strip_prefix(['-', MINUS]).unwrap_or(first);
    let is_grouped = (1..=3).contains(&first.len())
        && !rest.is_empty()
        && rest.iter().all(|group| group.len() == 3)
        && rest.iter().chain([&first]).all(|group| group.bytes().all(|it| it.is_ascii_digit()));
    is_grouped.then(|| groups.concat())
}

/// With `*` and `-` for the signs that statements print, and `^` in `10**9` and `10⁹`.
pub(crate) fn with_plain_signs(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    let raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c);
    let is_a_digit = |c: char| c.is_ascii_digit();
    while let Some(next) = rest.chars().next() {
        let length = match rest.strip_prefix("**").map(str::trim_start) {
            Some(exponent)
                if exponent.starts_with(is_a_digit) && plain.trim_end().ends_with(is_a_digit) =>
            {
                plain.truncate(plain.trim_end().len());
                plain.push('^');
                rest.len() - exponent.len()
            }
            _ if raised(next).is_some() => {
                let exponent: String = rest.chars().take_while(|&c| raised(c).is_some()).collect();
                plain.push('^');
                plain.extend(exponent.chars().filter_map(raised).map(|digit| digit.to_string()));
                exponent.len()
            }
            _ => {
                plain.push(match next {
                    '·' | '⋅' | '×' => '*',
                    MINUS => '-',
                    other => other,
                });
                next.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    plain
}

/// Reads `LOW..HIGH`, inclusive at both ends, or a single number.
pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<i128>> {
    let ends = match text.split_once("..") {
        Some((low, high)) => [low, high.strip_prefix('=').unwrap_or(high)].map(parse_limit),
        None => [text, text].map(parse_integer),
    };
    let [low, high] = ends.map(|end| {
        end.map_err(|error| Error::new(format!("{error}; a range is written as 1..2*10^5")))
    });
    let (low, high) = (low?, high?);
    if low > high {
        return Err(Error::new(format!("the range {low}..{high} is empty")));
    }
    Ok(low..=high)
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(count: u128) -> String {
    grouped_large(&count.into())
}

/// `1 case`, or `1,000 cases`.
pub(crate) fn counted(count: impl Into<BigUint>, noun: &str) -> String {
    let digits = grouped_large(&count.into());
    format!("{digits} {noun}{}", if digits == "1" { "" } else { "s" })
}

pub(crate) fn grouped_large(count: &BigUint) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The shortest usual spelling that [`parse_number`] reads back.
pub(crate) fn short(value: u64) -> String {
    match value.checked_ilog10() {
        _ if value == u64::MAX => "2^64-1".to_owned(),
        Some(power @ 6..) if 10u64.pow(power) == value => format!("10^{power}"),
        _ => value.to_string(),
    }
}

pub(crate) fn short_signed(value: i128) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, short(value.unsigned_abs() as u64))
}

enum Unreadable {
    NotANumber,
    TooLarge,
}

/// `sign` is that of its first term.
fn sum(sign: i128, text: &str) -> Result<i128, Unreadable> {
    let Some(at) = text.find(['+', '-']) else { return Ok(sign * product(text)?) };
    // An offset follows a power only: `1-5` is a mistyped range, not a sum.
    if !text[..at].contains(['^', 'e', 'E']) {
        return Err(Unreadable::NotANumber);
    }
    let (left, offset) = (sign * product(&text[..at])?, digits(&text[at + 1..])?);
    let sign = if text[at..].starts_with('-') { -1 } else { 1 };
    left.checked_add(sign * offset).ok_or(Unreadable::TooLarge)
}

fn product(text: &str) -> Result<i128, Unreadable> {
    let (factor, base, exponent) = if let Some((left, exponent)) = text.split_once('^') {
        let (factor, base) = left.split_once('*').unwrap_or(("1", left));
        (factor, base, exponent)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        (factor, "10", exponent)
    } else {
        return digits(text);
    };
    let (factor, base, exponent) = (digits(factor)?, digits(base)?, digits(exponent)?);
    let power = u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent));
    power.and_then(|power| power.checked_mul(factor)).ok_or(Unreadable::TooLarge)
}

fn digits(text: &str) -> Result<i128, Unreadable> {
    let text = text.trim();
    if !text.starts_with(|c: char| c.is_ascii_digit())
        || !text.chars().all(|c| c.is_ascii_digit() || c == '_')
    {
        return Err(Unreadable::NotANumber);
    }
    text.replace('_', "").parse().map_err(|_| Unreadable::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_documented_spelling() {
        for (text, value) in [
            ("13", 13),
            ("1_000_000", 1_000_000),
            ("1e18", 10u64.pow(18)),
            ("10^18", 10u64.pow(18)),
            ("2^64-1", u64::MAX),
            ("5*10^9+7", 5_000_000_007),
            ("10**9 + 7", 1_000_000_007),
            ("2·10^5", 200_000),
            ("2 × 10¹²", 2_000_000_000_000),
        ] {
            assert_eq!(parse_number(text), Ok(value));
            assert_eq!(parse_number(&short(value)), Ok(value));
        }
    }

    #[test]
    fn thousands_may_be_set_apart_only_in_a_range() {
        for text in ["1,000..1,000,000", "1 000 .. 1'000'000"] {
            assert_eq!(parse_range(text), Ok(1000..=1_000_000));
        }
        assert!(parse_range("100,200").unwrap_err().to_string().contains("write one as 1000000"));
        for text in ["1..1,5", "1..1000,000", "1..1.000", "1..10^{9}"] {
            assert!(parse_range(text).unwrap_err().to_string().ends_with("as 1..2*10^5"), "{text}");
        }
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        for (text, cause) in [
            ("2^64", "past the limit"),
            ("9^999999999999", "past the limit"),
            ("-1", "negative"),
            ("1.5", "not a whole number"),
            ("10-5", "not a whole number"),
            ("", "not a whole number"),
        ] {
            assert!(parse_number(text).unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!(parse_range("5..4").is_err());
    }
}
