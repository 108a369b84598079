//! Runs down what a program's text gives reason to suspect, where no proof has settled it.

use super::checker::Checker;
use crate::check::record::{Doubt, Entry, Record};
use crate::engine::prove::company::{Company, company};
use crate::engine::search::spot_checks;
use crate::model::{Budget, Input};
use crate::source::Formula;

/// Where nothing tells which file would fail, so many are tried.
const FILES_GUESSED: usize = 16;

pub(super) fn run(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let (game, mut entry) = (checker.game, checker.empty_entry());
    let Some(space) = checker.reached() else { return entry };
    let spots = spot_checks(&space, checker.request.seed, budget);
    let mut suspects = [space.legal_among(record.leads(), budget), spots.clone()].concat();
    suspects.sort();
    for candidate in checker.judge.candidates.iter().filter(|it| it.program.is_some()) {
        let formula = match candidate.formula_of_one_case(game, budget) {
            Ok(formula) => formula,
            Err(unread) if unread.is_undefined => {
                entry.doubts.push(undefined(&unread.error.to_string()));
                continue;
            }
            Err(_) => continue,
        };
        // If the program is not right there by luck, later stages find it wrong.
        entry.doubts.extend(first_undefined(checker, formula, &suspects));
        let Some(cases) = formula.mixing_file() else { continue };
        let files: Vec<Vec<Input>> = match company(formula, cases, &space, budget) {
            Company::IsHarmless => continue,
            // It is wrong either alone or there.
            Company::Matters(file) => file.chunks(1).chain([&file[..]]).map(Vec::from).collect(),
            Company::Unknown => {
                let from = |at| spots.iter().cycle().skip(at).take(cases).cloned().collect();
                (0..spots.len())
                    .step_by(spots.len().div_ceil(FILES_GUESSED).max(1))
                    .map(from)
                    .collect()
            }
        };
        for file in files.iter().take_while(|_| !budget.is_spent()) {
            let findings = checker.judge.compare_file(file, budget);
            if findings.focus().is_some() || findings.is_dead_end() {
                return Entry { judged: findings, ..entry };
            }
        }
        entry.doubts.push(Doubt::OfSomeRun(format!(
            "in a file of {cases} cases, {} may answer one otherwise than alone; let it set each variable anew for each case",
            candidate.name()
        )));
    }
    entry
}

fn first_undefined(checker: &Checker<'_>, formula: &Formula, inputs: &[Input]) -> Option<Doubt> {
    inputs.iter().find_map(|input| {
        let cause = formula.undefined_at(input)?;
        Some(undefined(&format!("at {}, {cause}", checker.game.show_input(input))))
    })
}

fn undefined(cause: &str) -> Doubt {
    Doubt::OfSomeRun(format!(
        "{cause}; after that, another compiler or another run may do anything"
    ))
}
