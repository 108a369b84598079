//! Reads files of languages: the one that is built in, and the user's own.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::row::LanguageRow;
use super::template::{CommandTemplate, Placeholder};
use crate::support::files::read_text;
use crate::support::text::{excerpt, quote};
use crate::support::{Error, Result};

pub(super) const NAME: &str = "languages.toml";
const BUILT_IN: &str = include_str!("rows.toml");
const FORMAT: i64 = 1;
const MAX_FILE_BYTES: usize = 64 << 10;
const MAX_SECONDS: f64 = 3600.0;
/// Serde's terms, each with a user's words for it.
const PLAIN_WORDS: [(&str, &str); 4] = [
    ("a sequence", "a list"),
    ("f64", "a number"),
    ("i64", "a whole number"),
    ("u32", "a whole number"),
];

/// It is read first, since a later format may have other keys.
#[derive(Deserialize)]
struct WrittenFormat {
    format: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRows {
    #[serde(rename = "format")]
    _format: i64,
    #[serde(default)]
    language: Vec<WrittenRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table under `[[language]]`")]
struct WrittenRow {
    name: Spanned<String>,
    extensions: Spanned<Vec<String>>,
    build: Option<Spanned<CommandTemplate>>,
    run: Spanned<CommandTemplate>,
    seconds: Spanned<f64>,
    #[serde(default)]
    overhead_mib: u32,
    #[serde(default)]
    imports: Vec<String>,
}

/// The user's rows, and then the built-in ones that they do not replace. No row may have an
/// extension that is `taken`.
pub(super) fn all(taken: &[&str]) -> Result<Vec<LanguageRow>> {
    let named = env::var_os("WHOWINS_LANGUAGES").filter(|it| !it.is_empty()).map(PathBuf::from);
    let mut rows = match named.or_else(|| usual_place().filter(|it| it.exists() || it.is_symlink()))
    {
        Some(path) => read(&read_text(&path, MAX_FILE_BYTES)?, taken)
            .map_err(|error| error.in_file(path.display()))?,
        None => Vec::new(),
    };
    let mut built_in = read(BUILT_IN, taken)?;
    built_in.retain(|row| rows.iter().all(|own| !own.name.eq_ignore_ascii_case(&row.name)));
    rows.extend(built_in);
    Ok(rows)
}

/// Never a relative path: the file names commands, and the present folder may be a stranger's.
pub(super) fn usual_place() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let settings = folder("XDG_CONFIG_HOME").or_else(|| Some(folder("HOME")?.join(".config")))?;
    Some(settings.join("whowins").join(NAME))
}

fn read(text: &str, taken: &[&str]) -> Result<Vec<LanguageRow>> {
    // Text that is copied from a web page has no-break spaces, which look like any other.
    let text = &text.replace('\u{A0}', " ");
    match parse::<WrittenFormat>(text)?.format {
        None => return Err(Error::on_line(1, format!("it must start with `format = {FORMAT}`"))),
        Some(format) if *format.get_ref() != FORMAT => {
            let cause = format!("this version of whowins reads only `format = {FORMAT}`");
            return Err(error_at(text, format.span().start, &cause));
        }
        Some(_) => {}
    }
    let mut rows = Vec::new();
    for written in parse::<WrittenRows>(text)?.language {
        let row = written.checked(&rows, taken);
        rows.push(row.map_err(|(offset, cause)| error_at(text, offset, &cause))?);
    }
    Ok(rows)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let plainly = |cause: String, (term, words)| {
            cause.replace(&format!("expected {term}"), &format!("expected {words}"))
        };
        let cause = PLAIN_WORDS.into_iter().fold(error.message().to_owned(), plainly);
        error_at(text, error.span().map_or(0, |span| span.start), &cause)
    })
}

fn error_at(text: &str, offset: usize, cause: &str) -> Error {
    let ends = text.bytes().take(offset).filter(|&byte| byte == b'\n');
    Error::on_line(1 + ends.count(), excerpt(cause, 300))
}

