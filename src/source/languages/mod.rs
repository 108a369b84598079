//! A folder for each language, with all that is particular to it.
//!
//! In each, `parse/` makes the syntax tree, `semantics.rs` says what the tree means, and the other
//! files are the parts of its library that are followed.

pub(super) mod c;
pub(super) mod java;
pub(super) mod javascript;
pub(super) mod python;
pub(super) mod rust;

use super::lower::Semantics;
use crate::model::Syntax;

pub(super) fn semantics(syntax: Syntax) -> &'static dyn Semantics {
    match syntax {
        Syntax::Bare => &c::CFamily::Bare,
        Syntax::C => &c::CFamily::C,
        Syntax::Cpp => &c::CFamily::Cpp,
        Syntax::Java => &java::Java,
        Syntax::JavaScript => &javascript::JavaScript,
        Syntax::Python => &python::Python,
        Syntax::Rust => &rust::Rust,
    }
}
