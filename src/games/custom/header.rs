//! Reads all that a game file says of its game but the rules: names, limits and the judge's layout.

use std::ops::RangeInclusive;

use super::document::{Item, Section};
use super::solved::bare;
use crate::game::judge_io::MAX_CASES;
use crate::game::number::{parse_number, parse_range};
use crate::game::text::{printable, quote};
use crate::game::{Domain, Game, Input, Layout, Names, Result};

const FORMAT: u64 = 1;
const MAX_WORD_CHARS: usize = 60;
const KEYS: [&str; 13] = [
    "format",
    "name",
    "summary",
    "verdicts",
    "input",
    "cases",
    "function",
    "samples",
    "play",
    "parameter",
    "state",
    "move",
    "reference",
];
const PARAMETER_KEYS: [&str; 3] = ["name", "limits", "full"];

pub struct Header {
    /// With no solvers yet.
    pub game: Game,
    /// Whether the file gives full limits of its own.
    pub has_full_limits: bool,
}

/// The format comes first, since a later one may have keys that this one lacks.
pub fn top_level<'a>(whole: &Item<'a>) -> Result<Section<'a>> {
    let format = whole.items()?.into_iter().find(|item| item.key.eq_ignore_ascii_case("format"));
    if let Some(item) = format.filter(|item| number(item) != Ok(FORMAT)) {
        let found = number(&item)?;
        return Err(
            item.error(format!("its format is {found}, and this whowins reads only {FORMAT}"))
        );
    }
    let section = whole.section(&KEYS)?;
    format.ok_or_else(|| whole.error(format!("a game file starts with `format = {FORMAT}`")))?;
    Ok(section)
}

pub fn read(file: &Section<'_>) -> Result<Header> {
    let listed = file.require("parameter")?;
    let (mut names, mut limits, mut full) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_full_limits = false;
    for item in listed.list() {
        let parameter = item.section(&PARAMETER_KEYS)?;
        let name = parameter.require("name")?;
        declare(&name, &name.text()?, &mut names)?;
        let judged = range(&parameter.require("limits")?, file)?;
        let wider = parameter.read("full", |item| match range(&item, file)? {
            wider if wider.contains(judged.start()) && wider.contains(judged.end()) => Ok(wider),
            _ => Err(item.must_be("a range that holds `limits`")),
        })?;
        has_full_limits |= wider.is_some();
        full.push(wider.unwrap_or(judged.clone()));
        limits.push(judged);
    }
    let domain = |ranges| Domain::try_new(ranges).map_err(|error| listed.error(error));
    let (limits, full_limits) = (domain(&limits)?, domain(&full)?);
    let name = word(file.require("name")?)?;
    let verdicts = file.read("verdicts", verdicts)?;
    let verdicts = verdicts.unwrap_or_else(|| ["First", "Second"].map(str::to_owned));
    let names = Names { selector: vec![name.clone()], name, parameters: names, verdicts };
    let mut game = Game { full_limits, layout: layout(file)?, ..bare(names, limits) };
    game.summary = file.read("summary", |it| Ok(printable(&it.text()?)))?.unwrap_or(game.summary);
    game.samples = file.read("samples", |it| samples(it, &limits))?.unwrap_or(game.samples);
    game.function = file.read("function", |item| {
        let name = item.text()?;
        declare(&item, &name, &mut Vec::new()).map(|()| name)
    })?;
    Ok(Header { game, has_full_limits })
}

/// Adds a name to those in use.
pub fn declare(item: &Item<'_>, name: &str, names: &mut Vec<String>) -> Result<()> {
    if !is_name(name) {
        let rule = "names have letters, digits and `_`, and start with a letter";
        return Err(item.error(format!("{} is not a name: {rule}", quote(name))));
    }
    if names.iter().any(|used| used == name) {
        return Err(item.error(format!("the name `{name}` is in use already")));
    }
    names.push(name.to_owned());
    Ok(())
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.len() <= MAX_WORD_CHARS
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn number(item: &Item<'_>) -> Result<u64> {
    parse_number(&item.text()?).map_err(|error| item.error(error))
}

fn range(item: &Item<'_>, file: &Section<'_>) -> Result<RangeInclusive<u64>> {
    let text = item.text().map_err(|_| item.must_be("a range in quotes, such as \"0..100\""))?;
    let range = parse_range(&text).map_err(|error| item.error(error))?;
    if file.get("move").is_some() && i64::try_from(*range.end()).is_err() {
        return Err(item.must_be("at most 2^63-1, since moves compute in signed 64-bit integers"));
    }
    Ok(range)
}

fn word(item: Item<'_>) -> Result<String> {
    let text = item.text()?;
    let is_plain = printable(&text) == text && !text.contains(['\n', '\t']);
    if is_plain && (1..=MAX_WORD_CHARS).contains(&text.chars().count()) {
        return Ok(text);
    }
    Err(item.must_be(&format!("1 to {MAX_WORD_CHARS} characters of plain text")))
}

fn verdicts(item: Item<'_>) -> Result<[String; 2]> {
    let words = item.list().into_iter().map(word).collect::<Result<Vec<_>>>()?;
    let pair = <[String; 2]>::try_from(words).ok().filter(|[first, second]| first != second);
    pair.ok_or_else(|| item.must_be("two different words, such as [\"First\", \"Second\"]"))
}

fn layout(file: &Section<'_>) -> Result<Layout> {
    let counted = file.read("input", |it| it.choice([("counted", true), ("single", false)]))?;
    let most = file.read("cases", |item| match number(&item)? {
        _ if counted == Some(false) => Err(item.must_be("left out where `input` is \"single\"")),
        most @ 1..=MAX_CASES => Ok(most as usize),
        _ => Err(item.must_be(&format!("from 1 to {MAX_CASES}"))),
    })?;
    Ok(match counted {
        Some(false) => Layout::Single,
        _ => Layout::Counted { most: most.unwrap_or(100) },
    })
}

fn samples(item: Item<'_>, limits: &Domain) -> Result<Vec<Input>> {
    let refusal =
        |item: &Item<'_>| item.must_be("cases within the limits, such as [[1, 2], [3, 5]]");
    let case = |case: Item<'_>| {
        let values = case.list().iter().map(number).collect::<Result<Vec<_>>>()?;
        limits.contains(&values).then(|| Input::new(&values)).ok_or_else(|| refusal(&case))
    };
    let cases = item.list().into_iter().map(case).collect::<Result<Vec<_>>>()?;
    if cases.is_empty() { Err(refusal(&item)) } else { Ok(cases) }
}
