//! An ICPC package's submissions: users' programs as they are, and formulas translated to C.

use super::folder::File;
use super::{Format, Package};
use crate::engine::mutation::{Case, Fate, Role, Suspect};
use crate::formula::Formula;
use crate::game::text::{file_name, printable};
use crate::game::{Answer, Layout, Player};

/// A table of this many verdicts stays within judges' usual limit on source files.
const MAX_TABLE_CASES: u128 = 1 << 19;
const TABLE_LINE_DIGITS: usize = 96;

impl Package<'_> {
    pub(super) fn submissions(&self) -> (Vec<File>, Vec<String>) {
        let (mut files, mut notes) = (Vec::<File>::new(), Vec::new());
        let telling = self.telling_mutants();
        for (at, suspect) in self.suspects.iter().enumerate() {
            let verdict = self.verdict_folder(at, telling.contains(&at));
            let Some((verdict, (name, text))) =
                verdict.and_then(|it| Some((it, self.source_of(suspect, at)?)))
            else {
                if suspect.role == Role::Candidate {
                    let why = verdict
                        .map_or("a judge may accept it", |_| "it is no whole program or formula");
                    notes.push(format!(
                        "{} is not among the submissions: {why}",
                        suspect.solver.name()
                    ));
                }
                continue;
            };
            if verdict == "accepted" && suspect.fate == Fate::Undecided {
                let name = suspect.solver.name();
                notes.push(format!("{name} is filed as accepted, but it was only sampled"));
            }
            let mut path = format!("submissions/{verdict}/{name}");
            if files.iter().any(|file| file.path == path) {
                // Java needs its file name kept.
                path = format!("submissions/{verdict}/candidate-{at}/{name}");
            }
            files.push(File::new(path, text));
        }
        if !files.iter().any(|file| file.path.starts_with("submissions/accepted/")) {
            match self.table() {
                Some(text) => files.push(File::new("submissions/accepted/table.c", text)),
                None => notes.push("no submission is accepted; name a right solution".to_owned()),
            }
        }
        (files, notes)
    }

    /// For each case, a mutant that no other case catches, which shows why the case is there.
    /// If there is none, any one that is caught, so that the package has a wrong submission.
    fn telling_mutants(&self) -> Vec<usize> {
        let is_told_by = |case: usize, at: usize| {
            let misses = &self.set.misses[at];
            self.suspects[at].role == Role::Mutant
                && misses[case].is_some()
                && misses.iter().flatten().count() == 1
        };
        let telling = |case| (0..self.suspects.len()).find(|&at| is_told_by(case, at));
        let telling: Vec<usize> = (0..self.set.cases().count()).filter_map(telling).collect();
        if !telling.is_empty() {
            return telling;
        }
        let is_caught =
            |&at: &usize| self.suspects[at].role == Role::Mutant && self.set.catches(at);
        (0..self.suspects.len()).find(is_caught).into_iter().collect()
    }

    fn verdict_folder(&self, at: usize, is_telling: bool) -> Option<&'static str> {
        let suspect = &self.suspects[at];
        if !self.set.catches(at) {
            let is_right = suspect.role == Role::Candidate && suspect.witness().is_none();
            return is_right.then_some("accepted");
        }
        // A translated formula prints its fault in place of a verdict.
        if self.program_of(suspect).is_none() {
            return (suspect.role != Role::Mutant || is_telling).then_some("wrong_answer");
        }
        // After an overflow, a judge's build of a program may do anything.
        let mut misses =
            self.set.misses[at].iter().flatten().filter(|&&miss| miss != Answer::Overflow);
        let worst = *misses.clone().max()?;
        Some(match *misses.next()? {
            _ if worst <= Answer::WrongFormat => "wrong_answer",
            _ if self.format == Format::Version2025 => "rejected",
            Answer::Timeout => "time_limit_exceeded",
            Answer::Crash | Answer::Memory => "run_time_error",
            _ => "wrong_answer",
        })
    }

    fn program_of(&self, suspect: &Suspect) -> Option<&super::Program> {
        self.programs.iter().find(|program| program.candidate == suspect.solver.name())
    }

    /// A file name, and what the file holds.
    fn source_of(&self, suspect: &Suspect, at: usize) -> Option<(String, String)> {
        if let Some(program) = self.program_of(suspect) {
            let (stem, extension) = program.file_name.rsplit_once('.')?;
            let name = format!("{}.{}", plain_name(stem), extension.to_lowercase());
            return Some((name, program.text.clone()));
        }
        let (name, source) = (suspect.solver.name(), suspect.solver.source()?);
        let function = Formula::read(source, self.game).ok()?.in_c();
        let heading = format!("{name}\nTranslated by whowins from:\n\n{}", source.text);
        let stem = match suspect.role {
            Role::Mutant => format!("mutant-{at}"),
            _ => plain_name(name),
        };
        Some((format!("{stem}.c"), self.program(&heading, &function)))
    }

    /// Every verdict within the limits, six to a character.
    fn table(&self) -> Option<String> {
        let inputs = (self.limits.cases() <= MAX_TABLE_CASES).then(|| self.limits.inputs())?;
        if self.game.references.iter().any(|reference| reference.is_program()) {
            return None;
        }
        let cases =
            inputs.map(|input| Case::judged(self.game, input)).collect::<Option<Vec<_>>>()?;
        let bit = |bits: u8, case: &Case| bits * 2 + u8::from(case.winner == Player::Second);
        let digits: Vec<u8> =
            cases.chunks(6).map(|six| b'0' + six.iter().rev().fold(0, bit)).collect();
        let line = |digits: &[u8]| format!("    {}\n", c_string(digits));
        let table: String = digits.chunks(TABLE_LINE_DIGITS).map(line).collect();
        let rank = (0..self.limits.parameters()).fold("0".to_owned(), |rank, at| {
            let (width, low) = (self.limits.width(at), self.limits.low()[at]);
            format!("({rank}) * {width} + input[{at}] - {low}u")
        });
        let function = format!(
            "static const char table[] =\n{table};\n\n\
             static int verdict(const unsigned long long *input) {{\n    \
             const unsigned long long rank = {rank};\n    \
             return (table[rank / 6] - '0') >> rank % 6 & 1;\n}}\n"
        );
        Some(self.program(
            "Every verdict within the limits, worked out by whowins from the rules.",
            &function,
        ))
    }

    fn program(&self, heading: &str, function: &str) -> String {
        let lines = printable(heading);
        let comment: String =
            lines.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect();
        let [first, second] = self.game.verdicts.each_ref().map(|word| c_string(word.as_bytes()));
        let count = match self.game.layout {
            Layout::Single => "",
            Layout::Counted { .. } => "\n    if (scanf(\"%d\", &cases) != 1) return 1;",
        };
        let values = self.limits.parameters();
        format!(
            r#"{comment}
#include <math.h>
#include <stdio.h>

{function}
int main(void) {{
    static const char *const words[] = {{{first}, {second}, "no verdict"}};
    int cases = 1;{count}
    while (cases--) {{
        unsigned long long input[{values}];
        for (int at = 0; at < {values}; at++)
            if (scanf("%llu", &input[at]) != 1) return 1;
        puts(words[verdict(input)]);
    }}
    return 0;
}}
"#
        )
    }
}

/// Verifiers want a name that starts with a letter or a digit, and has no further dot.
fn plain_name(text: &str) -> String {
    let name = file_name(text).replace('.', "-");
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) { name } else { format!("file{name}") }
}

fn c_string(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}
