//! What is known of each language.

use std::time::Duration;

use crate::model::Syntax;
use crate::program::build::{Built, Job};
use crate::support::Result;

pub(in crate::program) struct Language {
    /// The first is the one that every judge knows.
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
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
    pub build: fn(&Job) -> Result<Built>,
}

impl Language {
    pub fn is_harmless(&self, flag: &str) -> bool {
        // `-Wp,-DX` hands a flag on to another tool.
        let goes_on = |start| flag.starts_with(start) && !flag.contains(',');
        self.harmless_flags.split(' ').any(|it| it.strip_suffix('*').map_or(it == flag, goes_on))
    }
}
