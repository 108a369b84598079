//! What C, C++ and Rust share: one plain executable, and one with the fork server linked in.

use crate::program::build::Built;
use crate::program::cache::Cached;
use crate::program::process::Launch;

pub(super) const SERVER: (&str, &str) = ("fork_server.c", include_str!("../support/fork_server.c"));
pub(super) const SERVER_OBJECT: &str = "fork_server.o";
pub(super) const PLAIN: &str = "plain";
pub(super) const WARM: &str = "warm";

pub(super) fn built(tool_line: &str, alias: &str, entry: Cached) -> Built {
    let warm = entry.path().join(WARM);
    Built {
        plain: Launch::new(entry.path().join(PLAIN)),
        warm: warm.exists().then(|| Launch::new(warm)),
        note: format!("built with `{tool_line}`"),
        alias: alias.to_owned(),
        entries: vec![entry],
        ..Built::default()
    }
}
