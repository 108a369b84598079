//! Refuses a space in which a limit or `valid` overflows, since nothing says which inputs are legal.

use super::legal::Space;
use super::quantity::Quantity;
use crate::model::{Domain, Names, Point};
use crate::support::{Error, Result};

/// Some tens of milliseconds.
const MOST_BOXES: usize = 1 << 16;

impl Space {
    /// Boxes are split until bounds rule an overflow out, or a corner shows one.
    pub fn refuse_overflow(&self, names: &Names) -> Result<()> {
        let mut open = vec![self.over];
        let mut boxes = 0;
        while let Some(domain) = open.pop() {
            let Some(suspect) = self.may_overflow(&domain) else { continue };
            boxes += 1;
            let farthest = |at: usize| {
                let ends = [domain.low()[at], domain.high()[at]];
                ends.into_iter().max_by_key(|&end| names.biases[at].magnitude(end)).unwrap_or(0)
            };
            let corner = Point::from_iter((0..domain.parameters()).map(farthest));
            let (quantity, verb) = match self.may_overflow(&Domain::single(&corner)) {
                Some(quantity) => (quantity, "overflows"),
                None if boxes > MOST_BOXES => (suspect, "may overflow"),
                None => {
                    open.extend(self.halves(&domain).into_iter().flatten());
                    continue;
                }
            };
            let value = |&at: &usize| {
                format!("{} = {}", names.parameters[at], names.biases[at].value(corner[at]))
            };
            let place: Vec<String> = quantity.uses.iter().map(value).collect();
            let error = Error::on_line(
                quantity.line,
                format!(
                    "`{}` {verb} a signed 64-bit integer at {}, so the legal inputs are not known: \
                     keep it smaller, as in `a <= 10^18 / b`, or narrow the range",
                    quantity.text,
                    place.join(", "),
                ),
            );
            return Err(error.in_file(&names.selector[0]));
        }
        Ok(())
    }

    /// The first quantity that may, on a case whose earlier integers may be within their limits.
    /// It is exact for a single case.
    fn may_overflow(&self, domain: &Domain) -> Option<&Quantity> {
        for (at, field) in self.schema.fields.iter().enumerate() {
            let extents = field.lengths.iter().chain([&field.limits]);
            let mut ends = extents.flat_map(|extent| [&extent.low, &extent.high]);
            if let Some(end) = ends.find(|end| end.may_overflow(domain)) {
                return Some(end);
            }
            if !field.is_list() && !field.limits.may_meet(domain, at) {
                return None;
            }
        }
        self.schema.condition.as_ref().filter(|condition| condition.may_overflow(domain))
    }

    /// Products depend on magnitudes, so the integer that spans the most of them is cut, and there.
    fn halves(&self, domain: &Domain) -> Option<[Domain; 2]> {
        let (low, high) = (domain.low(), domain.high());
        let span = |at: usize| (high[at] - low[at]) as f64 / (low[at] as f64 + 1.0);
        let varying =
            (0..low.len()).filter(|&at| low[at] < high[at] && !self.schema.fields[at].is_list());
        let matters = |at: usize| {
            !self.schema.fields[at].limits.is_constant()
                || self.schema.is_relied_on(at)
                || self.schema.condition.as_ref().is_some_and(|it| it.uses.contains(&at))
        };
        let at = varying
            .max_by(|&a, &b| matters(a).cmp(&matters(b)).then(span(a).total_cmp(&span(b))))?;
        let middle = (u128::from(low[at].max(1)) * u128::from(high[at])).isqrt() as u64;
        let middle = middle.min(high[at] - 1);
        Some([
            Domain::between(low.with(at, middle + 1), high),
            Domain::between(low, high.with(at, middle)),
        ])
    }
}
