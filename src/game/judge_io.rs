//! A judge's input files: reading them as people save them, and writing them as judges do.

use std::fmt::Write;

use super::number::{grouped, parse_number, short};
use super::{Error, Game, Input, Result};

pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
pub(crate) const MAX_CASES: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// One case to a file.
    Single,
    /// `t`, then `t` lines. The judge's own files have at most `most` cases.
    Counted { most: usize },
}

impl Layout {
    /// The most cases that the judge puts in one file.
    pub fn batch(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Counted { most } => most,
        }
    }

    /// The file that the judge would feed a program: LF line ends, and a final one.
    pub fn write(self, cases: &[Input]) -> String {
        let mut file = String::new();
        if self != Self::Single {
            let _ = writeln!(file, "{}", cases.len());
        }
        for case in cases {
            let values: Vec<String> = case.iter().map(u64::to_string).collect();
            let _ = writeln!(file, "{}", values.join(" "));
        }
        file
    }
}

/// A line that holds something, without its comment.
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
        match self.numbers(1, what)?[0] {
            0 => Err(self.error(format!("{what} is 0, and must be at least 1"))),
            count if count > most => Err(self
                .error(format!("{what} is {count}, past the limit of {}", grouped(most.into())))),
            count => Ok(count as usize),
        }
    }

    fn numbers(&self, wanted: usize, what: &str) -> Result<Input> {
        let words = self.text.split_whitespace();
        let numbers = words.map(|word| parse_number(word).map_err(|error| self.error(error)));
        let numbers = numbers.collect::<Result<Vec<u64>>>()?;
        if numbers.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let found = numbers.len();
            return Err(
                self.error(format!("expected {wanted} number{plural} ({what}), found {found}"))
            );
        }
        Ok(Input::new(&numbers))
    }
}

/// Leaves out blank lines, and comments that start with `//` or `#`.
pub(crate) fn lines(text: &str) -> Vec<Line<'_>> {
    let numbered = text.lines().zip(1..).map(|(line, number)| {
        let end = line.find("//").into_iter().chain(line.find('#')).min();
        Line { number, text: line[..end.unwrap_or(line.len())].trim() }
    });
    numbered.filter(|line| !line.text.is_empty()).collect()
}

/// The cases of a file in the game's layout, each with its line number.
pub(crate) fn read_cases(game: &Game, lines: &[Line<'_>]) -> Result<Vec<(usize, Input)>> {
    let (first, rest) =
        lines.split_first().ok_or_else(|| Error::on_line(1, "the input is empty"))?;
    let (count, cases) = match game.layout {
        Layout::Single => (1, lines),
        Layout::Counted { .. } => (first.count("the number of cases", MAX_CASES)?, rest),
    };
    let names = game.parameters.join(" ");
    let read = cases.iter().take(count).map(|line| {
        let input = line.numbers(game.parameters.len(), &names)?;
        game.require_within_limits(&input).map_err(|error| line.error(error))?;
        Ok((line.number, input))
    });
    let read = read.collect::<Result<Vec<_>>>()?;
    match cases.get(count) {
        Some(extra) if game.layout == Layout::Single => {
            Err(extra.error(format!("too many cases: a {} file holds one", game.name)))
        }
        Some(extra) => {
            Err(extra.error(format!("too many cases: line {} announces {count}", first.number)))
        }
        None if read.len() < count => Err(first.error(format!(
            "too few cases: {} announced, {} found",
            short(count as u64),
            read.len()
        ))),
        None => Ok(read),
    }
}
