//! Integer polynomials of degree at most two. `None` is "past `i128`, or past that degree".

/// `[c, b, a]` is `c + bt + at²`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Polynomial(pub [i128; 3]);

/// The whole numbers `t` from the first to the second.
pub type Indices = [u64; 2];

impl From<i128> for Polynomial {
    fn from(constant: i128) -> Self {
        Self([constant, 0, 0])
    }
}

impl Polynomial {
    pub fn constant(self) -> Option<i128> {
        (self.0[1] | self.0[2] == 0).then_some(self.0[0])
    }

    pub fn at(self, t: u64) -> Option<i128> {
        if let Some(constant) = self.constant() {
            return Some(constant);
        }
        let ([c, b, a], t) = (self.0, i128::from(t));
        a.checked_mul(t)?.checked_add(b)?.checked_mul(t)?.checked_add(c)
    }

    pub fn plus(self, other: impl Into<Self>) -> Option<Self> {
        self.termwise(other.into(), i128::checked_add)
    }

    pub fn minus(self, other: impl Into<Self>) -> Option<Self> {
        self.termwise(other.into(), i128::checked_sub)
    }

    pub fn times(self, other: impl Into<Self>) -> Option<Self> {
        let (mut product, other) = ([0i128; 5], other.into());
        for (i, a) in self.0.into_iter().enumerate() {
            for (j, b) in other.0.into_iter().enumerate() {
                product[i + j] = product[i + j].checked_add(a.checked_mul(b)?)?;
            }
        }
        let [c, b, a, 0, 0] = product else { return None };
        Some(Self([c, b, a]))
    }

    pub fn scaled(self, factor: i128) -> Option<Self> {
        if factor == 1 { Some(self) } else { self.termwise(Self([factor; 3]), i128::checked_mul) }
    }

    /// Rounded down, if `t` has no part in what is lost. The divisor is positive.
    pub fn divided(self, by: i128) -> Option<Self> {
        let [_, b, a] = self.0;
        if by == 1 {
            return Some(self);
        }
        (b % by == 0 && a % by == 0).then(|| Self(self.0.map(|term| term.div_euclid(by))))
    }

    /// The one that has these values at -2, -1 and 0, if its terms are whole.
    pub fn through([first, second, third]: [i128; 3]) -> Option<Self> {
        let rise = third.checked_sub(second)?;
        let bend = rise.checked_sub(second.checked_sub(first)?)?;
        (bend % 2 == 0).then_some(Self([third, rise.checked_add(bend / 2)?, bend / 2]))
    }

    /// With `start + step·t` in place of `t`.
    pub fn of_every(self, step: u64, start: u64) -> Option<Self> {
        let ([c, b, a], t) = (self.0, Self([start.into(), step.into(), 0]));
        t.times(a)?.plus(b)?.times(t)?.plus(c)
    }

    /// The least and the greatest value. They lie at the ends, or beside the vertex.
    pub fn extremes(self, [from, to]: Indices) -> Option<(i128, i128)> {
        let ([_, b, a], first, last) = (self.0, self.at(from)?, self.at(to)?);
        let (mut least, mut greatest) = (first.min(last), first.max(last));
        if a.signum() * b.signum() < 0 {
            let vertex = b.unsigned_abs() / a.unsigned_abs() / 2;
            for t in [vertex, vertex + 1] {
                let value = self.at(t.clamp(from.into(), to.into()) as u64)?;
                (least, greatest) = (least.min(value), greatest.max(value));
            }
        }
        Some((least, greatest))
    }

    /// Whether it is shown never to exceed `other`.
    pub fn at_most(self, other: impl Into<Self>, indices: Indices) -> bool {
        let gap = other.into().minus(self).and_then(|gap| gap.extremes(indices));
        gap.is_some_and(|(least, _)| least >= 0)
    }

    pub fn sum(self, [from, to]: Indices) -> Option<i128> {
        let ([c, b, a], last) = (self.of_every(1, from)?.0, i128::from(to - from));
        let mut sum = c.checked_mul(last + 1)?;
        if (b, a) != (0, 0) {
            let triangle = last.checked_mul(last + 1)? / 2;
            let squares = triangle.checked_mul(a)?.checked_mul(2 * last + 1)? / 3;
            sum = sum.checked_add(triangle.checked_mul(b)?)?.checked_add(squares)?;
        }
        Some(sum)
    }

    fn termwise(self, other: Self, op: fn(i128, i128) -> Option<i128>) -> Option<Self> {
        let term = |at: usize| op(self.0[at], other.0[at]);
        Some(Self([term(0)?, term(1)?, term(2)?]))
    }
}
