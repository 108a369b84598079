//! The statement of a problem, and the ranges and inputs that it allows.

use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use super::space::Filter;
use super::{Field, MAX_ITEMS, Schema, Space};
use crate::model::{
    Answer, Budget, Domain, Framing, Input, Landmarks, Layout, Names, Point, ValueShape,
};
use crate::source::{ListShape, ListShapes};
use crate::support::number::parse_range;
use crate::support::text::quote;
use crate::support::{Error, Result};

/// What a solution is asked to do. Who knows the answers is no part of it.
#[derive(Clone)]
pub struct Problem {
    pub(crate) names: Names,
    pub(crate) origin: Origin,
    /// One line for `list`.
    pub(crate) summary: String,
    pub(crate) judge_limits: Domain,
    pub(crate) full_limits: Domain,
    /// Whether a certified period has set the full limits.
    pub(crate) is_periodic: bool,
    /// What makes an input legal, beside the limits.
    pub(crate) schema: Arc<Schema>,
    pub(crate) landmarks: Option<Landmarks>,
    pub(crate) layout: Layout,
    /// The inputs of the judge's sample.
    pub(crate) samples: Vec<Input>,
    pub(crate) sample_answers: Vec<SampleAnswer>,
    /// What the judge's template calls the function to write.
    pub(crate) function: Option<String>,
}

/// An answer that a game file gives for one of its samples.
#[derive(Clone)]
pub(crate) struct SampleAnswer {
    pub input: Input,
    pub answer: Answer,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Built in, or written in Rust by a user of the library.
    Code,
    /// A user's file, in which a fault is bad input.
    File,
}

impl Problem {
    /// On integers within these limits.
    pub(crate) fn new(names: Names, limits: Domain) -> Self {
        Self {
            origin: Origin::Code,
            summary: format!("a game on {}", names.parameters.join(", ")),
            names,
            judge_limits: limits,
            full_limits: limits,
            is_periodic: false,
            schema: Arc::new(Schema::of_integers(limits.parameters())),
            landmarks: None,
            layout: Framing::Counted { most: 100 }.into(),
            samples: vec![limits.low().into()],
            sample_answers: Vec::new(),
            function: None,
        }
    }

    pub(crate) fn with_schema(mut self, schema: Schema) -> Self {
        let shape = |field: &Field| match field.lengths.last() {
            None => ValueShape::Integer,
            Some(_) if field.has_labels() => ValueShape::Implied,
            Some(_) if !field.is_text() => ValueShape::List,
            Some(length) if length.is_given() && !length.is_constant() => ValueShape::Implied,
            Some(_) => ValueShape::Text,
        };
        self.names.shapes = schema.fields.iter().map(shape).collect();
        (self.names.biases, self.layout.biases) = (schema.biases(), schema.biases());
        Self { schema: Arc::new(schema), ..self }
    }

    /// Its names for a result on these ranges. A range that says nothing new does once it is narrowed.
    pub(crate) fn names_within(&self, over: &Domain) -> Names {
        let mut names = self.names.clone();
        for (at, shape) in names.shapes.iter_mut().enumerate() {
            let (asked, usual) = (over.range(at), self.judge_limits.range(at));
            let is_narrowed = asked.start() > usual.start() || asked.end() < usual.end();
            if *shape == ValueShape::Implied && is_narrowed {
                let is_text = self.schema.fields[at].is_text();
                *shape = if is_text { ValueShape::Text } else { ValueShape::List };
            }
        }
        names
    }

    /// With the full limits that a certified period allows.
    pub(crate) fn periodic_within(self, full_limits: Domain) -> Self {
        Self { full_limits, is_periodic: true, ..self }
    }

    /// Makes every input illegal that the filter does not pass.
    pub(crate) fn with_filter(self, filter: Arc<Filter>) -> Self {
        let schema = Schema { filter: Some(filter), ..Schema::clone(&self.schema) };
        self.with_schema(schema)
    }

    /// Its legal inputs within these ranges.
    pub(crate) fn space(&self, over: Domain) -> Space {
        Space { schema: self.schema.clone(), over, landmarks: self.landmarks }
    }

    /// Its legal inputs within the judge's limits.
    pub(crate) fn judges_space(&self) -> Space {
        self.space(self.judge_limits)
    }

    /// Whether its inputs and answers are of the kinds that formulas have.
    pub(crate) fn may_be_proved(&self) -> bool {
        (!self.has_lists() || self.list_shapes().is_some()) && self.verdicts.names_a_winner()
    }

    /// What a reader must know of its lists. Nothing without lists, or with one that none can read.
    pub(crate) fn list_shapes(&self) -> Option<ListShapes> {
        let (fields, ranges) = (&self.schema.fields, self.full_limits.ranges());
        let shape = |field: &Field| match &field.lengths[..] {
            [] => Some(None),
            [length] if field.letters.iter().all(char::is_ascii) && !field.has_neighbours() => {
                let [least, most] =
                    length.bounds(&ranges)?.map(|end| end.min(MAX_ITEMS.into()) as u64);
                let given = length.low.expression().filter(|_| length.is_given()).cloned();
                let letters = field.letters.clone();
                Some(Some(ListShape { length: given, lengths: least..=most, letters }))
            }
            _ => None,
        };
        let lists = fields.iter().map(shape).collect::<Option<_>>()?;
        let mut indexed =
            self.layout.lines.iter().filter(|it| it.is_indexed).flat_map(|it| &it.parameters);
        let spells_strings_apart = indexed.any(|&at| fields[at].is_text());
        (self.has_lists() && !spells_strings_apart)
            .then_some(ListShapes { limits: self.full_limits, lists })
    }

    pub(crate) fn require_legal(&self, input: &Input, budget: &Budget) -> Result<()> {
        let space = self.space(self.full_limits);
        let (at, cause) = match space.flaw(input) {
            Some(_) if self.is_box() => return self.require_within_limits(input.point()),
            Some(flaw) => flaw,
            None if space.holds(input, budget) => return Ok(()),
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
        let hint = match self.origin {
            Origin::File if !self.is_periodic && !self.biases.has_signed() => {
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
                if is_full(range) { self.full_limits.range(at) } else { self.range(at, range)? };
        }
        let domain = Domain::try_new(&ranges)?;
        self.require_within_limits(domain.low())?;
        self.require_within_limits(domain.high())?;
        Ok(domain)
    }

    fn range(&self, at: usize, text: &str) -> Result<RangeInclusive<u64>> {
        let held = |value: i128| {
            let (name, limits) = (&self.parameters[at], self.show_domain(&self.full_limits));
            let cause =
                format!("{name} = {value} is outside the limits of {} ({limits})", self.name);
            self.biases[at].held(value).ok_or_else(|| Error::new(cause))
        };
        let (low, high) = parse_range(text)?.into_inner();
        Ok(held(low)?..=held(high)?)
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
impl Deref for Problem {
    type Target = Names;

    fn deref(&self) -> &Names {
        &self.names
    }
}
