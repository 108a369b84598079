//! What is known of each language.

use std::time::Duration;

use super::row::LanguageRow;
use crate::model::Syntax;
use crate::program::build::{Built, Job};
use crate::support::Result;

pub(in crate::program) struct Language {
    /// The first is the one that every judge knows.
    pub extensions: &'static [&'static str],
    /// Without one, its text is not read: it has no functions to call, and no proofs.
    pub syntax: Option<Syntax>,
    pub needs_main: bool,
    /// Runs of words which show that a file reads its input, besides any mention of `stdin`.
    pub readers: &'static [&'static str],
    /// What judges pass to its compiler or interpreter.
    pub flags: &'static [&'static str],
    /// What the verifiers of problem packages pass.
    pub verifier_flags: &'static [&'static str],
    /// Flags that cannot change what a text means. One that ends in `*` may go on.
    pub harmless_flags: &'static str,
    /// What judges allow it for one input file.
    pub time: Duration,
    pub can_be_traced: bool,
    pub recipe: Recipe,
}

/// How its files are built.
pub(in crate::program) enum Recipe {
    Code(fn(&Job) -> Result<Built>),
    Row(&'static LanguageRow),
}

impl Language {
    /// Rows are read once, and last as long as the process.
    pub(super) fn of_row(row: LanguageRow) -> Self {
        let row: &LanguageRow = Box::leak(Box::new(row));
        Self {
            extensions: Vec::from_iter(row.extensions.iter().map(String::as_str)).leak(),
            syntax: None,
            needs_main: false,
            readers: &[],
            flags: &[],
            verifier_flags: &[],
            harmless_flags: "",
            time: row.time,
            can_be_traced: false,
            recipe: Recipe::Row(row),
        }
    }

    pub fn row(&self) -> Option<&'static LanguageRow> {
        match self.recipe {
            Recipe::Code(_) => None,
            Recipe::Row(row) => Some(row),
        }
    }

    pub fn build(&self, job: &Job) -> Result<Built> {
        match self.recipe {
            Recipe::Code(build) => build(job),
            Recipe::Row(row) => row.build(job),
        }
    }

    pub fn is_harmless(&self, flag: &str) -> bool {
        // `-Wp,-DX` hands a flag on to another tool.
        let goes_on = |start| flag.starts_with(start) && !flag.contains(',');
        self.harmless_flags.split(' ').any(|it| it.strip_suffix('*').map_or(it == flag, goes_on))
    }
}
