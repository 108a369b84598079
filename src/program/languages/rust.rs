//! Rust.

use super::language::{Language, Recipe};
use super::native::{self, PLAIN, SERVER, SERVER_OBJECT, WARM};
use crate::model::Syntax;
use crate::program::build::{Built, Job, Tool, first_that_builds};
use crate::program::options::USUAL_TIME;
use crate::source::outline::Signature;
use crate::support::Result;

pub(super) const RUST: Language = Language {
    extensions: &["rs"],
    syntax: Some(Syntax::Rust),
    needs_main: true,
    readers: &["from_raw_fd", "Stdin"],
    flags: &["-O"],
    verifier_flags: &["-O", "--edition=2021"],
    harmless_flags: "-O -g -C -Copt-level=* opt-level=* -Cdebuginfo=* debuginfo=* -Ctarget-cpu=* \
                     target-cpu=* --edition --edition=* 2018 2021 2024 -A* -W*",
    time: USUAL_TIME,
    can_be_traced: true,
    recipe: Recipe::Code(build),
};

const FILE: &str = "solution.rs";
const EDITIONS: [&str; 3] = ["--edition=2021", "--edition=2024", "--edition=2015"];
/// As for C. The compiler has these passes on its stable channel too.
const TRACING: [&str; 10] = [
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Cdebuginfo=line-tables-only",
    "-Cstrip=none",
    "-Crelocation-model=static",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];
/// Ways to read another file into the build.
const INCLUDES: [&str; 4] = ["include !", "include_str !", "include_bytes !", "# ( path ="];

/// Reads an argument as whichever type the function takes. See calls.rs.
const ARGUMENTS: &str = r#"
type WhowinsWords<'a> = std::str::SplitWhitespace<'a>;
trait WhowinsArgument: Sized {
    fn read(words: &mut WhowinsWords) -> Self;
}
macro_rules! whowins_numbers { ($($number:ty)*) => { $(impl WhowinsArgument for $number {
    fn read(words: &mut WhowinsWords) -> Self {
        let word = words.next().unwrap();
        let code = word.strip_prefix('"').map(|it| u32::from(it.chars().next().unwrap()).to_string());
        code.as_deref().unwrap_or(word).parse().expect("the input fits the parameter's type")
    }
})* } }
whowins_numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
impl WhowinsArgument for String {
    fn read(words: &mut WhowinsWords) -> Self { words.next().unwrap()[1..].to_owned() }
}
impl WhowinsArgument for char {
    fn read(words: &mut WhowinsWords) -> Self { String::read(words).chars().next().unwrap() }
}
impl<T: WhowinsArgument> WhowinsArgument for Vec<T> {
    fn read(words: &mut WhowinsWords) -> Self {
        let (mark, rest) = words.next().unwrap().split_at(1);
        if mark == "[" {
            return (0..rest.parse::<usize>().unwrap()).map(|_| T::read(words)).collect();
        }
        rest.chars().map(|letter| T::read(&mut format!("\"{}", letter).split_whitespace())).collect()
    }
}
impl<A: WhowinsArgument, B: WhowinsArgument> WhowinsArgument for (A, B) {
    fn read(words: &mut WhowinsWords) -> Self { words.next(); (A::read(words), B::read(words)) }
}
macro_rules! whowins_borrowed { ($($borrowed:ty, $owned:ty;)*) => { $(impl<'a, T: WhowinsArgument> WhowinsArgument for $borrowed {
    fn read(words: &mut WhowinsWords) -> Self { let owned: &'a mut $owned = Box::leak(Box::new(WhowinsArgument::read(words))); owned }
})* } }
whowins_borrowed!(&'a T, T; &'a mut T, T; &'a [T], Vec<T>; &'a mut [T], Vec<T>;);
impl<'a> WhowinsArgument for &'a str {
    fn read(words: &mut WhowinsWords) -> Self { Box::leak(String::read(words).into_boxed_str()) }
}"#;

