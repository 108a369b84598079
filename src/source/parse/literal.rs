//! Number literals outside Rust, each with the type that its language gives it.

use crate::source::syntax::{Form, Span, Type};

pub(crate) fn c_number(text: &str) -> Option<Form> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return float(&text);
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let (value, radix) = integer(digits)?;
    let (narrowest, unsigned) = match &text[digits.len()..] {
        "" => (32, false),
        "u" => (32, true),
        "l" | "ll" => (64, false),
        "ul" | "lu" | "ull" | "llu" => (64, true),
        _ => return None,
    };
    let allowed = |&(bits, signed): &(u8, bool)| {
        bits >= narrowest && if signed { !unsigned } else { unsigned || radix != 10 }
    };
    let types = [(32, true), (32, false), (64, true), (64, false)].into_iter().filter(allowed);
    let fitting =
        types.map(|(bits, signed)| Type::Int { bits, signed }).find(|ty| value <= ty.max());
    Some(Form::Int(value, Some(fitting?)))
}

pub(crate) fn java_number(text: &str, span: Span) -> Option<Form> {
    let text = text.replace('_', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e', 'f', 'd']) {
        return float(text.strip_suffix('d').unwrap_or(&text));
    }
    let (digits, bits) = text.strip_suffix('l').map_or((&*text, 32), |digits| (digits, 64));
    let (value, radix) = integer(digits)?;
    if radix == 10 || value <= Type::signed(bits).max() {
        return Some(Form::Int(value, Some(Type::signed(bits))));
    }
    // In any other base the digits are the bits, so `0xFFFFFFFF` is -1.
    let pattern = Form::Int(value, Some(Type::unsigned(bits))).at(span);
    Some(Form::Cast(Type::signed(bits), Box::new(pattern)))
}

pub(crate) fn python_number(text: &str) -> Option<Form> {
    let text = text.replace('_', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return float(&text);
    }
    let (value, radix) = integer(&text)?;
    (radix != 8).then_some(Form::Int(value, Some(Type::I128)))
}

/// A whole number is held as an integer wherever a double holds it exactly.
pub(crate) fn javascript_number(text: &str) -> Option<Form> {
    if let Some(digits) = text.strip_suffix('n') {
        return python_number(digits);
    }
    let digits = match python_number(text)? {
        Form::Int(value, _) => value.to_string(),
        Form::Float(digits, _) => digits,
        _ => return None,
    };
    let number: f64 = digits.parse().ok()?;
    let is_safe = number.fract() == 0.0 && number as u128 <= Type::SAFE_INTEGER.max();
    if is_safe { Some(Form::Int(number as u128, Some(Type::SAFE_INTEGER))) } else { float(&digits) }
}

fn float(text: &str) -> Option<Form> {
    let (digits, ty) = text.strip_suffix('f').map_or((text, Type::F64), |rest| (rest, Type::F32));
    digits.parse::<f64>().is_ok().then(|| Form::Float(digits.to_owned(), Some(ty)))
}

fn integer(text: &str) -> Option<(u128, u32)> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x', ..] => (&text[2..], 16),
        [b'0', b'b', ..] => (&text[2..], 2),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    Some((u128::from_str_radix(digits, radix).ok()?, radix))
}
