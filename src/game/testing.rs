//! What a test needs from outside its own process, and what it does when that is absent.

// Each test crate that includes this file uses a part of it.
#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whether an outside program is on the PATH.
pub fn has(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        skip(&format!("{program} is not installed"));
    }
    found
}

/// A file or folder among the published tables and judges' files, which are not in the repository.
pub fn published(path: &str) -> Option<PathBuf> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let data = std::env::var_os("WHOWINS_DATA").map_or(beside, PathBuf::from);
    if !data.exists() {
        say_skipped(&format!("{} is absent", data.display()));
    }
    data.exists().then(|| data.join(path))
}

/// The rows of a published table, without its credit and its header.
pub fn table(name: &str) -> Option<Vec<Vec<String>>> {
    let text = std::fs::read_to_string(published(&format!("tables/{name}.tsv"))?).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    Some(rows.map(|row| row.split('\t').map(str::to_owned).collect()).collect())
}

/// For a test that changes the whole process: runs it again in one of its own, and is true there.
pub fn is_alone() -> bool {
    if std::env::var_os("WHOWINS_TEST_ALONE").is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", std::thread::current().name().unwrap()]).env("WHOWINS_TEST_ALONE", "1");
    let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(printed.contains(" 1 passed"), "{printed}");
    false
}

/// Says that the test is skipped, or fails it where nothing may be skipped.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("WHOWINS_SKIP_NOTHING").is_none(), "cannot skip: {reason}");
    say_skipped(reason);
}

fn say_skipped(reason: &str) {
    let test = std::thread::current();
    // Unlike `eprintln!`, this gets past the test harness's capture.
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {reason}", test.name().unwrap_or("a test"));
}