fn build(job: &Job) -> Result<Built> {
    let rustc = Tool::find(&["rustc"])?;
    // The file on the PATH is often rustup's, which stays the same when the compiler changes.
    let version = job.compile(&rustc.launch().arg("--version"), FILE.as_ref())?;
    let source = job.function.map_or_else(|| job.text.to_owned(), |it| driven(job, it));
    let has_neighbours = INCLUDES.iter().any(|it| job.outline.has(it))
        || job.outline.after("mod").any(|rest| rest.get(1).is_some_and(|it| it == ";"));
    let may_stray = job.outline.has("unsafe");
    first_that_builds(job.standards(&EDITIONS), |edition| {
        let setting = (!has_neighbours).then(|| format!("{version} {edition:?} {may_stray}"));
        let files = [(FILE, &*source), native::server(job)];
        let entry = job.cached(setting.as_deref(), &files, |folder| {
            if has_neighbours {
                job.link_neighbours(folder, &[PLAIN, WARM, SERVER_OBJECT]);
            }
            let (file, server) = (folder.join(FILE), folder.join(SERVER_OBJECT));
            let compile = |output| {
                let start = rustc.launch().args(edition).args(["-Awarnings", "-Cstrip=debuginfo"]);
                let start = start.arg(format!("--remap-path-prefix={}/=", folder.display()));
                start.arg(&file).arg("-o").arg(folder.join(output)).args(job.flags)
            };
            let with_server = |output| -> Result<_> {
                let cc = Tool::find(&["cc"])?.launch().args(["-O2", "-fPIC", "-c"]);
                job.compile(&cc.arg(folder.join(SERVER)).arg("-o").arg(&server), &file)?;
                Ok(compile(output).arg(format!("-Clink-arg={}", server.display())))
            };
            if job.is_traced {
                return job.compile(&with_server(PLAIN)?.args(TRACING), &file).map(drop);
            }
            job.compile(&compile(PLAIN), FILE.as_ref())?;
            if let Ok(warm) = with_server(WARM) {
                native::link_warm(job, &warm, "-Ctarget-feature=+crt-static", may_stray, folder);
            }
            Ok(())
        })?;
        if job.is_traced {
            return native::traced(job, FILE, entry);
        }
        let built = native::built(&job.tool_line(&rustc.name, edition), FILE, entry);
        let syntax = if wraps(job, &rustc)? { Syntax::ReleaseRust } else { Syntax::Rust };
        Ok(Built { syntax: Some(syntax), ..built })
    })
}

/// Whether the flags leave overflow checks out. No flag that allows a proof sets them apart from
/// debug assertions.
fn wraps(job: &Job, rustc: &Tool) -> Result<bool> {
    if job.flags == RUST.flags {
        return Ok(true);
    }
    let settings =
        job.compile(&rustc.launch().args(job.flags).arg("--print=cfg"), FILE.as_ref())?;
    Ok(!settings.lines().any(|setting| setting == "debug_assertions"))
}

/// See output.rs for the marks.
fn driven(job: &Job, function: &Signature) -> String {
    let path: Vec<&str> = function.owners.iter().chain([&function.name]).map(|it| &**it).collect();
    let mut text = job.text.to_owned();
    if let Some(main) = job.outline.main() {
        text.insert_str(main.offset, "authors_");
    }
    if job.is_leetcode() && !job.outline.has("struct Solution") {
        text += "\nstruct Solution;\nuse std::collections::*;";
    }
    let value = "WhowinsArgument::read(&mut values)";
    format!(
        r#"{text}
{ARGUMENTS}
fn main() {{
    let whowins_input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("\x1d");
    for whowins_case in whowins_input.lines().skip(1) {{
        let mut values = whowins_case.split_whitespace();
        let value = format!("{{:?}}", self::{path}({values}));
        if value != "()" {{
            println!("\x1e{{}}", value.strip_prefix(['"', '\'']).map_or(&*value, |it| &it[..it.len() - 1]));
        }}
    }}
}}
"#,
        path = path.join("::"),
        values = vec![value; job.arguments.len()].join(", "),
    )
}
