//! Holds the candidates of one check against each other, where the references fell short.

use anyhow::Result;

use crate::check::{Engine, Request};
use crate::model::Topic;
use crate::report::{Checked, Status};

/// Compares the first candidate that was not found wrong with each other one. `check` takes the places
/// of one or two candidates. A pair that differs, or is undecided, becomes a further result.
pub(super) fn hold_against_each_other(
    results: &mut Vec<Checked>,
    request: &Request,
    check: impl Fn(&[usize], &Request) -> Result<Checked>,
) -> Result<()> {
    let is_open = |&at: &usize| {
        let reach = &results[at].outcome.findings.reach;
        results[at].status() != Status::Bad && reach.unreached > 0 && reach.on_trust == 0
    };
    let open = Vec::from_iter((0..results.len()).filter(is_open));
    let request = &Request { engine: Some(Engine::Property), require: None, ..request.clone() };
    let Some((&(mut first), others)) = open.split_first() else { return Ok(()) };
    for &other in others {
        if request.budget.is_interrupted() && results.iter().any(|it| it.status() != Status::Good) {
            break;
        }
        let mut pair = check(&[first, other], request)?;
        let is_unblamed = pair.difference_file.is_some()
            && (0..2).all(|side| pair.outcome.wrong(side).count() == 0);
        for (side, at) in [first, other].into_iter().enumerate() {
            // The pair's search may have come upon an input that the candidate's own did not.
            if let Some((input, _)) = pair.outcome.wrong(side).first() {
                let again = check(&[at], &Request { replay: vec![input], ..request.clone() })?;
                results[at] = if again.status() == Status::Bad {
                    again
                } else {
                    doubted(&results[at], &pair)
                };
            } else if is_unblamed {
                results[at] = doubted(&results[at], &pair);
            }
        }
        if is_unblamed {
            pair.outcome
                .shortfall
                .get_or_insert_with(|| "it is not known which is wrong".to_owned());
        }
        if pair.status() == Status::Good {
            let name = &pair.outcome.candidates[0];
            let note = format!(
                "past the rules' reach, no input was found on which it differs from {name}"
            );
            results[other].outcome.notes.push(Topic::Method.note(note));
        } else {
            results.push(pair);
        }
        if results[first].status() == Status::Bad {
            first = other;
        }
    }
    Ok(())
}

fn doubted(own: &Checked, pair: &Checked) -> Checked {
    let (mut own, names) = (own.clone(), pair.outcome.candidates.join(" and "));
    own.outcome
        .shortfall
        .get_or_insert(format!("{names} differ, so at least one of them is wrong"));
    own
}
