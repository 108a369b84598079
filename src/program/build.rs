//! What a language is given to build, what it gives back, and the steps that all builds share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Entry;
use super::options::Limits;
use super::outline::{Function, Outline};
use super::process::{End, Launch};
use crate::game::files::digest;
use crate::game::text::{printable, shell_line};
use crate::game::{Error, Result};

const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory_bytes: 4 << 30, output_bytes: 16 << 20 };
const MESSAGE_LINES: usize = 30;

pub(super) struct Job<'a> {
    /// The file's own name, for messages.
    pub origin: &'a str,
    pub text: &'a str,
    pub outline: &'a Outline<'a>,
    /// The function to drive, if the file is not run as it is.
    pub function: Option<&'a Function<'a>>,
    /// How many values each case has.
    pub values: usize,
    /// Whether an input file starts with its count of cases.
    pub counted: bool,
    pub flags: &'a [String],
    pub limits: &'a Limits,
}

pub(super) struct Built {
    pub plain: Launch,
    pub warm: Option<Launch>,
    /// What a reader is told of the build.
    pub note: String,
    /// The memory that the runtime needs beside the program's own.
    pub overhead_bytes: u64,
    /// The name under which the source was built, which the program's messages may give.
    pub alias: String,
    /// Keeps the folders that the launches need.
    pub _entries: Vec<Entry>,
}

impl Job<'_> {
    /// Builds `files` with `tool` unless that has been done before.
    pub fn cached(
        &self,
        tool: &str,
        files: &[(&str, &str)],
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Entry> {
        let texts = files.iter().flat_map(|&(name, text)| [name, text]);
        let setting = [env!("CARGO_PKG_VERSION"), tool].into_iter();
        let key = digest(setting.chain(self.flags.iter().map(String::as_str)).chain(texts));
        Entry::get(self.is_self_contained().then_some(&key), |folder| {
            for (name, text) in files {
                let written = fs::write(folder.join(name), text);
                written
                    .map_err(|error| Error::new(format!("cannot write to the cache: {error}")))?;
            }
            build(folder)
        })
    }

    /// Whether no other file of the user's can shape the build, and change unseen.
    pub fn is_self_contained(&self) -> bool {
        !self.flags.iter().any(|flag| flag.contains('/'))
            && !["# include", "include ! (", "include_str ! (", "path ="].iter().any(|phrase| {
                let mut paths = self.outline.after(phrase).filter_map(|mut rest| rest.next());
                paths.any(|path| path.starts_with("\"/") || path.starts_with("\".."))
            })
    }

    /// `g++ -O2`
    pub fn tool_line(&self, tool: &str) -> String {
        shell_line(&[&[tool.to_owned()], self.flags].concat())
    }

    /// Runs a compiler, and gives its stdout. It knows the source as `alias`.
    pub fn compile(&self, launch: &Launch, alias: &str) -> Result<String> {
        let tool = Path::new(&launch.words[0]).file_name().unwrap_or_default().display();
        let run = launch.run("", &TOOL_LIMITS);
        let run = run.map_err(|error| Error::new(format!("cannot start {tool}: {error}")))?;
        let words = format!("{}{}", run.output, run.stderr).replace(alias, self.origin);
        let words: Vec<&str> = words.trim_end().lines().take(MESSAGE_LINES).collect();
        let cause = match run.end {
            end if end.is_success() => return Ok(run.output),
            End::Exited(_) => format!("{tool} says:\n{}", printable(&words.join("\n"))),
            End::Timeout => format!("{tool} took over {} s", TOOL_LIMITS.time.as_secs()),
            End::Memory | End::OutputLimit => format!("{tool} used too much memory or output"),
            End::Interrupted => format!("{tool} was interrupted"),
        };
        Err(Error::new(format!("does not build; {cause}")))
    }
}

/// A program on the PATH.
pub(super) struct Tool {
    pub name: &'static str,
    pub path: PathBuf,
}

impl Tool {
    /// The first of these that is installed.
    pub fn find(names: &[&'static str]) -> Result<Self> {
        let found =
            names.iter().find_map(|&name| Some(Self { name, path: which::which(name).ok()? }));
        found.ok_or_else(|| {
            Error::new(format!(
                "needs {}, which is not on the PATH; install it, or use --command",
                names[0]
            ))
        })
    }

    pub fn launch(&self) -> Launch {
        Launch::new(&self.path)
    }

    /// Text that changes when the tool is replaced.
    pub fn identity(&self) -> String {
        let modified = fs::metadata(&self.path).and_then(|about| about.modified()).ok();
        format!("{:?} {modified:?}", fs::canonicalize(&self.path).ok())
    }
}
