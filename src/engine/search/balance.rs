//! Most random lists are won by one player, so this changes them slightly until the other wins.

use crate::model::{Answer, Budget, Input, References};
use crate::problem::{Generator, Space};

const ROUNDS: usize = 2;
const NEIGHBOURS: usize = 3;

/// Makes both winners about as common, as far as small changes to the inputs can.
pub(crate) fn balanced(
    generator: &mut Generator<'_>,
    space: &Space,
    mut inputs: Vec<Input>,
    references: &References,
    budget: &Budget,
) -> Vec<Input> {
    let mut answers = references.answer_list(&inputs, budget).0;
    let count = |answers: &[Answer], wanted| answers.iter().filter(|&it| *it == wanted).count();
    let mut winners = [Answer::First, Answer::Second];
    winners.sort_by_key(|&winner| count(&answers, winner));
    let [rare, common] = winners;
    let is_scarce = 4 * count(&answers, rare) <= count(&answers, common);
    let drawn_rare = inputs.iter().zip(&answers).filter(|it| is_scarce && *it.1 == rare);
    let drawn_rare = Vec::from_iter(drawn_rare.map(|it| it.0.clone()));
    for _ in 0..ROUNDS {
        let lacking = count(&answers, common).saturating_sub(count(&answers, rare));
        let of_the_common = inputs.iter().zip(&answers).filter(|it| *it.1 == common);
        let near = of_the_common.take(lacking).map(|it| generator.twisted(it.0)).collect();
        let near = space.legal_among(near, budget);
        let found = references.answer_list(&near, budget).0;
        inputs.extend(near.into_iter().zip(found).filter(|it| it.1 == rare).map(|it| it.0));
        answers.resize(inputs.len(), rare);
    }
    // Where the other verdict is not to be found, a quarter of the common one stays.
    let [rare_ones, common_ones] = winners.map(|winner| count(&answers, winner));
    let kept = rare_ones.max(common_ones.div_ceil(4));
    // Beside a rare loss lie the wins that a slip calls lost.
    let beside = drawn_rare.iter().cycle().take(NEIGHBOURS * drawn_rare.len());
    let beside = space.legal_among(beside.map(|it| generator.twisted(it)).collect(), budget);
    let mut is_kept = |answer| answer != common || generator.chance(kept, common_ones);
    inputs
        .into_iter()
        .zip(answers)
        .filter(|it| is_kept(it.1))
        .map(|it| it.0)
        .chain(beside)
        .collect()
}
