//! The engines, each on candidates whose wrong inputs are known.

mod audits;
mod checkpoints;
#[cfg(feature = "parsers")]
mod choosing;
mod covering;
#[cfg(feature = "parsers")]
mod exploring;
mod patterns;
mod planted;
mod sampling;
mod sharding;
mod stopping;
mod suspects;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::{Engine, Plan, check};
use crate::game::{Account, Answer, Block, Domain, Function, Game, Input, Player, Solver, Source};
use crate::games;
use crate::judge::{Evidence, Outcome, Shard, Verdict};

fn by_the_rules(input: &[u64]) -> Player {
    match *input {
        [stones] => Player::first_if(stones % 7 > 1),
        [towers, height] => Player::first_if(towers % 2 == 1 && height > 1),
        _ => unreachable!(),
    }
}

fn wrong_where(game: &Game, is_wrong: fn(&[u64]) -> bool) -> Arc<dyn Solver> {
    let flipped = move |v: &[u64]| if is_wrong(v) { !by_the_rules(v) } else { by_the_rules(v) };
    Function::new("planted", game.full_limits).plain(flipped)
}

fn plan(game: &Game, over: &[&str], engine: Option<Engine>) -> Plan {
    Plan { engine, budget: Duration::from_secs(60), ..Plan::new(game.domain(over).unwrap()) }
}

fn run(game: &Game, candidate: &dyn Solver, plan: &Plan) -> Outcome {
    check(game, &[candidate], plan).unwrap()
}

fn first(outcome: &Outcome) -> Vec<u64> {
    outcome.first_wrong[0].as_ref().unwrap().input.to_vec()
}

/// Stands for a program: it reads files of cases, and remembers them.
struct Program {
    inner: Arc<dyn Solver>,
    file_cases: usize,
    files: Mutex<Vec<Vec<Input>>>,
}

impl Program {
    fn of(inner: Arc<dyn Solver>, file_cases: usize) -> Self {
        Self { inner, file_cases, files: Mutex::default() }
    }

    fn files(self) -> Vec<Vec<Input>> {
        self.files.into_inner().unwrap()
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn reach(&self) -> Domain {
        self.inner.reach()
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        self.files.lock().unwrap().push(block.cases().collect());
        self.inner.answer(block, answers);
    }

    fn account(&self, input: &Input) -> Account {
        self.inner.account(input)
    }

    fn source(&self) -> Option<&Source> {
        self.inner.source()
    }

    fn file_cases(&self) -> usize {
        self.file_cases
    }

    fn is_program(&self) -> bool {
        true
    }
}

/// How long a run goes on before it turns to sampling, or ends.
fn time_before_sampling(game: &Game, candidate: &dyn Solver, plan: &Plan) -> Duration {
    let (started, turned) = (Instant::now(), Arc::new(OnceLock::new()));
    let heard = turned.clone();
    let progress =
        move |doing: &str, _| _ = (doing == "sampling").then(|| heard.set(Instant::now()));
    run(game, candidate, &Plan { progress: Arc::new(progress), ..plan.clone() });
    *turned.get_or_init(Instant::now) - started
}
