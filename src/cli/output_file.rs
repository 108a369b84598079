//! A file that a flag names, which may be a link, a pipe or a device.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};

use crate::program::{is_source_file, read_languages};
use crate::support::files::{cannot_write, write_whole};
use crate::support::{Error, Result};

/// Of what a user writes by hand, besides programs.
const SOURCE_EXTENSIONS: [&str; 7] = ["formula", "toml", "h", "hh", "hpp", "hxx", "inc"];
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone)]
pub(super) struct OutputFile {
    path: PathBuf,
    /// Of anything that must not be replaced by a plain file.
    stream: Option<Arc<File>>,
}

impl ValueParserFactory for OutputFile {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().try_map(Self::open).into()
    }
}

impl OutputFile {
    /// Like a shell's `>`, it waits for a pipe's reader before the run, while Ctrl-C still kills.
    fn open(typed: PathBuf) -> Result<Self> {
        let about = match fs::metadata(&typed) {
            Ok(about) => about,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self { path: behind_links(&typed), stream: None });
            }
            Err(error) => return Err(Error::new(error)),
        };
        let path = behind_links(&typed);
        if about.is_file() && (is_source(&typed) || is_source(&path) || is_typed_twice(&about)) {
            read_languages()?;
            return Err(Error::new("it is a source file, and would be lost; name another file"));
        }
        let stream = match own_stream(&about) {
            None if about.is_file() => return Ok(Self { path, stream: None }),
            None => File::options().write(true).open(&typed).map_err(Error::new)?,
            Some(stream) => stream,
        };
        Ok(Self { path: typed, stream: Some(Arc::new(stream)) })
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let Some(mut stream) = self.stream.as_deref() else { return write_whole(&self.path, text) };
        stream.write_all(text.as_bytes()).map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Where the last link leads, whether or not anything is there.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS + 1).last().unwrap_or_default()
}

fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    is_source_file(path) || SOURCE_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// A game file, a formula or a command may have any name, but the command line then gives it too.
fn is_typed_twice(file: &Metadata) -> bool {
    let words = std::env::args_os().skip(2).map(|word| {
        let value = word.to_str().and_then(|word| word.strip_prefix("--")?.split_once('='));
        value.map_or(PathBuf::from(&word), |(_, value)| value.into())
    });
    words.filter(|path| fs::metadata(path).is_ok_and(|it| is_the_same(&it, file))).count() > 1
}

/// Stdout or stderr, if that is this file. Opened again, it would be written over from its start.
fn own_stream(file: &Metadata) -> Option<File> {
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|it| it.try_clone_to_owned());
    let mut streams = streams.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().is_ok_and(|it| is_the_same(&it, file)))
}

fn is_the_same(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}
