//! Makes a [`Solver`] of a method, with one memory for all threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::graph::{Allowance, Graph, Method, Unsolved};
use crate::model::{Answer, Block, Budget, Diagnostic, Domain, Input, Solver};
use crate::support::lock;
use crate::support::panics;

const MAX_FAULTS_KEPT: usize = 1024;
/// Once one case has proved too large, the next ones get this much less.
const LESS_AFTER_GIVING_UP: u64 = 32;

pub struct Solving<G, M> {
    name: &'static str,
    reach: Domain,
    pub graph: Arc<G>,
    /// Whether the game has a word for a draw.
    may_draw: bool,
    memory: Mutex<Memory<M>>,
    /// Whether any solver of this game has given up on a case.
    gave_up: Arc<AtomicBool>,
    /// Whether this one has left a case unanswered, for any reason.
    fell_short: AtomicBool,
}

struct Memory<M> {
    method: Option<M>,
    /// A fault may take seconds to find, and is asked for again to be explained.
    faults: BTreeMap<Input, Unsolved>,
}

impl<G: Graph, M: Method<G>> Solving<G, M> {
    pub fn new(
        name: &'static str,
        reach: Domain,
        graph: &Arc<G>,
        gave_up: &Arc<AtomicBool>,
    ) -> Arc<Self> {
        Self::drawing(name, reach, graph, gave_up, false)
    }

    /// For a method that may find a draw, which is a fault unless the game `may_draw`.
    pub fn drawing(
        name: &'static str,
        reach: Domain,
        graph: &Arc<G>,
        gave_up: &Arc<AtomicBool>,
        may_draw: bool,
    ) -> Arc<Self> {
        let memory = Mutex::new(Memory { method: None, faults: BTreeMap::new() });
        Arc::new(Self {
            name,
            reach,
            graph: graph.clone(),
            may_draw,
            memory,
            gave_up: gave_up.clone(),
            fell_short: AtomicBool::new(false),
        })
    }

    /// Goes on from what this method has worked out.
    pub fn remember(&self, method: M) {
        lock(&self.memory).method = Some(method);
    }

    /// Puts a question of its own to the method.
    pub fn ask<T>(
        &self,
        budget: &Budget,
        question: impl Fn(&mut M, &mut Allowance) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        let mut allowance = Allowance::new(self.work_for_a_case(), budget);
        let answer = self.attempt(&mut lock(&self.memory).method, &mut allowance, question);
        answer.inspect_err(|_| budget.waste(allowance.time_spent()))
    }

    fn work_for_a_case(&self) -> u64 {
        M::WORK / if self.gave_up.load(Ordering::Relaxed) { LESS_AFTER_GIVING_UP } else { 1 }
    }

    /// Asks again of an empty memory if it was full. A memory that is full or has panicked is dropped.
    fn attempt<T>(
        &self,
        method: &mut Option<M>,
        allowance: &mut Allowance,
        question: impl Fn(&mut M, &mut Allowance) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        loop {
            let was_empty = method.is_none();
            let known = method.get_or_insert_with(|| M::new(&self.graph));
            match panics::catch(|| question(known, allowance)) {
                Ok(Err(Unsolved::Full(_))) if !was_empty => *method = None,
                Ok(Err(full @ Unsolved::Full(_))) => {
                    *method = None;
                    return Err(full);
                }
                Ok(answer) => return answer,
                Err(message) => {
                    *method = None;
                    return Err(Unsolved::on_line(None, format!("the rules panicked: {message}")));
                }
            }
        }
    }

    fn case(
        &self,
        memory: &mut Memory<M>,
        input: &Input,
        allowance: &mut Allowance,
        budget: &Budget,
    ) -> Result<Answer, Unsolved> {
        let size = &self.graph.biases().ranked(input);
        if let Some(fault) = memory.faults.get(input)
            && !(matches!(fault, Unsolved::TooLarge(_)) && budget.has_forgotten(size))
        {
            return Err(fault.clone());
        }
        if self.fell_short.load(Ordering::Relaxed) && budget.is_too_large(size) {
            return Err(Unsolved::TooLarge(Budget::TOO_LARGE.to_owned()));
        }
        let verdict = self.attempt(&mut memory.method, allowance, |method, allowance| {
            let start = self.graph.start(input)?;
            let verdict = method.verdict(&self.graph, &start, allowance)?;
            worded(verdict, self.may_draw, || self.graph.show(&start))
        });
        verdict.inspect_err(|fault| {
            let is_too_large = matches!(fault, Unsolved::TooLarge(_) | Unsolved::Full(_));
            // Another run may have more time.
            let is_lasting = !allowance.is_out_of_time && !matches!(fault, Unsolved::Interrupted);
            self.gave_up.fetch_or(is_too_large && is_lasting, Ordering::Relaxed);
            self.fell_short.store(true, Ordering::Relaxed);
            if is_too_large && !budget.is_late() {
                budget.waste(allowance.time_spent());
                budget.mark_too_large(size);
            }
            if memory.faults.len() < MAX_FAULTS_KEPT && is_lasting {
                memory.faults.insert(input.clone(), fault.clone());
            }
        })
    }
}

/// Refuses a draw for which the game has no word.
pub fn worded(
    verdict: Answer,
    may_draw: bool,
    place: impl FnOnce() -> String,
) -> Result<Answer, Unsolved> {
    if verdict == Answer::Draw && !may_draw {
        let cause = format!("the game is drawn at {}, but `verdicts` has no third word", place());
        return Err(Unsolved::on_line(None, cause));
    }
    Ok(verdict)
}

impl<G: Graph, M: Method<G>> Solver for Solving<G, M> {
    fn name(&self) -> &str {
        self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn may_give_up(&self) -> bool {
        true
    }

    /// Leaves the rest of a block unanswered after a fault, or once it has cost too much.
    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        answers.fill(Answer::Unanswered);
        let (mut memory, mut spent) = (lock(&self.memory), 0);
        // One position may have millions of moves, and the clock is read only between positions.
        if budget.is_late() {
            return;
        }
        let mut allowance = Allowance::new(0, budget);
        for (input, answer) in block.cases().zip(answers) {
            allowance.renew(self.work_for_a_case());
            let granted = allowance.left();
            *answer = match self.case(&mut memory, &input, &mut allowance, budget) {
                Ok(verdict) => verdict,
                Err(Unsolved::Rules(_)) => return *answer = Answer::Crash,
                Err(_) if budget.is_spent() => return,
                Err(_) => Answer::Unanswered,
            };
            spent += if allowance.is_out_of_time { 0 } else { granted - allowance.left() };
            if spent > 2 * M::WORK {
                return;
            }
        }
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        let mut allowance = Allowance::new(self.work_for_a_case(), budget);
        let detail = self
            .case(&mut lock(&self.memory), input, &mut allowance, budget)
            .err()
            .map(|it| it.cause());
        Diagnostic::of_no_verdict(detail)
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.name.to_owned())
    }
}
