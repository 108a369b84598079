//! What C, C++ and Rust share: one plain executable, and one with the fork server linked in.

use crate::program::build::{Built, Job, Tool};
use crate::program::cache::Entry;
use crate::program::outline::Function;
use crate::program::process::Launch;

pub(super) const SERVER: (&str, &str) = ("fork_server.c", include_str!("../support/fork_server.c"));
pub(super) const PLAIN: &str = "plain";
pub(super) const WARM: &str = "warm";

/// The text with its author's `main` out of the driver's way, and every line where it was.
pub(super) fn without_main(job: &Job) -> String {
    let mut text = job.text.to_owned();
    if let Some(Function { offset, .. }) = job.outline.main() {
        text.insert_str(*offset, "authors_");
    }
    text
}

pub(super) fn built(job: &Job, compiler: &Tool, alias: &str, entry: Entry) -> Built {
    let warm = entry.path().join(WARM);
    Built {
        plain: Launch::new(entry.path().join(PLAIN)),
        warm: warm.exists().then(|| Launch::new(warm)),
        note: format!("built with `{}`; --build-flags changes that", job.tool_line(compiler.name)),
        overhead_bytes: 0,
        alias: alias.to_owned(),
        _entries: vec![entry],
    }
}
