//! Holds proofs on lists against running every list, and against minimax.

use arbitrary::{Result, Unstructured};

use super::random_passes::{self, BACKWARDS, FORWARDS};
use crate::catalog::Game;
use crate::engine::prove::folds::{Comparison, Likeness};
use crate::ir::Scratch;
use crate::model::{Answer, Budget, Input, Source, Syntax};
use crate::source::Formula;

/// What a proof came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Settlement {
    Unsettled,
    Proved,
    Refuted,
}

/// Panics if the prover says what is not so.
pub(crate) fn any(bytes: &mut Unstructured) -> Result<Settlement> {
    bytes.choose(&[two_folds, two_folds, game])?(bytes)
}

fn game_of(moves: &str, lengths: &str, items: &str) -> Option<(Game, Vec<Input>)> {
    let parameters = format!(
        "parameter = [{{ name = 'n', limits = '{lengths}' }}, {{ name = 'a', length = 'n', limits = '{items}' }}]"
    );
    let (text, budget) =
        (format!("format = 1\nname = 'g'\n{parameters}\n{moves}"), &Budget::unlimited());
    let game = crate::gamefile::parse(&text, None, budget).ok()?;
    let numbering = game.judges_space().numbering(u128::MAX).expect("a few lists");
    let inputs = numbering.inputs(0..numbering.count(), budget);
    Some((game, inputs))
}

/// Two functions that differ in at most one number, or in the direction of one pass.
pub(crate) fn two_folds(bytes: &mut Unstructured) -> Result<Settlement> {
    let (lengths, items) =
        *bytes.choose(&[("1..5", "0..3"), ("0..9", "1..2"), ("1..4", "0..5"), ("6..9", "0..1")])?;
    let nim = "sum = { h = 'a' }\nmove = [{ each = { k = '1..h' }, to = { h = 'h - k' } }]";
    let (game, inputs) = game_of(nim, lengths, items).expect("Nim");
    let (mut pattern, budget) = (random_passes::function(bytes)?, &Budget::unlimited());
    let mut numbers =
        pattern.matches('@').map(|_| bytes.int_in_range(0..=3u8)).collect::<Result<Vec<_>>>()?;
    let (mut formulas, mut texts) = (Vec::new(), String::new());
    for _ in 0..2 {
        let text = numbers
            .iter()
            .fold(pattern.clone(), |text, number| text.replacen('@', &number.to_string(), 1));
        let source = Source {
            syntax: Syntax::C,
            function: Some("winner".into()),
            ..Source::bare("random.c", &text)
        };
        let Ok(formula) =
            Formula::read_one_case(&source, &game, game.list_shapes().as_ref(), None, budget)
        else {
            return Ok(Settlement::Unsettled);
        };
        texts += &text;
        formulas.push(formula);
        if pattern.contains(FORWARDS) && !pattern.contains(") i++") && bytes.ratio(1, 2)? {
            pattern = pattern.replacen(FORWARDS, BACKWARDS, 1);
        } else if let Ok(at) = bytes.choose_index(numbers.len()) {
            numbers[at] ^= 1;
        }
    }
    let answers = |formula: &Formula| {
        Vec::from_iter(inputs.iter().map(|it| formula.ssa().answer(it, &mut Scratch::default())))
    };
    let [first, second] = [&formulas[0], &formulas[1]].map(answers);
    let some = Vec::from_iter(inputs.iter().step_by(37).cloned());
    for ((input, interpreted), &read) in
        some.iter().zip(formulas[0].interpret(&some)).zip(first.iter().step_by(37))
    {
        assert!(
            interpreted == read || interpreted == Answer::Unanswered || read == Answer::Unanswered,
            "{input:?} in\n{texts}"
        );
    }
    let least = (0..inputs.len())
        .find(|&at| first[at] != second[at] || !first[at].is_result())
        .map(|at| &inputs[at]);
    let (formulas, space) = (formulas.iter().map(Formula::ssa).collect(), &game.judges_space());
    Ok(match (Comparison { formulas, space, grundy: None, budget, effort: 0.2 }).settle() {
        Ok(Likeness::Equal) => {
            assert_eq!(least, None, "proved equal on n = {lengths}, a = {items}:\n{texts}");
            Settlement::Proved
        }
        Ok(Likeness::Differ { input, is_shortest }) => {
            assert!(
                least.is_some_and(|it| *it == input
                    || !is_shortest
                    || it[0] == input[0] && it[0] > 12),
                "{input:?} for {least:?} in\n{texts}"
            );
            Settlement::Refuted
        }
        Err(_) => Settlement::Unsettled,
    })
}

/// Every usual formula is put to induction, whether or not it fits the smallest positions.
pub(crate) fn game(bytes: &mut Unstructured) -> Result<Settlement> {
    let (moves, budget) = (random_passes::moves(bytes)?, &Budget::unlimited());
    let (lengths, items) =
        *bytes.choose(&[("1..4", "0..3"), ("0..6", "0..1"), ("1..2", "0..7")])?;
    let Some((game, inputs)) = game_of(&moves, lengths, items) else {
        return Ok(Settlement::Unsettled);
    };
    let induction = game.oracle.list_induction.as_ref().expect("its moves are written");
    let Ok(proved) = induction.every_proved_formula(budget) else {
        return Ok(Settlement::Unsettled);
    };
    let minimax =
        game.oracle.methods.iter().find(|it| it.1.name() == "minimax").expect("it is searched");
    for formula in &proved {
        for (input, searched) in inputs.iter().zip(minimax.1.answer_list(&inputs, budget)) {
            let answer = formula.answer(input, &mut Scratch::default());
            assert!(
                searched == answer || searched == Answer::Unanswered,
                "{input:?} of n = {lengths}, a = {items}\n{moves}"
            );
        }
    }
    Ok(if proved.is_empty() { Settlement::Refuted } else { Settlement::Proved })
}

#[cfg(test)]
mod tests {
    use super::super::random_ir::for_each_seed;
    use super::*;

    /// How many were proved, and how many refuted.
    fn settled(seeds: u64, settle: fn(&mut Unstructured) -> Result<Settlement>) -> [usize; 2] {
        let mut all = Vec::new();
        for_each_seed(seeds, |_, bytes| all.extend(settle(bytes)));
        [Settlement::Proved, Settlement::Refuted]
            .map(|kind| all.iter().filter(|&&it| it == kind).count())
    }

    #[test]
    fn folds_are_equal_just_where_every_list_says_so() {
        let [proved, refuted] = settled(40, two_folds);
        assert!(proved > 5 && refuted > 5, "{proved}, {refuted}");
    }

    #[test]
    fn a_formula_that_induction_proves_says_what_minimax_says() {
        let [proved, refuted] = settled(12, game);
        assert!(proved > 1 && refuted > 1, "{proved}, {refuted}");
    }

    #[test]
    #[ignore = "slow: many more games and folds"]
    fn proofs_on_lists_hold_on_many_games_and_folds() {
        let [proved, refuted] = settled(600, any);
        assert!(proved > 100 && refuted > 100, "{proved}, {refuted}");
    }
}
