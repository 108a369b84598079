//! Python.

use std::path::Path;
use std::time::Duration;

use super::language::{Language, Recipe};
use crate::model::Syntax;
use crate::program::build::{Built, Job, Tool};
use crate::program::process::Launch;
use crate::support::{Error, Result};

pub(super) const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    syntax: Some(Syntax::Python),
    needs_main: false,
    readers: &["input (", "= input", "raw_input", "fileinput", "open ( 0", "read ( 0", "FileIO"],
    flags: &[],
    verifier_flags: &[],
    harmless_flags: "-B -u",
    time: Duration::from_secs(5),
    can_be_traced: true,
    recipe: Recipe::Code(build),
};

const FILE: &str = "solution.py";
const PRELUDE: &str = "prelude.py";
const SERVER: (&str, &str) = ("fork_server.py", include_str!("../support/fork_server.py"));
const TRACER: (&str, &str) = ("trace_server.py", include_str!("../support/trace_server.py"));
const DRIVER: (&str, &str) = ("driver.py", include_str!("../support/driver.py"));
const CHECK: (&str, &str) = ("check_syntax.py", include_str!("../support/check_syntax.py"));
const BESIDE: (&str, &str) = ("run_beside.py", include_str!("../support/run_beside.py"));
/// What judges import above a function. Of two names that are alike, the later one counts.
const MODULES: &str =
    "typing string re collections heapq bisect copy math random itertools functools operator sys";
/// LeetCode is reported to allow so many calls.
const LEETCODE_RECURSION: u32 = 550_000;
/// The words of an error, and the names in it that show a program to be in Python 2.
const ONLY_IN_PYTHON_2: [(&str, &str); 4] = [
    ("NameError", "xrange raw_input long unicode unichr basestring cmp reduce"),
    ("has no attribute", "maxint iteritems iterkeys itervalues has_key izip imap ifilter"),
    ("cannot import name", "maxint izip izip_longest imap ifilter"),
    ("No module named", "Queue StringIO cStringIO __builtin__ future_builtins"),
];

fn build(job: &Job) -> Result<Built> {
    let python = interpreter(job)?;
    let home = job.home.filter(|home| imports_a_neighbour(job, home));
    if job.is_traced && home.is_some() {
        return Err(Error::new("a program of several files is not traced"));
    }
    let files = [(FILE, job.text), (PRELUDE, &prelude(job)), SERVER, TRACER, DRIVER, CHECK, BESIDE];
    let entry = job.cached(home.is_none().then_some("python"), &files, |_| Ok(()))?;
    let path = |name| entry.path().join(name);
    let check = python.launch().arg(path(CHECK.0)).arg(path(FILE));
    let about = job.compile(&check, &path(FILE)).map_err(|error| match shebang(job.text) {
        Some(name) if name == python.name && name != "python3" => error,
        _ if !error.to_string().contains("SyntaxError") => error,
        _ => Error::new(format!(
            "{error}\nThis is Python 3. For Python 2, start the file with #!/usr/bin/env python2, \
             or use --command"
        )),
    })?;
    let (kind, interpreter) = about.trim_end().split_once(' ').unwrap_or_default();
    let is_dated = kind.ends_with('2');
    let script = match job.function {
        None => Launch::new(path(FILE)),
        Some(_) if is_dated => {
            return Err(Error::new(format!("{} can run only a whole program", python.name)));
        }
        Some(it) => {
            let driver = Launch::new(path(DRIVER.0)).arg(path(PRELUDE)).arg(path(FILE));
            driver.arg(it.owners.concat()).arg(&it.name)
        }
    };
    let start = Launch::new(interpreter).arg("-B").args(job.flags);
    if job.is_traced {
        let tracer = start.arg(path(TRACER.0)).arg(path(FILE));
        let site = |row: &str| {
            let (site, line) = row.split_once(' ')?;
            Some((site.parse().ok()?, vec![line.parse().ok()?]))
        };
        let sites = job.compile(&tracer, &path(FILE))?.lines().filter_map(site).collect();
        let plain = tracer.args(&script.words);
        return Ok(Built { plain, sites, entries: vec![entry], ..Built::default() });
    }
    let beside = home.into_iter().flat_map(|home| [path(BESIDE.0), home.to_owned()]);
    // A forked run leaves without destroying its objects.
    let can_fork = kind == "CPython3" && home.is_none() && !job.outline.has("__del__");
    Ok(Built {
        plain: start.clone().args(beside).args(&script.words),
        warm: can_fork.then(|| start.arg("-S").arg(path(SERVER.0)).args(&script.words)),
        note: format!("run with `{}`", job.tool_line(&python.name, None)),
        alias: path(FILE).display().to_string(),
        is_altered: is_dated || home.is_some(),
        misfit: (!is_dated && !is_surely_python_3(job)).then_some(needs_python_2),
        entries: vec![entry],
        ..Built::default()
    })
}

