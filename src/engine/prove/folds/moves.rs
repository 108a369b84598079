//! The moves on one or two items of a list, from every position at once, and why play ends.

use super::inputs::ListSpace;
use crate::engine::prove::induction::{
    FIRST_CHOICE_SLOT, Proving, RuleMoves, Unproved, VALUE_SLOT,
};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};
use crate::model::Bias;
use crate::rules::written::{Rule, RuleBook};

/// The index and the value of the first item in hand, and then of the second.
pub const HAND_SLOT: usize = VALUE_SLOT + 1;
/// Then come the values that a move leaves there.
const AFTER_SLOT: usize = HAND_SLOT + 4;
pub const FIRST_FREE_SLOT: usize = AFTER_SLOT + 2;

pub fn is_of_an_outcome(slot: usize) -> bool {
    (AFTER_SLOT..FIRST_FREE_SLOT).contains(&slot)
}

/// An item that a position is known to hold, with its bias.
#[derive(Clone)]
pub struct Hand {
    pub index: Word,
    pub value: Word,
}

/// The moves of one rule, with its items in these hands.
pub struct ItemMoves {
    /// The parameters and the hands, with what a move may leave.
    pub legal: Set,
    /// What they leave in each hand: in the first alone, or in both.
    pub after: Vec<Word>,
}

pub struct ListMoves {
    pub hands: [Hand; 2],
    /// Where each hand holds an item of the list. The second one's index is not the first one's.
    pub held: [Set; 2],
    pub moves: Vec<ItemMoves>,
    pub why_play_ends: String,
}

/// A condition on the values before a move, and those after it.
type OnAMove<'a> = dyn Fn(&[Word], &[Word]) -> DiagramResult<Set> + 'a;

impl ListMoves {
    pub fn new(diagrams: &Diagrams, rules: &RuleBook, inputs: &ListSpace<'_>) -> Proving<Self> {
        let list = inputs.lists[0];
        let is_on_items = |rule: &Rule| match rules.is_on_a_list {
            true => rule.to.iter().all(|it| it.0 >= rules.in_position()) && !rule.items.is_empty(),
            false => rules.summed == [list],
        };
        if let Some(state) = rules.state.first() {
            return Err(Unproved::Beyond(state.line, "a `[state]` beside a list"));
        }
        if let Some(rule) =
            rules.moves.iter().find(|rule| !is_on_items(rule) || inputs.lists.len() > 1)
        {
            return Err(Unproved::Beyond(
                rule.to_line,
                "a move on anything but the items of one list",
            ));
        }
        if rules.biases[list].is_signed() {
            return Self::signed(diagrams, rules, inputs);
        }
        let largest = *inputs.space.item_range(list).end();
        let moves = Self::up_to(diagrams, rules, inputs, largest)?;
        if moves.all(diagrams, |before, after| diagrams.never_above(after, before))? {
            return moves.ending(diagrams, Bias::NONE);
        }
        // No item can then pass the total of the longest list.
        let total = i64::try_from(i128::from(largest) * inputs.longest(diagrams)?)
            .map_err(|_| Unproved::Unbounded)?;
        let moves = Self::up_to(diagrams, rules, inputs, total as u64)?;
        let keeps_the_total = |before: &[Word], after: &[Word]| {
            diagrams.never_above(&[sum(diagrams, after)?], &[sum(diagrams, before)?])
        };
        if moves.all(diagrams, keeps_the_total)? {
            moves.ending(diagrams, Bias::NONE)
        } else {
            Err(Unproved::Unbounded)
        }
    }

    /// Signed items must stay among those that their bias has room for, and come nearer to 0.
    fn signed(diagrams: &Diagrams, rules: &RuleBook, inputs: &ListSpace<'_>) -> Proving<Self> {
        let bias = rules.biases[inputs.lists[0]];
        let largest = bias.zero() + (bias.zero() - 1);
        let (moves, most) =
            (Self::up_to(diagrams, rules, inputs, largest)?, [largest; 2].map(Word::constant));
        if !moves.all(diagrams, |_, after| diagrams.never_above(after, &most[..after.len()]))? {
            return Err(Unproved::Unbounded);
        }
        moves.ending(diagrams, bias)
    }

