//! Reads a judge's tests, and finds what is wrong with the files themselves.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use super::judge_files::{Pair, pairs};
use super::{Case, TestFile};
use crate::catalog::Game;
use crate::model::{Budget, Domain, Input};
use crate::problem::judge_io::{self, MAX_FILE_BYTES};
use crate::support::files::read_text;
use crate::support::number::counted;
use crate::support::number::short_signed;
use crate::support::text::quote;
use crate::support::{Error, Result};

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

/// The file and the line where each input came first.
type FirstSeen = HashMap<Input, (String, usize)>;

impl Audit {
    pub fn of(game: &Game, limits: &Domain, folder: &Path, budget: &Budget) -> Result<Self> {
        let mut audit = Self::default();
        let mut seen = FirstSeen::new();
        for pair in pairs(folder)? {
            let numbered = read_inputs(game, &pair.input, budget)
                .and_then(|inputs| answered(game, inputs, budget))
                .map_err(|error| error.in_file(pair.input.display()))?;
            audit.check_inputs(game, limits, &pair, &numbered, &mut seen);
            let mut cases: Vec<Case> = numbered.into_iter().map(|(_, case)| case).collect();
            audit.check_answers(game, folder, &pair, &cases, budget)?;
            let most = game.layout.batch();
            if cases.len() > most {
                let text =
                    format!("{} has {} cases, past the limit of {most}", pair.name, cases.len());
                audit.note(FlawKind::OutsideLimits, text);
            }
            // A judge may not reject a solution on a case that its statement rules out.
            cases.truncate(most);
            cases.retain(|case| limits.contains(&case.input.point()));
            audit.files.push(TestFile { name: pair.name, cases });
        }
        audit.check_limits_are_reached(game, limits, &seen);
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

    fn check_inputs(
        &mut self,
        game: &Game,
        limits: &Domain,
        pair: &Pair,
        numbered: &[(usize, Case)],
        seen: &mut FirstSeen,
    ) {
        // A full file is there to take time, and may repeat what it likes.
        let may_repeat = numbered.len() > 1 && numbered.len() == game.layout.batch();
        for (line, Case { input, .. }) in numbered {
            let here = format!("{}, line {line}: {}", pair.name, game.show_input(input));
            if !limits.contains(&input.point()) {
                self.note(FlawKind::OutsideLimits, format!("{here} is outside the limits"));
            }
            match seen.get(input) {
                Some(_) if may_repeat => {}
                Some((file, line)) => {
                    self.note(
                        FlawKind::Duplicate,
                        format!("{here} is also in {file}, line {line}"),
                    );
                }
                None => drop(seen.insert(input.clone(), (pair.name.clone(), *line))),
            }
        }
    }

    fn check_limits_are_reached(&mut self, game: &Game, limits: &Domain, seen: &FirstSeen) {
        for (at, name) in game.parameters.iter().enumerate() {
            for (which, limit) in [("least", limits.low()[at]), ("greatest", limits.high()[at])] {
                if !seen.keys().any(|input| Domain::around(input).range(at).contains(&limit)) {
                    let limit = short_signed(game.biases[at].value(limit));
                    let text = format!("no case has the {which} {name}, {limit}");
                    self.note(FlawKind::LimitNotReached, text);
                }
            }
        }
    }

    fn check_answers(
        &mut self,
        game: &Game,
        folder: &Path,
        pair: &Pair,
        cases: &[Case],
        budget: &Budget,
    ) -> Result<()> {
        let Some(path) = &pair.answer else {
            self.note(FlawKind::NoAnswer, format!("{} has no answer file", pair.name));
            return Ok(());
        };
        let text = read_text(path, MAX_FILE_BYTES)?;
        let name = path.strip_prefix(folder).unwrap_or(path).display();
        let answers = judge_io::answer_lines(game, &text);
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
            let judged =
                |got| game.oracle.references.reconciled(&case.input, case.answer, got, budget);
            if game.verdicts.read(answer.text).is_none_or(|got| judged(got).fails(case.answer)) {
                let (input, word) = (game.show_input(&case.input), game.show_answer(case.answer));
                let (line, found) = (answer.number, quote(answer.text));
                let text = format!("{name}, line {line}: {input} is {word}, not {found}");
                self.note(FlawKind::WrongAnswer, text);
            }
        }
        Ok(())
    }
}

/// Each with its line.
pub(crate) fn read_inputs(
    game: &Game,
    path: &Path,
    budget: &Budget,
) -> Result<Vec<(usize, Input)>> {
    let text = read_text(path, MAX_FILE_BYTES)?;
    judge_io::read_cases(game, &judge_io::lines_of(game, &text), budget)
}

/// Fails at the first that no reference reaches.
pub(crate) fn answered(
    game: &Game,
    numbered: Vec<(usize, Input)>,
    budget: &Budget,
) -> Result<Vec<(usize, Case)>> {
    let (lines, inputs): (Vec<usize>, Vec<Input>) = numbered.into_iter().unzip();
    let cases = Case::those_judged(game, &inputs, budget);
    let is_left_out = |&at: &usize| cases.get(at).is_none_or(|case| case.input != inputs[at]);
    match (0..inputs.len()).find(is_left_out) {
        None => Ok(lines.into_iter().zip(cases).collect()),
        Some(at) => {
            let cause = format!("no reference reaches {}", game.show_input(&inputs[at]));
            Err(Error::on_line(lines[at], cause))
        }
    }
}
