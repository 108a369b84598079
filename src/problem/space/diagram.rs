//! A space of integers as a decision diagram, which proofs restrict themselves to and count.

use super::legal::Space;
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
        let parameters = Word::parameters(&self.over);
        let mut legal = diagrams.within(&parameters, &self.over)?;
        for (field, value) in self.schema.fields.iter().zip(&parameters) {
            let low = field.limits.low.word(diagrams, &parameters, &legal)?;
            let high = field.limits.high.word(diagrams, &parameters, &legal)?;
            legal = diagrams.and(&legal, &diagrams.between(value, &low, &high)?)?;
            if let Some(total) = field.total {
                legal = diagrams.without(&legal, &diagrams.less(&Word::constant(total), value)?)?;
            }
        }
        if let Some(condition) = &self.schema.condition {
            let truth = condition.word(diagrams, &parameters, &legal)?;
            legal = diagrams.and(&legal, &diagrams.nonzero(&truth)?)?;
        }
        Ok(legal)
    }
}
