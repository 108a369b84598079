//! Everything that the harness knows about one game.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::play::Explanation;
use super::schema::Filter;
use super::{
    Budget, Domain, Field, Framing, Input, Layout, Names, Point, References, Regions, Schema,
    Solver, ValueShape, corners,
};
use crate::support::number::parse_range;
use crate::support::text::{nearest, quote};
use crate::support::{Error, Result};

const SMALLEST_SOUGHT_AMONG: u128 = 20_000;

/// A two-player game: its limits, its verdicts and its implementations.
#[derive(Clone)]
pub struct Game {
    pub(crate) names: Names,
    pub(crate) origin: Origin,
    /// One line for `list`.
    pub(crate) summary: String,
    /// Text that changes whenever its rules do, within one build of whowins.
    pub(crate) fingerprint: String,
    pub(crate) judge_limits: Domain,
    pub(crate) full_limits: Domain,
    /// Without one, every case of the limits is legal, and has only integers.
    pub(crate) schema: Option<Schema>,
    pub(crate) layout: Layout,
    /// The inputs of the judge's sample.
    pub(crate) samples: Vec<Input>,
    /// What the judge's template calls the function to write.
    pub(crate) function: Option<String>,
    pub(crate) implementations: Vec<Implementation>,
    pub(crate) specimens: Vec<Implementation>,
    pub(crate) references: References,
    pub(crate) explain: Option<Arc<Explain>>,
    pub(crate) regions: Option<Arc<Regions>>,
    /// What proves formulas from written moves, of a type that only the layers above know.
    pub(crate) induction: Option<Arc<dyn std::any::Any + Send + Sync>>,
    pub(crate) landmarks: Option<Landmarks>,
    pub(crate) grundy: Option<Arc<Grundy>>,
    pub(crate) recurrence: Option<Recurrence>,
    /// Likely slips in its rules, which every result must mention.
    pub(crate) warnings: Vec<String>,
}

type Explain = dyn Fn(&Input, &Budget) -> Option<Explanation> + Send + Sync;
/// A case's Grundy value, if it can be found in reasonable time.
type Grundy = dyn Fn(&Input, &Budget) -> Option<u32> + Send + Sync;

/// For one parameter: each verdict `from` here on follows from the `window` before it, always by
/// the same rule, and so does each Grundy value. Where a heap `splits`, a Grundy value follows from
/// all before it, and the `window` is the most that a move takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub from: usize,
    pub window: usize,
    pub splits: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Built in, or written in Rust by a user of the library.
    Code,
    /// A user's file, in which a fault is bad input.
    File,
}

/// An implementation or a specimen, with the idea or the mistake behind it.
#[derive(Clone)]
pub(crate) struct Implementation {
    pub idea: String,
    pub solver: Arc<dyn Solver>,
    pub file: Option<OwnFile>,
}

/// The file of a built-in implementation, as it was when it was compiled.
#[derive(Clone)]
pub(crate) struct OwnFile {
    /// From the root of a checkout.
    pub path: String,
    pub text: &'static str,
    /// What its `winner` is given beside the input.
    pub moves: Arc<[u64]>,
    pub is_provable: bool,
}

impl Implementation {
    pub fn new(idea: &str, solver: Arc<dyn Solver>) -> Self {
        Self { idea: idea.to_owned(), solver, file: None }
    }
}

/// For a one-parameter game whose verdict holds for long runs of inputs.
#[derive(Clone, Copy)]
pub(crate) struct Landmarks {
    /// The last input of the run that holds the given one.
    pub run_end: fn(u64) -> u64,
    /// What the game calls the first and the last input of a run.
    pub names: [&'static str; 2],
}

impl Game {
    /// A game that nothing solves yet.
    pub(crate) fn new(names: Names, limits: Domain) -> Self {
        Self {
            origin: Origin::Code,
            summary: format!("a game on {}", names.parameters.join(", ")),
            fingerprint: names.name.clone(),
            names,
            judge_limits: limits,
            full_limits: limits,
            schema: None,
            layout: Framing::Counted { most: 100 }.into(),
            samples: vec![limits.low().into()],
            function: None,
            implementations: Vec::new(),
            specimens: Vec::new(),
            references: References::default(),
            explain: None,
            regions: None,
            induction: None,
            landmarks: None,
            grundy: None,
            recurrence: None,
            warnings: Vec::new(),
        }
    }

    /// Its name, such as `brick`.
    pub fn name(&self) -> &str {
        &self.names.name
    }

