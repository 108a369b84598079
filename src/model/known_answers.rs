//! The answers that a slow solver has given, so that it is not asked twice.

use std::collections::HashMap;
use std::sync::Mutex;

use super::{Answer, Input, Texts};
use crate::support::lock;

const MOST_ITEMS_KEPT: usize = 1 << 22;
/// Keeping a case takes about as much room as this many of its items.
const ITEMS_TO_KEEP_ONE: usize = 24;

pub(crate) struct KnownAnswers {
    /// With how many items they hold.
    kept: Mutex<(HashMap<Input, Answer>, usize)>,
    texts: Texts,
}

impl KnownAnswers {
    pub fn new(texts: Texts) -> Self {
        Self { kept: Mutex::default(), texts }
    }

    /// Asks `solve` about those inputs whose answers it does not have.
    pub fn recalled_or(
        &self,
        inputs: &[Input],
        solve: impl FnOnce(&[Input]) -> Vec<Answer>,
    ) -> Vec<Answer> {
        // A text may have been forgotten since, and a new run brings it back.
        let is_whole =
            |it: &Answer| !matches!(it, Answer::Text(text) if self.texts.text(*text).is_none());
        let recall = |input| lock(&self.kept).0.get(input).copied().filter(is_whole);
        let recalled: Vec<Option<Answer>> = inputs.iter().map(recall).collect();
        let new = inputs.iter().zip(&recalled).filter(|(_, answer)| answer.is_none());
        let new: Vec<Input> = new.map(|(input, _)| input.clone()).collect();
        let answers = solve(&new);
        let (known, items) = &mut *lock(&self.kept);
        if *items > MOST_ITEMS_KEPT {
            (*known, *items) = Default::default();
        }
        for (input, &answer) in
            new.into_iter().zip(&answers).filter(|it| *it.1 != Answer::Unanswered)
        {
            *items += input.size() + ITEMS_TO_KEEP_ONE;
            known.insert(input, answer);
        }
        let mut answers = answers.into_iter();
        recalled.into_iter().filter_map(|answer| answer.or_else(|| answers.next())).collect()
    }
}
