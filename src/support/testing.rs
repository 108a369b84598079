//! What a test needs from outside its own process, and what it does when that is absent.

// Each test crate that includes this file uses a part of it.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;

/// For a test that is marked `#[ignore = "needs …"]`, and so runs only when asked to.
pub fn require(program: &str) {
    assert!(which::which(program).is_ok(), "this test needs {program}, which is not installed");
}

/// The published tables and judges' files, which are not in the repository.
pub fn data() -> PathBuf {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    std::env::var_os("WHOWINS_DATA").map_or(beside, PathBuf::from)
}

pub fn published(path: &str) -> PathBuf {
    assert!(data().exists(), "this test needs {}; WHOWINS_DATA can name it", data().display());
    data().join(path)
}

/// The rows of a published table, without its credit and its header.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(published(&format!("tables/{name}.tsv"))).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').map(str::to_owned).collect()).collect()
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

/// What z3 answers to a script in SMT-LIB.
pub fn z3(script: &str) -> String {
    require("z3");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    let output = Command::new("z3").args(["-smt2", "-T:120"]).arg(file.path()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
