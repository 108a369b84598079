//! Reads one case from the lines of a judge's input.

use super::{Field, MAX_ITEMS, Part, Problem};
use crate::model::LayoutLine;
use crate::model::{Input, MAX_PARAMETERS};
use crate::support::number::{grouped, parse_integer, parse_number};
use crate::support::text::quote;
use crate::support::{Error, Result};

/// A line without its comment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::on_line(self.number, cause)
    }

    /// Reads a line that holds one number from 1 to `most`; `what` names it in an error.
    pub fn count(&self, what: &str, most: u64) -> Result<usize> {
        let numbers = self.text.split_whitespace().map(|word| self.number_in(word));
        match numbers.collect::<Result<Vec<_>>>()?[..] {
            [0] => Err(self.error(format!("{what} is 0, and must be at least 1"))),
            [count] if count > most => Err(self
                .error(format!("{what} is {count}, past the limit of {}", grouped(most.into())))),
            [count] => Ok(count as usize),
            ref found => Err(self.miscounted(1, "number", what, found.len())),
        }
    }

    fn number_in(&self, word: &str) -> Result<u64> {
        word.parse().or_else(|_| parse_number(word)).map_err(|error| self.error(error))
    }

    fn miscounted(&self, wanted: u64, noun: &str, what: &str, found: usize) -> Error {
        let plural = if wanted == 1 { "" } else { "s" };
        self.error(format!("expected {wanted} {noun}{plural} ({what}), found {found}"))
    }
}

pub(super) struct CaseReader<'a> {
    problem: &'a Problem,
    layout: Vec<LayoutLine>,
    keeps_blanks: bool,
    pub rest: &'a [Line<'a>],
    last_line: usize,
    integers: [u64; MAX_PARAMETERS],
    parts: Vec<Part>,
}

impl<'a> CaseReader<'a> {
    pub fn new(problem: &'a Problem, lines: &'a [Line<'a>]) -> Self {
        Self {
            problem,
            layout: problem.layout.lines_of(problem.parameters.len()),
            keeps_blanks: Self::needs_blank_lines(problem),
            rest: lines,
            last_line: lines.last().map_or(1, |line| line.number),
            integers: [0; MAX_PARAMETERS],
            parts: Vec::new(),
        }
    }

    /// Whether only a blank line can tell that some list is empty.
    pub fn needs_blank_lines(problem: &Problem) -> bool {
        let mut lengths = problem.schema.fields.iter().flat_map(|it| &it.lengths);
        lengths.any(|length| !length.is_given() && length.low.text == "0")
    }

    pub fn case(&mut self) -> Result<Input> {
        self.parts = vec![Part { items: Vec::new(), rows: 0 }; self.problem.parameters.len()];
        for place in 0..self.layout.len() {
            let entry = self.layout[place].clone();
            for index in 0..self.line_count(&entry)? {
                self.read_line(&entry, index)?;
            }
        }
        for at in 0..self.parts.len() {
            if self.field(at).is_none_or(|field| field.depth() < 2) {
                self.parts[at].rows = 1;
            }
        }
        Ok(self.problem.schema.input(&self.parts))
    }

    /// How many lines of the input one entry of the layout stands for.
    fn line_count(&self, entry: &LayoutLine) -> Result<u64> {
        let first = entry.parameters[0];
        match if entry.is_indexed { self.length(first, 0) } else { Some(1) } {
            // Rows that no number announces run to the end of the file.
            None => Ok(self.rest.len() as u64),
            Some(count @ ..=MAX_ITEMS) => Ok(count),
            // Empty rows need no lines, so the end of the file would not stop these.
            Some(count) => {
                let (name, most) = (&self.problem.parameters[first], grouped(MAX_ITEMS.into()));
                let line = self.rest.first().map_or(self.last_line, |line| line.number);
                let cause = format!("{name} would have {count} lines, past the limit of {most}");
                Err(Error::on_line(line, cause))
            }
        }
    }

    fn field(&self, at: usize) -> Option<&'a Field> {
        Some(&self.problem.schema.fields[at]).filter(|field| field.is_list())
    }

    /// One of a list's lengths, if the integers so far give it.
    fn length(&self, at: usize, which: usize) -> Option<u64> {
        let length = self.field(at)?.lengths.get(which).filter(|length| length.is_given())?;
        Some(length.low.at(&self.integers).map_or(0, |length| length.max(0) as u64))
    }

    /// How many rows a parameter has on one line, and how many words each has.
    fn shape(&self, at: usize, is_indexed: bool) -> [Option<u64>; 2] {
        let Some(field) = self.field(at) else { return [Some(1); 2] };
        let dimensions = field.lengths.len();
        if field.has_neighbours() {
            return [Some(1), None];
        }
        let rows = if dimensions == 2 && !is_indexed { self.length(at, 0) } else { Some(1) };
        let items =
            if dimensions == 1 && is_indexed { Some(1) } else { self.length(at, dimensions - 1) };
        let may_be_absent = self.keeps_blanks && dimensions == 1 && items.is_none();
        let is_a_word = field.is_text() && !may_be_absent;
        [rows, if is_a_word { Some(items.map_or(1, |letters| letters.min(1))) } else { items }]
    }

    fn words_of(&self, at: usize, is_indexed: bool) -> Option<u64> {
        let [rows, words] = self.shape(at, is_indexed);
        Some(rows?.saturating_mul(words?))
    }

