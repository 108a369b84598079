//! Works on a text that is being built, by way of the constants that it is chosen from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::build::BRANCHES_FOLLOWED;
use super::{Builder, Compare, Id, Op};

const MOST_TEXTS: usize = 256;

impl Builder {
    /// What a text becomes if each constant that it is chosen from is replaced.
    /// `None` if they are too many, or if a loop that is still open has a say.
    pub fn map_text(
        &mut self,
        text: Id,
        new: &mut dyn FnMut(&mut Self, &str) -> Option<Id>,
    ) -> Option<Id> {
        let mut replaced = FxHashMap::default();
        for choice in self.choices(text).filter(|choices| choices.len() <= MOST_TEXTS)? {
            let old = self.constant_text(choice)?.to_owned();
            replaced.insert(choice, new(self, &old)?);
        }
        if replaced.iter().all(|(old, new)| old == new) {
            return Some(text);
        }
        self.replace_choices(text, &replaced, BRANCHES_FOLLOWED)
    }

    /// Whether a text is sure never to be like this.
    pub fn is_never(&self, text: Id, is_like: impl Fn(&str) -> bool) -> bool {
        let is_unlike = |&it: &Id| self.constant_text(it).is_some_and(|it| !is_like(it));
        self.choices(text).is_some_and(|all| all.iter().all(is_unlike))
    }

    /// The same, given that no open loop's variable is ever like this.
    pub fn is_never_outside_loops(&self, text: Id, is_like: impl Fn(&str) -> bool) -> bool {
        let is_unlike = |&it: &Id| self.constant_text(it).is_none_or(|it| !is_like(it));
        self.origins(text).iter().all(is_unlike)
    }

    fn replace_choices(&mut self, text: Id, new: &FxHashMap<Id, Id>, depth: u32) -> Option<Id> {
        if let (Op::Select(condition, a, b), 1..) = (self.nodes[text.index()].op, depth) {
            let [then, otherwise] = [a, b].map(|it| self.replace_choices(it, new, depth - 1));
            return Some(self.select(condition, then?, otherwise?));
        }
        let mut choices = self.choices(text)?;
        let last = new[&choices.pop()?];
        Some(choices.into_iter().fold(last, |otherwise, choice| {
            let is_chosen = self.compare(Compare::Eq, text, choice);
            self.select(is_chosen, new[&choice], otherwise)
        }))
    }

    /// What a text is chosen from. `None` if a loop that is still open may yet give it any text.
    fn choices(&self, text: Id) -> Option<Vec<Id>> {
        let origins = self.origins(text);
        origins.iter().all(|&it| self.constant_value(it).is_some()).then_some(origins)
    }

    /// The constants that it is chosen from, and the variables of open loops.
    fn origins(&self, text: Id) -> Vec<Id> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        let mut pending = vec![text];
        while let Some(id) = pending.pop() {
            match self.nodes[id.index()].op {
                _ if !seen.insert(id) => {}
                Op::Select(_, a, b) => pending.extend([b, a]),
                Op::Carried(first) => {
                    let mut carried = self.loops.iter().flat_map(|it| &it.carried);
                    match carried.find(|(variable, _)| *variable == id) {
                        Some(&(_, next)) => pending.extend([next, first]),
                        None => found.push(id),
                    }
                }
                _ => found.push(id),
            }
        }
        found
    }
}
