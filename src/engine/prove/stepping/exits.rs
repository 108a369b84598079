//! Holds the families that leave a formula against the game's regions.

use super::forms::Linear;
use super::paths::Course;
use super::stepper::step;
use crate::engine::prove::cells::Cells;
use crate::engine::prove::families::Family;
use crate::engine::prove::ledger::{GaveUp, Ledger, Settling, span};
use crate::engine::prove::polynomial::Polynomial;
use crate::engine::prove::stretches::{self, first_above, follow_each_other, spans};
use crate::model::{Answer, Cell, Domain, Player, Stretch};

/// For one formula. Here `x` numbers the inputs of the class.
pub fn settle_class(
    class: Cell,
    expected: Player,
    cells: &mut Cells,
    ledger: &mut Ledger,
) -> Settling {
    let (origin, stride) = (class.low[0], class.step[0]);
    let parameter = Linear { slope: stride.into(), offset: i128::from(origin).into() };
    let course = Course { ssa: cells.bounds[0].ssa(), parameter };
    step(course, [0, class.steps(0)], ledger, &mut |family, answer, ledger| {
        if answer == Some(expected.into()) {
            ledger.enter_right(family.cases().ok_or(GaveUp)?);
            return Ok(());
        }
        let cell = |ends: [u64; 2], step| span(ends.map(|x| origin + stride * x)).every(0, step);
        let mut settle = |cell: Cell| match answer {
            Some(answer) => ledger.enter(cell, expected, [answer; _]),
            None => cells.settle(cell, expected, ledger),
        };
        match progression(family) {
            Some((ends, step)) => settle(cell(ends, stride * step)),
            None => spans(family)?.try_for_each(|ends| settle(cell(ends, stride))),
        }
    })
}

/// The ends and the step of a family of several inputs that are evenly spaced.
fn progression(Family { inputs, indices: [from, to] }: &Family) -> Option<([u64; 2], u64)> {
    let [_, step @ (1..), 0] = inputs.low.0 else { return None };
    let ends = [inputs.low.at(*from)? as u64, inputs.low.at(*to)? as u64];
    (inputs.low == inputs.high && from < to).then_some((ends, step as u64))
}

/// For one formula. Here `x` is the input.
pub fn settle_stretches(
    all: &[Stretch],
    slab: &Domain,
    cells: &mut Cells,
    ledger: &mut Ledger,
) -> Settling {
    if follow_each_other(all) != Some(true) || i128::from(slab.low()[0]) < all[0].first[0] {
        return Err(GaveUp);
    }
    let parameter = Linear { slope: 1, offset: 0.into() };
    let course = Course { ssa: cells.bounds[0].ssa(), parameter };
    let mut finder = Finder { all, index: 0 };
    step(course, [slab.low()[0], slab.high()[0]], ledger, &mut |family, answer, ledger| {
        if answer.is_some() && answer == finder.winner_of(family).map(Answer::from) {
            ledger.enter_right(family.cases().ok_or(GaveUp)?);
            return Ok(());
        }
        spans(family)?.try_for_each(|[first, last]| match answer {
            Some(answer) => finder.enter([first, last], answer, ledger),
            None => stretches::settle(all, &Domain::new(&[first..=last]), cells, ledger),
        })
    })
}

/// Finds an input's stretch, quickly if it is near the last.
struct Finder<'a> {
    all: &'a [Stretch],
    index: u64,
}

impl<'a> Finder<'a> {
    /// The stretch, its index, and its last input there.
    fn find(&mut self, input: i128) -> Option<(&'a Stretch, u64, i128)> {
        let (begin, end) = (Polynomial(self.all[0].first), Polynomial(self.all.last()?.last));
        let holds =
            |t: &u64| begin.at(*t).zip(end.at(*t)).is_some_and(|(a, b)| (a..=b).contains(&input));
        let near = [self.index, self.index.saturating_add(1)].into_iter().find(holds);
        self.index = near.or_else(|| first_above(end, input - 1).try_into().ok())?;
        let mut ends = self.all.iter().map(|it| (it, self.index, it.ends(self.index).1));
        ends.find(|&(.., last)| input <= last)
    }

    /// The winner throughout a family with several indices, if it keeps pace with one stretch.
    fn winner_of(&mut self, family: &Family) -> Option<Player> {
        let [from, to] = Some(family.indices).filter(|[from, to]| from < to)?;
        let (low, high) =
            (family.inputs.low.of_every(1, from)?, family.inputs.high.of_every(1, from)?);
        let (stretch, start, _) = self.find(low.at(0)?)?;
        let pace = self.find(low.at(1)?)?.1.checked_sub(start)?;
        let [first, last] =
            [stretch.first, stretch.last].map(|end| Polynomial(end).of_every(pace, start));
        let indices = [0, to - from];
        (first?.at_most(low, indices) && high.at_most(last?, indices)).then_some(stretch.winner)
    }

    fn enter(
        &mut self,
        [mut first, last]: [u64; 2],
        answer: Answer,
        ledger: &mut Ledger,
    ) -> Settling {
        loop {
            let (stretch, _, end) = self.find(first.into()).ok_or(GaveUp)?;
            let end = end.min(last.into()) as u64;
            if answer == stretch.winner.into() {
                ledger.enter_right(u128::from(end - first) + 1);
            } else {
                ledger.enter(span([first, end]), stretch.winner, [answer; _])?;
            }
            if end == last {
                return Ok(());
            }
            first = end + 1;
        }
    }
}
