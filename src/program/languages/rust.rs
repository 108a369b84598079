//! Rust.

use super::Language;
use super::native::{self, PLAIN, SERVER, WARM};
use crate::game::{Result, Syntax};
use crate::program::build::{Built, Job, Tool};
use crate::program::outline::{Dialect, Function};

pub(super) const RUST: Language = Language {
    extensions: &["rs"],
    dialect: Dialect::Rust,
    syntax: Some(Syntax::Rust),
    needs_main: true,
    readers: &["from_raw_fd", "Stdin"],
    flags: &["-O"],
    build,
};

const FILE: &str = "solution.rs";

fn build(job: &Job) -> Result<Built> {
    let rustc = Tool::find(&["rustc"])?;
    // The file on the PATH is often rustup's, which stays the same when the compiler changes.
    let version = job.compile(&rustc.launch().arg("--version"), FILE)?;
    let source = job.function.map_or_else(|| job.text.to_owned(), |it| driven(job, it));
    let has_edition = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let entry = job.cached(&version, &[(FILE, &source), SERVER], |folder| {
        let compile = |output| {
            let launch =
                rustc.launch().within(folder).args((!has_edition).then_some("--edition=2021"));
            launch.args(["-Awarnings", "-Cstrip=debuginfo", FILE, "-o", output]).args(job.flags)
        };
        job.compile(&compile(PLAIN), FILE)?;
        let warm = compile(WARM).arg("-Clink-arg=fork_server.o");
        let _ = Tool::find(&["cc"]).and_then(|cc| {
            job.compile(&cc.launch().within(folder).args(["-O2", "-fPIC", "-c", SERVER.0]), FILE)?;
            let linked = job.compile(&warm.clone().arg("-Ctarget-feature=+crt-static"), FILE);
            linked.or_else(|_| job.compile(&warm, FILE))
        });
        Ok(())
    })?;
    Ok(native::built(job, &rustc, FILE, entry))
}

/// See output.rs for the marks.
fn driven(job: &Job, function: &Function) -> String {
    let path: Vec<&str> = function.owners.iter().copied().chain([function.name]).collect();
    let value = r#"values.next().unwrap().parse().expect("the input fits the parameter's type")"#;
    format!(
        r#"{text}
fn main() {{
    let whowins_input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("\x1d");
    for whowins_case in whowins_input.lines().skip({header}) {{
        let mut values = whowins_case.split(' ');
        let value = format!("{{:?}}", self::{path}({values}));
        if value != "()" {{
            println!("\x1e{{}}", value.strip_prefix(['"', '\'']).map_or(&*value, |it| &it[..it.len() - 1]));
        }}
    }}
}}
"#,
        text = native::without_main(job),
        header = u8::from(job.counted),
        path = path.join("::"),
        values = vec![value; job.values].join(", "),
    )
}
