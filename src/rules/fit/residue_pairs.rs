//! Conditions on the residues of two parameters together, as on a board that a pattern tiles.

use super::wording::{joined, membership};
use crate::model::Point;

const MAX_MODULUS: u64 = 12;
/// A pair of residues that comes less often than this has shown no pattern.
const CASES_PER_CLASS: usize = 2;

/// For each two parameters whose residues decide every case, a condition for losing.
pub(super) fn residue_pairs(names: &[String], cases: &[Point], is_losing: &[bool]) -> Vec<String> {
    let pairs = (0..names.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let fitting = |pair: [usize; 2]| {
        (2..=MAX_MODULUS).find_map(|modulus| {
            let tile = tile(pair, modulus, cases, is_losing)?;
            condition(pair.map(|at| format!("{} % {modulus}", names[at])), &tile)
        })
    };
    pairs.filter_map(fitting).collect()
}

/// Whether each pair of residues loses, if all its cases agree.
fn tile(
    pair: [usize; 2],
    modulus: u64,
    cases: &[Point],
    is_losing: &[bool],
) -> Option<Vec<Vec<bool>>> {
    let mut votes = vec![vec![[0; 2]; modulus as usize]; modulus as usize];
    for (case, &is_losing) in cases.iter().zip(is_losing) {
        let [row, column] = pair.map(|at| (case[at] % modulus) as usize);
        votes[row][column][usize::from(is_losing)] += 1;
    }
    let verdict = |&[won, lost]: &[usize; 2]| {
        (won.min(lost) == 0 && won + lost >= CASES_PER_CLASS).then_some(lost > 0)
    };
    votes.iter().map(|row| row.iter().map(verdict).collect()).collect()
}

/// Rows that are alike are named together.
fn condition([first, second]: [String; 2], tile: &[Vec<bool>]) -> Option<String> {
    let is_new =
        |&(at, row): &(usize, &Vec<bool>)| row.contains(&true) && !tile[..at].contains(row);
    let mut parts = tile.iter().enumerate().filter(is_new).filter_map(|(_, row)| {
        let alike: Vec<bool> = tile.iter().map(|other| other == row).collect();
        let mut tests = membership(&first, &alike).into_iter().chain(membership(&second, row));
        Some(joined(" && ", "true", &tests.next()?, tests))
    });
    Some(joined(" || ", "false", &parts.next()?, parts))
}
