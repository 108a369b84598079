//! An ICPC package's submissions: users' programs as they are, and formulas translated to C.

use super::contents::Package;
use super::filing::Filing;
use super::folder::File;
use crate::model::{Budget, Framing, Player};
use crate::support::files::file_name;
use crate::support::text::printable;
use crate::task::mutate::{Case, Fate, Role};
use crate::task::testset::pool::LEAST_TIME;

/// A table of this many verdicts stays within judges' usual limit on source files.
const MAX_TABLE_CASES: u128 = 1 << 19;
const TABLE_LINE_DIGITS: usize = 96;

impl Package<'_> {
    /// Adds a note on each candidate that is left out, or accepted on weak evidence.
    pub(super) fn submissions(
        &self,
        filings: &[Filing],
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Vec<File> {
        let mut files = Vec::<File>::new();
        for filing in filings {
            let (at, folder) = (filing.suspect, &filing.folder);
            let (suspect, title) = (&self.suspects[at], self.suspects[at].candidate.name());
            match folder {
                Err(why) if suspect.role == Role::Candidate => {
                    notes.push(format!("{title} is not among the submissions: {why}"));
                }
                Ok("accepted") if suspect.fate == Fate::Sampled => {
                    notes.push(format!("{title} is filed as accepted, but it was only sampled"));
                }
                _ => {}
            }
            let (Ok(folder), Some((name, text))) = (folder, self.source_of(filing)) else {
                continue;
            };
            let mut path = format!("submissions/{folder}/{name}");
            if files.iter().any(|file| file.path == path) {
                // Java needs its file name kept.
                path = format!("submissions/{folder}/candidate-{at}/{name}");
            }
            files.push(File::new(path, text));
        }
        if !files.iter().any(|file| file.path.starts_with("submissions/accepted/")) {
            match self.table(budget) {
                Some(text) => files.push(File::new("submissions/accepted/table.c", text)),
                None => notes.push("no submission is accepted; name a right solution".to_owned()),
            }
        }
        files
    }

    /// For each case, a mutant that no other case catches, which shows why the case is there.
    /// If there is none, any one that is caught, so that the package has a wrong submission.
    /// Only formulas of integers are translated to C.
    pub(super) fn telling_mutants(&self) -> Vec<usize> {
        if self.game.has_lists() {
            return Vec::new();
        }
        let is_told_by = |case: usize, at: usize| {
            let misses = &self.set.misses[at];
            self.suspects[at].role == Role::Mutant
                && misses[case].is_some()
                && self.set.is_caught_once(at)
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

    /// A file name, and what the file holds.
    fn source_of(&self, filing: &Filing) -> Option<(String, String)> {
        let (at, suspect) = (filing.suspect, &self.suspects[filing.suspect]);
        if let Some(program) = self.program_of(suspect) {
            let (required, extension) = filing.naming.clone()?;
            let (stem, _) = program.file_name.rsplit_once('.')?;
            let stem = required.unwrap_or_else(|| plain_name(stem));
            return Some((format!("{stem}.{extension}"), program.text.clone()));
        }
        let (name, source) = (suspect.candidate.name(), suspect.candidate.source()?);
        let function = suspect.candidate.formula(self.game).ok()?.in_c();
        let heading = format!("{name}\nTranslated by whowins from:\n\n{}", source.text);
        let stem = match suspect.role {
            Role::Mutant => format!("mutant-{at}"),
            _ => plain_name(name),
        };
        Some((format!("{stem}.c"), self.program(&heading, &function)))
    }

    /// Every verdict within the limits, six to a character.
    fn table(&self, budget: &Budget) -> Option<String> {
        let fits_a_table = !self.game.has_lists() && self.game.verdicts.names_a_winner();
        if !fits_a_table || self.limits.cases() > MAX_TABLE_CASES {
            return None;
        }
        if self.game.oracle.references.solvers().any(|reference| reference.is_program()) {
            return None;
        }
        let budget = &budget.lasting(self.time.max(LEAST_TIME));
        let legal =
            self.game.space(self.limits).legal_among(self.limits.inputs().collect(), budget);
        let cases = Case::those_judged(self.game, &legal, budget);
        if cases.len() < legal.len() {
            return None;
        }
        let mut digits = vec![b'0'; self.limits.cases().div_ceil(6) as usize];
        for case in cases.iter().filter(|case| case.answer == Player::Second.into()) {
            let rank = self.limits.rank(case.input.integers()) as usize;
            digits[rank / 6] += 1 << (rank % 6);
        }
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

    pub(super) fn program(&self, heading: &str, function: &str) -> String {
        let lines = printable(heading);
        let comment: String =
            lines.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect();
        let [first, second] =
            self.game.verdicts.words().each_ref().map(|word| c_string(word.as_bytes()));
        let count = match self.game.layout.framing {
            Framing::Single => "",
            Framing::UntilEof { .. } => "\n    cases = -1;",
            Framing::Counted { .. } => "\n    if (scanf(\"%d\", &cases) != 1) return 1;",
        };
        let values = self.limits.parameters();
        let written = self.game.layout.lines_of(values).into_iter().flat_map(|it| it.parameters);
        let order = Vec::from_iter(written.map(|at| at.to_string())).join(", ");
        format!(
            r#"{comment}
#include <math.h>
#include <stdio.h>

{function}
int main(void) {{
    static const char *const words[] = {{{first}, {second}, "no verdict"}};
    static const int order[] = {{{order}}};
    int cases = 1;{count}
    while (cases--) {{
        unsigned long long input[{values}];
        for (int at = 0; at < {values}; at++)
            if (scanf("%llu", &input[order[at]]) != 1) return cases >= 0;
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

pub(super) fn c_string(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}
