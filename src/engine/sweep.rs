//! Runs every case, a block at a time.

use std::ops::Range;

use crate::game::{Block, Domain, Input};
use crate::judge::{Findings, Judge, Scratch};

/// Small enough that a block's answers stay in the processor's cache.
const RUN_CASES: u128 = 1 << 15;
const LIST_CASES: u128 = 1000;
/// Shorter runs are gathered into lists, so that a program still gets whole batches.
const SHORTEST_RUN: u128 = 64;

pub(super) fn sweep(
    judge: &Judge<'_>,
    over: &Domain,
    ranks: Range<u128>,
    keep_going: &dyn Fn() -> bool,
    findings: &mut Findings,
) -> bool {
    let width = over.width(over.parameters() - 1);
    let mut scratch = Scratch::default();
    let mut next = ranks.start;
    while next < ranks.end {
        if !keep_going() || findings.is_dead_end() {
            return false;
        }
        let left = ranks.end - next;
        let list: Vec<Input>;
        let block = if width < SHORTEST_RUN || judge.file_cases() > 1 {
            list = (next..next + left.min(LIST_CASES)).map(|rank| over.case(rank)).collect();
            Block::List(&list)
        } else {
            let len = left.min(width - next % width).min(RUN_CASES) as usize;
            Block::Run { start: over.case(next), len }
        };
        judge.compare(block, &mut scratch, findings);
        next += block.len() as u128;
    }
    // After Ctrl-C a program leaves cases unanswered, and they must be done again on resuming.
    findings.left_out == 0 || keep_going()
}
