//! What C, C++ and Rust share: one plain executable, and others with a server linked in.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::program::build::{Built, Job, Tool};
use crate::program::cache::Cached;
use crate::program::process::Launch;
use crate::support::Result;

pub(super) const SERVER: &str = "server.c";
pub(super) const SERVER_OBJECT: &str = "server.o";
pub(super) const PLAIN: &str = "plain";
pub(super) const WARM: &str = "warm";

/// The file of the server that this job links in.
pub(super) fn server(job: &Job) -> (&'static str, &'static str) {
    let [forks, traces] =
        [include_str!("../support/fork_server.c"), include_str!("../support/trace_server.c")];
    (SERVER, if job.is_traced { traces } else { forks })
}

/// Makes the warm executable, if it can be made.
///
/// A static one forks twice as fast. But its library's data lies after the program's own, so a
/// program that `may_stray` past the end of an array could survive what a fresh process does not.
pub(super) fn link_warm(
    job: &Job,
    link: &Launch,
    statically: &str,
    may_stray: bool,
    folder: &Path,
) {
    let links = |launch: &Launch| job.compile(launch, folder).is_ok();
    let is_linked = !may_stray && links(&link.clone().arg(statically)) || links(link);
    if !is_linked {
        let _ = fs::remove_file(folder.join(WARM));
    }
}

pub(super) fn built(tool_line: &str, alias: &str, entry: Cached) -> Built {
    let warm = entry.path().join(WARM);
    Built {
        plain: Launch::new(entry.path().join(PLAIN)),
        warm: warm.exists().then(|| Launch::new(warm)),
        note: format!("built with `{tool_line}`"),
        alias: alias.to_owned(),
        entries: vec![entry],
        ..Built::default()
    }
}

/// `file` is the name under which the user's text was built.
pub(super) fn traced(job: &Job, file: &str, entry: Cached) -> Result<Built> {
    let (objdump, program) = (Tool::find(&["objdump"])?.launch(), entry.path().join(PLAIN));
    let listing = objdump.args(["--disassemble", "--line-numbers", "--no-show-raw-insn"]);
    let listing = job.compile(&listing.arg(&program), &program)?;
    let sites = sites(&listing, file, job.text.lines().count());
    Ok(Built { plain: Launch::new(program), sites, entries: vec![entry], ..Built::default() })
}

/// A site is the address to which a call of the tracing hooks returns. It has those of the file's
/// first `lines` on which the code up to the next such call stands.
fn sites(listing: &str, file: &str, lines: usize) -> HashMap<u64, Vec<usize>> {
    let mut sites = HashMap::<u64, Vec<usize>>::new();
    let (mut site, mut line, mut is_after_a_hook) = (None, None, false);
    for row in listing.lines() {
        let Some((before, after)) = row.rsplit_once(':') else { continue };
        let address =
            row.split_once(":\t").and_then(|it| u64::from_str_radix(it.0.trim(), 16).ok());
        if let Some(address) = address {
            if is_after_a_hook {
                site = Some(address);
            }
            is_after_a_hook = row.contains("<__sanitizer_cov_trace_");
            if let (Some(site), Some(line), false) = (site, line, is_after_a_hook) {
                let own = sites.entry(site).or_default();
                if own.last() != Some(&line) {
                    own.push(line);
                }
            }
        } else if row.ends_with(">:") {
            (site, line) = (None, None);
        } else if let Some(Ok(number)) = after.split(' ').next().map(str::parse) {
            let is_own = Path::new(before).ends_with(file) && (1..=lines).contains(&number);
            line = is_own.then_some(number);
        }
    }
    sites
}
