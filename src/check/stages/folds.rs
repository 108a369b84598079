//! Proves candidates on lists, against a formula that the rules have proved or else the `solution`'s.

use super::checker::Checker;
use crate::check::record::{Coverage, Doubt, Entry, Settled};
use crate::engine::Stop;
use crate::engine::prove::folds::{Comparison, Likeness, ListTheorem, Unfolded};
use crate::ir::{Fault, Scratch, Ssa};
use crate::judge::{Candidate, Evidence};
use crate::model::{Answer, Budget, Domain, Input, Topic};
use crate::oracle::TRUSTED;
use crate::problem::Space;
use crate::source::Formula;
use crate::support::{Error, Result};

/// What the candidates are held to.
struct Standard<'a> {
    theorem: ListTheorem,
    /// Set if nothing proves it.
    solution: Option<&'a Candidate<'static>>,
}

/// A wrong input, and what the candidate that it was found for answers there.
struct Refutation {
    input: Input,
    is_shortest: bool,
    at: usize,
    got: Answer,
    note: Option<String>,
}

pub(super) fn prove(
    checker: &Checker<'_>,
    formulas: &[&Formula],
    space: &Space,
    budget: &Budget,
) -> Result<Entry> {
    let standard = standard(checker, formulas, budget)?;
    let mut wrong = Vec::new();
    for (at, formula) in formulas.iter().enumerate() {
        let of_the_solution = standard.solution.and_then(|it| it.formula(checker.game).ok());
        let refutation = standard.refutation(checker, (at, formula), space, budget);
        wrong.extend(refutation.map_err(|why| located(&why, [Some(formula), of_the_solution]))?);
    }
    let (mut findings, mut over, mut entry) =
        (checker.judge.no_findings(), space.over, checker.empty_entry());
    match &wrong[..] {
        [] => {}
        [Refutation { input, is_shortest: true, at, got, note }] => {
            let expected = standard.expected(checker, input, budget);
            if !expected.is_result() || [expected, Answer::Unanswered].contains(got) {
                return with_leads(checker, formulas, wrong);
            }
            let mut answers = vec![expected; formulas.len()];
            answers[*at] = *got;
            findings.record_one(input, expected, &answers);
            entry.notes.extend(note.as_ref().map(|it| Topic::Find.note(it)));
            if formulas.len() == 1 {
                over = space.as_long_as(input);
            }
        }
        _ => return with_leads(checker, formulas, wrong),
    }
    let covered = checker.game.space(over);
    (findings.compared, findings.extent) = (covered.spanned(), Some(over));
    findings.lengths =
        Some(lengths(&covered, wrong.first().filter(|_| formulas.len() == 1).map(|it| &it.input)));
    if let Some(solution) = standard.solution {
        findings.reach.on_trust = findings.compared;
        findings.judged_by(solution.name());
    }
    let is_a_share = checker.request.shard.is_some_and(|shard| shard.count > 1);
    if checker.request.shard.is_some_and(|shard| shard.index > 1) {
        findings = checker.judge.no_findings();
    }
    let (cases, argument) = (findings.compared.into(), Some(standard.theorem.argument));
    let coverage = if is_a_share { Coverage::Share } else { Coverage::Whole };
    let settled = Settled { evidence: Evidence::Proved, over, coverage, cases, findings, argument };
    let is_linear = formulas.iter().flat_map(|it| it.ssa().loops()).all(|it| it.pass.is_some());
    Ok(Entry { settled: Some(settled), is_linear, ..entry })
}

impl Standard<'_> {
    fn refutation(
        &self,
        checker: &Checker<'_>,
        (at, formula): (usize, &Formula),
        space: &Space,
        budget: &Budget,
    ) -> Result<Option<Refutation>, Unfolded> {
        let (candidate, grundy) = (checker.judge.candidates[at], self.theorem.table.as_deref());
        let compare = |own: &Ssa| {
            Comparison {
                formulas: vec![own, &self.theorem.formula],
                space,
                grundy,
                budget,
                effort: 1.0,
            }
            .settle()
        };
        let Likeness::Differ { input, is_shortest } = compare(formula.ssa())? else {
            return Ok(None);
        };
        let got = answer(candidate, formula, &input, budget);
        let is_right_when_run = |input: &Input| {
            candidate.answer_one(input, budget) == self.expected(checker, input, budget)
        };
        // The first overflow is a fault of the text. A list that the program fails is of more use.
        if got == Answer::Overflow
            && candidate.is_program()
            && is_right_when_run(&input)
            && let Ok(Likeness::Differ { input: failed, is_shortest: true }) =
                compare(&formula.ssa().wrapping())
            && let ran @ (Answer::First | Answer::Second) = candidate.answer_one(&failed, budget)
            && !is_right_when_run(&failed)
        {
            let note = Some(format!(
                "it overflows already at {}, where the compiled program happens to be right",
                checker.game.show_input(&input)
            ));
            return Ok(Some(Refutation { input: failed, is_shortest, at, got: ran, note }));
        }
        Ok(Some(Refutation { input, is_shortest, at, got, note: None }))
    }

    fn expected(&self, checker: &Checker<'_>, input: &Input, budget: &Budget) -> Answer {
        match self.theorem.table {
            None => self.theorem.formula.answer(input, &mut Scratch::default()),
            Some(_) => checker.judge.expected(input, budget).map_or(Answer::Unanswered, |it| it.0),
        }
    }
}