impl WrittenRow {
    /// An error is a place in the text, and a cause.
    fn checked(
        self,
        earlier: &[LanguageRow],
        taken: &[&str],
    ) -> Result<LanguageRow, (usize, String)> {
        let name = excerpt(self.name.get_ref().trim(), 40);
        if name.is_empty() || earlier.iter().any(|row| row.name.eq_ignore_ascii_case(&name)) {
            return Err((self.name.span().start, "each row needs a name of its own".to_owned()));
        }
        let extensions = extensions(self.extensions.get_ref(), earlier, taken)
            .map_err(|cause| (self.extensions.span().start, cause))?;
        let seconds = *self.seconds.get_ref();
        if !(0.001..=MAX_SECONDS).contains(&seconds) {
            let cause = format!("`seconds` must be from 0.001 to {MAX_SECONDS}");
            return Err((self.seconds.span().start, cause));
        }
        // A row that ran anything but the user's file would give that thing's verdict for it.
        let has_the_source =
            |it: &CommandTemplate| it.has(Placeholder::Source) || it.has(Placeholder::Folder);
        let (run, is_built) = (self.run.get_ref(), self.build.is_some());
        if let Some(build) = self.build.as_ref().filter(|it| !has_the_source(it.get_ref())) {
            return Err((build.span().start, "`build` must name `{source}`".to_owned()));
        }
        if !(has_the_source(run) || is_built && run.has(Placeholder::Program)) {
            let cause = "`run` must name `{source}`, or the `{program}` that `build` makes";
            return Err((self.run.span().start, cause.to_owned()));
        }
        Ok(LanguageRow {
            name,
            extensions,
            build: self.build.map(Spanned::into_inner),
            run: self.run.into_inner(),
            time: Duration::from_secs_f64(seconds),
            overhead_bytes: u64::from(self.overhead_mib) << 20,
            imports: self.imports,
        })
    }
}

fn extensions(
    written: &[String],
    earlier: &[LanguageRow],
    taken: &[&str],
) -> Result<Vec<String>, String> {
    if written.is_empty() {
        return Err("a row needs an extension".to_owned());
    }
    let checked = |written: &String| {
        let extension = written.trim().trim_start_matches('.').to_ascii_lowercase();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "+-_".contains(c);
        let fault = match earlier.iter().find(|row| row.extensions.contains(&extension)) {
            Some(row) => format!("belongs to {} already", row.name),
            None if taken.contains(&&*extension) => "is read by whowins itself".to_owned(),
            None if !extension.is_empty() && extension.chars().all(is_plain) => {
                return Ok(extension);
            }
            None => "is no extension, such as \"hs\"".to_owned(),
        };
        Err(format!("{} {fault}", quote(written)))
    };
    written.iter().map(checked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERL: &str = r#"format = 1
[[language]]
name = "Perl"
extensions = [".PL"]
build = ["perl", "-c", "{source}"]
run = ["perl", "{source}"]
seconds = 1.5
"#;

    #[test]
    fn rows_are_read_with_their_extensions_in_lower_case() {
        let names = Vec::from_iter(read(BUILT_IN, &[]).unwrap().into_iter().map(|row| row.name));
        assert_eq!(names, ["Go", "C#", "Kotlin", "Ruby"]);
        let perl = read(PERL, &[]).unwrap().remove(0);
        assert_eq!((&*perl.extensions[0], perl.time.as_millis()), ("pl", 1500));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let run = r#"["perl", "{source}"]"#;
        let twice = PERL.replace("format = 1", "1.5");
        for (old, new, said) in [
            ("format = 1", "", "line 1: it must start with `format = 1`"),
            ("format = 1", "format = 2\nnew = 1", "line 1: this version of whowins reads only"),
            ("[[language]]", "[language]", "line 2: invalid type: map, expected a list"),
            ("name = \"Perl\"", "", "line 2: missing field `name`"),
            ("\"Perl\"", "\"Perl", "line 3: "),
            ("\".PL\"", "", "line 4: a row needs an extension"),
            (".PL", "C", "line 4: `C` is read by whowins itself"),
            (".PL", "../x", "line 4: `../x` is no extension"),
            ("\"-c\", \"{source}\"", "\"a.pl\"", "line 5: `build` must name"),
            (run, "\"perl {source}\"", "line 6: invalid type: string"),
            (run, "[]", "line 6: a command needs a first word"),
            (run, r#"["perl -w", "{source}"]"#, "line 6: `perl -w` is several words"),
            (run, r#"["./perl", "{source}"]"#, "line 6: a command starts with a name on the PATH"),
            (run, r#"["{flags}", "{source}"]"#, "line 6: a command starts with a name on the PATH"),
            (run, r#"["perl", "{src}"]"#, "line 6: unknown placeholder `{src}`"),
            (run, r#"["perl", "-{flags}"]"#, "line 6: `{flags}` must be a word by itself"),
            (run, r#"["perl", "a.pl"]"#, "line 6: `run` must name"),
            ("1.5", "nan", "line 7: `seconds` must be"),
            ("1.5", "-1", "line 7: `seconds` must be"),
            ("seconds", "time", "line 7: unknown field `time`"),
            ("1.5", &twice, "line 9: each row needs a name of its own"),
            ("1.5", &twice.replace("Perl", "Prolog"), "line 10: `.PL` belongs to Perl already"),
        ] {
            let error = read(&PERL.replace(old, new), &["c"]).unwrap_err().to_string();
            assert!(error.starts_with(said), "{new}: {error}");
        }
    }
}
