//! Checks from Rust code, such as a `#[test]`.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::regressions::{self, Regression};
use crate::engine::{Engine, Plan, check};
use crate::formula::Formula;
use crate::game::{Domain, Function, Game, Input, Player, Result, Solver, Source, panics};
use crate::judge::{Evidence, Verdict};
use crate::report::{self, Checked, json, terminal};

/// A check of one game, waiting for a candidate.
///
/// It uses the strongest evidence that fits its budget: a proof, else a sweep, else samples.
#[derive(Clone)]
#[must_use]
pub struct Check {
    game: Game,
    over: Vec<String>,
    reference: Option<String>,
    folder: Option<PathBuf>,
    plan: Plan,
}

impl Check {
    /// A check on the judge's limits, with a budget of ten seconds.
    pub fn new(game: &Game) -> Self {
        let plan = Plan::new(game.judge_limits);
        Self { game: game.clone(), over: Vec::new(), reference: None, folder: None, plan }
    }

    /// Sets one parameter's inclusive range, as in `n=1..10^9`; `full` takes the full limits.
    pub fn over(mut self, range: &str) -> Self {
        self.over.push(range.to_owned());
        self
    }

    /// Sets the time that a candidate may take.
    pub fn budget(mut self, budget: Duration) -> Self {
        self.plan.budget = budget;
        self
    }

    /// Makes anything weaker [`Verdict::Undecided`], and likewise covering only part of the domain.
    pub fn require(mut self, evidence: Evidence) -> Self {
        self.plan.require = Some(evidence);
        self
    }

    /// Runs every case, even where a proof is possible.
    pub fn sweep(mut self) -> Self {
        self.plan.engine = Some(Engine::Sweep);
        self
    }

    /// Only samples, with proptest and this seed.
    pub fn sample(mut self, seed: u64) -> Self {
        (self.plan.engine, self.plan.seed) = (Some(Engine::Property), seed);
        self
    }

    /// Takes the expected verdicts from this one of [`Game::implementations`] alone.
    pub fn against(mut self, implementation: &str) -> Self {
        self.reference = Some(implementation.to_owned());
        self
    }

    /// Writes a discrepancy's report to `reports/` in this folder, and its input to
    /// `proptest-regressions/`, whose inputs are the first to be sampled.
    pub fn keep_in(mut self, folder: impl AsRef<Path>) -> Self {
        self.folder = Some(folder.as_ref().to_owned());
        self
    }

    /// Checks a function from the parameters, in the game's order, to the winner.
    /// A panic in it is a discrepancy.
    ///
    /// # Errors
    ///
    /// If a range or a name was not understood, or a file cannot be read or written.
    pub fn function(
        &self,
        name: &str,
        winner: impl Fn(&[u64]) -> Player + Send + Sync,
    ) -> Result<Report> {
        self.run(&*Function::new(name, self.game.full_limits).plain(winner), None)
    }

    /// Checks a built-in implementation or specimen, within its reach.
    ///
    /// # Errors
    ///
    /// As for [`function`](Self::function).
    pub fn implementation(&self, name: &str) -> Result<Report> {
        self.run(&*self.game.solver(name)?, Some(vec![name.to_owned()]))
    }

    /// Checks a C expression, or C statements, whose parameters are `long long`.
    ///
    /// # Errors
    ///
    /// As for [`function`](Self::function), and if the text is outside the formula subset or the
    /// `parsers` feature is off.
    pub fn formula(&self, text: &str) -> Result<Report> {
        let formula = Formula::read(&Source::bare("the formula", text), &self.game)?;
        let arguments = vec![format!("--formula={text}")];
        self.run(&*formula.solver(text, self.game.full_limits), Some(arguments))
    }

