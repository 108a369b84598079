//! The forms of number literals that several languages share.

use crate::source::syntax::{Form, Type};

/// A double, or an integer of any size. A leading 0 does not make it octal.
pub(crate) fn unsuffixed(text: &str) -> Option<Form> {
    let text = text.replace('_', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return float(&text);
    }
    let (value, radix) = integer(&text)?;
    if radix == 8 { None } else { Some(Form::Int(value, Some(Type::I128))) }
}

pub(crate) fn float(text: &str) -> Option<Form> {
    let (digits, ty) = text.strip_suffix('f').map_or((text, Type::F64), |rest| (rest, Type::F32));
    digits.parse::<f64>().ok()?;
    Some(Form::Float(digits.to_owned(), Some(ty)))
}

/// The value and the base.
pub(crate) fn integer(text: &str) -> Option<(u128, u32)> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x', ..] => (&text[2..], 16),
        [b'0', b'b', ..] => (&text[2..], 2),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    Some((u128::from_str_radix(digits, radix).ok()?, radix))
}
