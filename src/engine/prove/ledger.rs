//! Counts the cases that are settled, passes on the wrong ones, and asks whether to go on.

use crate::model::{Answer, Cell, Domain, Player, Point};

pub const MAX_FORMULAS: usize = 2;
/// Work is counted in nodes bounded, each some tens of nanoseconds.
const WORK_BETWEEN_POLLS: usize = 1 << 14;

/// Each formula's answer; `Unanswered` while it is open, and for a formula that is not there.
pub type Answers = [Answer; MAX_FORMULAS];
pub const OPEN: Answers = [Answer::Unanswered; MAX_FORMULAS];

pub struct GaveUp;
pub type Settling = Result<(), GaveUp>;

type Found<'a> = &'a mut dyn FnMut(Cell, Player, &[Answer]);

pub struct Ledger<'a> {
    formulas: usize,
    keep_going: &'a dyn Fn() -> bool,
    found: Found<'a>,
    /// `None` once regions that overlap have made it overflow.
    cases: Option<u128>,
    work: usize,
    /// A case on which some formula has no known answer.
    pub unsettled: Option<Point>,
    /// The last wrong cell, held back in case the next one continues it.
    pending: Option<(Cell, Player, Answers)>,
}

impl<'a> Ledger<'a> {
    pub fn new(formulas: usize, keep_going: &'a dyn Fn() -> bool, found: Found<'a>) -> Self {
        Self {
            formulas,
            keep_going,
            found,
            cases: Some(0),
            work: 0,
            unsettled: None,
            pending: None,
        }
    }

    pub fn spend(&mut self, work: usize) -> Settling {
        self.work += work;
        if self.work < WORK_BETWEEN_POLLS {
            return Ok(());
        }
        self.work = 0;
        if (self.keep_going)() { Ok(()) } else { Err(GaveUp) }
    }

    pub fn are_right(&self, expected: Player, answers: Answers) -> bool {
        answers[..self.formulas].iter().all(|&answer| answer == expected.into())
    }

    pub fn enter_right(&mut self, cases: u128) {
        self.cases = self.cases.and_then(|sum| sum.checked_add(cases));
    }

    pub fn enter(&mut self, cell: Cell, expected: Player, answers: Answers) -> Settling {
        if answers[..self.formulas].contains(&Answer::Unanswered) {
            self.unsettled = Some(cell.low);
            return Err(GaveUp);
        }
        self.cases = self.cases.and_then(|sum| sum.checked_add(cell.cases()));
        if !self.are_right(expected, answers) {
            let alike = self.pending.filter(|held| (held.1, held.2) == (expected, answers));
            let longer = alike.and_then(|(held, ..)| joined(&held, &cell));
            if longer.is_none() {
                self.pass_on();
            }
            self.pending = Some((longer.unwrap_or(cell), expected, answers));
        }
        self.spend(1)
    }

    /// The number of cases settled.
    pub fn close(&mut self) -> Option<u128> {
        self.pass_on();
        self.cases
    }

    fn pass_on(&mut self) {
        if let Some((cell, expected, answers)) = self.pending.take() {
            (self.found)(cell, expected, &answers[..self.formulas]);
        }
    }
}

/// The cases of a one-parameter game from `first` to `last`.
pub fn span([first, last]: [u64; 2]) -> Cell {
    Domain::between(Point::new(&[first]), Point::new(&[last])).into()
}

/// The two as one cell, if `b` carries on where `a` ends in one parameter.
fn joined(a: &Cell, b: &Cell) -> Option<Cell> {
    let at = (0..a.low.len()).find(|&at| a.low[at] != b.low[at])?;
    let next = a.high[at].checked_add(a.step[at])?;
    let sequel = Cell { low: a.low.with(at, next), high: a.high.with(at, b.high[at]), ..*a };
    (*b == sequel).then_some(Cell { high: b.high, ..*a })
}
