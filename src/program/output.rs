//! Reads a run as a judge would: a verdict for each case, or one fault for the whole file.

use num_bigint::BigInt;

use super::process::{End, Run};
use crate::model::{Answer, Names};

/// A driver prints this before its first call. What came earlier is the author's own trials.
const CALLS_BEGIN: char = '\x1d';
/// A driver prints this before each value that the function returned.
const RETURNED: char = '\x1e';

/// A driver prints this to stderr, before the reason why it cannot call the function.
const CANNOT_CALL: char = '\x1f';

/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 9] = [
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "JavaScript heap out of memory",
    "Fatal JavaScript invalid size",
    "memory allocation of ",
    "fatal error: runtime: out of memory",
    "System.OutOfMemoryException",
    "(NoMemoryError)",
];

/// What prints a run's output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Printer {
    Program,
    Driver,
    /// The driver of a function that is declared to return a boolean. Any integer stands for one.
    TruthDriver,
}

/// A run on one file, and what it means.
#[derive(Debug, Clone)]
pub(super) struct Judged {
    pub verdicts: Result<Vec<Answer>, Answer>,
    /// Where the output is not all that it should be: a verdict for each case, if that is legible.
    pub legible: Option<Vec<Answer>>,
    /// Whether the verdicts are values that a function returned, one from each call.
    pub has_returned: bool,
    pub run: Run,
}

impl Judged {
    pub fn of(mut run: Run, cases: usize, names: &Names, printer: Printer) -> Self {
        let driven = printer != Printer::Program;
        let has_returned = driven && run.output.contains(RETURNED);
        if driven {
            run.output = driven_output(&run.output, names, printer);
        }
        let verdicts = match run.end {
            end if end.is_success() && has_returned => {
                one_from_each(lines(&run.output), cases, names).ok_or(Answer::WrongFormat)
            }
            end if end.is_success() => {
                verdicts(&run.output, cases, names).ok_or(Answer::WrongFormat)
            }
            End::Exited(_) if OUT_OF_MEMORY.iter().any(|it| run.stderr.contains(it)) => {
                Err(Answer::Memory)
            }
            End::Exited(_) => Err(Answer::Crash),
            End::Timeout => Err(Answer::Timeout),
            End::Memory => Err(Answer::Memory),
            End::OutputLimit => Err(Answer::OutputLimit),
            End::Interrupted => Err(Answer::Unanswered),
        };
        let may_be_legible = matches!(verdicts, Err(Answer::WrongFormat | Answer::Crash));
        let legible = if may_be_legible { picked_out(&run.output, cases, names) } else { None };
        Self { verdicts, legible, has_returned, run }
    }

    /// The place of the first case that fails.
    pub fn first_failure(&self, expected: &[Answer]) -> Option<usize> {
        (0..expected.len()).find(|&at| self.answer(at).fails(expected[at]))
    }

    /// The verdict that can be picked out for the case at this place, despite a fault.
    pub fn meant(&self, at: usize) -> Option<Answer> {
        Some(self.legible.as_ref()?[at])
    }

    /// The answer to the case at this place in the file.
    pub fn answer(&self, at: usize) -> Answer {
        self.verdicts.as_ref().map_or_else(|&fault| fault, |verdicts| verdicts[at])
    }

    pub fn is_costly(&self) -> bool {
        self.verdicts.as_ref().is_err_and(|fault| fault.kind().is_some_and(|it| it.is_costly()))
    }
}

/// Why a driver could not call the function, if it says so.
pub(super) fn why_uncalled(stderr: &str) -> Option<String> {
    let cause = stderr.lines().find_map(|line| line.strip_prefix(CANNOT_CALL))?;
    Some(format!("its function cannot be called: {cause}"))
}

/// The lines that count: spaces at their ends, and blank lines after the last, are forgiven.
pub(super) fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// Where tokens do not show where an answer ends, the lines are a first guess.
pub(super) fn verdicts(output: &str, cases: usize, names: &Names) -> Option<Vec<Answer>> {
    let vocabulary = &names.verdicts;
    if !vocabulary.is_by_tokens() {
        one_from_each(lines(output), cases, names)
    } else if cases == 1 {
        Some(vec![vocabulary.read(output)?])
    } else if vocabulary.is_prefix_free() {
        let (verdicts, rest) = vocabulary.read_tokens(output, cases);
        (verdicts.len() == cases && rest.is_empty()).then_some(verdicts)
    } else {
        one_from_each(lines(output).filter(|line| !line.is_empty()), cases, names)
    }
}

fn one_from_each<'a>(
    lines: impl Iterator<Item = &'a str>,
    cases: usize,
    names: &Names,
) -> Option<Vec<Answer>> {
    let verdicts = lines.map(|line| names.verdicts.read(line)).collect::<Option<Vec<_>>>()?;
    (verdicts.len() == cases).then_some(verdicts)
}

/// Every verdict in the text, or else the last of each line, if that makes one for each case.
fn picked_out(output: &str, cases: usize, names: &Names) -> Option<Vec<Answer>> {
    let lines: Vec<Vec<Answer>> = output.lines().map(|it| names.verdicts.found_in(it)).collect();
    let last_of_each = lines.iter().filter_map(|line| line.last().copied()).collect();
    [lines.concat(), last_of_each].into_iter().find(|reading| reading.len() == cases)
}

/// The values that a function returned; or, if it returns none, what it printed when called.
fn driven_output(output: &str, names: &Names, printer: Printer) -> String {
    let calls = output.split_once(CALLS_BEGIN).map_or(output, |(_, calls)| calls);
    if !calls.contains(RETURNED) {
        return calls.to_owned();
    }
    let values = calls.split(RETURNED).skip(1).map(|rest| rest.lines().next().unwrap_or(""));
    let values = values.map(|value| match value.parse::<BigInt>() {
        Ok(number) if printer == Printer::TruthDriver => {
            if number == BigInt::ZERO {
                "false"
            } else {
                "true"
            }
        }
        _ => value,
    });
    let values =
        values.map(|it| names.verdicts.returned(it).map_or(it, |winner| names.word(winner)));
    values.flat_map(|value| [value, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names() -> Names {
        Names::new("stones", &["n"], ["First", "Second"])
    }

    #[test]
    fn only_trailing_space_is_forgiven() {
        for output in ["First\nSecond\n", "First\nSecond", "First \r\nSecond\t\r\n\r\n"] {
            assert_eq!(verdicts(output, 2, &names()), Some(vec![Answer::First, Answer::Second]));
        }
        for output in [
            "",
            "First\n",
            "\nFirst\nSecond",
            " First\nSecond",
            "First Second",
            "first\nSecond",
            "First\n\nSecond",
            "First\nSecond\nFirst",
        ] {
            assert_eq!(verdicts(output, 2, &names()), None, "{output:?}");
        }
    }

    #[test]
    fn a_driven_function_is_judged_by_what_it_returns_or_else_prints() {
        assert_eq!(
            driven_output(
                "trial\n\x1ddebug\x1eFirst\nmore\n\x1efalse\n",
                &names(),
                Printer::Driver
            ),
            "First\nSecond\n"
        );
        assert_eq!(
            driven_output("\x1d\x1e2\n\x1e1\n\x1e0\n", &names(), Printer::Driver),
            "Second\nFirst\n0\n"
        );
        assert_eq!(driven_output("trial\n\x1dSecond\n", &names(), Printer::Driver), "Second\n");
    }
}
