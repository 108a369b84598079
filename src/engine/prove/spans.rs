//! Settles spans one by one, but many to an operation: each from the formula's values at its ends.

use super::cells::Cells;
use super::ledger::{Answers, Ledger, MAX_FORMULAS, OPEN, Settling, span};
use crate::ir::lanes::{Isa, Spans};
use crate::model::{Answer, Packed, Player};

/// Once a span is in more open pieces than this, halving is not closing in on anything.
const MOST_PIECES_A_SPAN: usize = 8;

/// The spans have one verdict, and are in ascending order.
pub fn settle(
    spans: Vec<[u64; 2]>,
    expected: Player,
    cells: &mut Cells,
    ledger: &mut Ledger,
) -> Settling {
    let all = span([spans[0][0], spans[spans.len() - 1][1]]);
    for bounds in &mut cells.bounds {
        bounds.cover(&all);
    }
    let (mut open, mut pieces_left) = (spans, Vec::new());
    if let Some(mut formulas) = cells.bounds.iter().map(Spans::new).collect::<Option<Vec<_>>>() {
        let (most_pieces, mut wrong) = (open.len() * MOST_PIECES_A_SPAN, Vec::new());
        let mut cut: fn([u64; 2], &mut Vec<[u64; 2]>) = peel;
        while (1..=most_pieces).contains(&open.len()) {
            ledger.spend(open.len() * cells.size / 64)?;
            let mut pieces = Vec::new();
            for (piece, answers) in not_right(&mut formulas, &open, expected, ledger) {
                if !answers[..formulas.len()].contains(&Answer::Unanswered) {
                    wrong.push((piece, answers));
                } else if piece[0] < piece[1] {
                    cut(piece, &mut pieces);
                } else {
                    // Lanes take one iteration of a loop, and this case needs more.
                    pieces_left.push(piece);
                }
            }
            (open, cut) = (pieces, halve);
        }
        wrong.sort_unstable();
        for (piece, answers) in wrong {
            ledger.enter(span(piece), expected, answers)?;
        }
    }
    open.into_iter()
        .chain(pieces_left)
        .try_for_each(|piece| cells.settle(span(piece), expected, ledger))
}

/// Enters the pieces that are right, and gives back the rest.
fn not_right(
    formulas: &mut [Spans],
    pieces: &[[u64; 2]],
    expected: Player,
    ledger: &mut Ledger,
) -> Vec<([u64; 2], Answers)> {
    let mut columns: [Vec<Packed>; MAX_FORMULAS] = OPEN.map(|open| vec![open.into(); pieces.len()]);
    for (formula, column) in formulas.iter_mut().zip(&mut columns) {
        formula.answer(Isa::best(), pieces, column);
    }
    let (mut rest, mut right) = (Vec::new(), 0);
    let (columns, expected) = (&columns, Packed::from(Answer::from(expected)));
    for ((&piece, &one), &other) in pieces.iter().zip(&columns[0]).zip(&columns[formulas.len() - 1])
    {
        if one == expected && other == expected {
            right += u128::from(piece[1] - piece[0]) + 1;
        } else {
            let other = if formulas.len() == 1 { Answer::Unanswered } else { other.into() };
            rest.push((piece, [one.into(), other]));
        }
    }
    ledger.enter_right(right);
    rest
}

/// Most formulas that change within a stretch do so at one of its ends.
fn peel([first, last]: [u64; 2], pieces: &mut Vec<[u64; 2]>) {
    match last - first {
        0 | 1 => halve([first, last], pieces),
        _ => pieces.extend([[first, first], [first + 1, last - 1], [last, last]]),
    }
}

fn halve([first, last]: [u64; 2], pieces: &mut Vec<[u64; 2]>) {
    let middle = first.midpoint(last);
    pieces.extend([[first, middle], [middle + 1, last]]);
}
