//! Where Python departs from what the front ends share.

use super::file;
use crate::model::Source;
use crate::source::languages::python::semantics::Python;
use crate::source::parse::front_end::FrontEnd;
use crate::source::parse::walker::Dialect;
use crate::source::parse::wanted::Wanted;
use crate::source::spelling::{Division, Spelling};
use crate::source::syntax::{Module, Reading};

impl FrontEnd for Python {
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module> {
        file::read(source, wanted)
    }

    fn spelling(&self) -> Spelling {
        Spelling {
            not: "not ",
            booleans: ["True", "False"],
            division: Division::GivesFloats,
            ..Spelling::default()
        }
    }
}

/// Its statements and expressions are all its own, so nothing is asked of this.
impl Dialect for Python {}
