//! Follows every path to its end.

use super::induction::skip_ahead;
use super::paths::{Course, Halt, Path, halves};
use crate::engine::prove::families::{Band, Family};
use crate::engine::prove::ledger::{Ledger, Settling};
use crate::model::Answer;

/// Takes a family with its answer, or with none if other methods must find that.
pub type Exit<'a> = &'a mut dyn FnMut(&Family, Option<Answer>, &mut Ledger) -> Settling;

/// Each `x` from `first` to `last` is in exactly one family that `exit` is given.
pub fn step(course: Course, [first, last]: [u64; 2], ledger: &mut Ledger, exit: Exit) -> Settling {
    let inputs = Band { low: i128::from(first).into(), high: i128::from(last).into() };
    let values = Vec::with_capacity(course.ssa.nodes().len());
    let family = Family { inputs, indices: [0, 0] };
    let (mut pending, mut work) = (vec![Path { family, values, laps: Vec::new() }], 0);
    while let Some(mut path) = pending.pop() {
        let answer = loop {
            ledger.spend(std::mem::take(&mut work) / 2)?;
            match path.advance(course, &mut work) {
                Halt::Answer(answer) => break Some(answer),
                Halt::Fork(other) => pending.push(other),
                Halt::Left(_) => {}
                Halt::NotLinear(node) => match node.zip(halves(path.family)) {
                    Some((node, parts)) => {
                        let mut other = path.fork(parts, node.index());
                        path.fix_index();
                        other.fix_index();
                        pending.push(other);
                    }
                    None => break None,
                },
                Halt::WentRound(_) => {
                    // Induction has one index to spare, so a path that uses it is taken apart.
                    while has_indices(&path)
                        && let Some(parts) = halves(path.family)
                    {
                        pending.push(path.fork(parts, path.values.len()));
                    }
                    if !path.fix_index() {
                        break None;
                    }
                    let Some((departed, is_endless)) = skip_ahead(&mut path, course, &mut work)
                    else {
                        continue;
                    };
                    path.fix_index();
                    for (other, answer) in departed {
                        match answer {
                            Some(_) => exit(&other.family, answer, ledger)?,
                            None => pending.push(other),
                        }
                    }
                    if is_endless {
                        break Some(Answer::Timeout);
                    }
                }
            }
        };
        exit(&path.family, answer, ledger)?;
    }
    Ok(())
}

fn has_indices(path: &Path) -> bool {
    path.family.indices[0] < path.family.indices[1]
}
