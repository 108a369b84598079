//! Games whose positions fall into independent parts, of which a move changes one.

use std::hash::Hash;

use super::graph::{Allowance, Graph, Unsolved};
use crate::model::{Biases, Budget, Input};

const PARTS_SHOWN: usize = 12;
/// What copying and hashing one part of a whole position costs, in simple moves.
const WORK_FOR_A_PART: u64 = 2;
const WORK_FOR_A_GLANCE: u64 = 1000;

pub trait Summands: Send + Sync + 'static {
    type Part: Clone + Ord + Hash + Send;

    /// Whether the player who cannot move wins. The parts then have no Grundy values.
    fn is_misere(&self) -> bool;

    /// Those of its inputs.
    fn biases(&self) -> Biases {
        Biases::NONE
    }

    fn start(&self, input: &Input) -> Result<Vec<Self::Part>, Unsolved>;

    /// Gives `wanted` the parts that each move leaves of this one, in the same order every time,
    /// until it says yes.
    fn find(
        &self,
        part: &Self::Part,
        allowance: &mut Allowance,
        wanted: &mut dyn FnMut(&[Self::Part]) -> bool,
    ) -> Result<(), Unsolved>;

    fn show(&self, part: &Self::Part) -> String;

    /// As briefly as may be, since it stands among others.
    fn show_in_a_move(&self, part: &Self::Part) -> String {
        self.show(part)
    }
}

/// The game on whole positions, which knows nothing of Grundy values.
pub struct Whole<S>(pub S);

impl<S: Summands> Whole<S> {
    fn may_have_a_move(&self, part: &S::Part) -> bool {
        let (mut allowance, mut has_one) =
            (Allowance::new(WORK_FOR_A_GLANCE, &Budget::unlimited()), false);
        let searched = self.0.find(part, &mut allowance, &mut |_| {
            has_one = true;
            true
        });
        has_one || searched.is_err()
    }
}

impl<S: Summands> Graph for Whole<S> {
    /// In ascending order.
    type Position = Vec<S::Part>;
    /// A part, and how many of its moves are behind.
    type Cursor = (usize, usize);

    fn is_misere(&self) -> bool {
        self.0.is_misere()
    }

    fn biases(&self) -> Biases {
        self.0.biases()
    }

    fn start(&self, input: &Input) -> Result<Vec<S::Part>, Unsolved> {
        let mut parts = self.0.start(input)?;
        parts.sort_unstable();
        Ok(parts)
    }

    fn find(
        &self,
        from: &Vec<S::Part>,
        (at, passed): &mut (usize, usize),
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&Vec<S::Part>) -> bool,
    ) -> Result<Option<Vec<S::Part>>, Unsolved> {
        let work_for_a_move = WORK_FOR_A_PART * from.len() as u64;
        let affordable = (allowance.left() / work_for_a_move.max(1)) as usize;
        while let Some(part) = from.get(*at) {
            // Of equal parts, moves in one will do.
            if from.get(*at + 1) != Some(part) {
                let (mut seen, mut found) = (0, None);
                self.0.find(part, allowance, &mut |left| {
                    seen += 1;
                    if seen > *passed {
                        let mut next = [&from[..*at], left, &from[*at + 1..]].concat();
                        next.sort_unstable();
                        found = wanted(&next).then_some(next);
                    }
                    found.is_some() || seen > *passed + affordable
                })?;
                // This fails if the moves were cut off above.
                allowance.spend((seen - *passed) as u64 * work_for_a_move, self, from)?;
                if found.is_some() {
                    *passed = seen - 1;
                    return Ok(found);
                }
            }
            (*at, *passed) = (*at + 1, 0);
        }
        Ok(None)
    }

    fn tell_move(&self, from: &Vec<S::Part>, to: &Vec<S::Part>) -> String {
        let (mut taken, mut left) = (Vec::new(), Vec::from_iter(to));
        for part in from {
            match left.binary_search(&part) {
                Ok(at) => _ = left.remove(at),
                Err(_) => taken.push(part),
            }
        }
        let listed = |parts: &[&S::Part], between: &str| {
            let shown =
                Vec::from_iter(parts.iter().take(PARTS_SHOWN).map(|it| self.0.show_in_a_move(it)));
            shown.join(between) + if parts.len() > PARTS_SHOWN { " + …" } else { "" }
        };
        let (old, new) = (listed(&taken, " and "), listed(&left, " and "));
        let change = match (taken.len(), left.len()) {
            (0, _) => return format!("moves to {}", self.show(to)),
            (_, 0) => format!("uses up the heap {old}"),
            _ => format!("turns the heap {old} into {new}"),
        };
        let in_play =
            Vec::from_iter(to.iter().filter(|it| self.may_have_a_move(it)).take(PARTS_SHOWN + 1));
        if from.len() == 1 || in_play.is_empty() {
            return change;
        }
        format!("{change}, leaving {}", listed(&in_play, " + "))
    }

    fn show(&self, parts: &Vec<S::Part>) -> String {
        let mut shown: Vec<String> =
            parts.iter().take(PARTS_SHOWN).map(|it| self.0.show(it)).collect();
        if parts.len() > PARTS_SHOWN {
            shown.push("…".to_owned());
        }
        format!("[{}]", shown.join("; "))
    }
}
