//! Evenly spaced values for each parameter: the sets that a proof reasons about.

use num_bigint::BigUint;

use super::{Domain, Input, Point};

/// Each parameter runs from `low` to `high` in steps, and meets `high`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub low: Point,
    pub high: Point,
    pub step: Point,
}

impl From<Domain> for Cell {
    fn from(domain: Domain) -> Self {
        let step = domain.low().iter().map(|_| 1).collect();
        Self { low: domain.low(), high: domain.high(), step }
    }
}

impl Cell {
    pub fn single(input: Point) -> Self {
        Domain::between(input, input).into()
    }

    /// Keeps the lowest value of a parameter and every `step`-th after it.
    pub fn every(mut self, parameter: usize, step: u64) -> Self {
        self.high[parameter] -= (self.high[parameter] - self.low[parameter]) % step;
        self.step[parameter] = step;
        self
    }

    /// The number of steps that a parameter takes: one less than its number of values.
    pub fn steps(&self, parameter: usize) -> u64 {
        (self.high[parameter] - self.low[parameter]) / self.step[parameter]
    }

    pub fn cases(&self) -> u128 {
        (0..self.low.len()).map(|at| u128::from(self.steps(at)) + 1).fold(1, u128::saturating_mul)
    }

    pub fn exact_cases(&self) -> BigUint {
        (0..self.low.len()).map(|at| u128::from(self.steps(at)) + 1).product()
    }

    /// Its cases in ascending order.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.points().map(Input::from)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let cell = *self;
        std::iter::successors(Some(cell.low), move |input| {
            let at = (0..input.len()).rev().find(|&at| input[at] < cell.high[at])?;
            let mut next = input.with(at, input[at] + cell.step[at]);
            next[at + 1..].copy_from_slice(&cell.low[at + 1..]);
            Some(next)
        })
    }

    pub fn within(mut self, domain: &Domain) -> Option<Self> {
        for at in 0..self.low.len() {
            let step = self.step[at];
            let skipped = domain.low()[at].saturating_sub(self.low[at]).div_ceil(step);
            self.low[at] = self.low[at].checked_add(skipped.checked_mul(step)?)?;
            self.high[at] = self.high[at].min(domain.high()[at]);
            if self.low[at] > self.high[at] {
                return None;
            }
            self = self.every(at, step);
        }
        Some(self)
    }

    /// The lower and upper half of a parameter that has at least two values.
    pub fn halves(&self, parameter: usize) -> [Self; 2] {
        let step = self.step[parameter];
        let middle = self.low[parameter] + (self.steps(parameter) - 1) / 2 * step;
        [
            Self { high: self.high.with(parameter, middle), ..*self },
            Self { low: self.low.with(parameter, middle + step), ..*self },
        ]
    }

    /// Splits a parameter's values into `modulus` residue classes. It must take that many steps.
    pub fn residue_classes(
        &self,
        parameter: usize,
        modulus: u64,
    ) -> impl Iterator<Item = Self> + use<> {
        let (cell, step) = (*self, self.step[parameter]);
        (0..modulus).map(move |residue| {
            let low = cell.low.with(parameter, cell.low[parameter] + residue * step);
            Self { low, ..cell }.every(parameter, step * modulus)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_splitting_keeps_each_case_once() {
        let cell = Cell::from(Domain::new(&[3..=20, 1..=2])).every(0, 3);
        let all: Vec<Point> = cell.points().collect();
        assert_eq!((all.len(), cell.cases(), all[11]), (12, 12, Point::new(&[18, 2])));
        for parts in
            [cell.halves(0).to_vec(), cell.halves(1).to_vec(), cell.residue_classes(0, 4).collect()]
        {
            let mut cases: Vec<Point> = parts.iter().flat_map(Cell::points).collect();
            cases.sort();
            assert_eq!(cases, all);
        }
        let inside = cell.within(&Domain::new(&[4..=11, 2..=9])).unwrap();
        assert_eq!(inside.inputs().map(Vec::from).collect::<Vec<_>>(), [[6, 2], [9, 2]]);
        assert_eq!(cell.within(&Domain::new(&[4..=5, 1..=2])), None);
    }
}
