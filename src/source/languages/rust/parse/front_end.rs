//! Where Rust departs from what the front ends share.

use super::reader;
use crate::model::Source;
use crate::source::languages::rust::semantics::Rust;
use crate::source::parse::front_end::FrontEnd;
use crate::source::parse::wanted::Wanted;
use crate::source::spelling::{Division, Spelling};
use crate::source::syntax::{Module, Reading};

impl FrontEnd for Rust {
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module> {
        reader::read(&source.text, wanted)
    }

    fn spelling(&self) -> Spelling {
        Spelling { ones: &["1", "1.0"], division: Division::HasDivCeil, ..Spelling::default() }
    }
}
