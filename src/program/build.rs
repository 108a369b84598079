//! What a language is given to build, what it gives back, and the steps that all builds share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use super::cache::Cached;
use super::calls::Argument;
use super::options::Limits;
use super::process::{End, Launch, cannot_write};
use crate::model::{Budget, CompilerFacts, Syntax};
use crate::source::outline::{Outline, Signature};
use crate::support::files::digest;
use crate::support::text::{printable, shell_line};
use crate::support::{Error, Result};

const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory_bytes: 4 << 30, output_bytes: 64 << 20 };
const MESSAGE_LINES: usize = 30;
/// Flags that bring in a library or a tool, which may change unseen.
const LINKING: [&str; 6] = ["-l", "-L", "-B", "-Wl,", "--extern", "@"];

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    /// The file's own name, for messages.
    pub origin: &'a str,
    /// The file's folder, where its headers and modules may be.
    pub home: Option<&'a Path>,
    pub text: &'a str,
    pub outline: &'a Outline,
    /// The function to drive, if the file is not run as it is.
    pub function: Option<&'a Signature>,
    /// What that function is given.
    pub arguments: &'a [Argument],
    pub flags: &'a [String],
    pub limits: &'a Limits,
    /// The stack that the user has asked a runtime to give it.
    pub stack_bytes: Option<u64>,
    pub budget: &'a Budget,
    /// Whether the game is one whose solutions can be proved.
    pub may_be_proved: bool,
    /// Whether to build it as a package's verifier does, which is less obliging than a judge.
    pub is_for_verifier: bool,
    /// Whether to build a server of traces in place of the program. See tracer.rs.
    pub is_traced: bool,
}

#[derive(Default)]
pub(super) struct Built {
    pub plain: Launch,
    pub warm: Option<Launch>,
    /// Of a driver, which reads these and not the judge's layout.
    pub arguments: Option<Vec<Argument>>,
    /// What a reader is told of the build.
    pub note: String,
    /// The memory that the runtime needs beside the program's own.
    pub overhead_bytes: u64,
    /// The name under which the source was built, which the program's messages may give.
    pub alias: String,
    /// Whether its tool may give the text another meaning than a prover would, as Python 2 does.
    pub is_altered: bool,
    /// What a prover is to read it as, where the flags decide that.
    pub syntax: Option<Syntax>,
    pub facts: CompilerFacts,
    /// Finds in the stderr of a crash why it is not the program's fault.
    pub misfit: Option<fn(&str) -> Option<String>>,
    /// Of a traced build: each site in the user's own file, with its lines.
    pub sites: HashMap<u64, Vec<usize>>,
    /// Keeps the folders that the launches need, the program's own first.
    pub entries: Vec<Cached>,
}

