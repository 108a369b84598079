//! Reads a judge's tests, and finds what is wrong with the files themselves.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use super::judge_files::{Pair, pairs};
use super::{Case, TestFile, counted};
use crate::game::files::read_text;
use crate::game::judge_io::{self, MAX_FILE_BYTES};
use crate::game::number::short;
use crate::game::text::quote;
use crate::game::{Domain, Error, Game, Input, Result};

#[derive(Default)]
pub(crate) struct Audit {
    /// With the right verdicts, whatever the answer files say.
    pub files: Vec<TestFile>,
    pub flaws: Vec<Flaw>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Flaw {
    pub kind: FlawKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FlawKind {
    WrongAnswer,
    NoAnswer,
    OutsideLimits,
    Duplicate,
    LimitNotReached,
}

impl Audit {
    pub fn of(game: &Game, limits: &Domain, folder: &Path) -> Result<Self> {
        let mut audit = Self::default();
        let mut seen: HashMap<Input, (String, usize)> = HashMap::new();
        for pair in pairs(folder)? {
            let numbered = read_cases(game, &pair.input)?;
            for &(line, Case { input, .. }) in &numbered {
                let here = format!("{}, line {line}: {}", pair.name, game.show_input(&input));
                if !limits.contains(&input) {
                    audit.note(FlawKind::OutsideLimits, format!("{here} is outside the limits"));
                }
                match seen.get(&input) {
                    Some((file, line)) => {
                        audit.note(
                            FlawKind::Duplicate,
                            format!("{here} is also in {file}, line {line}"),
                        );
                    }
                    None => drop(seen.insert(input, (pair.name.clone(), line))),
                }
            }
            let mut cases: Vec<Case> = numbered.into_iter().map(|(_, case)| case).collect();
            audit.check_answers(game, folder, &pair, &cases)?;
            let most = game.layout.batch();
            if cases.len() > most {
                let text =
                    format!("{} has {} cases, past the limit of {most}", pair.name, cases.len());
                audit.note(FlawKind::OutsideLimits, text);
            }
            // A judge may not reject a solution on a case that its statement rules out.
            cases.truncate(most);
            cases.retain(|case| limits.contains(&case.input));
            audit.files.push(TestFile { name: pair.name, cases });
        }
        for (at, name) in game.parameters.iter().enumerate() {
            for (which, limit) in [("least", limits.low()[at]), ("greatest", limits.high()[at])] {
                if !seen.keys().any(|input| input[at] == limit) {
                    let text = format!("no case has the {which} {name}, {}", short(limit));
                    audit.note(FlawKind::LimitNotReached, text);
                }
            }
        }
        Ok(audit)
    }

    pub fn cases(&self) -> usize {
        self.files.iter().map(|file| file.cases.len()).sum()
    }

    pub fn flaws_of(&self, kind: FlawKind) -> impl Iterator<Item = &Flaw> {
        self.flaws.iter().filter(move |flaw| flaw.kind == kind)
    }

    fn note(&mut self, kind: FlawKind, text: String) {
        self.flaws.push(Flaw { kind, text });
    }

    fn check_answers(
        &mut self,
        game: &Game,
        folder: &Path,
        pair: &Pair,
        cases: &[Case],
    ) -> Result<()> {
        let Some(path) = &pair.answer else {
            self.note(FlawKind::NoAnswer, format!("{} has no answer file", pair.name));
            return Ok(());
        };
        let text = read_text(path, MAX_FILE_BYTES)?;
        let name = path.strip_prefix(folder).unwrap_or(path).display();
        let answers = judge_io::lines(&text);
        if answers.len() != cases.len() {
            let counts = format!(
                "{} for {}",
                counted(answers.len(), "answer"),
                counted(cases.len(), "case")
            );
            self.note(FlawKind::WrongAnswer, format!("{name} has {counts}"));
            return Ok(());
        }
        for (answer, case) in answers.iter().zip(cases) {
            // Letter case counts: the judge would fail a right solution on it.
            if answer.text != game.word(case.winner) {
                let (input, word) = (game.show_input(&case.input), game.word(case.winner));
                let (line, found) = (answer.number, quote(answer.text));
                let text = format!("{name}, line {line}: {input} is {word}, not {found}");
                self.note(FlawKind::WrongAnswer, text);
            }
        }
        Ok(())
    }
}

fn read_cases(game: &Game, path: &Path) -> Result<Vec<(usize, Case)>> {
    let judged = |(line, input): (usize, Input)| match Case::judged(game, input) {
        Some(case) => Ok((line, case)),
        None => {
            Err(Error::on_line(line, format!("no reference reaches {}", game.show_input(&input))))
        }
    };
    let text = read_text(path, MAX_FILE_BYTES)?;
    judge_io::read_cases(game, &judge_io::lines(&text))
        .and_then(|cases| cases.into_iter().map(judged).collect())
        .map_err(|error| error.in_file(path.display()))
}
