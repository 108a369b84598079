//! Numbers and ranges that may depend on earlier parameters.

use std::ops::RangeInclusive;

use crate::ir::Undefined;
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};
use crate::model::{Bias, Biases, Domain, MAX_PARAMETERS};
use crate::source::Expression;

/// A constant, plus perhaps an expression in the integer parameters. It is given those as they are
/// held, and its own value has no bias.
#[derive(Clone)]
pub(crate) struct Quantity {
    /// In C's syntax.
    pub text: String,
    /// The parameters that it names.
    pub uses: Vec<usize>,
    /// Of the game file, if it has an expression.
    pub line: usize,
    expression: Option<Expression>,
    constant: i128,
    biases: Biases,
}

impl Quantity {
    pub fn constant(value: i128) -> Self {
        Self {
            text: value.to_string(),
            uses: Vec::new(),
            line: 0,
            expression: None,
            constant: value,
            biases: Biases::NONE,
        }
    }

    pub fn of(
        (expression, text): (Expression, String),
        uses: Vec<usize>,
        biases: Biases,
        line: usize,
    ) -> Self {
        Self { text, uses, line, expression: Some(expression), constant: 0, biases }
    }

    /// Whether it is written with a minus first, or names a signed parameter.
    pub fn is_signed(&self) -> bool {
        self.text.trim_start_matches(['(', ' ']).starts_with('-')
            || self.uses.iter().any(|&at| self.biases[at].is_signed())
    }

    pub fn plus(self, more: i128) -> Self {
        Self { text: format!("{} + {more}", self.text), constant: self.constant + more, ..self }
    }

    /// Nothing for a constant.
    pub fn expression(&self) -> Option<&Expression> {
        self.expression.as_ref().filter(|_| self.constant == 0)
    }

    /// For a package's validator, in Python or C++, with these names for the parameters.
    pub fn written(&self, syntax: crate::model::Syntax, names: &[String]) -> String {
        match (&self.expression, self.constant) {
            (Some(expression), 0) => expression.written(syntax, names),
            (Some(expression), more) => format!("({} + {more})", expression.written(syntax, names)),
            (None, constant) => constant.to_string(),
        }
    }

    /// Nothing where it is undefined.
    pub fn at(&self, values: &[u64]) -> Option<i128> {
        let Some(expression) = &self.expression else { return Some(self.constant) };
        let mut signed = [0; MAX_PARAMETERS];
        for &at in &self.uses {
            signed[at] = self.biases[at].value(values[at]).try_into().ok()?;
        }
        Some(i128::from(expression.evaluate(&signed).ok()?) + self.constant)
    }

    /// Two ends that hold each of its values on these ranges of the parameters.
    pub fn bounds(&self, ranges: &[RangeInclusive<u64>]) -> [i128; 2] {
        let Some(expression) = &self.expression else { return [self.constant; 2] };
        expression.bounds(&self.signed_ends(ranges)).map(|end| i128::from(end) + self.constant)
    }

    /// False only if it overflows nowhere in the domain. Exact where what it names has one value.
    pub(super) fn may_overflow(&self, domain: &Domain) -> bool {
        let Some(expression) = &self.expression else { return false };
        let highest = |&at: &usize| self.biases[at].value(domain.high()[at]);
        if self.uses.iter().map(highest).any(|value| value > i64::MAX.into()) {
            return true;
        }
        let ranges = domain.ranges();
        let ends = self.signed_ends(&ranges);
        if !self.is_fixed_in(&ranges) {
            return expression.may_overflow(&ends);
        }
        let values: Vec<i64> = ends.iter().map(|&[low, _]| low).collect();
        expression.evaluate(&values) == Err(Undefined::Overflow)
    }

    fn signed_ends(&self, ranges: &[RangeInclusive<u64>]) -> Vec<[i64; 2]> {
        let ends = |(at, range): (usize, &RangeInclusive<u64>)| {
            let signed = |end: &u64| self.biases[at].value(*end).try_into().unwrap_or(i64::MAX);
            [range.start(), range.end()].map(signed)
        };
        ranges.iter().enumerate().map(ends).collect()
    }

    fn is_fixed_in(&self, ranges: &[RangeInclusive<u64>]) -> bool {
        self.uses.iter().all(|&at| ranges[at].start() == ranges[at].end())
    }

    /// Its value on all of `cases` at once. It must have one on each of them.
    pub(super) fn word(
        &self,
        diagrams: &Diagrams,
        parameters: &[Word],
        cases: &Set,
    ) -> DiagramResult<Word> {
        let constant = Word::constant(self.constant);
        let Some(expression) = &self.expression else { return Ok(constant) };
        let undefined = DiagramError::Unsupported("limits that have no value on some cases");
        let parameters = &diagrams.values(parameters, &self.biases)?;
        for &at in &self.uses {
            let too_large = diagrams.less(&Word::constant(i64::MAX), &parameters[at])?;
            if !diagrams.and(cases, &too_large)?.is_empty() {
                return Err(undefined);
            }
        }
        diagrams.add(&expression.word(diagrams, parameters, cases)?.ok_or(undefined)?, &constant)
    }
}

/// An inclusive range whose ends may depend on earlier parameters.
#[derive(Clone)]
pub(crate) struct Extent {
    pub low: Quantity,
    pub high: Quantity,
    /// It is in the ranges that this gives. They are cut off where it leaves no room: without one, at 0.
    pub bias: Bias,
}

impl Extent {
    pub fn new(low: Quantity, high: Quantity) -> Self {
        Self { low, high, bias: Bias::NONE }
    }

    pub fn constant(values: RangeInclusive<i128>) -> Self {
        Self::new(Quantity::constant(*values.start()), Quantity::constant(*values.end()))
    }

    /// Empty where an end is undefined.
    pub fn at(&self, values: &[u64]) -> RangeInclusive<u64> {
        match (self.low.at(values), self.high.at(values).and_then(|it| self.bias.held(it))) {
            (Some(low), Some(high)) => self.bias.nearest(low)..=high,
            _ => RangeInclusive::new(1, 0),
        }
    }

    /// Ends that hold it throughout these ranges of the parameters, and are exact where what it
    /// names has one value. Nothing if it is empty.
    pub fn bounds(&self, ranges: &[RangeInclusive<u64>]) -> Option<[i128; 2]> {
        let (low, high) = if self.low.is_fixed_in(ranges) && self.high.is_fixed_in(ranges) {
            let values: Vec<u64> = ranges.iter().map(|range| *range.start()).collect();
            let (low, high) = self.at(&values).into_inner();
            (low.into(), high.into())
        } else {
            let zero = i128::from(self.bias.zero());
            ((self.low.bounds(ranges)[0] + zero).max(0), self.high.bounds(ranges)[1] + zero)
        };
        (low <= high).then_some([low, high])
    }

    /// False only if this parameter lies outside it throughout the domain. Exact for a single case.
    pub(super) fn may_meet(&self, domain: &Domain, parameter: usize) -> bool {
        let (least, most) = domain.range(parameter).into_inner();
        self.bounds(&domain.ranges())
            .is_some_and(|[low, high]| low <= most.into() && high >= least.into())
    }

    /// Whether earlier parameters leave it only one value.
    pub fn is_given(&self) -> bool {
        self.low.text == self.high.text
    }

    pub fn uses(&self, parameter: usize) -> bool {
        self.low.uses.contains(&parameter) || self.high.uses.contains(&parameter)
    }

    pub fn is_constant(&self) -> bool {
        self.low.uses.is_empty() && self.high.uses.is_empty()
    }
}
