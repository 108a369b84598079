//! How a language writes the few things that mutants add to a text.

#[derive(Debug, Clone, Copy)]
pub(crate) struct Spelling {
    pub not: &'static str,
    pub booleans: [&'static str; 2],
    /// Literals of 1, of which one can be added to any number.
    pub ones: &'static [&'static str],
    pub division: Division,
}

/// What `/` does to integers, and so how to round it up.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Division {
    Truncates,
    /// It truncates, and the method `div_ceil` rounds up.
    HasDivCeil,
    GivesFloats,
}

impl Default for Spelling {
    /// That of C.
    fn default() -> Self {
        Self { not: "!", booleans: ["true", "false"], ones: &["1"], division: Division::Truncates }
    }
}
