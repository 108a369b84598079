//! The types of a formula, and the values that they hold.

use std::fmt;

use crate::model::Syntax;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Bool,
    /// `bits` is 8, 16, 32, 64 or 128, or that of [`Type::SAFE_INTEGER`] or [`Type::ASCII`].
    Int {
        bits: u8,
        signed: bool,
    },
    F32,
    F64,
    /// One of a fixed set of strings, which can only be selected and compared for equality.
    Text,
}

/// An integer extended to 128 bits by its sign, the bits of a float widened to a double,
/// 0 or 1 for a boolean, or the number of a text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Value(pub i128);

impl Value {
    pub fn from_float(number: f64) -> Self {
        Self(number.to_bits().into())
    }

    pub fn float(self) -> f64 {
        f64::from_bits(self.0 as u64)
    }

    pub fn is_true(self) -> bool {
        self.0 != 0
    }
}

impl Type {
    pub const U8: Self = Self::unsigned(8);
    pub const I32: Self = Self::signed(32);
    pub const U32: Self = Self::unsigned(32);
    pub const I64: Self = Self::signed(64);
    pub const U64: Self = Self::unsigned(64);
    pub const I128: Self = Self::signed(128);
    pub const U128: Self = Self::unsigned(128);

    /// Whole numbers that a double holds exactly, as it does all between them.
    pub const SAFE_INTEGER: Self = Self::signed(54);

    /// The values of C's plain `char` that do not depend on whether it has a sign.
    pub const ASCII: Self = Self::unsigned(7);

    pub const fn signed(bits: u8) -> Self {
        Self::Int { bits, signed: true }
    }

    pub const fn unsigned(bits: u8) -> Self {
        Self::Int { bits, signed: false }
    }

    pub fn is_int(self) -> bool {
        matches!(self, Self::Int { .. })
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it is a signed integer.
    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Int { signed: true, .. })
    }

    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int { bits, .. } => bits.into(),
            Self::F32 | Self::Text => 32,
            Self::F64 => 64,
        }
    }

    /// The least value of a type that is not a float.
    #[inline]
    pub fn min(self) -> i128 {
        if self.is_signed() { i128::MIN >> (128 - self.bits()) } else { 0 }
    }

    /// The greatest value of a type that is not a float.
    #[inline]
    pub fn max(self) -> u128 {
        u128::MAX >> (128 - self.bits() + u32::from(self.is_signed()))
    }

    pub fn holds(self, number: i128) -> bool {
        if number < 0 { number >= self.min() } else { number as u128 <= self.max() }
    }

    /// Keeps the low bits that the type has room for.
    #[inline]
    pub fn wrap(self, number: i128) -> Value {
        let spare = 128 - self.bits();
        let top = number << spare;
        Value(if self.is_signed() { top >> spare } else { (top as u128 >> spare) as i128 })
    }

    /// The nearest value of a float type.
    pub fn round(self, number: f64) -> f64 {
        if self == Self::F32 { f64::from(number as f32) } else { number }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => out.write_str("a boolean"),
            Self::Int { bits, signed: true } => write!(out, "a signed {bits}-bit integer"),
            Self::Int { bits, signed: false } => write!(out, "an unsigned {bits}-bit integer"),
            Self::F32 => out.write_str("a float"),
            Self::F64 => out.write_str("a double"),
            Self::Text => out.write_str("a string"),
        }
    }
}

/// A language's own name for a number type or the boolean.
pub(crate) fn spelled(ty: Type, syntax: Syntax) -> String {
    let sign = if ty.is_int() && !ty.is_signed() { "unsigned " } else { "" };
    let name = match (ty, syntax) {
        (Type::Bool, Syntax::Java) => "boolean",
        (Type::Bool, Syntax::C) => "_Bool",
        (Type::Bool, _) => "bool",
        (_, Syntax::Rust) if ty.is_float() => return format!("f{}", ty.bits()),
        (_, Syntax::Rust) if ty.is_signed() => return format!("i{}", ty.bits()),
        (_, Syntax::Rust) => return format!("u{}", ty.bits()),
        (Type::F32, _) => "float",
        (Type::F64, _) => "double",
        (Type::U8, _) => "char",
        (Type::Int { bits: 8, .. }, Syntax::Java) => "byte",
        (Type::Int { bits: 8, .. }, _) => "signed char",
        (Type::Int { bits: 16, .. }, _) => "short",
        (Type::Int { bits: 64, .. }, Syntax::Java) => "long",
        (Type::Int { bits: 33..=64, .. }, _) => "long long",
        (Type::Int { bits: 128, .. }, _) => "__int128",
        _ => "int",
    };
    format!("{sign}{name}")
}
