//! Finds a judge's input files in a folder, each with its answer file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::support::{Error, Result};

const MAX_ENTRIES: usize = 100_000;

pub(super) struct Pair {
    /// The input's path within the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub(super) fn pairs(folder: &Path) -> Result<Vec<Pair>> {
    let files = files_below(folder)?;
    let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let by_name: HashMap<String, &PathBuf> =
        files.iter().map(|path| (name(path).to_lowercase(), path)).collect();
    let pair = |input: &PathBuf| {
        let answers = answer_names(&name(input).to_lowercase())?;
        let answer = answers.iter().find_map(|name| by_name.get(name)).map(|&path| path.clone());
        Some(Pair { name: name(input), input: input.clone(), answer })
    };
    let pairs: Vec<Pair> = files.iter().filter_map(pair).collect();
    if pairs.is_empty() {
        let cause = "no tests here: expected NAME.in and NAME.ans, or inputNN.txt and outputNN.txt";
        return Err(Error::new(cause).in_file(folder.display()));
    }
    Ok(pairs)
}

/// Where the answer may be, if this is the name of an input.
fn answer_names(name: &str) -> Option<Vec<String>> {
    if let Some(stem) = name.strip_suffix(".in") {
        return Some(vec![format!("{stem}.ans"), format!("{stem}.out")]);
    }
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let number = file.strip_prefix("input")?.strip_suffix(".txt")?;
    let beside = folder.strip_suffix("input/").map(|parent| format!("{parent}output/"));
    let folders = [folder.to_owned()].into_iter().chain(beside);
    Some(folders.map(|folder| format!("{folder}output{number}.txt")).collect())
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending, mut entries) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(inner) = pending.pop() {
        let unreadable = |error| Error::new(error).in_file(inner.display());
        for entry in std::fs::read_dir(&inner).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            entries += 1;
            if entries > MAX_ENTRIES {
                let cause = format!("holds more than the limit of {MAX_ENTRIES} files");
                return Err(Error::new(cause).in_file(folder.display()));
            }
            // A package keeps the files that its validators must refuse in `invalid_input`.
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || name.starts_with("invalid_") {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                pending.push(entry.path());
            } else if entry.path().is_file() {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
