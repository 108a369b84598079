//! What Rust code may ask of a game directly.

use std::fmt;

use arbitrary::Unstructured;
use proptest::strategy::BoxedStrategy;

use crate::catalog::Game;

use crate::model::{Budget, Input, Player, References};
use crate::support::{Error, Result};
use crate::task::fuzz::cases;

impl Game {
    /// Who wins, by the quickest reference that reaches the input.
    ///
    /// # Errors
    ///
    /// Unless there is a value for each parameter, within the full limits and a reference's reach.
    pub fn winner(&self, input: &[u64]) -> Result<Player> {
        self.oracle.prove_reference(self, &Budget::unlimited())?;
        self.winner_by_any(&self.oracle.references.quickest(), &self.valid(input)?)
    }

    /// Who wins, by this one of [`implementations`](Self::implementations), or by a specimen.
    ///
    /// # Errors
    ///
    /// If there is none of this name, or it does not reach the input, or it fails there.
    pub fn winner_by(&self, implementation: &str, input: &[u64]) -> Result<Player> {
        let (solver, input) = (self.candidate(implementation)?, self.valid(input)?);
        if !solver.reach().contains(&input.point()) {
            let reach = self.show_domain(&solver.reach());
            return Err(Error::new(format!("{implementation} reaches only {reach}")));
        }
        self.winner_by_any(&References::new(vec![solver.solver]), &input)
    }

    /// Legal inputs within the judge's limits for proptest, which favour small values, the limits,
    /// powers of two and the places where the verdict changes. A list comes as all its items.
    /// [`Check::strategy`](crate::Check::strategy) takes other ranges.
    pub fn strategy(&self) -> BoxedStrategy<Vec<u64>> {
        self.judges_space().strategy()
    }

    /// The same kinds of input from a fuzzer's bytes.
    ///
    /// # Errors
    ///
    /// As for [`arbitrary::Arbitrary::arbitrary`].
    pub fn arbitrary_input(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Vec<u64>> {
        Ok(self.biases.words(&cases::input(self, &self.judge_limits, bytes)?))
    }

    fn winner_by_any(&self, solvers: &References, input: &Input) -> Result<Player> {
        let (answer, _) = solvers.verdict(self, input, &Budget::unlimited())?;
        let names_no_winner = || format!("the answer {} names no winner", self.show_answer(answer));
        answer.winner().ok_or_else(|| Error::new(names_no_winner()))
    }

    fn valid(&self, input: &[u64]) -> Result<Input> {
        if input.len() != self.parameters.len() {
            let names = self.parameters.join(", ");
            return Err(Error::new(format!("{self} takes a value for each of {names}")));
        }
        if self.has_lists() {
            return Err(Error::new(format!(
                "{} has lists, which numbers alone cannot give",
                self.name
            )));
        }
        let held = |(at, &word): (usize, &u64)| {
            let value =
                if self.biases[at].is_signed() { (word as i64).into() } else { word.into() };
            let outside = || format!("{} = {value} is outside the limits", self.parameters[at]);
            self.biases[at].held(value).ok_or_else(|| Error::new(outside()))
        };
        let input = input.iter().enumerate().map(held).collect::<Result<Input>>()?;
        self.require_legal(&input, &Budget::unlimited()).map(|()| input)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.title())
    }
}
