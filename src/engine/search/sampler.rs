//! Runs the inputs that a search chooses, each once, and keeps what they show.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::{edges, numbers};
use crate::engine::cover::{Cover, Covered, Pace};
use crate::engine::{Progress, Stop};
use crate::judge::{Findings, Judge, Shard};
use crate::model::{Budget, Input, Landmarks};
use crate::problem::{Generator, SizeClass, Space};
use crate::program::Program;

const LANDMARKS_IN_A_BATCH: usize = 4096;
/// Cases differ widely in cost, so the clock is read after this many at most.
const CASES_BETWEEN_LOOKS: usize = 200;
/// A long list that fails for its length would use up any time.
const TIME_WITHOUT_SHRINKING: Duration = Duration::from_millis(1500);
const TURNS_IN_A_SEARCH: u32 = 400;
const SHORTEST_TURN: Duration = Duration::from_millis(10);

pub(crate) struct Sampling<'a> {
    pub seed: u64,
    /// Sets the number of draws.
    pub time: Duration,
    pub shard: Shard,
    /// Inputs that once failed.
    pub replay: &'a [Input],
    /// What the traces of earlier searches have kept.
    pub corpus: &'a [Input],
    pub progress: &'a Progress,
}

pub(crate) struct Sampler<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) sampling: Sampling<'a>,
    pub(super) space: &'a Space,
    /// Whether an input is still to be tried, as far as earlier stages go.
    is_open: &'a dyn Fn(&Input) -> bool,
    /// Whether no process is run and no case given up, so that no choice need rest on the clock.
    pub(super) is_steady: bool,
    /// The numbers in the candidates' texts.
    pub(super) mentioned: BTreeSet<u64>,
    generators: Cell<u64>,
    pace: Pace,
    quickest_batch: Option<Duration>,
    /// The end of the largest size class of which the rules have solved an input.
    reach: u64,
    /// The [`Space::key`] of each input that the search took up.
    pub taken: HashSet<u128>,
    pub findings: Findings,
    /// The largest corner of which every case was tried: in words, and its extent.
    pub exhausted: Option<(String, Option<[u64; 2]>)>,
    /// The inputs that a later search should trace first.
    pub corpus: BTreeSet<Input>,
    /// A wrong input that is known already. Only a smaller one is then worth seeking.
    pub earlier_find: Option<Input>,
}

/// Breaks with the reason to try no more.
pub(super) type Flow = ControlFlow<Stop>;

impl<'a> Sampler<'a> {
    pub fn new(
        judge: &Judge<'a>,
        sampling: Sampling<'a>,
        space: &'a Space,
        is_open: &'a dyn Fn(&Input) -> bool,
    ) -> Self {
        let (references, candidates) = (judge.references(), judge.candidates.iter());
        let texts = candidates.clone().filter_map(|candidate| candidate.text.as_deref());
        Self {
            judge: judge.running_all(),
            corpus: sampling.corpus.iter().cloned().collect(),
            sampling,
            space,
            is_open,
            is_steady: !references.may_fall_short(&space.over)
                && references.solvers().all(|it| !it.is_program())
                && candidates.clone().all(|it| !it.is_program()),
            mentioned: texts.flat_map(numbers::mentioned).collect(),
            generators: Cell::new(0),
            pace: Pace::of(judge),
            quickest_batch: None,
            reach: 0,
            taken: HashSet::new(),
            findings: judge.no_findings(),
            exhausted: None,
            earlier_find: None,
        }
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &'a Program> {
        self.judge.candidates.iter().filter_map(|candidate| candidate.program.as_deref())
    }

