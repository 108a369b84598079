//! Validators in Python: of the rules' own `valid`, of output, and of answers that are numbers or texts.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use serde::Serialize;

use super::folder::File;
use crate::catalog::Game;
use crate::model::{Framing, Syntax, ValueKind};
use crate::rules::python::RulesFile;
use crate::support::Result;
use crate::support::files::{digest, read_text};

const VALID: &str = include_str!("valid.py");
const ANSWERS: &str = include_str!("answers.py");
const OUTPUT: &str = include_str!("output.py");
const MAX_MODULE_BYTES: usize = 1 << 20;
/// Of the folders in a Python package.
const MAX_DEPTH: usize = 4;

/// `tests` holds each input file, and after it its answer file.
pub(super) fn of_answers(game: &Game, kind: ValueKind, tests: &[File]) -> File {
    let pattern = match kind {
        ValueKind::Number => "0|-?[1-9][0-9]*",
        ValueKind::Text => r"[^\0\r]*[^\0\s]",
    };
    let framing = match game.layout.framing {
        Framing::Single => "single",
        Framing::Counted { .. } => "counted",
        Framing::UntilEof { .. } => "eof",
    };
    let entry = |pair: &[File]| {
        let [input, answer] = [0, 1].map(|at| digest([&pair[at].text]));
        format!("    \"{input}\": \"{answer}\",  # {}\n", pair[0].path)
    };
    let known: String = tests.chunks(2).map(entry).collect();
    let call = format!("KNOWN = {{\n{known}}}\nmain(rb\"{pattern}\", \"{framing}\", KNOWN)");
    File::new("answer_validators/validate.py", format!("{ANSWERS}\n\n{call}\n"))
}

/// A program that reads the cases and asks a copy of the rules. None if they have no `valid`.
pub(super) fn of_valid(game: &Game) -> Result<Option<File>> {
    let (Some(script), Some(_)) = (&game.oracle.script, &game.schema.filter) else {
        return Ok(None);
    };
    let call = format!(
        "SOURCES = {}\n{}\nmain(load_valid(SOURCES), {}, FIELDS, LAYOUT)",
        literal(&sources(&script.path)?),
        shape_of_a_case(game),
        truth(game.layout.is_counted()),
    );
    Ok(Some(File::new("input_validators/valid.py", format!("{VALID}\n\n{call}\n"))))
}

/// A program that compares lines, and puts those that differ to a copy of the rules' `accepts`.
pub(super) fn of_output(game: &Game) -> Result<String> {
    let verdicts = &game.verdicts;
    let reading =
        format!("Reading({}, {})", truth(verdicts.is_any_case), truth(verdicts.is_by_tokens()));
    let Some(script) = game.oracle.script.as_ref().filter(|script| script.has("accepts")) else {
        return Ok(format!("{OUTPUT}\n\nmain({reading}, None)\n"));
    };
    let lines = |text: &str| Vec::from_iter(text.lines().map(str::to_owned));
    let mut sources = sources(&script.path)?;
    let solving = RulesFile::solving_modules().iter();
    sources.extend(solving.map(|[name, text]| (format!("{name}.py"), lines(text))));
    let mut settings = script.settings();
    settings["is_counted"] = game.layout.is_counted().into();
    settings["method"] = game.oracle.references.trusted().next().map(|it| it.name()).into();
    Ok(format!(
        "{OUTPUT}\n\nSOURCES = {}\nREADER = {}\nGAME = {}\n\
         main({reading}, lambda: load_accepts(SOURCES, READER, GAME))\n",
        literal(&sources),
        literal(&lines(&format!("{VALID}\n\n{}", shape_of_a_case(game)))),
        literal(&settings.to_string()),
    ))
}

fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

/// JSON that holds only texts is also Python. BAPCtools would fill in `{{name}}`.
fn literal(texts: &impl Serialize) -> String {
    serde_json::to_string_pretty(texts).expect("they are plain data").replace("{{", r"{\x7b")
}

/// Sets `FIELDS` and `LAYOUT`, by which `valid.py` reads a case.
fn shape_of_a_case(game: &Game) -> String {
    let variables = Vec::from_iter((0..game.parameters.len()).map(|at| format!("case[{at}]")));
    let fields = game.schema.fields.iter().map(|field| {
        let most = field.lengths.iter().map(|it| it.high.written(Syntax::Python, &variables));
        let most = Vec::from_iter(most.map(|most| format!("lambda case: {most}")));
        let [is_text, has_counts] = [field.is_text(), field.has_neighbours()].map(truth);
        format!("Field({is_text}, {has_counts}, [{}])", most.join(", "))
    });
    let lines = game.layout.lines_of(game.parameters.len());
    let lines =
        lines.iter().map(|it| format!("Line({}, {:?})", truth(it.is_indexed), it.parameters));
    let (fields, lines) = (Vec::from_iter(fields).join(", "), Vec::from_iter(lines).join(", "));
    format!("FIELDS = [{fields}]\nLAYOUT = [{lines}]")
}

/// The lines of the rules, and of each module beside them that a line with `import` names.
fn sources(rules: &Path) -> Result<BTreeMap<String, Vec<String>>> {
    let home = rules.parent().unwrap_or(Path::new(""));
    let mut wanted = vec![(rules.to_owned(), "rules.py".to_owned())];
    let (mut sources, mut seen) = (BTreeMap::new(), HashSet::new());
    while let Some((path, name)) = wanted.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        if path.is_dir() && name.split('/').count() < MAX_DEPTH {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            wanted.extend(
                entries.map(|it| (it.path(), format!("{name}/{}", it.file_name().display()))),
            );
        } else if name.ends_with(".py") && path.is_file() {
            let text = read_text(&path, MAX_MODULE_BYTES)?;
            let imports = text.lines().filter(|line| line.contains("import"));
            let words = imports.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let names =
                words.filter(|it| !it.is_empty()).flat_map(|it| [it.into(), format!("{it}.py")]);
            wanted.extend(names.map(|name| (home.join(&name), name)));
            sources.insert(name, text.lines().map(str::to_owned).collect());
        }
    }
    Ok(sources)
}
