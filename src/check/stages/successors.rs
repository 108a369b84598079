//! Past the rules' reach, holds a candidate to one move of them: its answers to a position and to
//! each successor must fit together.

use super::checker::Checker;
use crate::check::record::{Doubt, Entry};
use crate::engine::prove::induction::{Counterexamples, RuleInduction};
use crate::engine::search::spot_checks;
use crate::judge::Candidate;
use crate::model::{Answer, Budget, Domain, Input, Names, Player, Topic};
use crate::problem::Space;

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

/// One candidate, held to the moves of one game.
struct Consistency<'a> {
    induction: &'a RuleInduction,
    candidate: &'a Candidate<'a>,
    /// Where the candidate must be right.
    answerable: Domain,
    /// With no deadline, since induction keeps what it works out for later checks.
    budget: &'a Budget,
}

pub(super) fn run(checker: &Checker<'_>, budget: &Budget) -> Entry {
    let (game, mut entry) = (checker.game, checker.empty_entry());
    let induction = game.oracle.induction.as_ref().expect("it is scheduled for written moves");
    let Some(space) = checker.reached() else { return entry };
    // A move may lead to an input that is not `valid`, where the candidate need not be right.
    if let [candidate] = checker.judge.candidates[..]
        && space.schema.has_only_plain_limits()
        && checker.request.shard.is_none()
        && let Some(contradiction) = contradiction(checker, induction, candidate, &space, budget)
    {
        entry.notes.push(Topic::Find.note(contradiction.tell(game)));
        let Contradiction { position, got, successors } = contradiction;
        if successors.is_some_and(|all| all.is_empty()) {
            // With no move, the rules themselves name the winner.
            entry.judged.count_one(&position, (!got).into(), &[got.into()]);
        } else {
            entry.contradiction = Some((position, got.into()));
        }
        return entry;
    }
    let solution =
        game.oracle.unproved_solution().filter(|_| checker.judge.references().solution().is_some());
    for candidate in checker.judge.candidates.iter().copied().chain(solution) {
        let Ok(formula) = candidate.formula_of_one_case(game, budget) else { continue };
        let Some(case) = induction.refutation(formula.ssa(), &space, &checker.request.budget)
        else {
            continue;
        };
        if space.holds(&case.into(), budget) {
            let findings = checker.judge.compare_one(&case.into(), &budget.without_deadline());
            if findings.first_sought().is_some() || findings.is_dead_end() {
                return Entry { judged: findings, ..entry };
            }
        }
        entry.doubts.push(Doubt::OfSomeInput(format!(
            "by induction, {} does not follow the rules at {}, though no start was seen at which it is wrong",
            candidate.name(),
            game.show_input(case)
        )));
    }
    entry
}

fn contradiction(
    checker: &Checker<'_>,
    induction: &RuleInduction,
    candidate: &Candidate<'_>,
    space: &Space,
    budget: &Budget,
) -> Option<Contradiction> {
    let (game, request) = (checker.game, checker.request);
    // A candidate need not be right outside the judge's limits, unless it was asked to be.
    let limits = if game.judge_limits.covers(&space.over) { game.judge_limits } else { space.over };
    let answerable = limits.intersect(&candidate.reach())?;
    let search = Consistency { induction, candidate, answerable, budget: &request.budget };
    let by_induction = || {
        let formula = candidate.formula_of_one_case(game, budget).ok()?.ssa();
        search.among(&induction.counterexamples(
            formula,
            &space.over,
            &answerable,
            search.budget,
        )?)
    };
    by_induction().or_else(|| {
        let seeds = (0..ROUNDS).map(|round| request.seed.wrapping_add(round));
        let positions = seeds.flat_map(|seed| spot_checks(space, seed, budget));
        positions.take_while(|_| !budget.is_spent()).find_map(|it| search.at(it, budget))
    })
}

impl Consistency<'_> {
    /// Where induction fails for the candidate's formula, if the candidate itself bears that out.
    fn among(&self, counterexamples: &Counterexamples) -> Option<Contradiction> {
        if let Some(found) = self.at(counterexamples.smallest.into(), self.budget) {
            return Some(found);
        }
        let (position, got) = counterexamples.inside?;
        self.at(position.into(), self.budget).or_else(|| {
            let is_borne_out =
                self.candidate.answer_one(&position.into(), self.budget) == got.into();
            is_borne_out.then(|| Contradiction { position: position.into(), got, successors: None })
        })
    }

    fn at(&self, position: Input, budget: &Budget) -> Option<Contradiction> {
        if !self.answerable.contains(&position.point()) {
            return None;
        }
        let mut asked = self.induction.successors(&position, MAX_SUCCESSORS, self.budget)?;
        asked.push(position);
        // Outside the limits only the rules can speak.
        let (inside, outside): (Vec<Input>, Vec<Input>) =
            asked.into_iter().partition(|input| self.answerable.contains(&input.point()));
        let mut winners = Vec::new();
        for input in &outside {
            winners.push(self.induction.tabulated(&input.point(), self.budget)?);
        }
        for answer in self.candidate.answer_list(&inside, budget) {
            winners.push(Answer::winner(answer)?);
        }
        let mut asked = [outside, inside].concat();
        let (position, got) = (asked.pop()?, winners.pop()?);
        let winning_move = winners.iter().position(|&winner| winner == Player::Second);
        let can_win = winning_move.is_some() || asked.is_empty() && self.induction.is_misere();
        if got == Player::first_if(can_win) {
            return None;
        }
        let successors = winning_move.map_or(asked.clone(), |at| vec![asked[at].clone()]);
        Some(Contradiction { position, got, successors: Some(successors) })
    }
}

impl Contradiction {
    fn tell(&self, game: &Names) -> String {
        const OPENING: &str = "it contradicts itself, so it is wrong here or one move on";
        let (here, word) = (game.show_input(&self.position), game.word(self.got));
        let Some(successors) = &self.successors else {
            return format!(
                "{OPENING}: by the rules, what it says one move on from {here} rules out {word} there"
            );
        };
        let mut shown: Vec<String> =
            successors.iter().take(SUCCESSORS_SHOWN).map(|it| game.show_input(it)).collect();
        if successors.len() > SUCCESSORS_SHOWN {
            shown.push("…".to_owned());
        }
        let shown = shown.join("; ");
        match self.got {
            _ if successors.is_empty() => format!("there is no move from {here}"),
            Player::First => {
                format!("{OPENING}: it says {word} at {here}, and also after every move: {shown}")
            }
            Player::Second => {
                format!("{OPENING}: it says {word} at {here}, and also after the move to {shown}")
            }
        }
    }
}