    /// The names of its independent implementations.
    pub fn implementations(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(|entry| entry.solver.name())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Implementation> {
        self.implementations.iter().chain(&self.specimens)
    }

    /// The implementation or specimen of this name, in any letter case.
    pub(crate) fn solver(&self, name: &str) -> Result<Arc<dyn Solver>> {
        Ok(self.entry(name)?.solver.clone())
    }

    pub(crate) fn entry(&self, name: &str) -> Result<&Implementation> {
        let names = || self.entries().map(|entry| entry.solver.name());
        let found = self.entries().find(|entry| entry.solver.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let hint = match nearest(name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            Error::new(format!("{} has no implementation {}; {hint}", self.name, quote(name)))
        })
    }

    pub(crate) fn explain(&self, input: impl Into<Input>, budget: &Budget) -> Option<Explanation> {
        let input = &input.into();
        // Explaining leans on an implementation, which may be the very thing that is broken.
        crate::support::panics::catch(|| self.explain.as_ref()?(input, budget)).ok()?
    }

    pub(crate) fn set_schema(&mut self, schema: Schema) {
        let shape = |field: &Field| match field.lengths.last() {
            None => ValueShape::Integer,
            Some(_) if field.has_labels() => ValueShape::Implied,
            Some(_) if !field.is_text() => ValueShape::List,
            Some(length) if length.is_given() && !length.is_constant() => ValueShape::Implied,
            Some(_) => ValueShape::Text,
        };
        self.names.shapes = schema.fields.iter().map(shape).collect();
        self.schema = Some(schema);
    }

    /// Makes every input illegal that the filter does not pass.
    pub(crate) fn keep_only(&mut self, filter: Arc<Filter>) {
        let schema = self.schema.take().unwrap_or_else(|| Schema::of_integers(&self.full_limits));
        self.set_schema(Schema { filter: Some(filter), ..schema });
    }

    /// Whether it is a legal case of `over`.
    pub(crate) fn admits(&self, input: &Input, over: &Domain, budget: &Budget) -> bool {
        self.schema.as_ref().map_or_else(
            || over.contains(input) && !input.has_lists(),
            |it| it.admits(input, over, budget),
        )
    }

    /// Up to this many of the shortest and smallest legal cases.
    pub(crate) fn smallest(&self, over: &Domain, count: usize, budget: &Budget) -> Vec<Input> {
        let mut inputs = Vec::new();
        for corner in corners(self.schema.as_ref(), *over, SMALLEST_SOUGHT_AMONG.max(count as u128))
        {
            inputs = corner.cases.inputs(0..corner.cases.count(), budget);
            if inputs.len() >= count {
                break;
            }
        }
        inputs.truncate(count);
        inputs
    }

    pub(crate) fn require_legal(&self, input: &Input, budget: &Budget) -> Result<()> {
        let Some(schema) = &self.schema else { return self.require_within_limits(input.point()) };
        let (at, cause) = match schema.flaw(input, &self.full_limits) {
            Some(flaw) => flaw,
            None if schema.admits(input, &self.full_limits, budget) => return Ok(()),
            None => (None, "is not `valid`"),
        };
        let which = at.map_or(String::new(), |at| format!(": {}", self.parameters[at]));
        Err(Error::new(format!("{}{which} {cause}", self.show_input(input))))
    }

    fn require_within_limits(&self, input: Point) -> Result<()> {
        if self.full_limits.contains(&input) {
            return Ok(());
        }
        let (input, limits) = (self.show_input(input), self.show_domain(&self.full_limits));
        let hint = match self.regions {
            None if self.origin == Origin::File => {
                "; no period is certified, so only `full` can widen them"
            }
            _ => "",
        };
        Err(Error::new(format!("{input} is outside the limits of {} ({limits}){hint}", self.name)))
    }

    /// Reads `n=1..10^9`, `n=13` and `full`. A parameter that is not named keeps the judge's limits.
    pub(crate) fn domain(&self, words: &[impl AsRef<str>]) -> Result<Domain> {
        let is_full = |word: &str| word.trim().eq_ignore_ascii_case("full");
        let full = words.iter().any(|word| is_full(word.as_ref()));
        let mut ranges = if full { self.full_limits } else { self.judge_limits }.ranges();
        let mut named = Vec::new();
        for word in words.iter().map(AsRef::as_ref).filter(|word| !is_full(word)) {
            let (at, range) = self.split_assignment(word)?;
            if named.contains(&at) {
                return Err(Error::new(format!("{} is given twice", self.parameters[at])));
            }
            named.push(at);
            ranges[at] =
                if is_full(range) { self.full_limits.range(at) } else { parse_range(range)? };
        }
        let domain = Domain::try_new(&ranges)?;
        self.require_within_limits(domain.low())?;
        self.require_within_limits(domain.high())?;
        Ok(domain)
    }

    pub(super) fn split_assignment<'a>(&self, word: &'a str) -> Result<(usize, &'a str)> {
        let known = || self.parameters.iter();
        let found = word.split_once('=').and_then(|(name, value)| {
            let exact = known().position(|known| known == name.trim());
            let at =
                exact.or_else(|| known().position(|known| known.eq_ignore_ascii_case(name.trim())));
            Some((at?, value))
        });
        found.ok_or_else(|| {
            let names = self.parameters.join(", ");
            Error::new(format!(
                "{} is not NAME=VALUE for a parameter of {} ({names})",
                quote(word),
                self.name
            ))
        })
    }
}

#[doc(hidden)]
impl Deref for Game {
    type Target = Names;

    fn deref(&self) -> &Names {
        &self.names
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Game").field(&self.selector.join(" ")).finish()
    }
}
