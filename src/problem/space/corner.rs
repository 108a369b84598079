//! Ever larger corners of a domain, so that its shortest and smallest cases come first.

use super::numbering::Numbering;
use super::{Field, Schema};
use crate::model::{Domain, Names};

/// No corner with longer lists could be tried whole.
const MOST_SLACK: u64 = 64;

/// The cases of a domain whose lengths are at most `slack` past their least, where the input does
/// not give them.
pub(crate) struct Corner<'a> {
    schema: Option<&'a Schema>,
    domain: Domain,
    slack: u64,
    pub cases: Numbering<'a>,
}

/// Widens one parameter at a time by half, for as long as some corner has at most `most` numbers.
pub(crate) fn corners<'a>(
    schema: Option<&'a Schema>,
    over: Domain,
    most: u128,
) -> impl Iterator<Item = Corner<'a>> {
    let fields = schema.map_or(&[][..], |schema| &schema.fields);
    let is_fixed = |at: usize| fields.get(at).is_some_and(|it| it.has_labels() || it.is_text());
    let room = |at: usize| if is_fixed(at) { 0 } else { over.high()[at] - over.low()[at] };
    let slack = if fields.iter().any(Field::has_a_free_length) { MOST_SLACK } else { 0 };
    // The last of each is for the slack.
    let mut rooms: Vec<u64> = (0..over.parameters()).map(room).chain([slack]).collect();
    let mut sides = vec![0u64; rooms.len()];
    let corner = move |sides: &[u64]| {
        let high =
            |at: usize| if is_fixed(at) { over.high()[at] } else { over.low()[at] + sides[at] };
        let domain = Domain::between(over.low(), (0..over.parameters()).map(high).collect());
        let slack = sides[sides.len() - 1];
        Some(Corner { schema, domain, slack, cases: Numbering::new(schema, &domain, slack, most)? })
    };
    let (first, mut turns) = (corner(&sides), (0..sides.len()).cycle());
    first.into_iter().chain(std::iter::from_fn(move || {
        while sides != rooms {
            let at = turns.find(|&at| sides[at] < rooms[at])?;
            let before = sides[at];
            sides[at] = rooms[at].min(before + (before / 2).max(1));
            match corner(&sides) {
                Some(wider) => return Some(wider),
                None => (sides[at], rooms[at]) = (before, before),
            }
        }
        None
    }))
}

impl Corner<'_> {
    /// `n = 1..4, s = 1..6`
    pub fn show(&self, names: &Names) -> String {
        let fields = self.schema.map_or(&[][..], |schema| &schema.fields);
        let mut ranges = Vec::new();
        for (at, name) in names.parameters.iter().enumerate() {
            let is_text = fields.get(at).is_some_and(Field::is_text);
            ranges.extend(names.show_range(&self.domain, at).filter(|_| !is_text));
            let lengths = fields.get(at).map_or(&[][..], |field| &field.lengths);
            for (which, length) in lengths.iter().enumerate().filter(|(_, it)| !it.is_given()) {
                let (least, most) = length.at(&self.domain.high()).into_inner();
                let (row, most) = (["", "[i]"][which], most.min(least + self.slack));
                ranges.push(format!("|{name}{row}| <= {most}"));
            }
        }
        ranges.join(", ")
    }
}
