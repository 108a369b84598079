//! Holds a proof's claims against what really runs.

use std::time::Duration;

use super::checker::Checker;
use super::spots::{TIME_FOR_A_LIST, fault_of_the_solution, spots};
use crate::check::record::{Doubt, Entry, MOST_LEADS_OF_A_PROOF, Record};
use crate::check::schedule::Stage;
use crate::engine::Stop;
use crate::engine::prove::witnesses::{MOST_ITERATIONS_RUN, Witnesses, witnesses};
use crate::engine::search::mentioned_inputs;
use crate::ir::Scratch;
use crate::judge::Candidate;
use crate::model::{Answer, Budget, Input, Kind, References, Topic};
use crate::problem::Space;
use crate::source::Formula;
use crate::support::number::counted;

const LISTED_RERUN: usize = 8;
/// For each group of cases that one formula is checked on. They go to the smallest first.
const ITERATIONS_FOR_A_GROUP: u64 = 1 << 18;
const MOST_NEAR_NUMBERS: usize = 100;
/// A sweep is cheap if it has no more cases and files than these, and ends in this time.
const CHEAP_CASES: u128 = 100_000;
const CHEAP_FILES: u128 = 500;
const CHEAP_TIME: Duration = Duration::from_millis(400);
/// The references that are closest to the rules are slow on larger numbers than this.
const LARGEST_FOR_THE_RULES: u64 = 1000;

/// What a candidate must answer if the proof is to stand.
#[derive(Clone)]
struct Claim {
    input: Input,
    answer: Answer,
    /// `Unanswered` if neither a reference nor the proof says.
    expected: Answer,
}

/// One candidate, held to one proof.
struct CrossCheck<'a> {
    checker: &'a Checker<'a>,
    proof: &'a Entry,
    at: usize,
    candidate: &'a Candidate<'a>,
    formula: &'a Formula,
    /// The references, with the quickest first.
    quickest: References,
    budget: &'a Budget,
    /// The first thing that was not as the proof has it.
    surprise: Option<String>,
    /// Wrong answers that the proof has counted, and that would be lost with it.
    confirmed: Vec<(Claim, Answer)>,
    entry: &'a mut Entry,
}

pub(super) fn run(checker: &Checker<'_>, record: &Record, budget: &Budget) -> Entry {
    let proof = record.entry(Stage::Prove).expect("it follows a proof");
    let mut entry = cross_check(checker, proof, budget);
    let claimed =
        proof.findings().map(|findings| findings.sought().count()).fold(0, u128::saturating_add);
    if !entry.doubts.is_empty() && claimed > MOST_LEADS_OF_A_PROOF as u128 {
        entry.doubts.push(Doubt::OfSomeInput(format!(
            "a proof that was set aside calls {} wrong, which is too many to run",
            counted(claimed, "input")
        )));
    }
    entry
}

/// Its entry has a doubt unless the proof stands.
pub(super) fn cross_check(checker: &Checker<'_>, proof: &Entry, budget: &Budget) -> Entry {
    let mut entry = checker.empty_entry();
    let Some(over) = proof.settled.as_ref().map(|it| it.over).or(checker.provable()) else {
        return entry;
    };
    let (space, seed) = (checker.game.space(over), checker.request.seed);
    let has_the_first = checker.request.first && proof.findings().any(|it| it.focus().is_some());
    let spots = spots(&space, seed, has_the_first, budget);
    if proof
        .settled
        .as_ref()
        .is_some_and(|it| it.findings.reach.on_trust > 0 && it.findings.focus().is_none())
    {
        entry.judged.reference_fault = fault_of_the_solution(checker, &space, budget);
    }
    // A formula that is proved from the rules has been held to them, and a solution just now.
    let budget =
        &if space.schema.has_lists() { budget.per_case(TIME_FOR_A_LIST) } else { budget.clone() };
    let mut inputs = spots.clone();
    for tally in proof.findings().flat_map(|findings| &findings.wrong) {
        inputs.extend(tally.listed().take(LISTED_RERUN).map(|(input, _)| input));
    }
    inputs.sort();
    inputs.dedup();
    for (at, &candidate) in checker.judge.candidates.iter().enumerate() {
        let formula = candidate.formula(checker.game).expect("the proof has read it");

        let mut check = CrossCheck {
            checker,
            proof,
            at,
            candidate,
            formula,
            quickest: checker.judge.references().quickest(),
            budget,
            surprise: None,
            confirmed: Vec::new(),
            entry: &mut entry,
        };
        // Of a wrong candidate on lists, a proof speaks of one input and of the shorter lists.
        let shortest = proof
            .findings()
            .find_map(|it| it.wrong[at].first())
            .map(|it| it.0)
            .filter(Input::has_lists);
        let mut inputs = inputs.clone();
        let is_claimed = |input: &Input, shortest: &Input| {
            let is_shorter = input.greatest_length() < shortest.greatest_length();
            input == shortest
                || is_shorter && evaluate(formula, std::slice::from_ref(input))[0].is_result()
        };
        inputs.retain(|input| shortest.as_ref().is_none_or(|it| is_claimed(input, it)));
        check.hold_to_the_text(&inputs, if shortest.is_some() { &[] } else { &spots });
        check.run_warm(&inputs, budget);
        let is_compiled =
            shortest.is_none() && candidate.provable.as_ref().is_some_and(|it| !it.is_evaluated);
        if is_compiled && let Some(over) = over.intersect(&candidate.reach()) {
            let space = checker.game.space(over);
            check.run_each_branch(&space, &inputs);
            if space.schema.has_lists() {
                check.run_the_longest(&space);
            } else {
                check.sweep_if_cheap(&space);
            }
        }
        if let Some(surprise) = check.surprise.take() {
            for (claim, ran) in std::mem::take(&mut check.confirmed) {
                check.keep_the_find(&claim, ran);
            }
            entry.doubts.push(Doubt::ProofSetAside(surprise));
        }
    }
    entry
}