fn is_surely_python_3(job: &Job) -> bool {
    shebang(job.text).is_some_and(|name| name.contains('3'))
        || [") - >", ": =", "nonlocal"].iter().any(|words| job.outline.has(words))
}

/// Templates name these in branches that only Python 2 takes, so it is a run that tells.
fn needs_python_2(stderr: &str) -> Option<String> {
    let error = stderr.lines().last()?;
    let (_, names) = ONLY_IN_PYTHON_2.iter().find(|(words, _)| error.contains(words))?;
    let sentence = error.split(". Did you").next()?;
    let name = names.split(' ').find(|name| sentence.contains(&format!("'{name}'")))?;
    Some(format!(
        "`{name}` belongs to Python 2, and this is Python 3. Rewrite that, or start a whole \
         program with #!/usr/bin/env python2"
    ))
}

/// The interpreter that the first line names, without its folder.
fn shebang(text: &str) -> Option<&str> {
    let words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let mut names = words.filter_map(|word| word.rsplit('/').next());
    names.find(|name| name.starts_with("python") || name.starts_with("pypy"))
}

fn interpreter(job: &Job) -> Result<Tool> {
    match shebang(job.text) {
        Some(name) if job.is_for_verifier && name.starts_with("python2") => {
            Tool::find(&["pypy", name])
        }
        _ if job.is_for_verifier => Tool::find(&["pypy3", "python3", "python"]),
        // Any Python 3 will do for a file that names one which is not installed.
        Some(name) if name.starts_with("python3") && which::which(name).is_err() => {
            Tool::find(&["python3", "python"])
        }
        Some("python") | None => Tool::find(&["python3", "python"]),
        Some(name) => Tool::find(&[name]),
    }
}

fn imports_a_neighbour(job: &Job, home: &Path) -> bool {
    let listed = job.outline.after("import").flat_map(|rest| {
        let more = rest.chunks(2).take_while(|pair| pair.last().is_some_and(|it| it == ","));
        rest.iter().step_by(2).take(more.count() + 1)
    });
    let mut names = listed.chain(job.outline.after("from").filter_map(<[String]>::first));
    names.any(|name| {
        let is_a_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        is_a_name && (home.join(format!("{name}.py")).is_file() || home.join(name).is_dir())
    })
}

/// The imports that a function may count on.
fn prelude(job: &Job) -> String {
    let is_used = |name: &&str| job.function.is_some() && job.outline.has(&format!("{name} ."));
    let mut text = String::new();
    if job.is_leetcode() {
        for name in MODULES.split(' ').chain(["builtins"]) {
            text += &format!("from {name} import *\n");
        }
        text += &format!("setrecursionlimit({LEETCODE_RECURSION})\n");
    }
    for name in MODULES.split(' ').filter(is_used) {
        text += &format!("import {name}\n");
    }
    text
}
