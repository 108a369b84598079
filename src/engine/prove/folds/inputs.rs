//! The parameters and lengths of the lists that a proof speaks of.

use super::fold::{Folding, Letter, Unfolded};
use crate::ir::diagram::{DiagramResult, Diagrams, Set, Word};
use crate::model::Input;
use crate::problem::{Part, Space};

/// Where the shortest lists are longer than this, the rings would not come to the start.
const FEW_ITEMS: i128 = 4;

/// The inputs that are asked about.
#[derive(Clone)]
pub struct ListSpace<'a> {
    pub space: &'a Space,
    /// The parameters that are lists. They have one length.
    pub lists: Vec<usize>,
    /// A list stands as its length.
    pub parameters: Vec<Word>,
    pub legal: Set,
}

/// The parameters of an input that the fold calls wrong, and its first letters. Any may follow.
pub struct SuspectList {
    pub parameters: Vec<i128>,
    pub letters: Vec<Letter>,
}

impl<'a> ListSpace<'a> {
    pub fn of(diagrams: &Diagrams, space: &'a Space) -> Folding<Self> {
        let fields = &space.schema.fields;
        let lists = Vec::from_iter((0..fields.len()).filter(|&at| fields[at].is_list()));
        let (parameters, legal) = space.lengths_diagram(diagrams)?;
        if legal.is_empty() {
            return Err(Unfolded::Other("no input is legal".into()));
        }
        for &list in &lists[1..] {
            if !diagrams
                .and(&legal, &diagrams.unequal(&parameters[list], &parameters[lists[0]])?)?
                .is_empty()
            {
                return Err(Unfolded::Other("its lists may differ in length".into()));
            }
        }
        Ok(Self { space, lists, parameters, legal })
    }

    /// Letters that are missing are the smallest, and any past the end are dropped.
    pub fn input(&self, SuspectList { parameters, letters }: &SuspectList) -> Input {
        let part = |(at, &value): (usize, &i128)| {
            let field = &self.space.schema.fields[at];
            if !field.is_list() {
                return Part::row(vec![value as u64]);
            }
            let items = letters.iter().map(|letter| letter.items[at] as u64);
            let items = items.chain(std::iter::repeat(self.space.usual_items(at)[0]));
            Part::row(
                items
                    .take(value as usize)
                    .map(|item| field.place_of(item).unwrap_or(item))
                    .collect(),
            )
        };
        self.space.schema.input(&Vec::from_iter(parameters.iter().enumerate().map(part)))
    }

    pub fn shorter_than(&self, diagrams: &Diagrams, length: usize) -> DiagramResult<Self> {
        let is_shorter = diagrams.less(self.length(), &Word::constant(length as i128))?;
        Ok(Self { legal: diagrams.and(&self.legal, &is_shorter)?, ..self.clone() })
    }

    /// With short lists too, if it has none.
    pub fn with_short_lists(&self, diagrams: &Diagrams) -> DiagramResult<Option<Self>> {
        let shortest = diagrams.extreme(self.length(), &self.legal, false)?;
        if shortest <= FEW_ITEMS {
            return Ok(None);
        }
        let sizes = self.length_slots();
        let any_length = diagrams.exists(&self.legal, |slot| sizes.contains(&slot))?;
        let short = diagrams.between(
            self.length(),
            &Word::constant(FEW_ITEMS),
            &Word::constant(shortest - 1),
        )?;
        let legal = diagrams.or(&self.legal, &diagrams.and(&any_length, &short)?)?;
        Ok(Some(Self { legal, ..self.clone() }))
    }

    pub fn length(&self) -> &Word {
        &self.parameters[self.lists[0]]
    }

    /// The slots that the length reads.
    pub fn length_slots(&self) -> Vec<usize> {
        self.length().support().map(|(slot, _)| slot).collect()
    }

    /// The least parameters of a set that is not empty, and the part of it that has them.
    pub fn least_parameters(
        &self,
        diagrams: &Diagrams,
        set: &Set,
    ) -> DiagramResult<(Vec<i128>, Set)> {
        let (mut values, mut set) = (Vec::new(), set.clone());
        for word in &self.parameters {
            values.push(diagrams.take_least(word, &mut set)?);
        }
        Ok((values, set))
    }

    /// The least parameters of the shortest lists that are at least so long, or else of the longest.
    pub fn parameters_near(&self, diagrams: &Diagrams, length: i128) -> DiagramResult<Vec<i128>> {
        let length = length.min(self.longest(diagrams)?);
        let mut set = diagrams
            .without(&self.legal, &diagrams.less(self.length(), &Word::constant(length))?)?;
        diagrams.take_least(self.length(), &mut set)?;
        Ok(self.least_parameters(diagrams, &set)?.0)
    }

    pub fn longest(&self, diagrams: &Diagrams) -> DiagramResult<i128> {
        diagrams.extreme(self.length(), &self.legal, true)
    }
}
