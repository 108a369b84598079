//! Finds a checkout's cargo-fuzz targets and builds them, on stable Rust.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::campaign::Target;
use super::libfuzzer::LibFuzzer;
use crate::game::files::read_text;
use crate::game::text::quote;
use crate::game::{Error, Result};

const HOW_TO_GET_IT: &str = "cargo-fuzz is not installed: `cargo install cargo-fuzz` gets it, and \
                             `--engine property` does without it";

/// Every sanitizer needs nightly Rust. Under `cfg(fuzzing)` proc-macro2 forgets where its tokens
/// stand, and no Rust formula can be read.
const BUILD_FLAGS: [&str; 3] = ["--sanitizer=none", "--no-cfg-fuzzing", "--codegen-units=16"];

pub(crate) struct Checkout {
    pub root: PathBuf,
}

/// A campaign's own folder, which goes when the campaign ends.
pub(super) struct Scratch {
    pub folder: TempDir,
    _lock: File,
}

impl Checkout {
    /// The checkout of whowins that holds this folder.
    pub fn around(folder: &Path) -> Option<Self> {
        let is_root = |root: &&Path| {
            let manifest = read_text(&root.join("fuzz/Cargo.toml"), 1 << 20);
            manifest.is_ok_and(|text| text.contains("\"whowins-fuzz\""))
        };
        folder.ancestors().find(is_root).map(|root| Self { root: root.to_owned() })
    }

    /// Builds the named targets, or all of them, showing cargo's progress on stderr.
    pub fn build(
        &self,
        wanted: &[String],
        game_limits: fn(&str) -> Option<Vec<String>>,
    ) -> Result<Vec<Box<dyn Target>>> {
        if self.cargo_fuzz("--version").is_err() {
            return Err(Error::new(HOW_TO_GET_IT));
        }
        let mut names: Vec<String> = self.cargo_fuzz("list")?.lines().map(str::to_owned).collect();
        if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
            let (unknown, names) = (quote(unknown), names.join(", "));
            return Err(Error::new(format!("there is no target {unknown}; there are {names}")));
        }
        names.retain(|name| wanted.is_empty() || wanted.contains(name));
        let (fuzz, host) = (self.root.join("fuzz"), self.host()?);
        let mut build = self.command("cargo");
        build.args(["fuzz", "build"]).args(BUILD_FLAGS).args(["--target", &host]);
        build.arg("--target-dir").arg(fuzz.join("target")).stdout(io::stderr());
        if let [only] = &names[..] {
            build.arg(only);
        }
        if !build.status().is_ok_and(|status| status.success()) {
            return Err(Error::new("the fuzz targets do not build"));
        }
        let campaigns = fuzz.join("target/campaigns");
        let in_campaigns = |error| Error::new(error).in_file(campaigns.display());
        let scratch = Arc::new(Scratch::within(&campaigns).map_err(in_campaigns)?);
        let built = fuzz.join("target").join(host).join("release");
        let target = |name: &String| -> Result<Box<dyn Target>> {
            let mut target =
                LibFuzzer::new(name, &built, &fuzz, scratch.clone()).map_err(in_campaigns)?;
            target.game_limits = game_limits(name);
            Ok(Box::new(target))
        };
        names.iter().map(target).collect()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).stdin(Stdio::null());
        command
    }

    fn cargo_fuzz(&self, argument: &str) -> Result<String> {
        stdout(self.command("cargo").args(["fuzz", argument]))
    }

    fn host(&self) -> Result<String> {
        Ok(stdout(self.command("rustc").args(["--print", "host-tuple"]))?.trim().to_owned())
    }
}

fn stdout(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    match command.output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => {
            Err(Error::new(String::from_utf8_lossy(&output.stderr).trim()).in_file(program))
        }
        Err(error) => Err(Error::new(error).in_file(program)),
    }
}

impl Scratch {
    /// Also clears the folders of campaigns that were killed.
    pub fn within(campaigns: &Path) -> io::Result<Self> {
        fs::create_dir_all(campaigns)?;
        // Held until the new folder has its own lock, so that no other campaign clears it.
        let entering = File::create(campaigns.join("lock"))?;
        entering.lock()?;
        for other in fs::read_dir(campaigns)?.flatten().map(|entry| entry.path()) {
            let lock = File::options().write(true).open(other.join("lock"));
            if lock.is_ok_and(|lock| lock.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(other);
            }
        }
        let folder = TempDir::new_in(campaigns)?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }
}
