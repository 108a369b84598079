//! All that follows from rules in Python: two solvers and an explanation.

use std::sync::Arc;

use super::Oracle;
use crate::model::{Domain, References};
use crate::rules::python::{RulesFile, Scripted};

impl Oracle {
    /// `text` is that of the script.
    pub fn of_python(script: &Arc<RulesFile>, text: &str, reach: Domain) -> Self {
        let solver = |name| Arc::new(Scripted { name, reach, script: script.clone() });
        let (search, table) = (solver("minimax"), solver("table"));
        // Parts make the table much the quicker. Without them, a search passes most moves by.
        let [quicker, slower] =
            if text.contains("Sum") { [&table, &search] } else { [&search, &table] }
                .map(Arc::clone);
        let mut oracle = Self::new(References::in_one_order(vec![quicker.clone(), slower]));
        oracle.methods = vec![
            ("searches the whole position, with a memo", search),
            ("tries every move, and takes a sum part by part", table),
        ];
        if !script.has("answer") {
            oracle.explain = Some(Arc::new(move |input, budget| quicker.explain(input, budget)));
        }
        oracle
    }
}
