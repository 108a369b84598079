//! Reads all that a game file says of its game but the rules: names, limits and the judge's layout.

use super::document::{Item, TOP_KEYS, TomlTable};
use super::layout;
use super::parameters::{Parameters, declare};
use crate::model::{Biases, Names, Separator, ValueKind, Vocabulary};
use crate::problem::Problem;
use crate::support::Result;
use crate::support::text::{MAX_WORD_CHARS, printable};

const FORMAT: u64 = 1;

pub struct Header {
    pub problem: Problem,
    /// Whether the file gives full limits of its own.
    pub has_full_limits: bool,
}

/// The format comes first, since a later one may have keys that this one lacks.
pub fn top_level<'a>(whole: &Item<'a>) -> Result<TomlTable<'a>> {
    let format = whole.items()?.into_iter().find(|item| item.key.eq_ignore_ascii_case("format"));
    if let Some(item) = format.filter(|item| item.number() != Ok(FORMAT)) {
        let found = item.number()?;
        return Err(
            item.error(format!("its format is {found}, and this whowins reads only {FORMAT}"))
        );
    }
    let section = whole.section(TOP_KEYS)?;
    format.ok_or_else(|| whole.error(format!("a game file starts with `format = {FORMAT}`")))?;
    Ok(section)
}

pub fn read(file: &TomlTable<'_>) -> Result<Header> {
    let parameters = Parameters::read(file)?;
    let listed = file.require("parameter")?;
    let [limits, full_limits] = parameters.domains().map_err(|error| listed.error(error))?;
    let name = word(file.require("name")?)?;
    let names = Names {
        selector: vec![name.clone()],
        name,
        parameters: parameters.names.clone(),
        shapes: Vec::new(),
        biases: Biases::NONE,
        verdicts: vocabulary(file)?,
    };
    let layout = layout::read(file, &parameters)?;
    let mut problem = Problem { full_limits, layout, ..Problem::new(names, limits) };
    let schema = parameters.schema(file)?;
    // A period may yet widen the limits of a box, so its fields must not repeat them.
    if !schema.is_box() {
        problem = problem.with_schema(schema);
    }
    problem.summary =
        file.read("summary", |it| Ok(printable(&it.text()?)))?.unwrap_or(problem.summary);
    problem.function = file.read("function", |item| {
        let name = item.text()?;
        declare(&item, &name, &mut Vec::new()).map(|()| name)
    })?;
    Ok(Header { problem, has_full_limits: parameters.has_full_limits })
}

/// Whether positions may repeat.
pub fn is_endless(file: &TomlTable<'_>) -> Result<bool> {
    let read = |item: Item<'_>| match item.text() {
        Ok(text) if text.eq_ignore_ascii_case("draw") => Ok(()),
        _ => Err(item.must_be("\"draw\", or left out")),
    };
    Ok(file.read("endless", read)?.is_some())
}

fn word(item: Item<'_>) -> Result<String> {
    let text = item.text()?;
    let is_plain = printable(&text) == text && !text.contains(['\n', '\t']);
    if is_plain && (1..=MAX_WORD_CHARS).contains(&text.chars().count()) {
        return Ok(text);
    }
    Err(item.must_be(&format!("1 to {MAX_WORD_CHARS} characters of plain text")))
}

fn vocabulary(file: &TomlTable<'_>) -> Result<Vocabulary> {
    let usual = || Vocabulary::new(["First", "Second"].map(str::to_owned));
    let mut vocabulary = file.read("verdicts", verdicts)?.unwrap_or_else(usual);
    vocabulary.values = file.read("answer", |item| match file.get("verdicts") {
        Some(_) => Err(item.must_be("left out where `verdicts` are given")),
        None => item.choice([("number", ValueKind::Number), ("text", ValueKind::Text)]),
    })?;
    if is_endless(file)? && file.get("verdicts").is_none() && vocabulary.values.is_none() {
        vocabulary.draw = Some("Draw".to_owned());
    }
    if let Some(item) = file.get("letter_case") {
        vocabulary.is_any_case = item.choice([("exact", false), ("any", true)])?;
        if !reads_back(&vocabulary) {
            return Err(item.must_be("\"exact\" where the verdicts differ only in letter case"));
        }
    }
    if let Some(item) = file.get("compare") {
        let separators = [("lines", Separator::LineEnd), ("tokens", Separator::WhiteSpace)];
        vocabulary.separator = Some(item.choice(separators)?);
        if !reads_back(&vocabulary) {
            return Err(item.must_be("\"lines\" where the verdicts differ only in their spaces"));
        }
    }
    Ok(vocabulary)
}

fn verdicts(item: Item<'_>) -> Result<Vocabulary> {
    let mut words = item.list().into_iter().map(word).collect::<Result<Vec<_>>>()?;
    let draw = (words.len() == 3).then(|| words.remove(2));
    let vocabulary = words.try_into().ok().map(|words| {
        let mut vocabulary = Vocabulary::new(words);
        vocabulary.draw = draw;
        vocabulary
    });
    vocabulary.filter(reads_back).ok_or_else(|| {
        item.must_be(
            "two different words, such as [\"First\", \"Second\"], and perhaps a third for a draw",
        )
    })
}

fn reads_back(vocabulary: &Vocabulary) -> bool {
    vocabulary.verdicts().into_iter().all(|(verdict, word)| vocabulary.read(word) == Some(verdict))
}
