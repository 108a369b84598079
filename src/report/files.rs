//! The one writer of reports: Markdown, HTML and JSON under one name.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::summary::Summary;
use super::{Checked, html, json, markdown};
use crate::support::Result;
use crate::support::files::StagedFile;

/// Gives the path of the Markdown file.
pub(crate) fn write_pages(
    summaries: &[Summary],
    document: &Value,
    folder: &Path,
    stem: &str,
) -> Result<PathBuf> {
    staged_pages(summaries, document, folder, stem)?
        .into_iter()
        .try_for_each(StagedFile::commit)?;
    Ok(folder.join(format!("{stem}.md")))
}

/// If one file of a report cannot be written none is, so that they never tell of different runs.
fn staged_pages(
    summaries: &[Summary],
    document: &Value,
    folder: &Path,
    stem: &str,
) -> Result<Vec<StagedFile>> {
    let path = |extension| folder.join(format!("{stem}.{extension}"));
    Ok(vec![
        StagedFile::new(&path("md"), markdown::page(summaries))?,
        StagedFile::new(&path("html"), html::page(summaries))?,
        StagedFile::new(&path("json"), json::text(document))?,
    ])
}

/// Writes one report on all these results, in each format, and each failing input beside it.
pub(crate) fn write(results: &mut [Checked], folder: &Path, stem: &str) -> Result<()> {
    // The report names its own files.
    for checked in &mut *results {
        checked.written = Some(folder.join(format!("{stem}.md")));
    }
    let written = write_files(results, folder, stem);
    if written.is_err() {
        for checked in results {
            checked.written = None;
        }
    }
    written
}

fn write_files(results: &[Checked], folder: &Path, stem: &str) -> Result<()> {
    let summaries: Vec<Summary> = results.iter().map(Summary::of).collect();
    let mut staged = staged_pages(&summaries, &json::document(results), folder, stem)?;
    let mut stale = Vec::new();
    for checked in results {
        let path = folder.join(checked.input_name());
        match checked.saved_file() {
            Some(file) => staged.push(StagedFile::new(&path, file)?),
            None => stale.push(path),
        }
    }
    // The input that an earlier version failed on would mislead.
    stale.iter().for_each(|path| drop(std::fs::remove_file(path)));
    staged.into_iter().try_for_each(StagedFile::commit)
}

pub(crate) fn write_one(checked: &mut Checked, folder: &Path) -> Result<()> {
    let stem = checked.stem.clone();
    write(std::slice::from_mut(checked), folder, &stem)
}
