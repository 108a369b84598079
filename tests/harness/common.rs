//! Runs the real binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

#[path = "../../src/support/testing.rs"]
pub mod outside;

pub const BINARY: &str = env!("CARGO_BIN_EXE_whowins");
/// Has the binary use frozen fixtures, so that no test here depends on a live implementation.
pub const FROZEN: &str = "WHOWINS_FROZEN_GAMES";
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `line` is what follows `whowins`, quoted as for a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(self.path()).env(FROZEN, "1");
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }
}

/// Holds `g.toml` with these keys, and its rules in `r.py`.
pub fn python_game(keys: &str, rules: impl AsRef<[u8]>) -> Folder {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write("g.toml", format!("format = 1\nname = 'g'\nrules = 'r.py'\n{keys}\n"));
    folder.write("r.py", rules);
    folder
}

/// Runs a command that needs no files.
pub fn whowins(line: &str) -> Run {
    Folder::empty().run(line)
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().unwrap_or(-1);
        Self { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "no {text:?} in:\n{all}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// The first result of a `--json` report.
    #[track_caller]
    pub fn result(&self) -> Value {
        self.json()["results"][0].clone()
    }
}
