//! Says what was found: on a terminal, and as Markdown, HTML, JSON and JUnit XML.

mod chart;
mod checked;
mod files;
mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
mod notes;
pub(crate) mod picture;
pub(crate) mod summary;
pub(crate) mod terminal;

pub(crate) use checked::{Checked, Status};
pub(crate) use files::write_one;
pub(crate) use {
    checked::stem,
    files::{write, write_pages},
};
