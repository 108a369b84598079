//! Settles whether two formulas give one verdict on every list of a space.

use std::time::Duration;

use super::alphabet::{Alphabet, GrundyTable, MOST_ITEMS_TABULATED};
use super::fold::{Fold, Folding, Unfolded};
use super::inputs::{ListSpace, SuspectList};
use super::questions::Folded;
use crate::ir::diagram::Diagrams;
use crate::ir::exact::Arguments;
use crate::ir::{Binary, Op, Scratch, Ssa, Unary};
use crate::model::{Budget, Input};
use crate::problem::Space;

/// Together they take under a second.
const WORK_FOR_A_PROOF: usize = 14_000_000;
const WORK_FOR_A_LIST: usize = 14_000_000;
/// A diagram must remember the sign of each number through all its higher bits.
const WORK_FOR_SIGNS: usize = 4;
const TIME_TO_SHRINK: Duration = Duration::from_millis(500);

pub(crate) struct Comparison<'a> {
    /// One formula alone is only asked never to fault.
    pub formulas: Vec<&'a Ssa>,
    pub space: &'a Space,
    /// For a formula that reads these values as one more list, after the parameters.
    pub grundy: Option<&'a GrundyTable>,
    pub budget: &'a Budget,
    /// A share of the usual work.
    pub effort: f64,
}

pub(crate) enum Likeness {
    /// On every input, and neither faults.
    Equal,
    /// On this legal input they differ, or one faults.
    Differ { input: Input, is_shortest: bool },
}

struct WithValues<'a> {
    input: &'a Input,
    comparison: &'a Comparison<'a>,
}

impl Arguments for WithValues<'_> {
    fn parameter(&self, at: usize) -> i128 {
        self.input.parameter(at)
    }

    fn item(&self, list: usize, index: i128) -> i128 {
        let Comparison { grundy, budget, .. } = self.comparison;
        let heaps = (0..list).find(|&at| self.input.list(at).is_some());
        match heaps.zip(*grundy).filter(|_| list == self.input.parameters()) {
            Some((heaps, grundy)) => {
                grundy(self.input.item(heaps, index) as u64, budget).map_or(0, i128::from)
            }
            None => self.input.item(list, index),
        }
    }
}

impl Comparison<'_> {
    pub fn settle(&self) -> Folding<Likeness> {
        let diagrams = &self.diagrams(WORK_FOR_A_PROOF);
        let inputs = ListSpace::of(diagrams, self.space)?;
        let (list, longest) = (inputs.lists[0], inputs.longest(diagrams)?);
        let samples = [
            inputs.parameters_near(diagrams, longest)?,
            inputs.parameters_near(diagrams, longest - 1)?,
        ];
        let items = self.space.item_range(list);
        let may_tabulate =
            inputs.lists.len() == 1 && items.end() - items.start() < MOST_ITEMS_TABULATED;
        if self.grundy.is_none() {
            let fold = Fold::of(&self.formulas, list, &samples, false)?;
            match self.settle_fold(&fold, &inputs, &Alphabet { rows: None }) {
                Err(Unfolded::Diagram(_)) if may_tabulate && is_hard_for_diagrams(&fold) => {}
                settled => return settled,
            }
        } else if !may_tabulate {
            return Err(Unfolded::Other(
                "the heaps have no formula, and are too large for a table".into(),
            ));
        }
        let fold = Fold::of(&self.formulas, list, &samples, true)?;
        let alphabet = Alphabet::tabulated(&fold, self.space, list, self.grundy, self.budget)?;
        self.settle_fold(&fold, &inputs, &alphabet)
    }

    fn diagrams(&self, work: usize) -> Diagrams {
        let for_signs = if self.space.schema.biases().has_signed() { WORK_FOR_SIGNS } else { 1 };
        Diagrams::new(((work * for_signs) as f64 * self.effort) as usize, self.budget)
    }

    fn settle_fold(
        &self,
        fold: &Fold,
        inputs: &ListSpace<'_>,
        alphabet: &Alphabet,
    ) -> Folding<Likeness> {
        let folded = Folded { fold, inputs, alphabet };
        let proof = folded.is_proved(&self.diagrams(WORK_FOR_A_PROOF));
        if proof == Ok(true) {
            return Ok(Likeness::Equal);
        }
        let diagrams = &self.diagrams(WORK_FOR_A_LIST);
        let confirmed = |suspect: &SuspectList| {
            // Often only the length matters, and the least items say so best.
            let plainest =
                SuspectList { parameters: suspect.parameters.clone(), letters: Vec::new() };
            [&plainest, suspect]
                .map(|it| inputs.input(it))
                .into_iter()
                .find(|it| self.differ_at(it))
                .map(|it| self.near_zero(it))
        };
        let (suspect, is_in_order) = folded.short_suspect(diagrams)?;
        if let Some(input) = suspect.as_ref().and_then(confirmed) {
            return Ok(Likeness::Differ { input, is_shortest: is_in_order });
        }
        if suspect.is_none()
            && let Some(input) = folded.long_suspects(diagrams)?.iter().rev().find_map(confirmed)
        {
            let diagrams = &self.diagrams(WORK_FOR_A_PROOF);
            let inputs = &inputs.shorter_than(diagrams, input.items(inputs.lists[0]).len())?;
            return Ok(Likeness::Differ {
                is_shortest: Folded { inputs, ..folded }.is_proved(diagrams) == Ok(true),
                input,
            });
        }
        if suspect.is_some_and(|it| !self.space.holds(&inputs.input(&it), self.budget)) {
            return Err(Unfolded::Other("it is wrong on a list that is no legal input".into()));
        }
        proof?;
        Err(Unfolded::Other(match is_in_order {
            true => "no relation was found among the accumulators that shows them to agree".into(),
            false => "a pass goes backwards, and the order of its items matters".into(),
        }))
    }

    /// Diagrams give the lowest items, which among signed ones are not the smallest.
    fn near_zero(&self, input: Input) -> Input {
        if !self.space.schema.biases().has_signed() {
            return input;
        }
        let is_as_long = |other: &Input| other.lengths() == input.lengths();
        let fails = |other: &Input| Some(is_as_long(other) && self.differ_at(other));
        self.space.shrink(&input, &self.budget.at_most(TIME_TO_SHRINK), fails)
    }

    fn differ_at(&self, input: &Input) -> bool {
        let arguments = WithValues { input, comparison: self };
        let answers = Vec::from_iter(
            self.formulas.iter().map(|it| it.answer(&arguments, &mut Scratch::default())),
        );
        answers.iter().any(|&answer| !answer.is_result() || answer != answers[0])
            && self.space.holds(input, self.budget)
    }
}

fn is_hard_for_diagrams(fold: &Fold) -> bool {
    fold.step.ssa.nodes().iter().any(|node| match node.op {
        Op::Binary(Binary::Mul | Binary::Div | Binary::Rem | Binary::Gcd, ..) | Op::Repeat(_) => {
            true
        }
        Op::Unary(op, ..) => ![Unary::Not, Unary::Neg, Unary::Abs].contains(&op),
        _ => node.ty.is_float(),
    })
}
