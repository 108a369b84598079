//! Once programs have passed every case that was tried, sends them the files that a judge might.

use std::collections::BTreeSet;
use std::time::Duration;

use super::conclusion::Attempt;
use crate::engine::Stop;
use crate::judge::{Evidence, Judge};
use crate::model::{Budget, Input};

/// These few files are worth running even when the engines have used up the time.
const GRACE: Duration = Duration::from_secs(1);

pub(super) fn stress(judge: &Judge<'_>, attempt: &mut Attempt, budget: &Budget) {
    let is_clean = attempt.findings.wrong.iter().all(|tally| tally.count() == 0);
    if !is_clean || attempt.findings.is_dead_end() || attempt.stop == Stop::Interrupted {
        return;
    }
    let is_proved = attempt.evidence == Evidence::Proved;
    let each = judge.candidates.iter().map(|it| match &it.program {
        Some(program) => {
            program.run_as_a_judge_might(is_proved, &budget.lasting(budget.time_left().max(GRACE)))
        }
        None => Default::default(),
    });
    let failures: Vec<_> = each.collect();
    let inputs: BTreeSet<&Input> = failures.iter().flat_map(|found| found.keys()).collect();
    if !inputs.is_empty() && is_proved {
        *attempt = Attempt::nothing(attempt.over, failures.len());
        attempt.findings.compared = inputs.len() as u128;
        attempt.notes.push("the proof was set aside: it says nothing of whole files".to_owned());
    }
    for input in inputs {
        let answers: Vec<_> = failures.iter().map(|found| found.get(input)).collect();
        let Some(&&[expected, _]) = answers.iter().flatten().next() else { continue };
        let got: Vec<_> = answers.iter().map(|it| it.map_or(expected, |it| it[1])).collect();
        attempt.findings.record_one(input, expected, &got);
    }
}
