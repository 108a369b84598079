//! How long a search of the rules may spend on one case, so that cases past its reach cost little.
//!
//! A solver is called from many places, some of them other solvers, so the patience of a run belongs
//! to its threads and is no argument.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Input, Point};
use crate::support::lock;

const LEAST: Duration = Duration::from_micros(500);
const MOST_GIVEN_UP: usize = 256;

thread_local!(static CURRENT: RefCell<Option<Patience>> = const { RefCell::new(None) });

#[derive(Clone, Default)]
pub(crate) struct Patience(Arc<Mutex<Spending>>);

#[derive(Default)]
struct Spending {
    for_a_case: Duration,
    deadline: Option<Instant>,
    /// The time spent on cases that were given up.
    wasted: Duration,
    /// The smallest of those cases, each with its size.
    given_up: Vec<(Point, usize)>,
}

/// What a search may spend on its next case.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Grant {
    /// Without a run, there is no limit but the solver's own.
    pub time: Option<Duration>,
    /// When the stage ends. A case that this cuts off is not known to be too large.
    pub deadline: Option<Instant>,
}

impl Grant {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Patience {
    /// Why a case that [`is_hopeless`](Self::is_hopeless) has no verdict.
    pub const HOPELESS: &str = "too many positions: a smaller case was given up";

    pub fn new(for_a_case: Duration) -> Self {
        Self(Arc::new(Mutex::new(Spending { for_a_case, ..Spending::default() })))
    }

    /// Makes it this thread's.
    pub fn adopt(&self) {
        CURRENT.set(Some(self.clone()));
    }

    /// Makes it this thread's for a while.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(Some(self.clone()));
        let result = work();
        CURRENT.set(before);
        result
    }

    fn with<T>(work: impl FnOnce(&mut Spending) -> T) -> Option<T> {
        CURRENT.with_borrow(|current| current.as_ref().map(|it| work(&mut lock(&it.0))))
    }

    /// Starts a stage, with nothing wasted yet.
    pub fn allow(for_a_case: Duration) {
        Self::with(|it| (it.for_a_case, it.wasted) = (for_a_case, Duration::ZERO));
    }

    /// Ends every search that `work` starts, on any of the run's threads, at the deadline.
    pub fn until<T>(deadline: Instant, work: impl FnOnce() -> T) -> T {
        let before = Self::with(|it| it.deadline.replace(deadline));
        let result = work();
        Self::with(|it| it.deadline = before.flatten());
        result
    }

    /// The time falls to a quarter each time that the first allowance has been wasted.
    pub fn grant() -> Grant {
        let grant = |it: &mut Spending| {
            let share = 0.25f64.powf(it.wasted.div_duration_f64(it.for_a_case.max(LEAST)));
            Grant { time: Some(it.for_a_case.mul_f64(share).max(LEAST)), deadline: it.deadline }
        };
        Self::with(grant).unwrap_or_default()
    }

    /// Whether a case that is no larger in any way has been given up.
    pub fn is_hopeless(input: &Input) -> bool {
        let is_past = |it: &mut Spending| {
            it.given_up.iter().any(|given_up| is_within(given_up, &(input.point(), input.size())))
        };
        Self::with(is_past) == Some(true)
    }

    /// Gives large cases another chance, since a memo that has grown may now hold most of their work.
    pub fn hope_again() {
        Self::with(|it| it.given_up.clear());
    }

    /// Counts the time as wasted and, given the case, makes it and all larger ones hopeless.
    pub fn give_up(input: Option<&Input>, wasted: Duration) {
        Self::with(|it| {
            it.wasted += wasted;
            let Some(case) = input.map(|input| (input.point(), input.size())) else { return };
            it.given_up.retain(|larger| !is_within(&case, larger));
            it.given_up.extend((it.given_up.len() < MOST_GIVEN_UP).then_some(case));
        });
    }
}

fn is_within(smaller: &(Point, usize), larger: &(Point, usize)) -> bool {
    smaller.1 <= larger.1 && smaller.0.iter().zip(larger.0.iter()).all(|(a, b)| a <= b)
}