impl CrossCheck<'_> {
    fn surprised(&mut self, input: &Input, what: &str) {
        let place = self.checker.game.show_input(input);
        self.surprise.get_or_insert(format!("at {place}, {what}"));
    }

    /// Holds the formula against an interpreter of its text, and against the references.
    fn hold_to_the_text(&mut self, inputs: &[Input], spots: &[Input]) {
        let answers =
            evaluate(self.formula, inputs).into_iter().zip(self.formula.interpret(inputs));
        for (input, (read, interpreted)) in inputs.iter().zip(answers) {
            if read == Answer::Unanswered {
                continue;
            }
            if interpreted != read && interpreted != Answer::Unanswered {
                self.surprised(input, "what was proved is not what the text says");
            }
            let (expected, reference) = if self.is_quickly_confirmed(input, read) {
                (read, "the quickest reference")
            } else {
                self.checker.judge.expected(input, self.budget).unwrap_or((Answer::Unanswered, ""))
            };
            if expected.is_result()
                && self.is_claimed_wrong(input).is_some_and(|wrong| wrong != (read != expected))
            {
                self.surprised(input, &format!("it contradicts {reference}"));
            }
            // A fault that is this common is found by running, which tells more of it.
            let is_a_fault = !read.is_result() && read != Answer::Overflow;
            if is_a_fault && self.formula.is_whole_program() && spots.contains(input) {
                self.surprised(input, "the program gives no verdict, and so it is run");
            }
        }
    }

    /// Fresh processes take each side of each branch, and each number of the text.
    fn run_each_branch(&mut self, space: &Space, tried: &[Input]) {
        let (source, budget) = (self.formula.source(), self.budget);
        let [holding, mut near] = mentioned_inputs(&source.text, space, budget);
        near.truncate(MOST_NEAR_NUMBERS);
        let mut guesses =
            [&space.legal_among(tried.to_vec(), budget)[..], &holding, &near].concat();
        guesses.sort();
        let Witnesses { inputs, missing } = match self.formula.with_sides(budget) {
            Ok(marked) => witnesses(&marked, space, &guesses, budget),
            Err(why) => {
                self.surprise.get_or_insert(why.to_string());
                return;
            }
        };
        // Alone, one with a long loop cannot use up the iterations of the others.
        let mut claims = Vec::from_iter(inputs.chunks(1).flat_map(|it| self.claims(it, budget)));
        claims.extend(self.claims(&holding, budget));
        claims.sort_by(|a, b| a.input.cmp(&b.input));
        claims.dedup_by(|a, b| a.input == b.input);
        if self.entry.judged.focus().is_none() {
            let (cases, expected): (Vec<_>, Vec<_>) =
                claims.iter().map(|it| (it.input.clone(), it.expected)).unzip();
            let ran = self.candidate.answer_afresh(&cases, &expected, budget);
            self.require(&claims, ran);
        }
        // These also go backwards, so that each has other cases behind it.
        near.extend(inputs);
        near.sort();
        near.dedup();
        self.run_warm(&near, budget);
        if let Some(side) = missing.iter().max_by_key(|side| side.is_idle) {
            let line = side.span.line(&source.text);
            let gap = format!(
                "no input was found for one side of the branch at {}, line {line}",
                source.origin
            );
            // The prover has had to settle any other, on every input.
            if side.is_idle {
                self.surprise.get_or_insert(gap);
            } else {
                self.entry.notes.push(
                    Topic::Risk.note(format!("{gap}, so there the proof rests on the text alone")),
                );
            }
        }
    }

    /// A proof says nothing of time and memory. Only a loop within a pass makes some lists slower.
    fn run_the_longest(&mut self, space: &Space) {
        let (mut generator, references) =
            (space.generator(self.checker.request.seed), self.checker.judge.references());
        let (budget, kinds) = (
            &self.budget.without_deadline().past_the_rules(),
            if self.proof.is_linear { 1 } else { usize::MAX },
        );
        for input in generator.largest(budget).take(kinds) {
            if self.surprise.is_some() {
                break;
            }
            let known = references.answer_list(std::slice::from_ref(&input), budget).0[0];
            let answer = if known.is_result() {
                known
            } else {
                self.formula.ssa().answer(&input, &mut Scratch::default())
            };
            if answer.is_result() {
                let ran =
                    self.candidate.answer_afresh(std::slice::from_ref(&input), &[answer], budget);
                self.require(&[Claim { input, answer, expected: answer }], ran);
            } else {
                self.entry.judged.include(&self.checker.judge.run_unjudged(&[input], budget));
            }
        }
    }

    fn sweep_if_cheap(&mut self, space: &Space) {
        let at_once = self.candidate.file_cases() as u128;
        let most = if self.candidate.is_program() { CHEAP_FILES * at_once } else { CHEAP_CASES };
        let Some(cases) = space.numbering(most.min(CHEAP_CASES)) else { return };
        let (budget, step) = (&self.budget.at_most(CHEAP_TIME), at_once.max(100));
        for start in (0..cases.count()).step_by(step as usize) {
            if budget.is_spent() || self.surprise.is_some() {
                return;
            }
            let claims =
                self.claims(&cases.inputs(start..cases.count().min(start + step), budget), budget);
            let ran = self.candidate.answer_list(&inputs_of(&claims), budget);
            self.compare(&claims, &ran);
        }
    }

    fn run_warm(&mut self, inputs: &[Input], budget: &Budget) {
        if self.entry.judged.focus().is_none() {
            let claims = self.claims(inputs, budget);
            let ran = self.candidate.answer_list(&inputs_of(&claims), budget);
            self.require(&claims, ran);
        }
    }

    /// For those of the inputs on which it is to be run.
    fn claims(&self, inputs: &[Input], budget: &Budget) -> Vec<Claim> {
        let (game, candidate) = (self.checker.game, self.candidate);
        let read = evaluate(self.formula, inputs);
        let known = self.expected(inputs, &read, budget);
        let may_do_anything = self.formula.source().syntax.has_undefined_faults();
        let claim = |((input, read), known): ((&Input, Answer), Answer)| {
            let is_proved_right = self.is_claimed_wrong(input) == Some(false);
            let expected = if is_proved_right && !known.is_result() { read } else { known };
            let answer = match read.kind() {
                Some(Kind::WrongVerdict | Kind::WrongFormat) => read,
                Some(Kind::Crash) if !may_do_anything => read,
                // After an overflow a program may still be right, and one that never ends is dear.
                Some(_) => return None,
                // Its loop is long, and a judge would have the program get through that in time.
                None if is_proved_right
                    && candidate.is_program()
                    && game.judge_limits.contains(&input.point()) =>
                {
                    expected
                }
                None => return None,
            };
            let is_due = answer != Answer::Unanswered && candidate.reach().contains(&input.point());
            is_due.then(|| Claim { input: input.clone(), answer, expected })
        };
        inputs.iter().zip(read).zip(known).filter_map(claim).collect()
    }

    /// What the references say of inputs to which the formula's text gives these answers.
    fn expected(&self, inputs: &[Input], read: &[Answer], budget: &Budget) -> Vec<Answer> {
        let is_open = |&at: &usize| !self.is_quickly_confirmed(&inputs[at], read[at]);
        let open = Vec::from_iter((0..inputs.len()).filter(is_open));
        let asked = Vec::from_iter(open.iter().map(|&at| inputs[at].clone()));
        let (mut expected, references) = (read.to_vec(), self.checker.judge.references());
        for (at, answer) in open.into_iter().zip(references.answer_list(&asked, budget).0) {
            expected[at] = answer;
        }
        expected
    }

    /// On large numbers a quick reference may bear an answer out. Only the closest calls one wrong.
    fn is_quickly_confirmed(&self, input: &Input, answer: Answer) -> bool {
        !input.has_lists()
            && input.integers().iter().any(|&value| value > LARGEST_FOR_THE_RULES)
            && self
                .quickest
                .verdict(self.checker.game, input, self.budget)
                .is_ok_and(|it| it.0 == answer)
    }

    /// Here a claim that went unanswered is a surprise too.
    fn require(&mut self, claims: &[Claim], ran: Vec<Answer>) {
        self.compare(claims, &ran);
        // A file that fails is blamed on one case.
        let is_explained = ran.iter().any(|it| !it.is_result() && *it != Answer::Unanswered);
        if let Some(at) = ran.iter().position(|&it| it == Answer::Unanswered)
            && !is_explained
        {
            self.surprised(
                &claims[at].input,
                "the time ran out before the program had confirmed it",
            );
        }
    }

    fn compare(&mut self, claims: &[Claim], ran: &[Answer]) {
        let mut failures = Vec::new();
        for (claim, &ran) in claims.iter().zip(ran) {
            let are_both_faults = !ran.is_result() && !claim.answer.is_result();
            let is_foreseen = ran == claim.answer || ran == Answer::Unanswered || are_both_faults;
            if !is_foreseen {
                self.surprised(
                    &claim.input,
                    match ran.kind() {
                        Some(kind) if kind.is_costly() => {
                            "the program passes a limit when it is run"
                        }
                        _ => "the compiled code does not do what its text says",
                    },
                );
            }
            if !ran.fails(claim.expected) {
                continue;
            }
            // A proof that has finished has counted it, or has left it to another shard.
            let is_counted = self.proof.stop == Stop::Finished
                || self.is_claimed_wrong(&claim.input) == Some(true);
            if is_foreseen && is_counted {
                self.confirmed.push((claim.clone(), ran));
            } else {
                failures.push((claim, ran));
            }
        }
        // One case may spoil the rest of its file, and is then the one to name.
        let fails_alone = |(claim, ran): &(&Claim, Answer)| {
            self.candidate.answer_one(&claim.input, self.budget) == *ran
        };
        let is_in_doubt = failures.len() > 1 && self.candidate.file_cases() > 1;
        if is_in_doubt
            && let Some(at) =
                failures.iter().take_while(|_| !self.budget.is_spent()).position(fails_alone)
        {
            failures = vec![failures[at]];
        }
        for (claim, ran) in failures {
            self.keep_the_find(claim, ran);
        }
    }

    fn keep_the_find(&mut self, Claim { input, expected, .. }: &Claim, ran: Answer) {
        let answer = |(at, it): (usize, &&Candidate<'_>)| {
            if at == self.at { ran } else { it.answer_one(input, self.budget) }
        };
        let answers = Vec::from_iter(self.checker.judge.candidates.iter().enumerate().map(answer));
        let mut found = self.checker.judge.no_findings();
        if expected.is_result() && !answers.contains(&Answer::Unanswered) {
            found.count_one(input, *expected, &answers);
        } else {
            found.count_unjudged(input, &answers);
        }
        self.entry.judged.include(&found);
    }

    /// Nothing if the proof does not say.
    fn is_claimed_wrong(&self, input: &Input) -> Option<bool> {
        if self.proof.findings().any(|findings| findings.wrong[self.at].holds(input) == Some(true))
        {
            return Some(true);
        }
        let settled = self.proof.settled.as_ref().filter(|settled| settled.covers(input))?;
        settled.findings.wrong[self.at].holds(input)
    }
}

fn inputs_of(claims: &[Claim]) -> Vec<Input> {
    claims.iter().map(|claim| claim.input.clone()).collect()
}

/// Leaves a case unanswered if its loops need more than is left.
fn evaluate(formula: &Formula, inputs: &[Input]) -> Vec<Answer> {
    let mut left = if inputs.len() == 1 { MOST_ITERATIONS_RUN } else { ITERATIONS_FOR_A_GROUP };
    let mut scratch = Scratch::default();
    let answer = |input: &Input| {
        let answer = formula.ssa().answer_within(left, input, &mut scratch);
        left = left.saturating_sub(scratch.iterations);
        answer
    };
    inputs.iter().map(answer).collect()
}
