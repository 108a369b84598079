//! Finds an input for each side of each branch of a text, or shows that none takes it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::Prover;
use super::folds::{Comparison, Likeness};
use crate::ir::diagram::{Diagrams, Word};

use crate::ir::{Scratch, Side, Ssa};
use crate::model::{Answer, Budget, Input, Player, Regions, Shape};
use crate::problem::Space;

/// Work is counted and not timed, so that a slow machine finds no less. A poll takes about half a
/// millisecond, and the diagrams' work about a tenth of a second.
const POLLS_AT_FIRST: u32 = 8;
const POLLS_FOR_A_SIDE: u32 = 200;
const POLLS_IN_ALL: u32 = 800;
const DIAGRAM_WORK: usize = 4_000_000;
const EFFORT_FOR_A_FOLD: f64 = 0.15;
const ITERATIONS_FOR_A_GUESS: u64 = 1 << 11;
/// An input that needs more is too dear to run on a real program.
pub(crate) const MOST_ITERATIONS_RUN: u64 = 1 << 21;
const TRIES_AT_ONCE: usize = 16;

pub(crate) struct Witnesses {
    /// Between them they take every side that any input does, but for the `missing`.
    pub inputs: Vec<Input>,
    /// The sides for which no input was found, though there may be one.
    pub missing: Vec<Side>,
}

struct WitnessSearch<'a> {
    marked: &'a Ssa,
    sides: &'a [Side],
    space: &'a Space,
    budget: &'a Budget,
    /// For each side, the answers of the inputs that take it. A slip may show in only one of them.
    answers: Vec<BTreeSet<Answer>>,
    inputs: Vec<Input>,
    polls_left: Cell<u32>,
    diagrams: Diagrams,
}

/// `marked` has its sides marked. The `guesses` are legal inputs, the cheapest to run first.
pub(crate) fn witnesses(
    marked: &Ssa,
    space: &Space,
    guesses: &[Input],
    budget: &Budget,
) -> Witnesses {
    let mut sides = marked.sides();
    // A side that no proof has looked at must not go short of work.
    sides.sort_by_key(|side| !side.is_idle);
    let mut search = WitnessSearch {
        marked,
        sides: &sides,
        space,
        budget,
        answers: vec![BTreeSet::new(); sides.len()],
        inputs: Vec::new(),
        polls_left: Cell::new(POLLS_IN_ALL),
        diagrams: Diagrams::new(DIAGRAM_WORK, budget),
    };
    for guess in guesses.iter().take_while(|_| !budget.is_spent()) {
        search.consider(guess, ITERATIONS_FOR_A_GUESS);
    }
    let missing = (0..sides.len()).filter(|&at| !search.settle(at));
    Witnesses { missing: missing.map(|at| sides[at].clone()).collect(), inputs: search.inputs }
}

impl WitnessSearch<'_> {
    /// Keeps an input if it brings some side a new answer.
    fn consider(&mut self, input: &Input, iterations: u64) {
        let scratch = &mut Scratch::default();
        let answer = self.marked.answer_within(iterations, input, scratch);
        if scratch.iterations > iterations {
            return;
        }
        let mut is_new = false;
        for (side, answers) in self.sides.iter().zip(&mut self.answers) {
            if side.marks.iter().any(|mark| scratch.marks.contains(mark)) {
                is_new |= answers.insert(answer);
            }
        }
        if is_new {
            self.inputs.push(input.clone());
        }
    }

    /// Says whether the side has an input, or was shown to have none.
    fn settle(&mut self, at: usize) -> bool {
        if self.budget.is_spent() || self.answers[at].len() > 1 {
            return !self.answers[at].is_empty();
        }
        let formula = self.marked.crashing_on(&self.sides[at]);
        if self.space.schema.has_lists() {
            return !self.answers[at].is_empty() || self.settles(at, self.by_folds(&formula));
        }
        self.settles(at, self.by_cells(&formula, POLLS_AT_FIRST))
            || self.settles(at, self.by_diagrams(&formula))
            || self.settles(at, self.by_cells(&formula, POLLS_FOR_A_SIDE))
    }

    /// A search gives nothing if it gave up, and no input if there is none.
    fn settles(&mut self, at: usize, found: Option<Vec<Input>>) -> bool {
        let is_unreachable = found.as_ref().is_some_and(Vec::is_empty);
        let mut iterations = MOST_ITERATIONS_RUN;
        for input in self.space.legal_among(found.unwrap_or_default(), self.budget) {
            if self.answers[at].len() > 1 || self.budget.is_spent() {
                break;
            }
            self.consider(&input, iterations);
            iterations = ITERATIONS_FOR_A_GUESS.max(iterations / 4);
        }
        is_unreachable || !self.answers[at].is_empty()
    }

    fn by_cells(&self, formula: &Ssa, most_polls: u32) -> Option<Vec<Input>> {
        let over = self.space.over;
        let shape = Shape::Classes(vec![(over.into(), Player::First)]);
        let prover = Prover::new(&[formula], &Regions { argument: String::new(), shape });
        let (found, left) = (RefCell::new(Vec::new()), &self.polls_left);
        let last = left.get().saturating_sub(most_polls);
        let keep_going = || {
            left.set(left.get().saturating_sub(1));
            left.get() > last && found.borrow().is_empty() && !self.budget.is_spent()
        };
        let is_whole = prover.settle(&over, &keep_going, &mut |cell, _, answers| {
            if answers == [Answer::Crash] {
                found
                    .borrow_mut()
                    .extend(cell.inputs().take(TRIES_AT_ONCE).chain([cell.high.into()]));
            }
        });
        let mut found = found.into_inner();
        found.sort();
        found.truncate(4 * TRIES_AT_ONCE);
        (is_whole || !found.is_empty()).then_some(found)
    }

    fn by_folds(&self, formula: &Ssa) -> Option<Vec<Input>> {
        let (space, budget) = (self.space, self.budget);
        let comparison = Comparison {
            formulas: vec![formula],
            space,
            grundy: None,
            budget,
            effort: EFFORT_FOR_A_FOLD,
        };
        match comparison.settle().ok()? {
            Likeness::Equal => Some(Vec::new()),
            Likeness::Differ { input, .. } => Some(vec![input]),
        }
    }

    fn by_diagrams(&self, formula: &Ssa) -> Option<Vec<Input>> {
        let (diagrams, over) = (&self.diagrams, &self.space.over);
        let answers = diagrams.answers(formula, &Word::parameters(over)).ok()?;
        let Some(taking) = answers.get(&Answer::Crash) else { return Some(Vec::new()) };
        let legal = diagrams.and(taking, &self.space.diagram(diagrams).ok()?).ok()?;
        Some(legal.smallest(over, TRIES_AT_ONCE).into_iter().map(Input::from).collect())
    }
}
