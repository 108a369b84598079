//! Reads how a game file's judge writes its input.

use super::document::{Item, TomlTable};
use super::parameters::Parameters;
use crate::model::{Framing, Layout, LayoutLine, MAX_CASES};
use crate::support::Result;
use crate::support::text::quote;

const USUAL_CASES: usize = 100;

pub fn read(file: &TomlTable<'_>, parameters: &Parameters) -> Result<Layout> {
    let totals = parameters.fields.iter().enumerate().filter_map(|(at, it)| Some((at, it.total?)));
    let lines = file.read("layout", |item| lines(&item, parameters))?.unwrap_or_default();
    Ok(Layout { framing: framing(file)?, lines, totals: totals.collect() })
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
