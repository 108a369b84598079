//! Runs every case, a block at a time.

use std::ops::Range;

use crate::judge::{AnswerBuffers, Findings, Judge};
use crate::model::{Block, Budget, Domain, Input};
use crate::problem::Numbering;

/// Small enough that a block's answers stay in the processor's cache.
const RUN_CASES: u128 = 1 << 16;
const LIST_CASES: u128 = 1000;
/// Shorter runs are gathered into lists, so that a program still gets whole batches.
const SHORTEST_RUN: u128 = 64;

pub(crate) fn sweep(
    judge: &Judge<'_>,
    over: &Domain,
    ranks: Range<u128>,
    keep_going: &dyn Fn() -> bool,
    findings: &mut Findings,
    budget: &Budget,
) -> bool {
    let width = over.width(over.parameters() - 1);
    let mut buffers = AnswerBuffers::default();
    let mut next = ranks.start;
    while next < ranks.end {
        if !keep_going() || findings.is_dead_end() {
            return false;
        }
        let left = ranks.end - next;
        let list: Vec<Input>;
        let block = if width < SHORTEST_RUN || judge.file_cases() > 1 {
            list = (next..next + left.min(LIST_CASES)).map(|rank| over.case(rank).into()).collect();
            Block::List(&list)
        } else {
            let len = left.min(width - next % width).min(RUN_CASES) as usize;
            Block::Run { start: over.case(next), len }
        };
        judge.compare(block, &mut buffers, findings, budget);
        if findings.reach.unreached > 0 {
            return false;
        }
        next += block.len() as u128;
    }
    // After Ctrl-C a program leaves cases unanswered, and they must be done again on resuming.
    findings.left_out == 0 || keep_going()
}

/// The same for a game whose cases have no ranks.
pub(crate) fn sweep_numbered(
    judge: &Judge<'_>,
    cases: &Numbering<'_>,
    numbers: Range<u128>,
    keep_going: &dyn Fn() -> bool,
    findings: &mut Findings,
    budget: &Budget,
) -> bool {
    let end = numbers.end;
    let is_whole = numbers.step_by(LIST_CASES as usize).all(|start| {
        let inputs = cases.inputs(start..end.min(start + LIST_CASES), budget);
        keep_going()
            && judge.compare_list(&inputs, keep_going, findings, budget)
            && findings.reach.unreached == 0
    });
    is_whole && (findings.left_out == 0 || keep_going())
}
