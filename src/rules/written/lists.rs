//! Positions that hold lists, whose items the written moves read and change.

use std::sync::Arc;

use super::book::ON_A_LIST;
use super::graph::{MoveCursor, Written};
use super::position::{ITEMS_SHOWN, ListPosition};
use crate::model::{Biases, Input};
use crate::rules::graph::{Allowance, Graph, Unsolved};

/// What copying and hashing so many items costs, as one simple move does.
const ITEMS_PER_WORK: usize = 2;

pub struct WrittenLists {
    pub written: Arc<Written<ON_A_LIST>>,
    /// The parameters that are lists.
    pub lists: Vec<usize>,
}

impl WrittenLists {
    pub fn position<'a>(&'a self, numbers: &'a [i64]) -> ListPosition<'a> {
        ListPosition { rules: &self.written.rules, lists: &self.lists, numbers }
    }
}

impl Graph for WrittenLists {
    /// The numbers of a [`ListPosition`].
    type Position = Vec<i64>;
    type Cursor = MoveCursor;

    fn is_misere(&self) -> bool {
        self.written.rules.is_misere
    }

    fn biases(&self) -> Biases {
        self.written.rules.biases
    }

    fn start(&self, input: &Input) -> Result<Vec<i64>, Unsolved> {
        let mut integers = input.point();
        for &list in &self.lists {
            integers[list] = self.biases()[list].nearest(input.items(list).len() as i128);
        }
        let integers = self.written.start(&integers.into())?;
        let values = |&list: &usize| {
            input.items(list).iter().map(move |&item| self.biases()[list].value(item) as i64)
        };
        let items = self.lists.iter().flat_map(values);
        Ok(integers[..self.written.rules.in_position()].iter().copied().chain(items).collect())
    }

    fn find(
        &self,
        from: &Vec<i64>,
        cursor: &mut MoveCursor,
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&Vec<i64>) -> bool,
    ) -> Result<Option<Vec<i64>>, Unsolved> {
        let (mut integers, count) = ([0; ON_A_LIST], self.written.rules.in_position());
        integers[..count].copy_from_slice(&from[..count]);
        let work_for_a_move = (from.len() / ITEMS_PER_WORK) as u64;
        let affordable = allowance.left() / work_for_a_move.max(1);
        let (mut found, mut tried, is_time_up) = (None, 0, allowance.lookout());
        let whole = self.position(from);
        let searched =
            self.written.find_among(&integers, Some(whole), cursor, allowance, |rule, left| {
                let next = whole.moved(rule, left);
                tried += 1;
                if from.len() > ITEMS_SHOWN && is_time_up() {
                    tried = affordable + 1;
                }
                found = wanted(&next).then_some(next);
                found.is_some() || tried > affordable
            });
        // This fails if the moves were cut off above, and names the whole position.
        allowance.spend(tried.saturating_mul(work_for_a_move), self, from)?;
        searched.map(|_| found)
    }

    fn show(&self, position: &Vec<i64>) -> String {
        self.position(position).show()
    }

    fn tell_move(&self, from: &Vec<i64>, to: &Vec<i64>) -> String {
        let changes = self.position(from).changes_to(self.position(to));
        if changes.is_empty() {
            return "passes".to_owned();
        }
        format!("changes {}, leaving {}", changes.join(" and "), self.show(to))
    }

    fn line(&self, cursor: &MoveCursor) -> Option<usize> {
        self.written.line(cursor)
    }
}
