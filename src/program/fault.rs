//! Puts a failed run into words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Resource, Signal, getrlimit};

use super::output::{self, Judged};
use super::process::End;
use super::runner::Runner;
use crate::model::{Answer, Diagnostic};
use crate::support::text::{excerpt, printable, quote};

const STDERR_LINES: usize = 12;
const LINE_CHARACTERS: usize = 200;

/// A failed run, with what is needed to describe it.
pub(super) struct FailedRun<'a> {
    pub outcome: &'a Judged,
    /// The right answer to each case of the file, where it is known.
    pub expected: &'a [Answer],
    pub runner: &'a Runner,
    /// Whether no verdict in a wrong format has been wrong itself, here or on another case.
    pub may_credit: bool,
}

impl FailedRun<'_> {
    pub fn diagnose(&self) -> Diagnostic {
        let (run, limits) = (&self.outcome.run, &self.runner.limits);
        let given = &self.runner.wording.given;
        let hint = |flag, is_given| {
            if is_given { String::new() } else { format!("; {flag} changes that") }
        };
        let (got, detail) = match (&self.outcome.verdicts, run.end) {
            (Ok(_) | Err(Answer::Unanswered), _) => {
                return Diagnostic { detail: self.files_opened(), ..Diagnostic::default() };
            }
            (Err(Answer::WrongFormat), _) => self.format(),
            (Err(Answer::Crash), End::Exited(status)) => ("a crash".to_owned(), self.crash(status)),
            (Err(Answer::Timeout), _) => {
                let hint = hint("--time-limit", given.time.is_some());
                ("a timeout".to_owned(), format!("still running after {:?}{hint}", limits.time))
            }
            (Err(Answer::Memory), _) => {
                let hint = hint("--memory-limit", given.memory_bytes.is_some());
                let limit = size(limits.memory_bytes);
                ("too much memory".to_owned(), format!("needed over {limit} with its stack{hint}"))
            }
            (Err(_), _) => {
                let hint = hint("--output-limit", given.output_bytes.is_some());
                let start = quote(if run.output.is_empty() { &run.stderr } else { &run.output });
                let limit = size(limits.output_bytes);
                (
                    "too much output".to_owned(),
                    format!("printed over {limit}, starting {start}{hint}"),
                )
            }
        };
        let opened = self.files_opened().map(|opened| format!("\n{opened}")).unwrap_or_default();
        Diagnostic {
            got: Some(got),
            detail: Some(detail + &opened + &self.stderr()),
            input_file: None,
        }
    }

    /// Where nothing but its spacing is wrong.
    pub fn hint(&self) -> Option<String> {
        let (vocabulary, run) = (&self.runner.names.verdicts, &self.outcome.run);
        let would_pass = !vocabulary.is_by_tokens()
            && run.end.is_success()
            && !self.outcome.has_returned
            && self.outcome.first_failure(self.expected).is_some()
            && vocabulary.has_the_tokens_of(&run.output, self.expected);
        let hint =
            "if the judge ignores spacing, say so in a game file with `compare = \"tokens\"`";
        would_pass.then(|| hint.to_owned())
    }

    /// The likely cause, where it left its input unread or printed nothing.
    fn files_opened(&self) -> Option<String> {
        let (run, opened) = (&self.outcome.run, &self.runner.wording.files_opened);
        let names: Vec<String> = opened.iter().map(|name| quote(name)).collect();
        (!names.is_empty() && (!run.has_read || run.output.is_empty())).then(|| {
            format!("it opens {}, but a judge gives it only stdin and stdout", names.join(" and "))
        })
    }

    fn verdicts_are_right(&self) -> bool {
        let meant = |at: usize| self.outcome.meant(at);
        self.expected.iter().enumerate().all(|(at, &expected)| meant(at) == Some(expected))
    }

    fn format(&self) -> (String, String) {
        let lines: Vec<&str> = output::lines(&self.outcome.run.output).collect();
        if lines.is_empty() {
            return ("nothing".to_owned(), "printed nothing".to_owned());
        }
        let cases = self.expected.len();
        let odd = lines
            .iter()
            .take(cases)
            .position(|line| self.runner.names.verdicts.read(line).is_none());
        let mut detail = match (odd, lines.get(cases)) {
            _ if self.runner.names.verdicts.is_by_tokens() && !self.outcome.has_returned => {
                self.odd_tokens()
            }
            (Some(at), _) => format!("line {} {}", at + 1, self.odd_line(lines[at])),
            (None, Some(_)) => format!(
                "an extra line after the last answer: {}",
                quote(&lines[cases..].join("\n"))
            ),
            (None, None) => format!("printed only {} of {cases} lines", lines.len()),
        };
        if self.may_credit && self.verdicts_are_right() {
            detail += "; the verdicts themselves are right";
        }
        (excerpt(&lines.join("\n"), 60), detail)
    }

    fn odd_tokens(&self) -> String {
        let (vocabulary, cases) = (&self.runner.names.verdicts, self.expected.len());
        if cases > 1 && !vocabulary.is_prefix_free() {
            return "its words are not those that it prints for each case alone".to_owned();
        }
        let (answers, rest) = vocabulary.read_tokens(&self.outcome.run.output, cases);
        match (answers.len(), quote(&rest.join(" "))) {
            (read, _) if rest.is_empty() => format!("printed only {read} of {cases} answers"),
            (read, rest) if read == cases => format!("extra text after the last answer: {rest}"),
            (read, rest) => format!("where answer {} should start, it printed {rest}", read + 1),
        }
    }

    fn odd_line(&self, line: &str) -> String {
        let verdicts = self.runner.names.verdicts.verdicts();
        let words: Vec<&str> = verdicts.iter().map(|&(_, word)| word).collect();
        let within = words.iter().find_map(|word| line.rsplit_once(word));
        let recased = words.iter().find(|word| word.eq_ignore_ascii_case(line));
        match (within, recased) {
            _ if line.is_empty() => "is blank".to_owned(),
            (_, Some(word)) => format!("differs from `{word}` in letter case"),
            _ if line
                .split_whitespace()
                .filter(|it| self.runner.names.verdicts.read(it).is_some())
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
            _ if words.is_empty() => {
                format!("is {}, where a whole number should stand alone", quote(line))
            }
            _ => format!("is {}, where `{}` should stand alone", quote(line), words.join("` or `")),
        }
    }

    fn crash(&self, status: ExitStatus) -> String {
        let mut detail = match (status.code(), status.signal()) {
            (Some(code), _) => format!("exit status {code}"),
            (_, signal) => format!("killed by {}", signal_name(signal.unwrap_or(0))),
        };
        let is_a_trap =
            [Signal::ILL, Signal::TRAP].iter().any(|it| Some(it.as_raw()) == status.signal());
        if is_a_trap && self.runner.built.note.contains("-fsanitize=bounds") {
            detail += ", as when an index is outside its array";
        }
        detail.extend(self.lack_of_stack(status));
        let printed =
            output::verdicts(&self.outcome.run.output, self.expected.len(), &self.runner.names);
        if printed.is_some() && self.verdicts_are_right() {
            detail += "; the answer was right, but a judge wants exit status 0";
        }
        detail
    }

    /// How to allow more calls, where it ran out of them or may have.
    fn lack_of_stack(&self, status: ExitStatus) -> Option<String> {
        let says = |words| self.outcome.run.stderr.contains(words);
        if says("Maximum call stack size exceeded") || says("java.lang.StackOverflowError") {
            let given = self.runner.wording.given.stack_bytes;
            let example =
                if given.is_some() { "a larger --stack-limit" } else { "--stack-limit 256M" };
            return Some(format!("; it ran out of stack, and {example} allows more"));
        }
        if says("RecursionError") {
            return Some("; `sys.setrecursionlimit` allows more calls".to_owned());
        }
        let may_have =
            status.signal() == Some(Signal::SEGV.as_raw()) || says("overflowed its stack");
        let most = getrlimit(Resource::Stack).maximum?;
        (may_have && most < self.runner.limits.memory_bytes)
            .then(|| format!("; `ulimit -s` holds its stack to {}", size(most)))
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
    let name = match Signal::from_named_raw(signal) {
        Some(Signal::ABORT) => "SIGABRT",
        Some(Signal::BUS) => "SIGBUS",
        Some(Signal::FPE) => "SIGFPE",
        Some(Signal::ILL) => "SIGILL",
        Some(Signal::KILL) => "SIGKILL",
        Some(Signal::SEGV) => "SIGSEGV",
        Some(Signal::TRAP) => "SIGTRAP",
        _ => return format!("signal {signal}"),
    };
    format!("signal {signal} ({name})")
}
