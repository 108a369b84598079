//! Puts a failed run into words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::options::Limits;
use super::output::{self, Outcome};
use super::process::End;
use crate::game::text::{excerpt, printable, quote};
use crate::game::{Account, Answer, Names, Player};

const STDERR_LINES: usize = 12;
const LINE_CHARACTERS: usize = 200;

/// A failed run, with what is needed to describe it.
pub(super) struct Fault<'a> {
    pub outcome: &'a Outcome,
    /// The right answer to each case of the file, where it is known.
    pub expected: &'a [Answer],
    pub names: &'a Names,
}

impl Fault<'_> {
    pub fn account(&self, limits: &Limits) -> Account {
        let run = &self.outcome.run;
        let (got, detail) = match (&self.outcome.verdicts, run.end) {
            (Ok(_) | Err(Answer::Unanswered), _) => return Account::default(),
            (Err(Answer::WrongFormat), _) => self.format(),
            (Err(Answer::Crash), End::Exited(status)) => ("a crash".to_owned(), self.crash(status)),
            (Err(Answer::Timeout), _) => (
                "a timeout".to_owned(),
                format!("still running after {:?}; --time-limit changes that", limits.time),
            ),
            (Err(Answer::Memory), _) => (
                "too much memory".to_owned(),
                format!("needed over {}; --memory-limit changes that", size(limits.memory_bytes)),
            ),
            (Err(_), _) => (
                "too much output".to_owned(),
                format!(
                    "printed over {}, starting {}; --output-limit changes that",
                    size(limits.output_bytes),
                    quote(if run.output.is_empty() { &run.stderr } else { &run.output })
                ),
            ),
        };
        Account { got: Some(got), detail: Some(detail + &self.stderr()), input_file: None }
    }

    /// Whether the right verdicts can be picked out of the output, in any letter case.
    pub fn verdicts_are_right(&self) -> bool {
        let text = &self.outcome.run.output;
        let is_right = |found: Vec<Player>| {
            found.into_iter().map(Answer::from).eq(self.expected.iter().copied())
        };
        let last_of_each_line = text.lines().filter_map(|line| self.verdicts_in(line).pop());
        is_right(self.verdicts_in(text)) || is_right(last_of_each_line.collect())
    }

    fn verdicts_in(&self, text: &str) -> Vec<Player> {
        let verdict = |word: &str| {
            [Player::First, Player::Second]
                .into_iter()
                .find(|&it| self.names.word(it).eq_ignore_ascii_case(word))
        };
        text.split(|c: char| !c.is_alphanumeric()).filter_map(verdict).collect()
    }

    fn format(&self) -> (String, String) {
        let lines: Vec<&str> = output::lines(&self.outcome.run.output).collect();
        if lines.is_empty() {
            return ("nothing".to_owned(), "printed nothing".to_owned());
        }
        let cases = self.expected.len();
        let odd =
            lines.iter().take(cases).position(|line| output::verdict(line, self.names).is_none());
        let mut detail = match (odd, lines.get(cases)) {
            (Some(at), _) => format!("line {} {}", at + 1, self.odd_line(lines[at])),
            (None, Some(_)) => format!(
                "an extra line after the last answer: {}",
                quote(&lines[cases..].join("\n"))
            ),
            (None, None) => format!("printed only {} of {cases} lines", lines.len()),
        };
        if self.verdicts_are_right() {
            detail += "; the verdicts themselves are right";
        }
        (excerpt(&lines.join("\n"), 60), detail)
    }

    fn odd_line(&self, line: &str) -> String {
        let [first, second] = &self.names.verdicts;
        let within = [first, second].into_iter().find_map(|word| line.rsplit_once(word.as_str()));
        let recased = [first, second].into_iter().find(|word| word.eq_ignore_ascii_case(line));
        match (within, recased) {
            _ if line.is_empty() => "is blank".to_owned(),
            (_, Some(word)) => format!("differs from `{word}` in letter case"),
            _ if line
                .split_whitespace()
                .filter(|it| output::verdict(it, self.names).is_some())
                .count()
                > 1 =>
            {
                format!("holds several answers, which need a line each: {}", quote(line))
            }
            (Some(("\"", "\"") | ("'", "'")), _) => "has quotes around the verdict".to_owned(),
            (Some((before, "")), _) => {
                format!("has the extra text {} before the verdict", quote(before))
            }
            (Some(("", after)), _) => {
                format!("has the extra text {} after the verdict", quote(after))
            }
            _ => format!("is {}, where `{first}` or `{second}` should stand alone", quote(line)),
        }
    }

    fn crash(&self, status: ExitStatus) -> String {
        let mut detail = match (status.code(), status.signal()) {
            (Some(code), _) => format!("exit status {code}"),
            (_, signal) => format!("killed by {}", signal_name(signal.unwrap_or(0))),
        };
        let printed = output::verdicts(&self.outcome.run.output, self.expected.len(), self.names);
        if printed.is_some() && self.verdicts_are_right() {
            detail += "; the answer was right, but a judge wants exit status 0";
        }
        detail
    }

    /// The start and the end of stderr.
    fn stderr(&self) -> String {
        let lines = self.outcome.run.stderr.lines().filter(|line| !line.trim().is_empty());
        let mut lines: Vec<String> = lines.map(|line| excerpt(line, LINE_CHARACTERS)).collect();
        if lines.len() > STDERR_LINES {
            lines.splice(STDERR_LINES / 2..lines.len() - STDERR_LINES / 2, ["…".to_owned()]);
        }
        if lines.is_empty() {
            String::new()
        } else {
            format!("\nstderr: {}", printable(&lines.join("\n")))
        }
    }
}

fn size(bytes: u64) -> String {
    let unit =
        [(20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes.is_multiple_of(1 << shift));
    let (shift, unit) = unit.unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}

fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTRAP => "SIGTRAP",
        _ => return format!("signal {signal}"),
    };
    format!("signal {signal} ({name})")
}
