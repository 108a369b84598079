//! Python 3.

use super::Language;
use crate::game::{Error, Result};
use crate::program::build::{Built, Job, Tool};
use crate::program::outline::Dialect;
use crate::program::process::Launch;

pub(super) const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    dialect: Dialect::Python,
    syntax: None,
    needs_main: false,
    readers: &[
        "input (",
        "= input",
        ", input",
        "raw_input",
        "fileinput",
        "open ( 0",
        "read ( 0",
        "FileIO",
    ],
    flags: &[],
    build,
};

const FILE: &str = "solution.py";
const SERVER: (&str, &str) = ("fork_server.py", include_str!("../support/fork_server.py"));
const DRIVER: (&str, &str) = ("driver.py", include_str!("../support/driver.py"));
const CHECK: (&str, &str) = ("check_syntax.py", include_str!("../support/check_syntax.py"));

fn build(job: &Job) -> Result<Built> {
    let python = Tool::find(&["python3", "python"])?;
    let entry = job.cached("python", &[(FILE, job.text), SERVER, DRIVER, CHECK], |_| Ok(()))?;
    let path = |name| entry.path().join(name);
    let check = python.launch().within(entry.path()).args([CHECK.0, FILE]);
    let interpreter = job.compile(&check, FILE).map_err(|error| {
        Error::new(format!("{error}\nThis is Python 3. For Python 2, use --command 'python2 FILE'"))
    })?;
    let interpreter = interpreter.trim_end();
    let script = match job.function {
        None => Launch::new(path(FILE)),
        Some(it) => {
            Launch::new(path(DRIVER.0)).arg(path(FILE)).arg(it.owners.concat()).arg(it.name)
        }
    };
    let start = Launch::new(interpreter).arg("-B").args(job.flags);
    Ok(Built {
        plain: start.clone().args(&script.words),
        // A forked run leaves without destroying its objects.
        warm: (!job.outline.has("__del__"))
            .then(|| start.arg("-S").arg(path(SERVER.0)).args(&script.words)),
        note: format!("run with `{}`", job.tool_line(python.name)),
        overhead_bytes: 0,
        alias: path(FILE).display().to_string(),
        _entries: vec![entry],
    })
}
