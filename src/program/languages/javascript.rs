//! JavaScript, under node.

use super::Language;
use crate::game::Result;
use crate::program::build::{Built, Job, Tool};
use crate::program::outline::{Dialect, Function};

pub(super) const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    dialect: Dialect::JavaScript,
    syntax: None,
    needs_main: false,
    readers: &["readFileSync", "readFile", "readSync", "createReadStream", "openStdin"],
    flags: &[],
    build,
};

// The extensions hold even if a package.json stands above the cache.
const SERVER: (&str, &str) = ("context_server.cjs", include_str!("../support/context_server.js"));
const DRIVER: &str = include_str!("../support/driver.js");

fn build(job: &Job) -> Result<Built> {
    let node = Tool::find(&["node", "nodejs"])?;
    let mut after_import = job.outline.after("import").filter_map(|mut rest| rest.next());
    let is_module = after_import.any(|next| !matches!(next, "(" | ":"))
        || ["export default", "export function", "export const", "export {"]
            .iter()
            .any(|it| job.outline.has(it));
    let file = if is_module { "solution.mjs" } else { "solution.cjs" };
    let source = job.function.map_or_else(|| job.text.to_owned(), |it| driven(job, it, is_module));
    let entry = job.cached(&node.identity(), &[(file, &source), SERVER], |folder| {
        let check = node.launch().arg("--check").arg(folder.join(file));
        job.compile(&check, &folder.join(file).display().to_string()).map(drop)
    })?;
    let start = node.launch().args(job.flags);
    let (script, server) = (entry.path().join(file), entry.path().join(SERVER.0));
    Ok(Built {
        plain: start.clone().arg(&script),
        // In a warm run, what node's modules return belongs to another context's classes.
        warm: (!is_module && !job.outline.has("instanceof"))
            .then(|| start.arg(server).arg(&script)),
        note: format!("run with `{}`", job.tool_line(node.name)),
        overhead_bytes: 64 << 20,
        alias: script.display().to_string(),
        _entries: vec![entry],
    })
}

fn driven(job: &Job, function: &Function, is_module: bool) -> String {
    let receiver =
        function.owners.last().map(|class| format!("new {class}().")).unwrap_or_default();
    let fs = if is_module { r#"await import("fs")"# } else { r#"require("fs")"# };
    let (text, name) = (job.text, function.name);
    format!("{text}\n;{DRIVER}\nwhowinsDrive((...values) => {receiver}{name}(...values), {fs});\n")
}