    /// The next line of the input. One that should be blank may be left out.
    fn next_line(&mut self, entry: &LayoutLine) -> Result<Line<'a>> {
        let is_blank =
            entry.parameters.iter().all(|&at| self.words_of(at, entry.is_indexed) == Some(0));
        match self.rest.split_first() {
            Some((line, rest)) if !is_blank || line.text.is_empty() => {
                self.rest = rest;
                Ok(*line)
            }
            _ if is_blank || self.keeps_blanks => Ok(Line { number: self.last_line, text: "" }),
            _ => {
                let cause = format!("the input ends where `{}` should follow", self.names(entry));
                Err(Error::on_line(self.last_line, cause))
            }
        }
    }

    /// The words that the parameters after this place need, if the integers so far give that.
    fn words_after(&self, entry: &LayoutLine, place: usize) -> Option<u64> {
        let add = |sum: u64, &at| Some(sum.saturating_add(self.words_of(at, entry.is_indexed)?));
        entry.parameters[place + 1..].iter().try_fold(0, add)
    }

    fn read_line(&mut self, entry: &LayoutLine, index: u64) -> Result<()> {
        let line = self.next_line(entry)?;
        let words: Vec<&str> = line.text.split_whitespace().collect();
        let mut wanted = 0u64;
        for (place, &at) in entry.parameters.iter().enumerate() {
            let left = words.get(wanted.try_into().unwrap_or(usize::MAX)..).unwrap_or_default();
            // A list of no given length takes what the others leave.
            let spare =
                || Some((left.len() as u64).saturating_sub(self.words_after(entry, place)?));
            let count = self.words_of(at, entry.is_indexed).or_else(spare);
            let count = count.ok_or_else(|| line.error(self.unclear(at)))?;
            match (left.get(..count as usize), self.field(at)) {
                (Some(own), Some(field)) if field.has_neighbours() => {
                    self.take_neighbours(at, index, own, &line)?
                }
                (Some(own), _) => self.take(at, entry.is_indexed, own, &line)?,
                (None, _) => {}
            }
            wanted = wanted.saturating_add(count);
        }
        if wanted == words.len() as u64 {
            return Ok(());
        }
        let is_text = |&at: &usize| self.field(at).is_some_and(Field::is_text);
        let noun = if entry.parameters.iter().any(is_text) { "word" } else { "number" };
        if noun == "number" {
            words
                .iter()
                .try_for_each(|it| parse_integer(it).map(drop))
                .map_err(|it| line.error(it))?;
        }
        Err(line.miscounted(wanted, noun, &self.names(entry), words.len()))
    }

    fn names(&self, entry: &LayoutLine) -> String {
        Vec::from_iter(entry.parameters.iter().map(|&at| &*self.problem.parameters[at])).join(" ")
    }

    fn unclear(&self, at: usize) -> String {
        format!(
            "nothing tells where {} ends; give it a line of its own in `layout`",
            self.problem.parameters[at]
        )
    }

    /// The numbers or the letters of these words.
    fn items(&self, at: usize, words: &[&str], line: &Line<'_>) -> Result<Vec<u64>> {
        let (field, name) = (&self.problem.schema.fields[at], &self.problem.parameters[at]);
        let mut items = Vec::new();
        for word in words {
            items.extend(field.read_word(word, name).map_err(|error| line.error(error))?);
        }
        Ok(items)
    }

    /// `words` are a count, and so many neighbours of the vertex at this index.
    fn take_neighbours(
        &mut self,
        at: usize,
        index: u64,
        words: &[&str],
        line: &Line<'_>,
    ) -> Result<()> {
        let (name, items) = (&self.problem.parameters[at], self.items(at, words, line)?);
        let Some((&count, neighbours)) = items.split_first() else {
            return Err(line.error(format!("a row of {name} starts with its count")));
        };
        if count != neighbours.len() as u64 {
            let what = format!("the row of {name} starts with that count");
            return Err(line.miscounted(count, "neighbour", &what, neighbours.len()));
        }
        let from = self.problem.schema.fields[at].first_label(&self.integers) + index;
        self.parts[at].items.extend(neighbours.iter().flat_map(|&to| [from, to]));
        self.parts[at].rows += neighbours.len();
        Ok(())
    }

    fn take(&mut self, at: usize, is_indexed: bool, words: &[&str], line: &Line<'_>) -> Result<()> {
        let Some(field) = self.field(at) else {
            self.parts[at] = Part::row(self.items(at, &words[..1], line)?);
            self.integers[at] = self.parts[at].items[0];
            return Ok(());
        };
        let rows = match self.shape(at, is_indexed) {
            [Some(rows), _] => rows as usize,
            [None, Some(each)] => words.len() / each.max(1) as usize,
            [None, None] => return Err(line.error(self.unclear(at))),
        };
        let (name, items) = (&self.problem.parameters[at], self.items(at, words, line)?);
        let part = &mut self.parts[at];
        let is_ragged =
            field.is_text() && words.iter().any(|it| it.chars().count() * rows != items.len());
        if is_ragged || part.rows > 0 && part.width() * rows != items.len() {
            return Err(line.error(format!("the rows of {} differ in length", quote(name))));
        }
        part.items.extend(items);
        part.rows += rows;
        Ok(())
    }
}
