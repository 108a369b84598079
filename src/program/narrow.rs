//! Shortens a failing input file while it still fails.

use crate::game::Input;

/// A file in which one case is to blame.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Failing {
    pub cases: Vec<Input>,
    pub blamed: usize,
}

/// The fewest leading cases that fail, given that all of them do and the first alone does not.
pub(super) fn shortest_prefix(cases: &[Input], mut fails: impl FnMut(&[Input]) -> bool) -> usize {
    let (mut passing, mut failing) = (1, cases.len());
    while passing + 1 < failing {
        // Most such faults need only two or three cases, so the search starts low.
        let len = (2 * passing).min(passing.midpoint(failing));
        *(if fails(&cases[..len]) { &mut failing } else { &mut passing }) = len;
    }
    failing
}

impl Failing {
    /// Drops other cases, in ever smaller stretches, until no single one can go.
    pub fn shorten(mut self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        let through_blamed = self.without(self.blamed + 1..self.cases.len());
        if through_blamed != self && fails(&through_blamed) {
            self = through_blamed;
        }
        let pair = |&other| Self { cases: vec![other, self.cases[self.blamed]], blamed: 1 };
        if let Some(pair) = self.cases[..self.blamed].iter().map(pair).find(&mut fails) {
            return pair;
        }
        let mut stretch = self.cases.len() / 2;
        while stretch > 0 {
            let before = self.cases.len();
            for start in (0..before).step_by(stretch).rev() {
                let shorter = self.without(start..start + stretch);
                if shorter != self && fails(&shorter) {
                    self = shorter;
                }
            }
            stretch = if stretch == 1 && self.cases.len() < before { 1 } else { stretch / 2 };
        }
        self
    }

    fn without(&self, dropped: std::ops::Range<usize>) -> Self {
        let kept = |at: &usize| *at == self.blamed || !dropped.contains(at);
        Self {
            cases: (0..self.cases.len()).filter(kept).map(|at| self.cases[at]).collect(),
            blamed: (0..self.blamed).filter(kept).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(values: impl IntoIterator<Item = u64>) -> Vec<Input> {
        values.into_iter().map(|n| Input::new(&[n])).collect()
    }

    #[test]
    fn the_shortest_failing_prefix_is_found_wherever_it_ends() {
        for len in 2..=100 {
            assert_eq!(shortest_prefix(&cases(1..=100), |file| file.len() >= len), len);
        }
    }

    #[test]
    fn only_the_cases_that_the_failure_needs_are_kept() {
        for needed in [vec![17], vec![3, 40, 41], vec![9, 77]] {
            let whole = Failing { cases: cases(1..=100), blamed: 59 };
            let short = whole
                .shorten(|file| cases(needed.clone()).iter().all(|it| file.cases.contains(it)));
            let mut expected = cases(needed.iter().copied().chain([60]));
            expected.sort();
            assert_eq!(short.cases, expected);
            assert_eq!(short.cases[short.blamed], Input::new(&[60]));
        }
    }
}
