//! Settles turns one by one, but many to an operation: each from the formula's values at its ends.

use super::cells::Cells;
use super::ledger::{Answers, Ledger, MAX_TREES, OPEN, Settled, span};
use crate::formula::tree::lanes::{Isa, Spans};
use crate::game::{Answer, Player};

/// Once a turn is in more open pieces than this, halving is not closing in on anything.
const MOST_PIECES_A_TURN: usize = 8;

/// The turns are spans of inputs with one verdict, in ascending order.
pub fn settle(
    turns: Vec<[u64; 2]>,
    expected: Player,
    cells: &mut Cells,
    ledger: &mut Ledger,
) -> Settled {
    let all = span([turns[0][0], turns[turns.len() - 1][1]]);
    cells.bounds.iter_mut().for_each(|bounds| bounds.cover(&all));
    let mut open = turns;
    if let Some(mut trees) = cells.bounds.iter().map(Spans::new).collect::<Option<Vec<_>>>() {
        let (most_pieces, mut wrong) = (open.len() * MOST_PIECES_A_TURN, Vec::new());
        let mut cut: fn([u64; 2], &mut Vec<[u64; 2]>) = peel;
        while (1..=most_pieces).contains(&open.len()) {
            ledger.spend(open.len() * cells.size / 64)?;
            let mut pieces = Vec::new();
            for (piece, answers) in not_right(&mut trees, &open, expected, ledger) {
                if answers[..trees.len()].contains(&Answer::Unanswered) {
                    cut(piece, &mut pieces);
                } else {
                    wrong.push((piece, answers));
                }
            }
            (open, cut) = (pieces, halve);
        }
        wrong.sort_unstable();
        for (piece, answers) in wrong {
            ledger.enter(span(piece), expected, answers)?;
        }
    }
    open.into_iter().try_for_each(|piece| cells.settle(span(piece), expected, ledger))
}

/// Enters the pieces that are right, and gives back the rest.
fn not_right(
    trees: &mut [Spans],
    pieces: &[[u64; 2]],
    expected: Player,
    ledger: &mut Ledger,
) -> Vec<([u64; 2], Answers)> {
    let mut columns: [Vec<Answer>; MAX_TREES] = OPEN.map(|open| vec![open; pieces.len()]);
    for (tree, column) in trees.iter_mut().zip(&mut columns) {
        tree.answer(Isa::best(), pieces, column);
    }
    let (mut rest, mut right) = (Vec::new(), 0);
    let (columns, expected) = (&columns, Answer::from(expected));
    for ((&piece, &one), &other) in pieces.iter().zip(&columns[0]).zip(&columns[trees.len() - 1]) {
        if one == expected && other == expected {
            right += u128::from(piece[1] - piece[0]) + 1;
        } else {
            rest.push((piece, [one, if trees.len() == 1 { Answer::Unanswered } else { other }]));
        }
    }
    ledger.enter_right(right);
    rest
}

/// Most formulas that change within a turn do so at one of its ends.
fn peel([first, last]: [u64; 2], pieces: &mut Vec<[u64; 2]>) {
    match last - first {
        0 | 1 => halve([first, last], pieces),
        _ => pieces.extend([[first, first], [first + 1, last - 1], [last, last]]),
    }
}

/// A single case is never open.
fn halve([first, last]: [u64; 2], pieces: &mut Vec<[u64; 2]>) {
    let middle = first.midpoint(last);
    pieces.extend([[first, middle], [middle + 1, last]]);
}
