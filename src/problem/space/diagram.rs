//! A space as a decision diagram, which proofs restrict themselves to and count.

use std::ops::RangeInclusive;

use super::legal::Space;
use super::quantity::Extent;
use super::signs::Signed;
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};

impl Space {
    /// Its inputs, with each parameter in the slot of its own number.
    pub fn diagram(&self, diagrams: &Diagrams) -> DiagramResult<Set> {
        if self.schema.has_lists() {
            return Err(DiagramError::Unsupported("lists"));
        }
        if self.schema.filter.is_some() {
            return Err(DiagramError::Unsupported("a `valid` that is written in Python"));
        }
        Ok(self.lengths_diagram(diagrams)?.1)
    }

    /// A word for each parameter, in which a list stands as its length, and their legal values. The
    /// rules' filter is not asked.
    pub fn lengths_diagram(&self, diagrams: &Diagrams) -> DiagramResult<(Vec<Word>, Set)> {
        let (mut parameters, mut legal) = (Word::parameters(&self.over), Set::all_if(true));
        for (at, field) in self.schema.fields.iter().enumerate() {
            let extent = match &field.lengths[..] {
                [] => &field.limits,
                [length] if !field.has_neighbours() => {
                    let longest =
                        length.bounds(&self.over.ranges()).map_or(0, |[_, high]| high as u64);
                    parameters[at] = match length.is_given() {
                        true => length.low.word(diagrams, &parameters, &legal)?,
                        false => Word::up_to(at, longest),
                    };
                    legal = diagrams.without(&legal, parameters[at].negative())?;
                    length
                }
                _ => return Err(DiagramError::Unsupported("grids")),
            };
            // The range and the total of a list of numbers speak of its items.
            if !field.is_list() || field.is_text() {
                let (low, high) = self.over.range(at).into_inner();
                let [low, high] = [low, high.min(field.total.unwrap_or(high))].map(Word::constant);
                legal = diagrams.and(&legal, &diagrams.between(&parameters[at], &low, &high)?)?;
            }
            legal = diagrams
                .and(&legal, &extent.holding(diagrams, &parameters[at], &parameters, &legal)?)?;
        }
        if let Some(condition) = &self.schema.condition {
            let truth = condition.word(diagrams, &parameters, &legal)?;
            legal = diagrams.and(&legal, &diagrams.nonzero(&truth)?)?;
        }
        Ok((parameters, legal))
    }

    /// A range that holds each item of a list. A letter is its code point.
    pub fn item_range(&self, list: usize) -> RangeInclusive<u64> {
        match &self.schema.fields[list].letters[..] {
            [] => self.over.range(list),
            letters => letters[0].into()..=letters[letters.len() - 1].into(),
        }
    }

    /// A few values of a list's items, of which the first differ the most.
    pub fn usual_items(&self, list: usize) -> Vec<u64> {
        let (field, (low, high)) = (&self.schema.fields[list], self.item_range(list).into_inner());
        if field.is_text() {
            return field.letters.iter().map(|&letter| letter.into()).collect();
        }
        let range = Signed { values: low..=high, bias: field.bias() };
        let near = |place: u64| range.nth(place.min(high - low));
        let mut items = Vec::new();
        for item in [near(0), near(1), high, low, near(2), near(3), near(6), low.midpoint(high)] {
            items.extend(Some(item).filter(|it| !items.contains(it)));
        }
        items
    }

    /// Where one item of a list is within its limits, whatever the others are.
    pub fn items_diagram(
        &self,
        diagrams: &Diagrams,
        list: usize,
        item: &Word,
        parameters: &[Word],
        legal: &Set,
    ) -> DiagramResult<Set> {
        let field = &self.schema.fields[list];
        if field.is_text() {
            return field.letters.iter().try_fold(Set::all_if(false), |any, &letter| {
                diagrams.or(&any, &diagrams.equal(item, &Word::constant(u32::from(letter)))?)
            });
        }
        let [low, high] = <[u64; 2]>::from(self.over.range(list).into_inner()).map(Word::constant);
        diagrams.and(
            &diagrams.between(item, &low, &high)?,
            &field.limits.holding(diagrams, item, parameters, legal)?,
        )
    }
}

impl Extent {
    fn holding(
        &self,
        diagrams: &Diagrams,
        value: &Word,
        parameters: &[Word],
        legal: &Set,
    ) -> DiagramResult<Set> {
        let [low, high] = [&self.low, &self.high].map(|end| end.word(diagrams, parameters, legal));
        diagrams.between(&diagrams.value(value, self.bias)?, &low?, &high?)
    }
}
