//! Everything that the harness knows about one game.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::number::{parse_range, short};
use super::play::Explanation;
use super::text::{nearest, quote};
use super::{Answer, Domain, Error, Input, Layout, Player, Regions, Result, Solver};

/// A two-player game on integer parameters: its limits, its verdicts and its implementations.
#[derive(Clone)]
pub struct Game {
    pub(crate) names: Names,
    /// One line for `list`.
    pub(crate) summary: String,
    /// Text that changes whenever its rules do, within one build of whowins.
    pub(crate) fingerprint: String,
    pub(crate) judge_limits: Domain,
    pub(crate) full_limits: Domain,
    pub(crate) layout: Layout,
    /// The inputs of the judge's sample.
    pub(crate) samples: Vec<Input>,
    /// What the judge's template calls the function to write.
    pub(crate) function: Option<String>,
    pub(crate) implementations: Vec<Entry>,
    pub(crate) specimens: Vec<Entry>,
    /// Closest to the rules first. A case is judged by the first that reaches it.
    pub(crate) references: Vec<Arc<dyn Solver>>,
    pub(crate) explain: Option<Arc<Explain>>,
    pub(crate) regions: Option<Arc<Regions>>,
    pub(crate) landmarks: Option<Landmarks>,
    pub(crate) grundy: Option<Arc<Grundy>>,
    pub(crate) recurrence: Option<Recurrence>,
}

type Explain = dyn Fn(&[u64]) -> Option<Explanation> + Send + Sync;
/// A case's Grundy value, if it can be found in reasonable time.
type Grundy = dyn Fn(&[u64]) -> Option<u32> + Send + Sync;

/// For one parameter: each verdict `from` here on follows from the `window` before it, always by
/// the same rule, and so does each Grundy value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub from: usize,
    pub window: usize,
}

/// The words that are needed to write about a game. Results carry a copy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    pub(crate) name: String,
    /// The words that choose this game on the command line, such as `stones --moves 2,3`.
    pub(crate) selector: Vec<String>,
    pub(crate) parameters: Vec<String>,
    /// The first player's word, then the second's.
    pub(crate) verdicts: [String; 2],
}

/// An implementation or a specimen, with the idea or the mistake behind it.
#[derive(Clone)]
pub(crate) struct Entry {
    pub idea: String,
    pub solver: Arc<dyn Solver>,
}

impl Entry {
    pub fn new(idea: &str, solver: Arc<dyn Solver>) -> Self {
        Self { idea: idea.to_owned(), solver }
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

impl Names {
    pub(crate) fn new(name: &str, parameters: &[&str], verdicts: [&str; 2]) -> Self {
        Self {
            name: name.to_owned(),
            selector: vec![name.to_owned()],
            parameters: parameters.iter().map(|&name| name.to_owned()).collect(),
            verdicts: verdicts.map(str::to_owned),
        }
    }

    /// Its name and its variant, as in `stones --moves 2,3`.
    pub(crate) fn title(&self) -> String {
        [std::slice::from_ref(&self.name), &self.selector[1..]].concat().join(" ")
    }

    pub(crate) fn word(&self, winner: Player) -> &str {
        &self.verdicts[winner as usize]
    }

    /// A verdict word, or the kind of fault.
    pub(crate) fn show_answer(&self, answer: Answer) -> String {
        match (answer.winner(), answer.kind()) {
            (Some(winner), _) => self.word(winner).to_owned(),
            (None, Some(kind)) => kind.to_string(),
            (None, None) => "no answer".to_owned(),
        }
    }

    /// `n = 1, m = 2`
    pub(crate) fn show_input(&self, input: &[u64]) -> String {
        let pairs =
            self.parameters.iter().zip(input).map(|(name, value)| format!("{name} = {value}"));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// `n = 1..10^6, m = 2`
    pub(crate) fn show_domain(&self, domain: &Domain) -> String {
        self.range_words(domain).join(", ").replace('=', " = ")
    }

    /// `n=1..10^6` for each parameter, as `--over` takes them.
    pub(crate) fn range_words(&self, domain: &Domain) -> Vec<String> {
        let word = |(at, name): (usize, &String)| match domain.range(at).into_inner() {
            (low, high) if low == high => format!("{name}={low}"),
            (low, high) => format!("{name}={}..{}", short(low), short(high)),
        };
        self.parameters.iter().enumerate().map(word).collect()
    }
}

impl Game {
    /// The names of its independent implementations.
    pub fn implementations(&self) -> impl Iterator<Item = &str> {
        self.implementations.iter().map(|entry| entry.solver.name())
    }

    /// Whether its rules are a user's file, in which a fault is bad input.
    pub(crate) fn is_from_file(&self) -> bool {
        self.selector[0] != self.name
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.implementations.iter().chain(&self.specimens)
    }

    /// The implementation or specimen of this name, in any letter case.
    pub(crate) fn solver(&self, name: &str) -> Result<Arc<dyn Solver>> {
        let names = || self.entries().map(|entry| entry.solver.name());
        let found = self.entries().find(|entry| entry.solver.name().eq_ignore_ascii_case(name));
        found.map(|entry| entry.solver.clone()).ok_or_else(|| {
            let hint = match nearest(name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            Error::new(format!("{} has no implementation {}; {hint}", self.name, quote(name)))
        })
    }

    pub(crate) fn explain(&self, input: &[u64]) -> Option<Explanation> {
        // Explaining leans on an implementation, which may be the very thing that is broken.
        super::panics::catch(|| self.explain.as_ref()?(input)).ok()?
    }

    pub(crate) fn require_within_limits(&self, input: &[u64]) -> Result<()> {
        if self.full_limits.contains(input) {
            return Ok(());
        }
        let (input, limits) = (self.show_input(input), self.show_domain(&self.full_limits));
        let hint = match self.regions {
            None if self.is_from_file() => {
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
        self.require_within_limits(&domain.low())?;
        self.require_within_limits(&domain.high())?;
        Ok(domain)
    }

    /// Reads one `name=value` for each parameter.
    pub(crate) fn input(&self, words: &[impl AsRef<str>]) -> Result<Input> {
        let domain = self.domain(words)?;
        if words.len() != self.parameters.len() || domain.cases() != 1 {
            let example = self.range_words(&Domain::between(domain.low(), domain.low())).join(" ");
            return Err(Error::new(format!(
                "give one value for each parameter, as in `{example}`"
            )));
        }
        Ok(domain.low())
    }

    fn split_assignment<'a>(&self, word: &'a str) -> Result<(usize, &'a str)> {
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
