//! JavaScript, under node.

use std::time::Duration;

use super::language::{Language, Recipe};
use crate::model::Syntax;
use crate::program::build::{Built, Job, Tool};
use crate::source::outline::Signature;
use crate::support::Result;

pub(super) const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    syntax: Some(Syntax::JavaScript),
    needs_main: false,
    readers: &["readFileSync", "readFile", "readSync", "createReadStream", "openStdin"],
    flags: &[],
    verifier_flags: &[],
    harmless_flags: "--stack-size=* --max-old-space-size=*",
    time: Duration::from_secs(5),
    can_be_traced: false,
    recipe: Recipe::Code(build),
};

// The extensions hold even if a package.json stands above the cache.
const SERVER: (&str, &str) = ("context_server.cjs", include_str!("../support/context_server.js"));
const DRIVER: &str = include_str!("../support/driver.js");
/// Node's own, which DOMjudge and problemtools leave as it is.
const USUAL_STACK_BYTES: u64 = 984 << 10;

fn build(job: &Job) -> Result<Built> {
    let node = Tool::find(&["node", "nodejs"])?;
    let mut after_import = job.outline.after("import").filter_map(<[String]>::first);
    let is_module = after_import.any(|next| !matches!(&**next, "(" | ":"))
        || ["export default", "export function", "export const", "export {"]
            .iter()
            .any(|it| job.outline.has(it));
    let file = if is_module && !job.is_for_verifier { "solution.mjs" } else { "solution.cjs" };
    let source = job.function.map_or_else(|| job.text.to_owned(), |it| driven(job, it, is_module));
    let has_neighbours = ["require (", "import (", "import", "from"].iter().any(|it| {
        let mut paths = job.outline.after(it).filter_map(<[String]>::first);
        paths.any(|path| path.starts_with("\".") || path.starts_with("\"/"))
    });
    let setting = (!has_neighbours).then(|| node.identity());
    let entry = job.cached(setting.as_deref(), &[(file, &source), SERVER], |folder| {
        if has_neighbours {
            job.link_neighbours(folder, &[]);
        }
        let check = node.launch().arg("--check").arg(folder.join(file));
        job.compile(&check, &folder.join(file)).map(drop)
    })?;
    let start = |stack_bytes: Option<u64>| {
        let stack = stack_bytes.map(|bytes| format!("--stack-size={}", bytes >> 10));
        node.launch().args(stack).args(job.flags)
    };
    // Warm code has smaller frames, and must still overflow its stack first.
    let warm_stack_bytes = job.stack_bytes.unwrap_or(USUAL_STACK_BYTES) / 2;
    let sets_its_stack = job.flags.iter().any(|flag| flag.starts_with("--stack"));
    let (script, server) = (entry.path().join(file), entry.path().join(SERVER.0));
    Ok(Built {
        plain: start(job.stack_bytes).arg(&script),
        // In a warm run, what node's modules return belongs to another context's classes.
        warm: (!is_module && !has_neighbours && !sets_its_stack && !job.outline.has("instanceof"))
            .then(|| start(Some(warm_stack_bytes)).arg(server).arg(&script)),
        note: format!("run with `{}`", job.tool_line(&node.name, None)),
        overhead_bytes: 64 << 20,
        alias: script.display().to_string(),
        entries: vec![entry],
        ..Built::default()
    })
}

fn driven(job: &Job, function: &Signature, is_module: bool) -> String {
    let (text, name) = (job.text, &function.name);
    let receiver = function.owners.last().map_or(String::new(), |class| {
        format!(r#"("{name}" in {class}.prototype ? new {class}() : {class})."#)
    });
    let fs = if is_module { r#"await import("fs")"# } else { r#"require("fs")"# };
    format!("{text}\n;{DRIVER}\nwhowinsDrive((...values) => {receiver}{name}(...values), {fs});\n")
}
