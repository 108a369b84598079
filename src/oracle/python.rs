//! All that follows from rules in Python: two solvers and an explanation.

use std::sync::Arc;

use super::Oracle;
use crate::model::{Domain, References};
use crate::rules::python::{RulesFile, Scripted};
use crate::support::{Error, Result};

impl Oracle {
    pub fn of_python(script: &Arc<RulesFile>, reach: Domain, has_sums: bool) -> Self {
        let solver = |name| Arc::new(Scripted::new(name, reach, script.clone()));
        let (search, table) = (solver("minimax"), solver("table"));
        // Parts make the table much the quicker. Without them, a search passes most moves by.
        let [quicker, slower] =
            if has_sums { [&table, &search] } else { [&search, &table] }.map(Arc::clone);
        let mut oracle = Self::new(References::in_one_order(vec![quicker.clone(), slower]));
        oracle.methods = vec![
            ("searches the whole position, with a memo", search),
            ("tries every move, and takes a sum part by part", table),
        ];
        if !script.has("answer") {
            oracle.explain = Some(Arc::new(move |input, budget| quicker.explain(input, budget)));
        }
        Self { script: Some(script.clone()), ..oracle }
    }

    /// Why the rules cannot be relied on, if they have hung at an input of `over`. Where they have
    /// left some of it unanswered, a hang anywhere may be the cause.
    pub fn hang_within(&self, over: &Domain, fell_short: bool) -> Option<String> {
        let hang = self.script.as_ref()?.hang()?;
        (fell_short || over.contains(&hang.input.point())).then_some(hang.cause)
    }

    /// For a command that has no way to say so in its result.
    pub fn refuse_a_hang(&self, over: &Domain) -> Result<()> {
        self.hang_within(over, false).map_or(Ok(()), |cause| Err(Error::new(cause)))
    }
}
