//! Chooses the notes that change the reader's next step. The report files keep the rest.

use super::{Checked, Status};
use crate::model::{Note, Topic};

const MOST_FOR_AGREEMENT: usize = 2;

/// Those for the terminal, the weightiest first, and the others.
pub(super) fn sorted(checked: &Checked) -> [Vec<&Note>; 2] {
    let mut notes = Vec::from_iter(&checked.outcome.notes);
    notes.sort_by_key(|note| note.topic);
    let is_wrong = checked.outcome.findings.first_sought().is_some();
    let matters = |note: &&Note| match note.topic {
        Topic::Method => false,
        Topic::Scope | Topic::Find => true,
        // The next step is to mend what was found.
        Topic::NotJudged | Topic::Risk | Topic::NoProof | Topic::Time => !is_wrong,
    };
    let (mut shown, mut kept): (Vec<_>, Vec<_>) = notes.into_iter().partition(matters);
    if checked.status() == Status::Good && shown.len() > MOST_FOR_AGREEMENT {
        kept.splice(..0, shown.split_off(MOST_FOR_AGREEMENT));
    }
    [shown, kept]
}
