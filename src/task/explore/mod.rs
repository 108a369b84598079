//! Studies a game: its losing positions, its Grundy values, its period, and a formula for it.

pub(crate) mod report;
mod survey;

pub(crate) use survey::Survey;

use crate::catalog::Game;
use crate::check::{Engine, Request, check};
use crate::judge::{Candidate, Outcome, Verdict};
use crate::model::{Budget, Domain, Input, Player, Point, Recurrence, Source};
use crate::rules::{Cycle, fit};
use crate::source::Formula;
use crate::support::{Error, Result};

const MAX_SURVEYED: u128 = 1 << 18;
/// The cases that get a Grundy value, and those that a formula is fitted to.
const MAX_STUDIED: u128 = 1 << 12;
const MAX_PROPOSALS: usize = 6;

pub(crate) struct Exploration {
    pub asked: Domain,
    pub survey: Survey,
    /// The values of a corner of the survey, in order.
    pub grundy: Option<(Domain, Vec<u32>)>,
    pub period: Option<Cycle>,
    pub grundy_period: Option<Cycle>,
    /// The check of the formula that stood up to one.
    pub formula: Option<Outcome>,
    /// Formulas that fit the small cases, each with a case on which it is wrong.
    pub refuted: Vec<(String, Point)>,
}

/// Surveys `request.over`, and seeks a formula that is right on `claim`.
pub(crate) fn explore(game: &Game, request: &Request, claim: &Domain) -> Result<Exploration> {
    if !game.schema.has_only_plain_limits() || !game.verdicts.names_a_winner() {
        let cause = "explore needs two verdicts, and integer parameters with plain limits";
        return Err(Error::new(cause));
    }
    let budget = request.budget.per_case(request.time.min(Request::MAX_TIME) / 6);
    study(game, &Request { budget, ..request.clone() }, claim)
}

fn study(game: &Game, request: &Request, claim: &Domain) -> Result<Exploration> {
    // The survey, the Grundy values, the two periods and the fitting each get this long.
    let third = || request.budget.lasting(request.time.min(Request::MAX_TIME) / 3);
    (request.progress)("solving", 0.0);
    let survey = Survey::take(game, &request.over, MAX_SURVEYED, &third())?;
    let verdict = |n: &Input| {
        Some(survey::winners(game, std::slice::from_ref(n), &request.budget).ok()??[0] as u8)
    };
    let value = |n: &Input| game.oracle.grundy.as_ref()?(n, &request.budget)?.try_into().ok();
    let grundy_period = cycle(game, &third(), value);
    let period = match game.oracle.recurrence {
        Some(Recurrence { splits: true, .. }) => grundy_period.as_ref().map(Cycle::of_verdicts),
        _ => cycle(game, &third(), verdict),
    };
    let mut exploration = Exploration {
        asked: request.over,
        grundy: grundy_values(game, &survey.domain, &third()),
        period,
        grundy_period,
        survey,
        formula: None,
        refuted: Vec::new(),
    };
    let claiming = Request { over: *claim, first: true, picture: false, ..request.clone() };
    if let Some(outcome) = proved_formula(game, &claiming) {
        return Ok(Exploration { formula: Some(outcome), ..exploration });
    }
    let small = Survey::take(game, claim, MAX_STUDIED, &third())?;
    exploration.formula = seek_formula(game, &claiming, &small, &mut exploration.refuted)?;
    Ok(exploration)
}

/// What a formula is best checked on when no range is asked for: all that can be proved.
pub(crate) fn widest_claim(game: &Game, budget: &Budget) -> Domain {
    let full = game.full_limits;
    let long_long =
        Point::from_iter((0..full.parameters()).map(|at| game.biases[at].nearest(i64::MAX.into())));
    if game.oracle.regions.is_some()
        || game.oracle.induction.as_deref().and_then(|it| it.found(budget)).is_some()
    {
        Domain::between(full.low(), full.clamp(&long_long))
    } else {
        game.judge_limits
    }
}

fn grundy_values(game: &Game, over: &Domain, budget: &Budget) -> Option<(Domain, Vec<u32>)> {
    let grundy = game.oracle.grundy.as_ref()?;
    let within = |most| {
        let domain = game.biases.corner(over, most);
        let values = domain
            .inputs()
            .map(|input| if budget.is_spent() { None } else { grundy(&input, budget) });
        Some((domain, values.collect::<Option<_>>()?))
    };
    [16, 256, MAX_STUDIED].into_iter().map_while(within).last()
}

fn cycle(game: &Game, budget: &Budget, value: impl Fn(&Input) -> Option<u8>) -> Option<Cycle> {
    Cycle::find(game.oracle.recurrence?, |earlier| {
        if budget.is_spent() { None } else { value(&Input::new(&[earlier.len() as u64])) }
    })
}

/// The check of the formula that induction has proved, if it speaks of the parameters alone.
fn proved_formula(game: &Game, request: &Request) -> Option<Outcome> {
    let text =
        formula_text(game, &game.oracle.induction.as_deref()?.found(&request.budget)?.0.text);
    let request = Request { engine: Some(Engine::Prove), ..request.clone() };
    let outcome = check_proposal(game, &text, &request).ok()?;
    (outcome.verdict(0) == Verdict::Agrees).then_some(outcome)
}

/// Checks the shortest formula that fits. A case that refutes it must fit the next.
fn seek_formula(
    game: &Game,
    request: &Request,
    small: &Survey,
    refuted: &mut Vec<(String, Point)>,
) -> Result<Option<Outcome>> {
    let mut cases: Vec<Point> = small.domain.points().collect();
    let mut is_losing: Vec<bool> = small.winners.iter().map(|&it| it == Player::Second).collect();
    while refuted.len() < MAX_PROPOSALS && !request.budget.is_interrupted() {
        let fitting = fit::conditions((&game.parameters, &game.biases), &cases, &is_losing);
        let mut texts = fitting.iter().map(|losing| formula_text(game, losing));
        let Some(text) = texts.find(|text| refuted.iter().all(|(old, _)| old != text)) else {
            break;
        };
        let outcome = check_proposal(game, &text, request)?;
        if let Some(fault) = &outcome.findings.reference_fault {
            return Err(Error::new(format!("{fault}; `--over` can leave that case out")));
        }
        let Some(wrong) = &outcome.first_wrong[0] else { return Ok(Some(outcome)) };
        if wrong.miss.expected.is_result() && !cases.contains(&wrong.input.point()) {
            cases.push(wrong.input.point());
            is_losing.push(wrong.miss.expected == Player::Second.into());
        }
        refuted.push((text, wrong.input.point()));
    }
    Ok(None)
}

fn check_proposal(game: &Game, text: &str, request: &Request) -> Result<Outcome> {
    let formula = Formula::read(&Source::bare("the proposed formula", text), game)?;
    check(game, &[&Candidate::of_formula(formula, text, game.full_limits)], request)
}

/// With the game's own words where C can spell them plainly, else true if the first player wins.
fn formula_text(game: &Game, losing: &str) -> String {
    let literal = |winner| match game.word(winner) {
        word if word.parse::<u32>().is_ok_and(|number| number.to_string() == word) => {
            Some(word.to_owned())
        }
        word => word.chars().all(|c| c.is_ascii_alphanumeric()).then(|| format!("\"{word}\"")),
    };
    match (literal(Player::Second), literal(Player::First)) {
        (Some(second), Some(first)) if second.starts_with('"') == first.starts_with('"') => {
            format!("{losing} ? {second} : {first}")
        }
        _ => format!("!({losing})"),
    }
}