fn standard<'a>(
    checker: &Checker<'a>,
    formulas: &[&Formula],
    budget: &Budget,
) -> Result<Standard<'a>> {
    let Checker { game, judge, request } = checker;
    let named = Vec::from_iter(
        judge.candidates.iter().zip(formulas).map(|(it, formula)| (it.name(), formula.ssa())),
    );
    // What induction works out is kept for later checks, so it must not depend on this one's time.
    let why = match game.oracle.list_theorem(game, &named, &request.budget) {
        Some(Ok(theorem)) => return Ok(Standard { theorem, solution: None }),
        Some(Err(why)) => format!("induction on the rules fails: {why}"),
        None => "its rules are not `[[move]]`".to_owned(),
    };
    let Some(solution) =
        game.oracle.solution.as_ref().filter(|_| judge.references().solution().is_some())
    else {
        return Err(Error::new(format!("{why}, and there is no other `solution` to hold it to")));
    };
    let formula = solution
        .formula_of_one_case(game, budget)
        .map_err(|it| Error::new(format!("{why}, and the `solution` is not read: {}", it.error)))?;
    let name = solution.name().trim_end_matches(TRUSTED);
    let argument =
        format!("its passes are compared with those of {name}, which is not itself proved");
    let theorem = ListTheorem {
        formula: formula.ssa().clone(),
        losing: String::new(),
        argument,
        table: None,
    };
    Ok(Standard { theorem, solution: Some(solution) })
}

fn located(why: &Unfolded, formulas: [Option<&Formula>; 2]) -> Error {
    let (formula, site) = match why {
        Unfolded::Construct(number, site, _) => (formulas[*number], Some(*site)),
        _ => (formulas[0], formulas[0].and_then(|it| it.ssa().main_loop())),
    };
    match formula.map(Formula::source).zip(site) {
        Some((source, site)) => {
            Error::on_line(site.line(&source.text), why.to_string()).in_file(&source.origin)
        }
        None => Error::new(why),
    }
}

/// Where its language lets it do anything, as outside an array, only a run can tell.
fn answer(candidate: &Candidate<'_>, formula: &Formula, input: &Input, budget: &Budget) -> Answer {
    match formula.ssa().answer(input, &mut Scratch::default()) {
        Answer::Unanswered
            if matches!(formula.ssa().fault(u64::MAX, input), Some(Fault::Undefined(_))) =>
        {
            Some(candidate.answer_one(input, budget))
                .filter(|ran| !ran.is_result())
                .unwrap_or(Answer::Unanswered)
        }
        answer => answer,
    }
}

/// The search goes on from inputs that may not be the shortest, or at which an answer is not known.
fn with_leads(
    checker: &Checker<'_>,
    formulas: &[&Formula],
    wrong: Vec<Refutation>,
) -> Result<Entry> {
    let mut entry = Entry { stop: Stop::Declined, ..checker.empty_entry() };
    for Refutation { input, is_shortest, at, got, .. } in wrong {
        let cause = match formulas[at].diagnose(&input).detail {
            Some(cause) if got == Answer::Unanswered => cause,
            _ if !is_shortest => "that list is wrong, but a shorter one may be too".to_owned(),
            _ if formulas.len() > 1 => {
                "a proof compares two only where one of them is right".to_owned()
            }
            _ => "the `solution` gives no verdict there".to_owned(),
        };
        let why = format!("not proved at {}: {cause}", checker.game.show_input(&input));
        if got == Answer::Unanswered && checker.request.engine.is_some() {
            return Err(Error::new(why));
        }
        entry.doubts.push(Doubt::NotProvedAt(input, why));
    }
    Ok(entry)
}

/// Those of the lists that no parameter gives, up to those of a wrong input.
fn lengths(space: &Space, wrong: Option<&Input>) -> Domain {
    let mut lengths = vec![0..=0; space.over.parameters()];
    for (at, free) in space.free_lengths() {
        lengths[at] = *free.start()..=wrong.map_or(*free.end(), |input| input.lengths()[at]);
    }
    Domain::new(&lengths)
}