    /// Each draws other inputs, so what one tactic gets does not rest on how far another has come.
    pub(super) fn generator(&self) -> Generator<'a> {
        let number = self.generators.replace(self.generators.get() + 1);
        let mut generator = self.space.generator(self.sampling.seed ^ number.reverse_bits());
        generator.numbers = self.mentioned.iter().copied().collect();
        generator
    }

    /// Long enough that starting a slow program is not most of it. Nothing in a steady search.
    pub(super) fn time_for_a_turn(&self) -> Option<Duration> {
        let least = SHORTEST_TURN.max(2 * self.quickest_batch.unwrap_or_default());
        (!self.is_steady).then(|| least.max(self.sampling.time / TURNS_IN_A_SEARCH))
    }

    pub(super) fn may_fall_short(&self) -> bool {
        self.judge.references().may_fall_short(&self.space.over)
    }

    pub(super) fn judged_by_the_rules(&self) -> u128 {
        self.findings.compared.saturating_sub(self.findings.reach.on_trust)
    }

    /// Whether the rules are worth asking: they have solved an input of the class below.
    pub(super) fn is_in_reach(&self, class: SizeClass) -> bool {
        class.least <= self.reach.saturating_add(1) || !self.may_fall_short()
    }

    pub(super) fn reach_to(&mut self, class: SizeClass) {
        self.reach = self.reach.max(class.most);
    }

    /// For inputs that were chosen without regard to the space. Integers are no inputs of a space
    /// of lists, so there they all drop out.
    pub(super) fn try_if_legal(&mut self, inputs: Vec<Input>, budget: &Budget) -> Flow {
        self.try_batch(self.space.legal_among(inputs, budget), budget)
    }

    /// Tries those of these legal inputs that are new.
    pub(super) fn try_batch(&mut self, mut batch: Vec<Input>, budget: &Budget) -> Flow {
        let found = self.earlier_find.clone().or_else(|| self.findings.first_sought());
        let meets_the_find = found.is_some_and(|it| batch.contains(&it));
        batch.retain(|input| self.is_ours(input) && self.taken.insert(self.space.key(input).0));
        let tried = |findings: &Findings| findings.compared + findings.left_out;
        let (before, finds) = (tried(&self.findings), self.findings.sought().count());
        let (done, stop) = self.run(&batch, budget);
        if stop == Stop::OutOfTime && tried(&self.findings) == before + done as u128 {
            // These were not run, so a later batch may have them.
            self.give_back(&batch[done..]);
        }
        let has_taken_all =
            self.space.as_box().is_some_and(|it| it.cases() == self.taken.len() as u128);
        let has_a_find = meets_the_find || self.findings.sought().count() > finds;
        if stop != Stop::Finished || has_taken_all || has_a_find {
            return Flow::Break(stop);
        }
        Flow::Continue(())
    }

    /// The same without the slow rules. What no solution judges is only run, and is not counted.
    pub(super) fn try_past_the_rules(&mut self, mut batch: Vec<Input>, budget: &Budget) -> Flow {
        batch.retain(|input| self.is_new(input));
        let (compared, left_out, reach) =
            (self.findings.compared, self.findings.left_out, self.findings.reach.clone());
        let flow = self.try_batch(batch.clone(), &budget.past_the_rules());
        if self.findings.compared > compared || self.findings.is_dead_end() {
            return flow;
        }
        (self.findings.left_out, self.findings.reach) = (left_out, reach);
        self.give_back(&batch);
        Stop::of(budget).map_or(Flow::Continue(()), Flow::Break)
    }

    /// The new inputs that the references solve within the budget, and those that they give up. These
    /// are not taken up, so that they may come again when the rules have more time.
    pub(super) fn split_by_reach(
        &self,
        mut inputs: Vec<Input>,
        budget: &Budget,
    ) -> [Vec<Input>; 2] {
        if !self.may_fall_short() {
            return [inputs, Vec::new()];
        }
        inputs.retain(|input| self.is_new(input));
        let biases = self.judge.problem.biases;
        inputs.sort_by_cached_key(|input| (input.size(), biases.ranked(input).point()));
        let (answers, failure) = self.judge.references().answer_list(&inputs, budget);
        let mut solved = answers.into_iter().map(|answer| answer.is_result() || failure.is_some());
        inputs.into_iter().partition::<Vec<_>, _>(|_| solved.next() == Some(true)).into()
    }

    fn is_new(&self, input: &Input) -> bool {
        self.is_ours(input) && !self.taken.contains(&self.space.key(input).0)
    }

    fn give_back(&mut self, inputs: &[Input]) {
        for input in inputs {
            self.taken.remove(&self.space.key(input).0);
        }
    }

    /// Runs once more those of the inputs that were taken up, and so may have been left out. Says
    /// whether all were judged and right. Only a find adds to the findings.
    pub(super) fn judges_again(&mut self, inputs: &[Input], budget: &Budget) -> bool {
        let is_taken = |input: &&Input| self.taken.contains(&self.space.key(input).0);
        let again = Vec::from_iter(inputs.iter().filter(is_taken).cloned());
        let mut findings = self.judge.no_findings();
        self.judge.compare_list(&again, CASES_BETWEEN_LOOKS, &|| true, &mut findings, budget);
        self.findings.include(&findings);
        findings.compared == again.len() as u128 && findings.first_sought().is_none()
    }

    fn is_ours(&self, input: &Input) -> bool {
        let shard = self.sampling.shard;
        let is_in_the_shard = || {
            let (key, keys) = self.space.key(input);
            shard.holds(key, keys)
        };
        (self.is_open)(input) && (shard.count == 1 || is_in_the_shard())
    }

    /// Runs a batch on every thread. Gives how many of its first inputs were all tried, and why it
    /// stopped.
    fn run(&mut self, batch: &[Input], budget: &Budget) -> (usize, Stop) {
        if batch.is_empty() {
            return (0, Stop::of(budget).unwrap_or(Stop::Finished));
        }
        let (judge, started) = (&self.judge, Instant::now());
        if !self.is_steady {
            self.pace = Pace::sharing(batch.len(), judge);
        }
        let work = |places: Range<u128>,
                    keep_going: &dyn Fn() -> bool,
                    findings: &mut Findings,
                    budget: &Budget| {
            let inputs = &batch[places.start as usize..places.end as usize];
            judge.compare_list(inputs, CASES_BETWEEN_LOOKS, keep_going, findings, budget)
        };
        let total = batch.len() as u128;
        let mut covered = Covered { next: 0, findings: judge.no_findings() };
        let cover = Cover { total, shard: Shard::WHOLE, work: &work, budget, watch: &mut |_| None };
        let (beyond, stop) = cover.run(&mut covered, &mut self.pace);
        self.findings.merge(&beyond);
        self.findings.merge(&covered.findings);
        if covered.findings.compared > 0 {
            self.quickest_batch = self.quickest_batch.into_iter().chain([started.elapsed()]).min();
        }
        (covered.next as usize, stop)
    }

    /// Looks for a smaller input that fails too, and adds the smallest to the findings.
    /// One that `is_unjudged` fails by a fault, which needs no reference.
    pub fn shrink(&mut self, failing: &Input, is_unjudged: bool, budget: &Budget) -> Stop {
        budget.forget_too_large();
        let (judge, mut smallest) = (&self.judge, None::<Findings>);
        // A solution may have judged it alone, and be the one that is wrong.
        let references = judge.references();
        let mut fault = references.solution().and_then(|_| {
            let failure = references.answer_list(std::slice::from_ref(failing), budget).1?;
            Some(failure.describe(judge.problem, budget))
        });
        // The solution judges what the rules cannot solve at once.
        let hurried = references.solution().map(|_| budget.per_case(Duration::ZERO));
        let budget = hurried.as_ref().unwrap_or(budget);
        let mut shrunk = Instant::now();
        self.space.shrink(failing, budget, |input| {
            let has_stalled = !self.is_steady && shrunk.elapsed() > TIME_WITHOUT_SHRINKING;
            if has_stalled
                || fault.is_some()
                || smallest.as_ref().is_some_and(Findings::is_dead_end)
            {
                return None;
            }
            if !self.is_ours(input) {
                return Some(false);
            }
            let mut findings = judge.compare_one(input, budget);
            if findings.compared + findings.left_out == 0 {
                findings = judge.run_unjudged(std::slice::from_ref(input), budget);
            }
            if references.solution().is_some() {
                fault.clone_from(&findings.reference_fault);
            }
            let fails = findings
                .sought()
                .first()
                .is_some_and(|it| is_unjudged || it.1.expected.is_result());
            if fails {
                (smallest, shrunk) = (Some(findings), Instant::now());
            }
            Some(fails)
        });
        self.findings.reference_fault = fault;
        if let Some(findings) = &smallest {
            self.findings.merge(findings);
        }
        Stop::of(budget).unwrap_or(Stop::Finished)
    }

    /// Tries both sides of each change of verdict in ascending order, up to the first batch with a
    /// find, and gives the input up to which it left none out.
    pub fn walk_landmarks(
        &mut self,
        landmarks: Landmarks,
        budget: &Budget,
    ) -> (Option<Input>, Stop) {
        let over = self.space.over;
        let (mut changes, mut reached) = (edges::changes(&over, landmarks), None);
        while self.findings.first_sought().is_none() {
            let mut batch: Vec<Input> = changes.by_ref().take(LANDMARKS_IN_A_BATCH).collect();
            let Some(last) = batch.last().cloned() else {
                return (Some(over.high().into()), Stop::Finished);
            };
            batch.retain(|input| self.is_ours(input));
            let (done, stop) = self.run(&batch, budget);
            if stop != Stop::Finished {
                return (batch[..done].last().cloned().or(reached), stop);
            }
            let share = over.rank(last.integers()) as f64 / over.cases() as f64;
            (self.sampling.progress)("trying the changes of verdict", share.sqrt());
            reached = Some(last);
        }
        (reached, Stop::Found)
    }
}

/// A few inputs of every kind.
pub(crate) fn spot_checks(space: &Space, seed: u64, budget: &Budget) -> Vec<Input> {
    let mut inputs = space.smallest(32, budget);
    inputs.extend(space.legal_among(edges::corners(space), budget));
    inputs.extend(space.generator(seed).batch(64, budget));
    inputs
}
