//! Makes a [`Solver`] of a method, with one memory for all threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::graph::{Allowance, Fault, Graph, Method};
use crate::game::{Account, Answer, Block, Domain, Input, Player, Solver, panics};

const MAX_FAULTS_KEPT: usize = 1024;
/// Once one case has proved too large, the run is about to end; the next ones get this much less.
const IMPATIENCE: u64 = 32;

pub struct Solving<G, M> {
    name: &'static str,
    reach: Domain,
    pub graph: Arc<G>,
    memory: Mutex<Memory<M>>,
    /// Whether any solver of this game has given up on a case.
    gave_up: Arc<AtomicBool>,
}

struct Memory<M> {
    method: Option<M>,
    /// A fault may take seconds to find, and is asked for again to be explained.
    faults: BTreeMap<Input, Fault>,
}

impl<G: Graph, M: Method<G>> Solving<G, M> {
    pub fn new(
        name: &'static str,
        reach: Domain,
        graph: &Arc<G>,
        gave_up: &Arc<AtomicBool>,
    ) -> Arc<Self> {
        let memory = Mutex::new(Memory { method: None, faults: BTreeMap::new() });
        Arc::new(Self { name, reach, graph: graph.clone(), memory, gave_up: gave_up.clone() })
    }

    /// Puts a question of its own to the method.
    pub fn ask<T>(
        &self,
        question: impl Fn(&mut M, &mut Allowance) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.attempt(&mut self.lock().method, &mut self.allowance(), question)
    }

    fn allowance(&self) -> Allowance {
        Allowance::new(M::WORK / if self.gave_up.load(Ordering::Relaxed) { IMPATIENCE } else { 1 })
    }

    fn lock(&self) -> MutexGuard<'_, Memory<M>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn attempt<T>(
        &self,
        method: &mut Option<M>,
        allowance: &mut Allowance,
        question: impl Fn(&mut M, &mut Allowance) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            let was_empty = method.is_none();
            let known = method.get_or_insert_with(|| M::new(&self.graph));
            match panics::catch(|| question(known, allowance)) {
                Ok(Err(Fault::Full(_))) if !was_empty => *method = None,
                Ok(Err(full @ Fault::Full(_))) => {
                    *method = None;
                    return Err(full);
                }
                Ok(answer) => return answer,
                Err(message) => {
                    *method = None;
                    return Err(Fault::on_line(None, format!("the rules panicked: {message}")));
                }
            }
        }
    }

    fn case(
        &self,
        memory: &mut Memory<M>,
        input: &Input,
        allowance: &mut Allowance,
    ) -> Result<bool, Fault> {
        if let Some(fault) = memory.faults.get(input) {
            return Err(fault.clone());
        }
        let wins = self.attempt(&mut memory.method, allowance, |method, allowance| {
            method.mover_wins(&self.graph, &self.graph.start(input)?, allowance)
        });
        wins.inspect_err(|fault| {
            let is_too_large = matches!(fault, Fault::TooLarge(_) | Fault::Full(_));
            self.gave_up.fetch_or(is_too_large, Ordering::Relaxed);
            if memory.faults.len() < MAX_FAULTS_KEPT && !matches!(fault, Fault::Interrupted) {
                memory.faults.insert(*input, fault.clone());
            }
        })
    }
}

impl<G: Graph, M: Method<G>> Solver for Solving<G, M> {
    fn name(&self) -> &str {
        self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    /// Leaves the rest of a block unanswered after a fault, or once it has cost too much.
    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        answers.fill(Answer::Unanswered);
        let (mut memory, mut spent) = (self.lock(), 0);
        for (input, answer) in block.cases().zip(answers) {
            let mut allowance = self.allowance();
            let granted = allowance.left();
            *answer = match self.case(&mut memory, &input, &mut allowance) {
                Ok(wins) => Player::first_if(wins).into(),
                Err(Fault::Interrupted) => Answer::Unanswered,
                Err(_) => Answer::Crash,
            };
            spent += granted - allowance.left();
            if answer.winner().is_none() || spent > 2 * M::WORK {
                return;
            }
        }
    }

    fn account(&self, input: &Input) -> Account {
        let mut allowance = self.allowance();
        let detail = self.case(&mut self.lock(), input, &mut allowance).err().map(|it| it.cause());
        Account { got: detail.as_ref().map(|_| "no verdict".to_owned()), detail, input_file: None }
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.name.to_owned())
    }
}
