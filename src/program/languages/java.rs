//! Java.

use std::path::Path;

use super::Language;
use crate::game::{Error, Result, Syntax};
use crate::program::build::{Built, Job, Tool};
use crate::program::outline::{Dialect, Function};
use crate::program::process::Launch;

pub(super) const JAVA: Language = Language {
    extensions: &["java"],
    dialect: Dialect::C,
    syntax: Some(Syntax::Java),
    needs_main: true,
    readers: &["System . in", "FileDescriptor . in", "System . console", "lang . System . *"],
    flags: &[],
    build,
};

const SERVER: [(&str, &str); 2] = [
    ("WhowinsServer.java", include_str!("../support/WhowinsServer.java")),
    ("WhowinsClasses.java", include_str!("../support/WhowinsClasses.java")),
];
const DRIVER: (&str, &str) = ("WhowinsDriver.java", include_str!("../support/WhowinsDriver.java"));
/// The class that is put around methods which come without one.
const WRAPPER: &str = "Result";
/// The optimising compiler costs more than it saves in a JVM that only starts things.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

fn build(job: &Job) -> Result<Built> {
    let (javac, java) = (Tool::find(&["javac"])?, Tool::find(&["java"])?);
    let start = job.function.or(job.outline.main());
    let source = match start {
        Some(method) if method.owners.is_empty() => wrapped(job.text),
        _ => job.text.to_owned(),
    };
    let file = format!("{}.java", job.outline.public_class().unwrap_or("Solution"));
    let compile = |files: &[(&str, &str)]| {
        job.cached(&javac.identity(), files, |folder| {
            let names = files.iter().map(|(name, _)| name);
            job.compile(&compiler(&javac, folder).args(job.flags).args(names), &file).map(drop)
        })
    };
    let files: Vec<_> =
        [(&*file, &*source)].into_iter().chain(job.function.map(|_| DRIVER)).collect();
    let entry = compile(&files)?;
    let class = class_name(
        job,
        start
            .ok_or_else(|| Error::new("has no main method, and no method to call for each case"))?,
    );
    let program = match job.function {
        Some(method) => Launch::new("WhowinsDriver").args([&class, method.name]),
        None => Launch::new(class),
    };
    let server = compile(&SERVER).ok();
    let machine = machine(job, &java);
    Ok(Built {
        plain: machine.clone().arg("-cp").arg(entry.path()).args(&program.words),
        warm: server.as_ref().map(|server| {
            let machine = machine.args([QUICK_START, "-cp"]).arg(server.path());
            machine.arg("WhowinsServer").arg(entry.path()).args(&program.words)
        }),
        note: format!("built with `{}`", job.tool_line(javac.name)),
        overhead_bytes: 256 << 20,
        alias: file,
        _entries: [entry].into_iter().chain(server).collect(),
    })
}

fn compiler(javac: &Tool, folder: &Path) -> Launch {
    let quick = [QUICK_START, "-XX:+UseSerialGC", "-XX:-UsePerfData"].map(|it| format!("-J{it}"));
    // Joining strings inline spares each fresh class a millisecond of linking.
    let options =
        ["-encoding", "UTF-8", "-XDstringConcat=inline", "-nowarn", "-cp", ".", "-d", "."];
    javac.launch().within(folder).args(quick).args(options)
}

fn machine(job: &Job, java: &Tool) -> Launch {
    let heap = format!("-Xmx{}m", (job.limits.memory_bytes >> 20).max(16));
    java.launch().arg(heap).args([
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-DONLINE_JUDGE=true",
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=.",
    ])
}

/// Puts a class around bare methods, after any imports, and keeps every line where it was.
fn wrapped(text: &str) -> String {
    let is_import = |line: &&str| line.trim_start().starts_with("import ");
    let imports: String =
        text.lines().filter(is_import).map(|it| it.split("//").next().unwrap_or(it)).collect();
    let body: Vec<&str> =
        text.lines().map(|line| if is_import(&line) { "" } else { line }).collect();
    let usual = "import java.io.*; import java.math.*; import java.util.*;";
    format!("{imports} {usual} class {WRAPPER} {{ {}\n}}\n", body.join("\n"))
}

/// `com.example.Outer$Inner`
fn class_name(job: &Job, method: &Function) -> String {
    let class = if method.owners.is_empty() { WRAPPER.to_owned() } else { method.owners.join("$") };
    match job.outline.after("package").next() {
        Some(rest) => rest.take_while(|&token| token != ";").chain([".", &class]).collect(),
        None => class,
    }
}