    fn up_to(
        diagrams: &Diagrams,
        rules: &RuleBook,
        inputs: &ListSpace<'_>,
        largest: u64,
    ) -> Proving<Self> {
        let longest = inputs.longest(diagrams)? as u64;
        // Values up to a power of two make smaller diagrams.
        let hands = [HAND_SLOT, HAND_SLOT + 2].map(|slot| Hand {
            index: Word::up_to(slot, longest),
            value: Word::up_to(slot + 1, largest),
        });
        let holding = |hand: &Hand| {
            diagrams.and(&inputs.legal, &diagrams.less(&hand.index, inputs.length())?)
        };
        let are_apart = diagrams.unequal(&hands[0].index, &hands[1].index)?;
        let held = [holding(&hands[0])?, diagrams.and(&holding(&hands[1])?, &are_apart)?];
        let mut moves = Vec::new();
        for rule in &rules.moves {
            let orders: &[&[usize]] =
                if rule.items.len() == 2 { &[&[0, 1], &[1, 0]] } else { &[&[0]] };
            for order in orders {
                moves.push(ItemMoves::of(diagrams, rules, rule, inputs, &hands, order)?);
            }
        }
        Ok(Self { hands, held, moves, why_play_ends: String::new() })
    }

    /// Whether every move keeps to a condition on the values before it and after it.
    fn all(
        &self,
        diagrams: &Diagrams,
        condition: impl Fn(&[Word], &[Word]) -> DiagramResult<Set>,
    ) -> DiagramResult<bool> {
        let before = self.hands.clone().map(|hand| hand.value);
        for ItemMoves { legal, after } in &self.moves {
            if !diagrams.without(legal, &condition(&before[..after.len()], after)?)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Of signed items, it is the magnitudes that must fall.
    fn ending(self, diagrams: &Diagrams, bias: Bias) -> Proving<Self> {
        if !self.all(diagrams, |_, after| {
            diagrams.never_above(&[0, 0].map(Word::constant)[..after.len()], after)
        })? {
            return Err(Unproved::Unbounded);
        }
        let first_is_later = diagrams.less(&self.hands[1].index, &self.hands[0].index)?;
        let lowers = |first_counts: &Set, before: &[Word], after: &[Word]| {
            let falls = |at: usize| diagrams.less(&after[at], &before[at]);
            if after.len() == 1 {
                return falls(0);
            }
            let decides = |at: usize, counts: &Set| {
                diagrams.and(
                    &falls(at)?,
                    &diagrams.or(counts, &diagrams.equal(&after[1 - at], &before[1 - at])?)?,
                )
            };
            diagrams.or(&decides(0, first_counts)?, &decides(1, &first_counts.complement())?)
        };
        let sizes = |held: &[Word]| match bias.is_signed() {
            true => held.iter().map(|it| diagrams.abs(&diagrams.value(it, bias)?)).collect(),
            false => Ok(held.to_vec()),
        };
        let always = |falls: &OnAMove<'_>| {
            self.all(diagrams, |before, after| falls(&sizes(before)?, &sizes(after)?))
        };
        let lowered = if always(&|before, after| {
            diagrams.less(&sum(diagrams, after)?, &sum(diagrams, before)?)
        })? {
            "the sum of the items"
        } else if always(&|before, after| lowers(&first_is_later, before, after))? {
            "the last item that it changes"
        } else if always(&|before, after| lowers(&first_is_later.complement(), before, after))? {
            "the first item that it changes"
        } else {
            return Err(Unproved::Endless);
        };
        let signs = if bias.is_signed() { ", signs aside" } else { "" };
        let why_play_ends = format!("each move lowers {lowered}{signs}");
        Ok(Self { why_play_ends, ..self })
    }
}

fn sum(diagrams: &Diagrams, words: &[Word]) -> DiagramResult<Word> {
    words.iter().try_fold(Word::constant(0), |sum, word| diagrams.add(&sum, word))
}

impl ItemMoves {
    /// `order` has the hand of each of the rule's items.
    fn of(
        diagrams: &Diagrams,
        rules: &RuleBook,
        rule: &Rule,
        inputs: &ListSpace<'_>,
        hands: &[Hand; 2],
        order: &[usize],
    ) -> Proving<Self> {
        let (mut position, from) =
            (diagrams.values(&inputs.parameters, &rules.biases)?, &inputs.legal);
        position.resize(rules.variables.len(), Word::constant(0));
        let bias = rules.biases[inputs.lists[0]];
        let values =
            [diagrams.value(&hands[0].value, bias)?, diagrams.value(&hands[1].value, bias)?];
        if !rules.is_on_a_list {
            position[inputs.lists[0]] = values[0].clone();
            let RuleMoves { legal, to, .. } = RuleMoves::of(diagrams, rule, &position, from)?;
            let after = to.into_iter().next().map_or(values[0].clone(), |it| it.1);
            return Ok(Self::without_choices(diagrams, legal, &[diagrams.held(&after, bias)?])?);
        }
        let is_inside = |index: &Word| {
            diagrams.without(&diagrams.less(index, inputs.length())?, index.negative())
        };
        let look_up = |chosen: usize, words: &mut [Word], legal: &Set| {
            for (item, &hand) in rule.items.iter().zip(order).filter(|it| it.0.chosen == chosen) {
                let index = item
                    .index
                    .expression
                    .word(diagrams, words, legal)?
                    .ok_or(Unproved::Undefined(item.index.line))?;
                let is_inside = is_inside(&index)?;
                words[item.variable] = match diagrams.without(legal, &is_inside)?.is_empty() {
                    true => values[hand].clone(),
                    false => {
                        diagrams.select(&is_inside, &values[hand], &Word::constant(item.outside))?
                    }
                };
                words[item.variable + 1] = index;
            }
            Ok(())
        };
        let RuleMoves { mut legal, to, variables } =
            RuleMoves::with_items(diagrams, rule, &position, from, look_up)?;
        let indices = Vec::from_iter(rule.items.iter().map(|item| &variables[item.variable + 1]));
        let mut is_sound = indices
            .iter()
            .try_fold(Set::all_if(true), |all, index| diagrams.and(&all, &is_inside(index)?))?;
        if let [first, second] = indices[..] {
            // One item has one value.
            let are_one = diagrams.equal(first, second)?;
            legal = diagrams.without(
                &legal,
                &diagrams.and(&are_one, &diagrams.unequal(&hands[0].value, &hands[1].value)?)?,
            )?;
            is_sound = diagrams.without(&is_sound, &are_one)?;
        }
        if !diagrams.without(&legal, &is_sound)?.is_empty() {
            let construct =
                "a move that is legal where its indices are equal, or one is outside the list";
            return Err(Unproved::Beyond(rule.to_line, construct));
        }
        let mut after = Vec::from_iter(hands[..order.len()].iter().map(|hand| hand.value.clone()));
        for ((item, &hand), index) in rule.items.iter().zip(order).zip(indices) {
            legal = diagrams.and(&legal, &diagrams.equal(&hands[hand].index, index)?)?;
            if let Some((_, value)) = to.iter().find(|it| it.0 == item.variable) {
                after[hand] = diagrams.held(value, bias)?;
            }
        }
        Ok(Self::without_choices(diagrams, legal, &after)?)
    }

    fn without_choices(diagrams: &Diagrams, legal: Set, values: &[Word]) -> DiagramResult<Self> {
        let (mut after, mut leaves) = (Vec::new(), Set::all_if(true));
        for (slot, value) in (AFTER_SLOT..).zip(values) {
            let is_negative = !diagrams.and(&legal, value.negative())?.is_empty();
            let word = if is_negative { value.clone() } else { value.where_natural() };
            after.push(Word::spanning(slot, &[word]));
            leaves = diagrams.and(&leaves, &diagrams.equal(&after[after.len() - 1], value)?)?;
        }
        let is_a_choice = |slot, _| (FIRST_CHOICE_SLOT..HAND_SLOT).contains(&slot);
        Ok(Self { legal: diagrams.exists_in_both(&legal, &leaves, is_a_choice)?, after })
    }
}
