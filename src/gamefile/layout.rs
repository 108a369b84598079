//! Reads how a game file's judge writes its input.

use super::document::{Item, TomlTable};
use super::parameters::Parameters;
use crate::model::{Framing, Layout, LayoutLine, MAX_CASES};
use crate::problem::Field;
use crate::support::Result;
use crate::support::text::quote;

const USUAL_CASES: usize = 100;

pub fn read(file: &TomlTable<'_>, parameters: &Parameters) -> Result<Layout> {
    let totals = parameters.fields.iter().enumerate().filter_map(|(at, it)| Some((at, it.total?)));
    let lines = file.read("layout", |item| lines(&item, parameters))?;
    let lines = lines.unwrap_or_else(|| usual_lines(&parameters.fields));
    Ok(Layout { lines, totals: totals.collect(), ..framing(file)?.into() })
}

/// All on one line, but for rows of neighbours, which have lines of their own.
fn usual_lines(fields: &[Field]) -> Vec<LayoutLine> {
    if !fields.iter().any(Field::has_neighbours) {
        return Vec::new();
    }
    let (all, is_indexed) =
        (Vec::from_iter(0..fields.len()), |at: usize| fields[at].has_neighbours());
    let line = |it: &[usize]| LayoutLine { parameters: it.to_vec(), is_indexed: is_indexed(it[0]) };
    all.chunk_by(|&a, &b| !is_indexed(a) && !is_indexed(b)).map(line).collect()
}

fn framing(file: &TomlTable<'_>) -> Result<Framing> {
    let most = file.read("cases", |item| match item.number()? {
        most @ 1..=MAX_CASES => Ok(most as usize),
        _ => Err(item.must_be(&format!("from 1 to {MAX_CASES}"))),
    })?;
    let most = most.unwrap_or(USUAL_CASES);
    let choices = [
        ("counted", Framing::Counted { most }),
        ("single", Framing::Single),
        ("until-eof", Framing::UntilEof { most }),
    ];
    let framing = file.read("input", |item| item.choice(choices))?.unwrap_or(choices[0].1);
    if let Some(cases) = file.get("cases")
        && framing == Framing::Single
    {
        return Err(cases.must_be("left out where `input` is \"single\""));
    }
    Ok(framing)
}

fn lines(item: &Item<'_>, parameters: &Parameters) -> Result<Vec<LayoutLine>> {
    let mut written = Vec::new();
    let lines = item.list().into_iter().map(|entry| line(&entry, parameters, &mut written));
    let lines = lines.collect::<Result<Vec<_>>>()?;
    match (0..parameters.names.len()).find(|at| !written.contains(at)) {
        Some(missing) => {
            Err(item.error(format!("`layout` has no place for `{}`", parameters.names[missing])))
        }
        None => Ok(lines),
    }
}

/// Adds its parameters to those that are `written` before the next line.
fn line(entry: &Item<'_>, parameters: &Parameters, written: &mut Vec<usize>) -> Result<LayoutLine> {
    let Parameters { names, fields, .. } = parameters;
    let (text, first) = (entry.text()?, written.len());
    let is_a_graphs_rows =
        names.iter().zip(fields).any(|it| *it.0 == text && it.1.has_neighbours());
    let text = if is_a_graphs_rows { text + "[i]" } else { text };
    let is_indexed = text.contains('[');
    for word in text.split_whitespace() {
        let (name, index) = word.split_once('[').unwrap_or((word, ""));
        let refusal = |cause: &str| Err(entry.error(format!("{} {cause}", quote(word))));
        let Some(at) = names.iter().position(|known| known == name) else {
            let count = if name.eq_ignore_ascii_case("t") {
                "; the count of cases is left to `input`"
            } else {
                ""
            };
            return refusal(&format!("is not a parameter ({}){count}", names.join(", ")));
        };
        let lengths = &fields[at].lengths;
        let is_late =
            |&other: &usize| !written.contains(&other) && lengths.iter().any(|it| it.uses(other));
        let count = |at: usize| fields[at].lengths.first().map(|it| (&it.low.text, &it.high.text));
        if written.contains(&at) {
            return refusal("is in `layout` twice");
        } else if let Some(late) = (0..names.len()).find(is_late) {
            return refusal(&format!("comes before `{}`, which gives its length", names[late]));
        } else if fields[at].has_neighbours() && !is_indexed {
            return refusal("has a line for each vertex, so it needs a place of its own");
        } else if is_indexed && (index != "i]" || lengths.is_empty()) {
            return refusal("does not fit a line for each index, which has only lists with `[i]`");
        } else if is_indexed
            && written
                .get(first)
                .is_some_and(|&it| count(it) != count(at) || !lengths[0].is_given())
        {
            return refusal("needs the same given `length` as the list beside it");
        }
        written.push(at);
    }
    if written.len() == first {
        return Err(entry.must_be("lines that each name a parameter, such as [\"n\", \"s\"]"));
    }
    Ok(LayoutLine { parameters: written[first..].to_vec(), is_indexed })
}
