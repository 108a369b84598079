//! Finds neighbouring inputs with different answers, by bisection.
//!
//! Rounding, or `<` for `<=`, moves such a threshold by so little that no random draw falls between
//! the old place and the new. Between two long lists, it is where the game is tied.

use std::ops::ControlFlow;
use std::time::Instant;

use rayon::prelude::*;

use super::edges;
use super::sampler::Sampler;
use super::tactic::{Promise, RulesTime, Tactic};
use crate::engine::Stop;
use crate::model::{Answer, Budget, Input};
use crate::problem::{Generator, SizeClass};

/// They go in step, since a reference may have a program to start for each question.
const BRACKETS: usize = 32;
const BRACKETS_OF_LISTS: usize = 8;
/// After so many turns without a new input, it has met all thresholds or can follow none.
const BARREN_TURNS: u32 = 12;

pub(super) struct Thresholds<'a> {
    generator: Generator<'a>,
    /// It takes the last that can be judged.
    classes: Vec<SizeClass>,
    open: Vec<Bracket>,
    rules: RulesTime,
    has_closed_some: bool,
    barren_turns: u32,
}

/// Two inputs of the same lengths with different answers, the smaller first.
type Bracket = [(Input, Answer); 2];

impl<'a> Thresholds<'a> {
    pub fn new(sampler: &Sampler<'a>, classes: Vec<SizeClass>) -> Self {
        let (open, rules) = Default::default();
        Self {
            generator: sampler.generator(),
            classes,
            open,
            rules,
            has_closed_some: false,
            barren_turns: 0,
        }
    }

    fn open_brackets(&mut self, sampler: &Sampler<'_>, budget: &Budget) {
        let (generator, has_lists) = (&mut self.generator, sampler.judge.problem.has_lists());
        let has_a_solution = sampler.judge.references().solution().is_some();
        let judged = self.classes.iter().rfind(|&&it| has_a_solution || sampler.is_in_reach(it));
        let class = *judged.unwrap_or(&self.classes[0]);
        let draws = match has_lists {
            false => generator.sized(class, BRACKETS, budget),
            true if generator.chance(1, 3) => generator.sized(class, BRACKETS_OF_LISTS, budget),
            true => generator.lopsided(class, BRACKETS_OF_LISTS, budget),
        };
        let pair = |one: Input| Some([generator.far_from(&one)?, one]);
        let mut ends = Vec::from_iter(draws.into_iter().filter_map(pair).flatten());
        ends.as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.sort());
        let solved = solved(sampler, ends, budget);
        let differ =
            |[low, high]: &&Bracket| low.1 != high.1 && low.1.is_result() && high.1.is_result();
        self.open = solved.as_chunks().0.iter().filter(differ).cloned().collect();
    }

    /// Halves each bracket, and gives the inputs that are worth a run. One that meets an illegal or
    /// unanswered input is given up.
    fn step(&mut self, sampler: &Sampler<'_>, budget: &Budget) -> Vec<Input> {
        let (mut brackets, mut middles, mut worth_a_run) = (Vec::new(), Vec::new(), Vec::new());
        for bracket in std::mem::take(&mut self.open) {
            match sampler.space.halfway(&bracket[0].0, &bracket[1].0) {
                Some(middle) => {
                    middles.push(middle);
                    brackets.push(bracket);
                }
                None => worth_a_run.extend(bracket.map(|(input, _)| input)),
            }
        }
        for (mut bracket, middle) in brackets.into_iter().zip(solved(sampler, middles, budget)) {
            if !middle.1.is_result() {
                worth_a_run.extend(middle.1.kind().map(|_| middle.0));
                continue;
            }
            // The upper half comes first, since rounding does more harm to larger numbers.
            let end = usize::from(middle.1 == bracket[1].1);
            bracket[end] = middle;
            self.open.push(bracket);
        }
        worth_a_run
    }
}

impl Tactic for Thresholds<'_> {
    fn take_turn(
        &mut self,
        sampler: &mut Sampler<'_>,
        budget: &Budget,
    ) -> ControlFlow<Stop, Promise> {
        let (started, steering, taken) =
            (Instant::now(), &budget.past_the_rules(), sampler.taken.len());
        if self.open.is_empty() {
            self.open_brackets(sampler, steering);
        }
        let (mut inputs, turn) = (Vec::new(), sampler.time_for_a_turn());
        while !self.open.is_empty() && !budget.is_spent() {
            inputs.extend(self.step(sampler, steering));
            if turn.is_some_and(|turn| started.elapsed() > turn) {
                break;
            }
        }
        if self.open.is_empty() && !std::mem::replace(&mut self.has_closed_some, true) {
            // These are slow to solve, so they wait until the draws have begun.
            inputs.extend(sampler.space.legal_among(edges::hard_to_factor(sampler.space), budget));
        }
        if sampler.judge.references().solution().is_some() {
            sampler.try_past_the_rules(inputs, budget)?;
        } else {
            self.rules.count(started.elapsed());
            self.rules.try_batch(sampler, budget, |sampler, budget| {
                let [solved, _] = sampler.split_by_reach(inputs, budget);
                solved
            })?;
        }
        self.barren_turns = if sampler.taken.len() > taken { 0 } else { self.barren_turns + 1 };
        ControlFlow::Continue(if self.barren_turns > BARREN_TURNS {
            Promise::Low
        } else {
            Promise::Usual
        })
    }

    fn has_work_left(&self) -> bool {
        !self.has_closed_some
    }
}

/// Each input with its answer. An illegal one is unanswered.
///
/// Where only slow rules could judge, the candidate answers. If it changes its answer in the wrong
/// place, it is wrong on one side of that too.
fn solved(sampler: &Sampler<'_>, inputs: Vec<Input>, budget: &Budget) -> Vec<(Input, Answer)> {
    let (references, legal) =
        (sampler.judge.references(), sampler.space.legal_among(inputs.clone(), budget));
    let asks_the_candidate = references.solution().is_none() && sampler.may_fall_short();
    let candidate = sampler.judge.candidates[0];
    let answer = |inputs| match asks_the_candidate {
        true => candidate.answer_list(inputs, budget),
        false => references.answer_list(inputs, budget).0,
    };
    let for_a_thread = legal.len().div_ceil(rayon::current_num_threads()).max(1);
    let answers = legal.par_chunks(for_a_thread).flat_map_iter(answer);
    let mut answered = legal.iter().zip(answers.collect::<Vec<_>>()).peekable();
    let with_its_answer = |input: Input| {
        let answer = answered.next_if(|it| *it.0 == input).map_or(Answer::Unanswered, |it| it.1);
        (input, answer)
    };
    inputs.into_iter().map(with_its_answer).collect()
}
