//! The languages that can be built, one file each.

mod c;
mod java;
mod javascript;
mod native;
mod python;
mod rust;

use std::path::Path;

use super::build::{Built, Job};
use super::outline::Dialect;
use crate::game::{Result, Syntax};

const ALL: [&Language; 6] =
    [&c::C, &c::CPP, &java::JAVA, &python::PYTHON, &javascript::JAVASCRIPT, &rust::RUST];

pub(super) struct Language {
    pub extensions: &'static [&'static str],
    pub dialect: Dialect,
    /// How a prover reads it, if one can.
    pub syntax: Option<Syntax>,
    pub needs_main: bool,
    /// Runs of tokens which show that a file reads its input, besides any mention of `stdin`.
    pub readers: &'static [&'static str],
    /// What judges pass to its compiler or interpreter.
    pub flags: &'static [&'static str],
    pub build: fn(&Job) -> Result<Built>,
}

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        ALL.into_iter().find(|it| it.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)))
    }
}
