//! Java.

use std::path::Path;
use std::time::Duration;

use super::language::{Language, Recipe};
use crate::model::Syntax;
use crate::program::build::{Built, Job, Tool, first_that_builds};
use crate::program::options::JVM_STACK_BYTES;
use crate::program::process::Launch;
use crate::source::outline::Signature;
use crate::support::{Error, Result};

pub(super) const JAVA: Language = Language {
    extensions: &["java"],
    syntax: Some(Syntax::Java),
    needs_main: true,
    readers: &["System . in", "FileDescriptor . in", "System . console", "lang . System . *"],
    flags: &[],
    verifier_flags: &[],
    harmless_flags: "-g* -nowarn -Xlint* -deprecation",
    time: Duration::from_secs(4),
    can_be_traced: false,
    recipe: Recipe::Code(build),
};

const SERVER: [(&str, &str); 2] = [
    ("WhowinsServer.java", include_str!("../support/WhowinsServer.java")),
    ("WhowinsClasses.java", include_str!("../support/WhowinsClasses.java")),
];
const DRIVER: (&str, &str) = ("WhowinsDriver.java", include_str!("../support/WhowinsDriver.java"));
/// The class that is put around methods which come without one.
const WRAPPER: &str = "Result";
/// What judges import above a method.
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
                       import java.util.function.*; import java.util.stream.*; ";
/// The optimising compiler costs more than it saves in a JVM that only starts things.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

fn build(job: &Job) -> Result<Built> {
    let imports = if job.function.is_some() { &[IMPORTS, ""][..] } else { &[""] };
    // A class beside the file would hide one of the library, so it counts only as a last resort.
    let ways =
        imports.iter().map(|&it| (it, None)).chain(job.home.map(|it| (imports[0], Some(it))));
    first_that_builds(ways, |(imports, home)| build_with(job, imports, home))
}

fn build_with(job: &Job, imports: &str, home: Option<&Path>) -> Result<Built> {
    let (javac, java) = (Tool::find(&["javac"])?, Tool::find(&["java"])?);
    let start = job.function.or(job.outline.main());
    let is_bare = start.is_some_and(|method| method.owners.is_empty());
    let (source, added) = completed(job, imports, is_bare);
    let stem = job.outline.public_class().or(start.and_then(|it| Some(&**it.owners.first()?)));
    let file = format!("{}.java", stem.unwrap_or(WRAPPER));
    let compile = |files: &[(&str, &str)], home: Option<&Path>| {
        let setting = home.is_none().then(|| javac.identity());
        job.cached(setting.as_deref(), files, |folder| {
            let launch = compiler(&javac, folder, home.unwrap_or(folder)).args(job.flags);
            let launch = launch.args(files.iter().map(|(name, _)| folder.join(name)));
            job.compile(&launch, &folder.join(&file)).map(drop)
        })
    };
    let files: Vec<_> =
        [(&*file, &*source)].into_iter().chain(job.function.map(|_| DRIVER)).collect();
    let entry = compile(&files, home).map_err(|error| without(&added, &error))?;
    let missing = || Error::new("has no main method, and no method to call for each case");
    let class = class_name(job, start).ok_or_else(missing)?;
    if job.is_for_verifier && (is_bare || stem != Some(&class)) {
        return Err(Error::new("its main must be in the file's own class, outside any package"));
    }
    let program = match job.function {
        Some(method) => Launch::new("WhowinsDriver").args([&class, &method.name]),
        None => Launch::new(class),
    };
    let server = compile(&SERVER, None).ok();
    let stack_bytes = job.stack_bytes.unwrap_or(JVM_STACK_BYTES);
    Ok(Built {
        plain: machine(job, &java, stack_bytes).arg("-cp").arg(entry.path()).args(&program.words),
        warm: server.as_ref().map(|server| {
            // A warm JVM compiles sooner, to smaller frames, and must still overflow first.
            let machine =
                machine(job, &java, stack_bytes / 4).args([QUICK_START, "-cp"]).arg(server.path());
            machine.arg("WhowinsServer").arg(entry.path()).args(&program.words)
        }),
        note: format!("built with `{}`", job.tool_line(&javac.name, None)),
        overhead_bytes: 256 << 20,
        alias: file,
        entries: [entry].into_iter().chain(server).collect(),
        ..Built::default()
    })
}

fn compiler(javac: &Tool, folder: &Path, sources: &Path) -> Launch {
    let quick = [QUICK_START, "-XX:+UseSerialGC", "-XX:-UsePerfData"].map(|it| format!("-J{it}"));
    // Joining strings inline spares each fresh class a millisecond of linking.
    let options = ["-encoding", "UTF-8", "-XDstringConcat=inline", "-nowarn"];
    let launch = javac.launch().args(quick).args(options).arg("-sourcepath").arg(sources);
    launch.arg("-cp").arg(folder).arg("-d").arg(folder)
}

fn machine(job: &Job, java: &Tool, stack_bytes: u64) -> Launch {
    let heap = format!("-Xmx{}m", (job.limits.memory_bytes >> 20).max(16));
    java.launch()
        .args([heap, format!("-Xss{}k", stack_bytes >> 10)])
        .args((!job.is_for_verifier).then_some("-DONLINE_JUDGE=true"))
        .args([
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=.",
        ])
}

/// The text with the judge's imports, and with a class around bare methods; and what was put before
/// it. Every line stays where it was.
fn completed(job: &Job, imports: &str, is_bare: bool) -> (String, String) {
    let text = job.text;
    if !is_bare {
        let added = if job.outline.has("package") { "" } else { imports };
        return (format!("{added}{text}"), added.to_owned());
    }
    let is_import = |line: &&str| line.trim_start().starts_with("import ");
    let own: String =
        text.lines().filter(is_import).map(|it| it.split("//").next().unwrap_or(it)).collect();
    let body: Vec<&str> =
        text.lines().map(|line| if is_import(&line) { "" } else { line }).collect();
    let added = format!("{own}{imports}class {WRAPPER} {{ ");
    (format!("{added}{}\n}}\n", body.join("\n")), added)
}

/// The compiler's words without what was `added` to the first line, or the gap under that.
fn without(added: &str, error: &Error) -> Error {
    let gap = format!("\n{}", " ".repeat(added.len()));
    Error::new(error.to_string().replace(&format!("\n{added}"), "\n").replace(&gap, "\n"))
}

/// `com.example.Outer$Inner`
fn class_name(job: &Job, method: Option<&Signature>) -> Option<String> {
    let class = match method {
        Some(method) if method.owners.is_empty() => WRAPPER.to_owned(),
        Some(method) => method.owners.join("$"),
        // The outline could not tell which class has the main method.
        None if job.outline.has("main (") => {
            let first = || job.outline.after("class").next()?.first().cloned();
            job.outline.public_class().map(str::to_owned).or_else(first)?
        }
        None => return None,
    };
    let package =
        job.outline.after("package").next().and_then(|it| it.split(|it| it == ";").next());
    Some(package.map_or(class.clone(), |package| format!("{}.{class}", package.concat())))
}
