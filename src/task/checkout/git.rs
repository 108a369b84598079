//! Asks git.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::files::read_stream;
use crate::support::{Error, Result};

const MAX_FILE_BYTES: usize = 1 << 20;

fn git(folder: &Path, words: &[&str]) -> Result<String> {
    let output = Command::new("git").args(words).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(|error| Error::new(format!("this needs git: {error}")))?;
    if !output.status.success() {
        return Err(Error::new(format!(
            "git says: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        )));
    }
    read_stream(&*output.stdout, MAX_FILE_BYTES)
}

/// The path may be from the folder or, as git itself reads it, from the repository's root.
pub(crate) fn file_at(folder: &Path, revision: &str, path: &str) -> Result<String> {
    let read = |object: String| git(folder, &["cat-file", "blob", "--end-of-options", &object]);
    let from_the_root = read(format!("{revision}:{path}"));
    from_the_root.or_else(|error| read(format!("{revision}:./{path}")).map_err(|_| error))
}

/// The short name of the commit that a revision stands for.
pub(super) fn resolve(folder: &Path, revision: &str) -> Result<String> {
    let commit = format!("{revision}^{{commit}}");
    Ok(git(folder, &["rev-parse", "--short", "--verify", "--end-of-options", &commit])?
        .trim()
        .into())
}

/// Whether the revision has a file at this path from the folder.
pub(super) fn has_file(folder: &Path, commit: &str, path: &str) -> Result<bool> {
    Ok(!git(folder, &["ls-tree", commit, "--", path])?.is_empty())
}

/// The commit that a folder is at, if it is in a repository, and whether it has been edited since.
pub(crate) fn commit(folder: &Path) -> Option<String> {
    let edits = git(folder, &["status", "--porcelain", "--untracked-files=no"]).ok()?;
    Some(resolve(folder, "HEAD").ok()? + if edits.is_empty() { "" } else { ", with changes" })
}
