//! Builds a checkout's cargo-fuzz targets, on stable Rust.

use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::campaign::Target;
use super::find::{ANY_GAME, LIST_GAMES};
use super::libfuzzer::LibFuzzer;
use super::workspace::Workspace;
use crate::support::text::quote;
use crate::support::{Error, Result};
use crate::task::checkout::Checkout;

const HOW_TO_GET_IT: &str = "cargo-fuzz is not installed: `cargo install cargo-fuzz` gets it, and \
                             `--engine property` does without it";

/// Every sanitizer needs nightly Rust. Under `cfg(fuzzing)` proc-macro2 forgets where its tokens
/// stand, and no Rust formula can be read.
const BUILD_FLAGS: [&str; 3] = ["--sanitizer=none", "--no-cfg-fuzzing", "--codegen-units=16"];

/// The first with `--codegen-units`.
const OLDEST_CARGO_FUZZ: [u32; 2] = [0, 13];

/// Builds the named targets, or all of them, showing cargo's progress on stderr.
pub(crate) fn build(checkout: &Checkout, wanted: &[String]) -> Result<Vec<Box<dyn Target>>> {
    let command = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(&checkout.root).stdin(Stdio::null());
        command
    };
    let version = stdout(command("cargo").args(["fuzz", "--version"]));
    require_recent(&version.map_err(|_| Error::new(HOW_TO_GET_IT))?)?;
    let listed = stdout(command("cargo").args(["fuzz", "list"]))?;
    let host = stdout(command("rustc").args(["--print", "host-tuple"]))?;
    let (fuzz, host) = (checkout.root.join("fuzz"), host.trim());
    let mut build = command("cargo");
    build.args(["fuzz", "build"]).args(BUILD_FLAGS).args(["--target", host]);
    build.arg("--target-dir").arg(fuzz.join("target")).stdout(io::stderr());
    if !build.status().is_ok_and(|status| status.success()) {
        return Err(Error::new("the fuzz targets do not build"));
    }
    let built = fuzz.join("target").join(host).join("release");
    // The checkout may have games that this binary has never heard of.
    let games = stdout(Command::new(built.join(ANY_GAME)).env(LIST_GAMES, "1"))?;
    let games: Vec<(String, Vec<String>)> = serde_json::from_str(&games).map_err(Error::new)?;
    let mut names = Vec::from_iter(games.iter().map(|(name, _)| name.as_str()));
    names.extend(
        listed.lines().filter(|&it| it != ANY_GAME && games.iter().all(|game| game.0 != it)),
    );
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        let (unknown, names) = (quote(unknown), names.join(", "));
        return Err(Error::new(format!("there is no target {unknown}; there are {names}")));
    }
    names.retain(|&name| wanted.is_empty() || wanted.iter().any(|it| it == name));
    let campaigns = fuzz.join("target/campaigns");
    let in_campaigns = |error| Error::new(error).in_file(campaigns.display());
    let workspace = Arc::new(Workspace::within(&campaigns).map_err(in_campaigns)?);
    let target = |name: &str| -> Result<Box<dyn Target>> {
        let limits = games.iter().find(|game| game.0 == name).map(|game| game.1.clone());
        let program = built.join(if limits.is_some() { ANY_GAME } else { name });
        let mut target =
            LibFuzzer::new(name, &program, &fuzz, workspace.clone()).map_err(in_campaigns)?;
        target.game_limits = limits;
        Ok(Box::new(target))
    };
    names.into_iter().map(target).collect()
}

/// `version` is as in `cargo-fuzz 0.13.1`.
pub(super) fn require_recent(version: &str) -> Result<()> {
    let numbers = version.split([' ', '.']).filter_map(|word| word.trim().parse::<u32>().ok());
    let [major, minor] = OLDEST_CARGO_FUZZ;
    if numbers.ge(OLDEST_CARGO_FUZZ) {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} is too old: {major}.{minor} or later is needed, which `cargo install cargo-fuzz` gets",
        version.trim()
    )))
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
