//! A position that holds lists, as one row of numbers.

use super::book::{Rule, RuleBook};

pub const ITEMS_SHOWN: usize = 12;

/// The parameters and the state, with a list as its length, and then each list's items.
#[derive(Clone, Copy)]
pub struct ListPosition<'a> {
    pub rules: &'a RuleBook,
    /// The parameters that are lists.
    pub lists: &'a [usize],
    pub numbers: &'a [i64],
}

impl<'a> ListPosition<'a> {
    fn offset(self, list: usize) -> usize {
        let earlier = self.lists.iter().filter(|&&at| at < list);
        self.rules.in_position() + earlier.map(|&at| self.numbers[at] as usize).sum::<usize>()
    }

    /// A list's items, or an integer alone.
    pub fn items(self, variable: usize) -> &'a [i64] {
        if !self.lists.contains(&variable) {
            return &self.numbers[variable..=variable];
        }
        &self.numbers[self.offset(variable)..][..self.numbers[variable] as usize]
    }

    /// Fills in the rule's items whose indices are known once `chosen` of its variables are.
    pub fn look_up(self, rule: &Rule, chosen: usize, values: &mut [i64]) {
        for item in rule.items.iter().filter(|item| item.chosen == chosen) {
            let index = item.index.expression.evaluate(values).unwrap_or(-1);
            let value = usize::try_from(index).ok().and_then(|at| self.items(item.list).get(at));
            (values[item.variable], values[item.variable + 1]) =
                (*value.unwrap_or(&item.outside), index);
        }
    }

    /// The whole position, of which a move by this rule has left these variables.
    pub fn moved(self, rule: &Rule, left: &[i64]) -> Vec<i64> {
        let (mut next, integers) = (self.numbers.to_vec(), self.rules.in_position());
        next[..integers].copy_from_slice(&left[..integers]);
        for item in rule.items.iter().filter(|item| rule.changes(item.variable)) {
            next[self.offset(item.list) + left[item.variable + 1] as usize] = left[item.variable];
        }
        next
    }

    /// Each integer and item that differs, as in `a[2] from 5 to 3`.
    pub fn changes_to(self, next: Self) -> Vec<String> {
        let mut changes = Vec::new();
        for (at, name) in self.rules.variables[..self.rules.in_position()].iter().enumerate() {
            let pairs = self.items(at).iter().zip(next.items(at)).enumerate();
            for (index, (old, new)) in pairs.filter(|(_, (old, new))| old != new) {
                let place =
                    if self.lists.contains(&at) { format!("[{index}]") } else { String::new() };
                changes.push(format!("{name}{place} from {old} to {new}"));
            }
        }
        changes
    }

    pub fn show(self) -> String {
        let shown = |(at, name): (usize, &String)| {
            let items = self.items(at);
            let first =
                Vec::from_iter(items.iter().take(ITEMS_SHOWN).map(i64::to_string)).join(", ");
            match (self.lists.contains(&at), items.len() > ITEMS_SHOWN) {
                (false, _) => format!("{name} = {first}"),
                (true, is_cut) => format!("{name} = [{first}{}]", if is_cut { "…" } else { "" }),
            }
        };
        let names = &self.rules.variables[..self.rules.in_position()];
        Vec::from_iter(names.iter().enumerate().map(shown)).join(", ")
    }
}
