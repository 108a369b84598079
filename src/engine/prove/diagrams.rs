//! Settles a whole space at once, by comparing decision diagrams of the answers.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::gcd;

use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};
use crate::ir::{Op, Ssa};
use crate::judge::{Findings, Hull, MAX_LISTED, Members};
use crate::model::{Answer, Biases, Budget, Cell, Domain, Input, MAX_PARAMETERS, Player, Point};
use crate::problem::Space;

/// A few tenths of a second.
const WORK: usize = 12_000_000;

/// Who wins each case.
#[derive(Clone, Copy)]
pub(crate) enum Winners<'a> {
    FirstIn(&'a Set),
    Classes(&'a [(Cell, Player)]),
}

/// Whether an operation mixes two values that vary, as XOR, `n < m` and bit counts do. Cells split
/// without end on those.
pub(crate) fn mixes_values(formula: &Ssa) -> bool {
    let varies = |id| {
        let node = formula.node(id);
        node.ty.is_int() && !matches!(node.op, Op::Constant(_))
    };
    formula.nodes().iter().any(|node| match node.op {
        Op::Binary(_, _, a, b) | Op::Compare(_, a, b) => varies(a) && varies(b),
        _ => false,
    })
}

/// The findings of one formula, or two, on every input of the space, and how many inputs it has.
pub(crate) fn settle(
    formulas: &[&Ssa],
    winners: Winners<'_>,
    space: &Space,
    budget: &Budget,
) -> DiagramResult<(Findings, BigUint)> {
    let (over, biases) = (&space.over, space.schema.biases());
    let (diagrams, parameters) = (&Diagrams::new(WORK, budget), Word::parameters(over));
    let cases = space.diagram(diagrams)?;
    let first_wins = match winners {
        Winners::FirstIn(set) => diagrams.narrowed(set, over)?,
        Winners::Classes(classes) => first_players_cases(diagrams, classes, over, &cases)?,
    };
    // Cases that are alike in what is expected and in what each formula answers.
    let mut parts = vec![
        (Answer::First, Vec::new(), diagrams.and(&cases, &first_wins)?),
        (Answer::Second, Vec::new(), diagrams.without(&cases, &first_wins)?),
    ];
    for formula in formulas {
        let answers = diagrams.answers(formula, &parameters)?;
        for (expected, earlier, part) in std::mem::take(&mut parts) {
            for (&answer, given) in &answers {
                let part = diagrams.and(&part, given)?;
                let answers = [&earlier[..], &[answer]].concat();
                if !part.is_empty() {
                    parts.push((expected, answers, part));
                }
            }
        }
    }
    let count = cases.count(over);
    let compared = u128::try_from(&count).unwrap_or(u128::MAX);
    let extent = (compared > 0).then_some(*over);
    let mut findings = Findings { compared, extent, ..Findings::new(formulas.len(), biases) };
    for (expected, answers, part) in parts {
        if answers.contains(&Answer::Unanswered) {
            return Err(DiagramError::Unsupported("what the formula does on some cases"));
        }
        if answers.iter().any(|&answer| answer != expected) {
            findings.record_members(&members(diagrams, &part, over, &biases)?, expected, &answers);
        }
    }
    Ok((findings, count))
}

fn members(
    diagrams: &Diagrams,
    set: &Set,
    over: &Domain,
    biases: &Biases,
) -> DiagramResult<Members> {
    let (count, smallest) = (set.count(over), smallest(diagrams, set, over, biases)?);
    let mut hull = Hull { low: over.low(), high: over.high(), stride: over.low() };
    for at in 0..over.parameters() {
        [hull.low[at], hull.high[at]] = set.extent(over, at);
        let gaps = smallest.iter().map(|member| member[at] - hull.low[at]);
        hull.stride[at] = gaps.fold(hull.high[at] - hull.low[at], gcd);
        if count > smallest.len().into() {
            hull.stride[at] = diagrams.stride(set, over, at, hull.stride[at])?;
        }
    }
    Ok(Members { count, smallest, hull })
}

/// The members that a tally lists. With signed parameters, the set is first turned into its ranks.
fn smallest(
    diagrams: &Diagrams,
    set: &Set,
    over: &Domain,
    biases: &Biases,
) -> DiagramResult<Vec<Point>> {
    if !biases.has_signed() {
        return Ok(set.smallest(over, MAX_LISTED));
    }
    let (mut set, mut ranges) = (set.clone(), Vec::new());
    for (at, held) in Word::parameters(over).iter().enumerate() {
        let most = biases[at].rank(over.low()[at]).max(biases[at].rank(over.high()[at]));
        let ranked = diagrams.rank(held, biases[at])?;
        let is_its_rank = diagrams.equal(&Word::up_to(MAX_PARAMETERS + at, most), &ranked)?;
        set = diagrams.exists_in_both(&set, &is_its_rank, |slot, _| slot == at)?;
        ranges.push(0..=most);
    }
    let ranks =
        set.renamed(|slot| slot - MAX_PARAMETERS).smallest(&Domain::new(&ranges), MAX_LISTED);
    Ok(ranks.into_iter().map(|ranks| biases.of_ranked(&Input::from(ranks)).point()).collect())
}

/// The classes must hold each of the `cases` once.
fn first_players_cases(
    diagrams: &Diagrams,
    classes: &[(Cell, Player)],
    over: &Domain,
    cases: &Set,
) -> DiagramResult<Set> {
    let (parameters, mut residues) = (Word::parameters(over), BTreeMap::new());
    let mut won = [Set::all_if(false), Set::all_if(false)];
    for (cell, winner) in classes.iter().filter_map(|(it, by)| Some((it.within(over)?, *by))) {
        let mut class = diagrams.within(&parameters, &Domain::between(cell.low, cell.high))?;
        for (at, (word, &step)) in parameters.iter().zip(cell.step.iter()).enumerate() {
            let residue = residues.entry((at, step));
            let residue =
                residue.or_insert_with(|| diagrams.remainder(word, &Word::constant(step)));
            let wanted = Word::constant(cell.low[at] % step);
            class = diagrams
                .and(&class, &diagrams.equal(residue.as_ref().map_err(|it| *it)?, &wanted)?)?;
        }
        won[winner as usize] = diagrams.or(&won[winner as usize], &class)?;
    }
    if !diagrams.without(cases, &diagrams.xor(&won[0], &won[1])?)?.is_empty() {
        return Err(DiagramError::Unsupported("regions that overlap or leave gaps"));
    }
    Ok(won[Player::First as usize].clone())
}
