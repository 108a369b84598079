//! Whole numbers and ranges as people type them.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::text::quote;
use super::{Error, Result};

/// Reads `13`, `1_000_000`, `1e18`, `10^18`, `2^64-1` or `5*10^9+7`.
pub(crate) fn parse_number(text: &str) -> Result<u64> {
    let text = text.trim();
    let refuse = |why: &str| Error::new(format!("{} {why}", quote(text)));
    if text.strip_prefix('-').is_some_and(|rest| sum(rest).is_ok()) {
        return Err(refuse("is negative"));
    }
    match sum(text.strip_prefix('+').unwrap_or(text)) {
        Ok(value) if value < 0 => Err(refuse("is negative")),
        Ok(value) if value <= i128::from(u64::MAX) => Ok(value as u64),
        Ok(_) | Err(Unreadable::TooLarge) => Err(refuse("is past the limit of 2^64-1")),
        Err(Unreadable::NotANumber) => Err(refuse("is not a whole number")),
    }
}

/// Reads `LOW..HIGH`, inclusive at both ends, or a single number.
pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<u64>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let (low, high) = (parse_number(low)?, parse_number(high.strip_prefix('=').unwrap_or(high))?);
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

enum Unreadable {
    NotANumber,
    TooLarge,
}

fn sum(text: &str) -> Result<i128, Unreadable> {
    let Some(at) = text.find(['+', '-']) else { return product(text) };
    // An offset follows a power only: `1-5` is a mistyped range, not a sum.
    if !text[..at].contains(['^', 'e', 'E']) {
        return Err(Unreadable::NotANumber);
    }
    let (left, offset) = (product(&text[..at])?, digits(&text[at + 1..])?);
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
        ] {
            assert_eq!(parse_number(text), Ok(value));
            assert_eq!(parse_number(&short(value)), Ok(value));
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