    /// The body of a fuzz target: checks a function on the one case that the bytes stand for.
    /// Keep the `Check` in a `static`, so that what its game has solved is kept too.
    ///
    /// # Panics
    ///
    /// With the case as its message, unless the function gives the reference's verdict; and if a
    /// range or a name was not understood.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8], winner: impl Fn(&[u64]) -> Player) {
        let game = self.judging().unwrap_or_else(|error| panic!("{error}"));
        let over = game.domain(&self.over).unwrap_or_else(|error| panic!("{error}"));
        let input = case_of(bytes, &over);
        let case = || game.show_input(&input);
        let answer = |solver: &Arc<dyn Solver>| solver.answer_one(&input).winner();
        let Some(expected) = game.references.iter().find_map(answer) else {
            let reaching = game.references.iter().find(|solver| solver.reach().contains(&input));
            let cause = reaching.and_then(|solver| solver.account(&input).detail);
            panic!("{}: no verdict: {}", case(), cause.as_deref().unwrap_or("it is out of reach"));
        };
        let got = panics::catch(|| winner(&input));
        let got = got.unwrap_or_else(|message| panic!("{}: {message}", case()));
        assert!(
            got == expected,
            "{}: expected {}, got {}",
            case(),
            game.word(expected),
            game.word(got)
        );
    }

    /// The game, with only the reference that was chosen.
    fn judging(&self) -> Result<Cow<'_, Game>> {
        let Some(name) = &self.reference else { return Ok(Cow::Borrowed(&self.game)) };
        let references = vec![self.game.solver(name)?];
        Ok(Cow::Owned(Game { references, regions: None, ..self.game.clone() }))
    }

    fn run(&self, candidate: &dyn Solver, arguments: Option<Vec<String>>) -> Result<Report> {
        let game = self.judging()?;
        let mut plan = Plan { over: game.domain(&self.over)?, ..self.plan.clone() };
        let kept = self.folder.as_ref().map(|folder| (folder, folder.join(regressions::FOLDER)));
        if let Some((_, regressions)) = &kept {
            plan.replay = regressions::inputs(regressions, &game)?;
        }
        let mut checked =
            Checked { arguments, ..Checked::new(&game, check(&game, &[candidate], &plan)?) };
        if let Some(((folder, regressions), input)) =
            kept.zip(checked.outcome.findings.first_sought())
        {
            let (candidate, seed) = (candidate.name().to_owned(), checked.outcome.seed);
            Regression { game: game.selector.clone(), candidate, input, seed }
                .save(&regressions)?;
            report::write_one(&mut checked, &folder.join("reports"))?;
        }
        Ok(Report(checked))
    }
}

/// Eight bytes for each parameter. A value in range stands for itself, so that a fuzzer which
/// traces comparisons can reach a constant.
fn case_of(bytes: &[u8], over: &Domain) -> Input {
    let mut words = bytes.chunks(8);
    let value = |at: usize| {
        let word = words.next().unwrap_or_default().iter().rev();
        match word.fold(0, |value, &byte| value << 8 | u64::from(byte)) {
            value if over.range(at).contains(&value) => value,
            value => over.low()[at] + (u128::from(value) % over.width(at)) as u64,
        }
    };
    (0..over.parameters()).map(value).collect()
}

/// What a [`Check`] found. It displays as the command line prints it.
#[derive(Debug, Clone)]
#[must_use]
pub struct Report(Checked);

impl Report {
    /// Whether the candidate agrees with the reference.
    pub fn verdict(&self) -> Verdict {
        self.0.outcome.verdict(0)
    }

    /// How that is known.
    pub fn evidence(&self) -> Evidence {
        self.0.outcome.evidence
    }

    /// The number of cases covered.
    pub fn cases(&self) -> u128 {
        self.0.outcome.findings.compared
    }

    /// The number of wrong cases among them.
    pub fn wrong(&self) -> u128 {
        self.0.outcome.wrong(0).count()
    }

    /// The smallest wrong input among them.
    pub fn first_wrong(&self) -> Option<&[u64]> {
        self.0.outcome.first_wrong[0].as_ref().map(|first| &*first.input)
    }

    /// The document that `--json` prints.
    pub fn to_json(&self) -> String {
        json::text(&json::document(std::slice::from_ref(&self.0)))
    }

    /// # Panics
    ///
    /// With the report as its message, unless the verdict is [`Verdict::Agrees`].
    #[track_caller]
    pub fn assert_agrees(&self) {
        assert!(self.verdict() == Verdict::Agrees, "\n{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&terminal::render(&self.0, false))
    }
}
