//! Past the rules' reach, holds a candidate to one move of them: its answers to a position and to
//! each successor must fit together.

use super::Request;
use super::conclusion::Attempt;
use crate::catalog::Game;
use crate::engine::prove::induction::RuleInduction;
use crate::engine::sample::spot_checks;
use crate::judge::{Candidate, Judge};
use crate::model::{Answer, Budget, Domain, Input, Player, Point};

const MAX_SUCCESSORS: usize = 128;
const ROUNDS: u64 = 8;
const SUCCESSORS_SHOWN: usize = 8;

/// A position whose answer does not follow from those of its successors.
struct Contradiction {
    position: Input,
    got: Player,
    /// Those that show it, unless they are too many to list.
    successors: Option<Vec<Input>>,
}

pub(super) fn hold_to_the_rules(
    game: &Game,
    judge: &Judge<'_>,
    request: &Request,
    attempt: &mut Attempt,
    budget: &Budget,
) {
    let findings = &mut attempt.findings;
    let (Some(induction), &[candidate]) = (game.oracle.induction.as_deref(), &judge.candidates[..])
    else {
        return;
    };
    let is_open = findings.reach.unreached > 0 && findings.first_sought().is_none();
    if !is_open || !game.is_box() || findings.is_dead_end() || request.shard.is_some() {
        return;
    }
    // A candidate need not be right outside the judge's limits, unless it was asked to be.
    let answerable =
        if game.judge_limits.covers(&attempt.over) { game.judge_limits } else { attempt.over };
    let Some(answerable) = answerable.intersect(&candidate.reach()) else { return };
    let seeds = (0..ROUNDS).map(|round| request.seed.wrapping_add(round));
    let positions = seeds.flat_map(|seed| spot_checks(&game.space(attempt.over), seed, budget));
    let mut in_time = positions.take_while(|_| !budget.is_spent());
    let formula = candidate.formula(game).ok();
    let counterexamples = formula
        .and_then(|it| induction.counterexamples(it.ssa(), &attempt.over, &answerable, budget));
    let ask = |position| contradiction(induction, candidate, &answerable, position, budget);
    let unlisted = |(case, got): (Point, Player)| {
        let is_borne_out = candidate.answer_one(&case.into(), budget) == got.into();
        is_borne_out.then(|| Contradiction { position: case.into(), got, successors: None })
    };
    let shown = counterexamples.as_ref().and_then(|counterexamples| {
        let (inside, _) = counterexamples.inside.unzip();
        let listed =
            [counterexamples.smallest].into_iter().chain(inside).find_map(|it| ask(it.into()));
        listed.or_else(|| unlisted(counterexamples.inside?))
    });
    let Some(Contradiction { position, got, successors }) = shown.or_else(|| in_time.find_map(ask))
    else {
        attempt.notes.extend(counterexamples.map(|counterexamples| {
            let here = game.show_input(Input::from(counterexamples.smallest));
            format!("induction first fails at {here}, from which a move leaves the limits")
        }));
        return;
    };
    let (here, word) = (game.show_input(&position), game.word(got));
    let listed = successors.iter().flatten().enumerate().take(SUCCESSORS_SHOWN + 1);
    let shown = listed
        .map(|(at, it)| if at < SUCCESSORS_SHOWN { game.show_input(it) } else { "…".to_owned() });
    let shown = shown.collect::<Vec<_>>().join("; ");
    attempt.notes.push(match got {
        _ if successors.is_none() => format!(
            "it contradicts itself, so it is wrong here or one move on: by the rules, what it says one move on from {here} rules out {word} there"
        ),
        _ if shown.is_empty() => format!("there is no move from {here}"),
        Player::First => format!(
            "it contradicts itself, so it is wrong here or one move on: it says {word} at {here}, and also after every move: {shown}"
        ),
        Player::Second => format!(
            "it contradicts itself, so it is wrong here or one move on: it says {word} at {here}, and also after the move to {shown}"
        ),
    });
    findings.compared += 1;
    findings.reach.extend_to(position.point());
    findings.record_one(&position, (!got).into(), &[got.into()]);
}

fn contradiction(
    induction: &RuleInduction,
    candidate: &Candidate<'_>,
    answerable: &Domain,
    position: Input,
    budget: &Budget,
) -> Option<Contradiction> {
    answerable.contains(&position).then_some(())?;
    let mut asked = induction.successors(&position, MAX_SUCCESSORS, budget)?;
    asked.push(position);
    // Outside the limits only the rules can speak.
    let (inside, outside): (Vec<Input>, Vec<Input>) =
        asked.into_iter().partition(|input| answerable.contains(input));
    let by_table: Option<Vec<Player>> =
        outside.iter().map(|it| induction.tabulated(&it.point(), budget)).collect();
    let by_table = by_table?;
    let answers = candidate.answer_list(&inside, budget).into_iter().map(Answer::winner);
    let mut winners = [by_table, answers.collect::<Option<_>>()?].concat();
    let mut asked = [outside, inside].concat();
    let (position, got) = (asked.pop()?, winners.pop()?);
    let winning_move = winners.iter().position(|&winner| winner == Player::Second);
    let can_win = winning_move.is_some() || asked.is_empty() && induction.is_misere();
    let successors = winning_move.map_or(asked.clone(), |at| vec![asked[at].clone()]);
    (got != Player::first_if(can_win)).then_some(Contradiction {
        position,
        got,
        successors: Some(successors),
    })
}
