//! Checks from Rust code, such as a `#[test]`.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::path::{Path, PathBuf};
use std::time::Duration;

use arbitrary::Unstructured;
use proptest::strategy::BoxedStrategy;

use super::Report;
use crate::catalog::Game;
use crate::check::regressions::{self, Regression};
use crate::check::{Engine, Request, check};

use crate::judge::{Candidate, Evidence};
use crate::model::{Answer, Budget, Domain, Player, Point, References, RustFunction, Source};
use crate::report::{self, Checked};
use crate::source::Formula;
use crate::support::files::digest;
use crate::support::{Error, Result, panics};
use crate::task::fuzz::cases;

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
    request: Request,
}

impl Check {
    /// A check on the judge's limits, with a budget of ten seconds, or thirty if that ends a sweep.
    pub fn new(game: &Game) -> Self {
        let request = Request { may_finish: true, ..Request::new(game.judge_limits) };
        Self { game: game.clone(), over: Vec::new(), reference: None, folder: None, request }
    }

    /// Sets one parameter's inclusive range, as in `n=1..10^9`; `full` takes the full limits.
    pub fn over(mut self, range: &str) -> Self {
        self.over.push(range.to_owned());
        self
    }

    /// Sets one parameter's range from a Rust range, as in `over_range("n", 1..=1000)`. An open end
    /// is that of the full limits.
    pub fn over_range(self, parameter: &str, range: impl RangeBounds<u64>) -> Self {
        let at = self.game.parameters.iter().position(|name| name == parameter).unwrap_or(0);
        let end = |bound: Bound<&u64>, inwards: i128, open: i128| match bound {
            Bound::Included(&value) => i128::from(value),
            Bound::Excluded(&value) => i128::from(value) + inwards,
            Bound::Unbounded => open,
        };
        let (low, high) = self.game.values(&self.game.full_limits, at).into_inner();
        let (low, high) = (end(range.start_bound(), 1, low), end(range.end_bound(), -1, high));
        self.over(&format!("{parameter}={low}..{high}"))
    }

    /// [`Game::strategy`] on this check's ranges.
    ///
    /// # Errors
    ///
    /// If a range was not understood.
    pub fn strategy(&self) -> Result<BoxedStrategy<Vec<u64>>> {
        Ok(self.game.space(self.game.domain(&self.over)?).strategy())
    }

    /// [`Game::arbitrary_input`] on this check's ranges.
    ///
    /// # Errors
    ///
    /// If a range was not understood.
    pub fn arbitrary_input(&self, bytes: &mut Unstructured<'_>) -> Result<Vec<u64>> {
        let input = cases::input(&self.game, &self.game.domain(&self.over)?, bytes);
        Ok(self.game.biases.words(&input.map_err(Error::new)?))
    }

    /// Sets the time that a candidate may take.
    pub fn budget(mut self, budget: Duration) -> Self {
        (self.request.time, self.request.may_finish) = (budget, false);
        self
    }

    /// Makes anything weaker [`Undecided`](crate::Verdict::Undecided), and likewise covering only part of the domain.
    pub fn require(mut self, evidence: Evidence) -> Self {
        self.request.require = Some(evidence);
        self
    }

    /// Runs every case, even where a proof is possible.
    pub fn sweep(mut self) -> Self {
        self.request.engine = Some(Engine::Sweep);
        self
    }

    /// Only samples, with proptest and this seed.
    pub fn sample(mut self, seed: u64) -> Self {
        (self.request.engine, self.request.seed) = (Some(Engine::Property), seed);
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
    /// A list comes as all its items, and a string as its code points. A signed number comes in
    /// two's complement, so that `as i64` gives it. A panic is a discrepancy.
    ///
    /// # Errors
    ///
    /// If a range or a name was not understood, or a file cannot be read or written.
    pub fn function(
        &self,
        name: &str,
        winner: impl Fn(&[u64]) -> Player + Send + Sync,
    ) -> Result<Report> {
        let function = RustFunction::new(name, self.game.full_limits).with_biases(self.game.biases);
        self.run(&Candidate::new(function.plain(winner)), None)
    }

    /// Checks a built-in implementation or specimen, within its reach.
    ///
    /// # Errors
    ///
    /// As for [`function`](Self::function).
    pub fn implementation(&self, name: &str) -> Result<Report> {
        self.run(&self.game.candidate(name)?, Some(vec![name.to_owned()]))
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
        self.run(&Candidate::of_formula(formula, text, self.game.full_limits), Some(arguments))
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
        let budget = &Budget::unlimited();
        game.oracle.prove_reference(&game, budget).unwrap_or_else(|error| panic!("{error}"));
        let seed =
            || u64::from_str_radix(&digest([bytes])[..16], 16).expect("a digest is hexadecimal");
        let input = game.space(over).legal_or_drawn(case_of(bytes, &over), seed, budget);
        let Some(input) = input else { return };
        let case = || game.show_input(&input);
        let expected = game.oracle.references.verdict(&game, &input, budget);
        let (expected, _) =
            expected.unwrap_or_else(|error| panic!("{}: no verdict: {error}", case()));
        let got = panics::catch(|| winner(&game.biases.words(&input)));
        let got = got.unwrap_or_else(|message| panic!("{}: {message}", case()));
        assert!(
            Answer::from(got) == expected,
            "{}: expected {}, got {}",
            case(),
            game.show_answer(expected),
            game.word(got)
        );
    }

    /// The game, with only the reference that was chosen.
    fn judging(&self) -> Result<Cow<'_, Game>> {
        let Some(name) = &self.reference else { return Ok(Cow::Borrowed(&self.game)) };
        let mut game =
            self.game.judged_by(References::new(vec![self.game.candidate(name)?.solver]));
        game.oracle.regions = None;
        Ok(Cow::Owned(game))
    }

    fn run(&self, candidate: &Candidate<'_>, arguments: Option<Vec<String>>) -> Result<Report> {
        let game = self.judging()?;
        let mut request = Request { over: game.domain(&self.over)?, ..self.request.clone() };
        let kept = self.folder.as_ref().map(|folder| (folder, folder.join(regressions::FOLDER)));
        if let Some((_, regressions)) = &kept {
            request.replay = regressions::inputs(regressions, &game)?;
        }
        let mut checked =
            Checked { arguments, ..Checked::new(&game, check(&game, &[candidate], &request)?) };
        if let Some(((folder, regressions), input)) =
            kept.zip(checked.outcome.findings.first_sought())
        {
            let (candidate, seed) = (candidate.name().to_owned(), checked.outcome.seed);
            Regression { game: game.selector.clone(), candidate, input, biases: game.biases, seed }
                .save(&regressions)?;
            report::write_one(&mut checked, &folder.join("reports"))?;
        }
        let first_wrong =
            checked.outcome.first_wrong[0].as_ref().map(|it| game.biases.words(&it.input));
        Ok(Report { checked, first_wrong })
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Check");
        fields.field("game", &self.game).field("over", &self.over);
        fields.field("budget", &self.request.time).finish_non_exhaustive()
    }
}

/// Eight bytes for each parameter. A value in range stands for itself, so that a fuzzer which
/// traces comparisons can reach a constant.
fn case_of(bytes: &[u8], over: &Domain) -> Point {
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
