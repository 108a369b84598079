//! Reads a judge's input files as people save them.

use super::Problem;
use super::case_reader::{CaseReader, Line};
use crate::model::{Budget, Framing, Input, MAX_CASES};
use crate::support::number::short;
use crate::support::{Error, Result};

pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;

/// The lines of an input, for no game in particular.
#[cfg(feature = "selftest")]
pub(crate) fn lines(text: &str) -> Vec<Line<'_>> {
    split(text, true, false)
}

/// The lines of an answer file. It has no comments where an answer may hold their marks.
pub(crate) fn answer_lines<'a>(problem: &Problem, text: &'a str) -> Vec<Line<'a>> {
    let has_a_mark = |(_, word): &(_, &str)| word.contains('#') || word.contains("//");
    let is_free_text = problem.verdicts.values == Some(crate::model::ValueKind::Text);
    split(text, !is_free_text && !problem.verdicts.verdicts().iter().any(has_a_mark), false)
}

/// The lines of an input, without blank ones and comments that start with `//` or `#`. Marks that
/// are letters of the game stay, and so do blank lines where they are empty lists.
pub(crate) fn lines_of<'a>(problem: &Problem, text: &'a str) -> Vec<Line<'a>> {
    let mut letters = problem.schema.fields.iter().flat_map(|it| &it.letters);
    split(
        text,
        !letters.any(|letter| "#/".contains(*letter)),
        CaseReader::needs_blank_lines(problem),
    )
}

fn split(text: &str, has_comments: bool, keeps_blanks: bool) -> Vec<Line<'_>> {
    let numbered = text.lines().zip(1..).map(|(line, number)| {
        let end = if has_comments {
            line.find("//").into_iter().chain(line.find('#')).min()
        } else {
            None
        };
        Line { number, text: line[..end.unwrap_or(line.len())].trim() }
    });
    numbered.filter(|line| keeps_blanks || !line.text.is_empty()).collect()
}

/// The cases of a file in the game's layout, each with its line number.
pub(crate) fn read_cases(
    problem: &Problem,
    lines: &[Line<'_>],
    budget: &Budget,
) -> Result<Vec<(usize, Input)>> {
    read_framed(problem, problem.layout.framing, lines, budget)
}

/// One case, with no count before it.
pub(crate) fn read_case(problem: &Problem, text: &str, budget: &Budget) -> Result<Input> {
    let text = &format!("{text}\n");
    Ok(read_framed(problem, Framing::Single, &lines_of(problem, text), budget)?.remove(0).1)
}

fn read_framed(
    problem: &Problem,
    framing: Framing,
    lines: &[Line<'_>],
    budget: &Budget,
) -> Result<Vec<(usize, Input)>> {
    let (first, after_first) =
        lines.split_first().ok_or_else(|| Error::on_line(1, "the input is empty"))?;
    let (count, rest) = match framing {
        Framing::Single => (Some(1), lines),
        Framing::UntilEof { .. } => (None, lines),
        Framing::Counted { .. } => {
            (Some(first.count("the number of cases", MAX_CASES)?), after_first)
        }
    };
    let (mut reader, mut read) = (CaseReader::new(problem, rest), Vec::new());
    while let Some(line) = reader.rest.first()
        && count != Some(read.len())
    {
        if read.len() as u64 == MAX_CASES {
            return Err(line.error(format!("too many cases: the limit is {}", short(MAX_CASES))));
        }
        let input = reader.case()?;
        problem.require_legal(&input, budget).map_err(|error| line.error(error))?;
        read.push((line.number, input));
    }
    match (reader.rest.iter().find(|line| !line.text.is_empty()), count.unwrap_or(0)) {
        (Some(extra), _) if framing == Framing::Single => {
            Err(extra.error(format!("too many cases: a {} file holds one", problem.name)))
        }
        (Some(extra), count) => {
            Err(extra.error(format!("too many cases: line {} announces {count}", first.number)))
        }
        (None, count) if read.len() < count => Err(first.error(format!(
            "too few cases: {} announced, {} found",
            short(count as u64),
            read.len()
        ))),
        (None, _) => Ok(read),
    }
}
