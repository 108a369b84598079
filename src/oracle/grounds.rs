//! All that is known of a problem's answers.

use std::sync::{Arc, OnceLock};

use crate::engine::prove::folds::ListInduction;
use crate::engine::prove::induction::RuleInduction;
use crate::judge::Candidate;
use crate::model::play::Explanation;
use crate::model::{Budget, Input, Recurrence, References, Regions, Solver};
use crate::rules::python::RulesFile;
use crate::support::{Result, panics};

/// Ends the name of a program that a game file names. A reference never judges a candidate of its
/// own name, and a candidate may have any file's.
pub(crate) const TRUSTED: &str = " (trusted)";

#[derive(Clone, Default)]
pub(crate) struct Oracle {
    /// What answers single cases.
    pub references: References,
    /// The ways in which it solves the moves, each with its idea.
    pub methods: Vec<(&'static str, Arc<dyn Solver>)>,
    pub explain: Option<Arc<Explain>>,
    pub grundy: Option<Arc<Grundy>>,
    pub recurrence: Option<Recurrence>,
    /// What a proof by cells starts from.
    pub regions: Option<Arc<Regions>>,
    /// What proves formulas from written moves.
    pub induction: Option<Arc<RuleInduction>>,
    /// The same on lists.
    pub list_induction: Option<Arc<ListInduction>>,
    /// The file's `solution`, which may be the formula where no search finds one.
    pub solution: Option<Candidate<'static>>,
    /// Of a game that is too large for its tables.
    pub reference_proof: Option<ReferenceProof>,
    /// Of rules that are written in Python.
    pub script: Option<Arc<RulesFile>>,
}

pub(super) type Explain = dyn Fn(&Input, &Budget) -> Option<Explanation> + Send + Sync;
/// A case's Grundy value, if it can be found in reasonable time.
type Grundy = dyn Fn(&Input, &Budget) -> Option<u32> + Send + Sync;
pub(super) type FormulaSearch = dyn Fn(&Budget) -> Option<ProvedReference> + Send + Sync;

/// A proof that would give a reference for inputs of any size. It takes tenths of a second, so it
/// waits until answers are needed.
#[derive(Clone)]
pub(crate) struct ReferenceProof {
    pub(super) search: Arc<FormulaSearch>,
    /// An error is a sample that contradicts the rules.
    pub(super) result: Arc<OnceLock<Result<Option<ProvedReference>>>>,
}

pub(super) struct ProvedReference {
    pub solver: Arc<dyn Solver>,
    pub explain: Option<Arc<Explain>>,
}

impl Oracle {
    pub fn new(references: References) -> Self {
        Self { references, ..Self::default() }
    }

    /// The play that decides a case.
    pub fn explain(&self, input: &Input, budget: &Budget) -> Option<Explanation> {
        let by_formula = self.proved_reference().and_then(|proved| proved.explain.as_ref());
        let explain = by_formula.or(self.explain.as_ref())?;
        // Explaining leans on an implementation, which may be the very thing that is broken.
        panics::catch(|| explain(input, budget)).ok()?
    }

    /// The file's `solution`, where induction was tried for a reference and gave none.
    pub fn unproved_solution(&self) -> Option<&Candidate<'static>> {
        if self.proved_reference().is_some() {
            return None;
        }
        self.reference_proof.as_ref().and(self.solution.as_ref())
    }

    fn proved_reference(&self) -> Option<&ProvedReference> {
        self.reference_proof.as_ref()?.result.get()?.as_ref().ok()?.as_ref()
    }
}
