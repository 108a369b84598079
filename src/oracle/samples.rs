//! Holds the rules and the solution against the judge's samples, and against each other.

use std::time::Duration;

use super::Oracle;
use crate::model::{Answer, Budget, Input};
use crate::problem::{Problem, SampleAnswer};
use crate::support::{Error, Result};

/// The rules may not reach a sample, and every command would wait for them to give up.
const TIME_PER_CASE: Duration = Duration::from_millis(500);
/// The same where the samples are confirmed again once a reference has been proved.
const TIME_PER_CASE_BEFORE_A_PROOF: Duration = Duration::from_millis(20);

impl Oracle {
    /// Looks for a fault or a contradiction in the samples and in these further cases.
    pub fn confirm(&self, problem: &Problem, further: Vec<Input>, budget: &Budget) -> Result<()> {
        let time = match self.reference_proof {
            Some(_) => TIME_PER_CASE_BEFORE_A_PROOF,
            None => TIME_PER_CASE,
        };
        self.confirm_within(problem, further, &budget.per_case(time))
    }

    pub(super) fn confirm_samples(&self, problem: &Problem, budget: &Budget) -> Result<()> {
        self.confirm_within(problem, Vec::new(), &budget.per_case(TIME_PER_CASE))
    }

    fn confirm_within(
        &self,
        problem: &Problem,
        mut inputs: Vec<Input>,
        budget: &Budget,
    ) -> Result<()> {
        self.refuse_broken_rules()?;
        // Nothing later looks at the samples' answers, so the deadline is not for them.
        let untimed = &budget.without_deadline();
        for sample in &problem.sample_answers {
            self.confirm_answer(problem, sample, untimed)?;
        }
        inputs.extend(problem.sample_answers.iter().map(|sample| sample.input.clone()));
        match self.references.answer_list(&inputs, budget) {
            (_, Some(failure)) => Err(Error::new(failure.describe(problem, untimed))),
            (_, None) => self.refuse_broken_rules(),
        }
    }

    /// A fault in `valid` or `accepts` is kept, since whatever met it could not report it.
    fn refuse_broken_rules(&self) -> Result<()> {
        let fault = self.script.as_ref().and_then(|script| script.broken.get());
        fault.map_or(Ok(()), |fault| Err(Error::new(fault)))
    }

    fn confirm_answer(
        &self,
        problem: &Problem,
        SampleAnswer { input, answer, line }: &SampleAnswer,
        budget: &Budget,
    ) -> Result<()> {
        let mut given = Vec::new();
        if let Ok((of_the_rules, _)) =
            self.references.without_solution().verdict(problem, input, budget)
        {
            given.push((of_the_rules, "the rules give"));
        }
        if let Some(solution) = self.references.solution() {
            let of_the_solution = solution.answers(std::slice::from_ref(input), budget)[0];
            given.push((of_the_solution, "the solution gives"));
        }
        let contradicts =
            |other: Answer| self.references.reconciled(input, other, *answer, budget).fails(other);
        let Some((other, who)) = given.into_iter().find(|it| contradicts(it.0)) else {
            return Ok(());
        };
        let refusal = self.references.on_refusing(input, *answer, budget);
        let refusal = refusal.map(|it| format!(" ({it})")).unwrap_or_default();
        let [answer, other] = [*answer, other].map(|it| problem.show_answer(it));
        let input = problem.show_input(input);
        Err(Error::on_line(
            *line,
            format!("the sample says {answer} at {input}, but {who} {other}{refusal}"),
        ))
    }
}
