//! All that follows from rules in Python: two solvers and an explanation.

use std::sync::Arc;

use super::Oracle;
use super::endless::{FIXPOINT, RETROGRADE};
use crate::model::{Domain, References};
use crate::rules::python::{Accepts, RulesFile, Scripted};
use crate::support::{Error, Result};

const MINIMAX: [&str; 2] = ["minimax", "searches the whole position, with a memo"];
const TABLE: [&str; 2] = ["table", "tries every move, and takes a sum part by part"];

impl Oracle {
    pub fn of_python(script: &Arc<RulesFile>, reach: Domain, has_sums: bool) -> Self {
        let solver = |name| Arc::new(Scripted::new(name, reach, script.clone()));
        let ways = if script.is_endless { [RETROGRADE, FIXPOINT] } else { [MINIMAX, TABLE] };
        let [first, second] = ways.map(|[name, _]| solver(name));
        // Parts make the table much the quicker. Without them, a search passes most moves by.
        let [quicker, slower] =
            if has_sums { [&second, &first] } else { [&first, &second] }.map(Arc::clone);
        let mut oracle = Self::new(References::in_one_order(vec![quicker.clone(), slower]));
        oracle.methods = vec![(ways[0][1], first), (ways[1][1], second)];
        if script.has("accepts") {
            let [method, _] = ways[usize::from(has_sums)];
            oracle.references.add_acceptor(Arc::new(Accepts::new(method, script.clone())));
        }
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