impl Job<'_> {
    /// Builds `files` unless that has been done before. `setting` is all else that shapes the
    /// build; where that is not known, nothing is kept.
    pub fn cached(
        &self,
        setting: Option<&str>,
        files: &[(&str, &str)],
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Cached> {
        let setting = if self.flags.iter().any(|flag| names_a_file(flag)) { None } else { setting };
        let key = setting.map(|it| {
            let texts = files.iter().flat_map(|&(name, text)| [name, text]);
            let house = match (self.is_for_verifier, self.is_traced) {
                (true, _) => "verifier",
                (_, true) => "traced",
                _ => "judge",
            };
            let setting = [env!("CARGO_PKG_VERSION"), house, it].into_iter();
            digest(setting.chain(self.flags.iter().map(String::as_str)).chain(texts))
        });
        Cached::get(key.as_deref(), |folder| {
            for (name, text) in files {
                fs::write(folder.join(name), text)
                    .map_err(|error| Error::new(cannot_write(folder, &error)))?;
            }
            build(folder)?;
            // A step that may fail, such as linking the warm server, may have been cut short.
            if self.budget.is_interrupted() {
                return Err(Error::new("its build was interrupted"));
            }
            Ok(())
        })
    }

    /// Makes the file's neighbours appear in `folder`, but for names that are taken or `reserved`.
    pub fn link_neighbours(&self, folder: &Path, reserved: &[&str]) {
        let neighbours = self.home.into_iter().flat_map(fs::read_dir).flatten().flatten();
        for entry in neighbours.filter(|it| reserved.iter().all(|name| it.file_name() != *name)) {
            let _ = std::os::unix::fs::symlink(entry.path(), folder.join(entry.file_name()));
        }
    }

    /// Whether it is a method of `class Solution`, to which LeetCode adds the usual imports.
    pub fn is_leetcode(&self) -> bool {
        self.function.is_some_and(|it| it.owners == ["Solution"])
    }

    /// Those of these flags that are worth a try, or none if the user has set that option.
    pub fn standards(&self, standards: &[&'static str]) -> Vec<Option<&'static str>> {
        let option = standards[0].split('=').next().unwrap_or_default();
        let is_given = self.flags.iter().any(|flag| flag.starts_with(option));
        if is_given { vec![None] } else { standards.iter().copied().map(Some).collect() }
    }

    /// `g++ -O2`
    pub fn tool_line(&self, tool: &str, standard: Option<&str>) -> String {
        let words = [tool].into_iter().chain(self.flags.iter().map(String::as_str)).chain(standard);
        shell_line(&words.map(str::to_owned).collect::<Vec<_>>())
    }

    /// Runs a compiler, and gives its stdout. It knows the user's text as `source`. Unless the launch
    /// has a folder it runs in the user's, where relative paths mean what they were meant to.
    pub fn compile(&self, launch: &Launch, source: &Path) -> Result<String> {
        let tool = Path::new(&launch.words[0]).file_name().unwrap_or_default().display();
        let folder = launch.folder.clone().or_else(|| env::current_dir().ok());
        let launch = Launch { folder, is_bare: self.is_for_verifier, ..launch.clone() };
        let run = launch.run("", &TOOL_LIMITS, self.budget);
        let run = run.map_err(|error| Error::new(format!("cannot start {tool}: {error}")))?;
        let cause = match (run.end, run.disk_fault) {
            (end, _) if end.is_success() => return Ok(run.output),
            (_, Some(fault)) => return Err(Error::new(fault)),
            (End::Exited(_), _) => {
                let folder = source.with_file_name("").display().to_string();
                // A preprocessor's stdout is the text so far.
                let words = if run.stderr.trim().is_empty() { run.output } else { run.stderr };
                let words = words.replace(&*source.to_string_lossy(), self.origin);
                let words = if folder.is_empty() { words } else { words.replace(&folder, "") };
                format!("{tool} says:\n{}", printable(&from_the_first_error(&words)))
            }
            (End::Timeout, _) => format!("{tool} took over {} s", TOOL_LIMITS.time.as_secs()),
            (End::Memory | End::OutputLimit, _) => format!("{tool} used too much memory or output"),
            (End::Interrupted, _) => format!("{tool} was interrupted"),
        };
        Err(Error::new(format!("does not build; {cause}")))
    }
}

/// Warnings may fill many lines before it.
fn from_the_first_error(words: &str) -> String {
    let lines: Vec<&str> = words.trim_end().lines().collect();
    let first = lines.iter().position(|line| line.contains("error:")).unwrap_or(0);
    let start = first.saturating_sub(MESSAGE_LINES / 3);
    lines[start..lines.len().min(start + MESSAGE_LINES)].join("\n")
}

/// Headers do not count, since what the preprocessor makes of them is part of a build's setting.
fn names_a_file(flag: &str) -> bool {
    let links = LINKING.iter().any(|start| flag.starts_with(start)) && flag != "-lm";
    links || !flag.starts_with("-I") && (flag.contains('/') || Path::new(flag).exists())
}

/// Judges differ, and a program is built if any of them would. The error is that of the first way.
pub(super) fn first_that_builds<Way>(
    ways: impl IntoIterator<Item = Way>,
    build: impl Fn(Way) -> Result<Built>,
) -> Result<Built> {
    let mut attempts = ways.into_iter().map(build);
    let first = attempts.next().expect("there is a way to try");
    first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
}

/// A program on the PATH, with any words that always follow it.
pub(super) struct Tool {
    pub name: String,
    path: PathBuf,
    words: Vec<String>,
}

impl Tool {
    /// The first of these that is installed.
    pub fn find(names: &[&str]) -> Result<Self> {
        let found = names.iter().find_map(|&name| {
            Some(Self { name: name.into(), path: which::which(name).ok()?, words: Vec::new() })
        });
        found.ok_or_else(|| {
            Error::new(format!(
                "needs {}, which is not on the PATH; install it, or use --command",
                names[0]
            ))
        })
    }

    /// The command in a variable such as `CC`, or else the first of `names`.
    pub fn from_variable(variable: &str, names: &[&str]) -> Result<Self> {
        let words = env::var(variable).ok().and_then(|line| shlex::split(&line));
        let Some((name, words)) = words.as_deref().and_then(<[String]>::split_first) else {
            return Self::find(names);
        };
        let missing = |_| Error::new(format!("{variable} names {name}, which is not on the PATH"));
        Ok(Self { words: words.to_vec(), ..Self::find(&[name]).map_err(missing)? })
    }

    pub fn launch(&self) -> Launch {
        Launch::new(&self.path).args(&self.words)
    }

    /// Whether nothing but the program itself is run.
    pub fn is_alone(&self) -> bool {
        self.words.is_empty()
    }

    /// Text that changes when the tool is replaced.
    pub fn identity(&self) -> String {
        let modified = fs::metadata(&self.path).and_then(|about| about.modified()).ok();
        format!("{:?} {modified:?} {:?}", fs::canonicalize(&self.path).ok(), self.words)
    }
}
