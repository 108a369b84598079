//! When work must stop: at a deadline, on an interrupt, or once one input has had its time.
//!
//! Whatever loops is given a budget. Budgets that are made from one another share their interrupt.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Input, Point};
use crate::support::lock;

const LEAST_TIME_PER_CASE: Duration = Duration::from_micros(500);
const MOST_CASES_REMEMBERED: usize = 256;

#[derive(Clone)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    interrupt: Arc<AtomicBool>,
    case_limit: Option<Arc<Mutex<CaseLimit>>>,
}

/// How long a search of the rules may spend on one case, so that cases past its reach cost little.
struct CaseLimit {
    time: Duration,
    /// The time spent on cases that were given up.
    wasted: Duration,
    /// The smallest of those cases.
    too_large: Vec<CaseSize>,
}

#[derive(Clone, Copy)]
struct CaseSize {
    largest_values: Point,
    items: usize,
}

impl Budget {
    /// Why a case that [`is_too_large`](Self::is_too_large) has no verdict.
    pub const TOO_LARGE: &str = "too many positions: a smaller case was given up";

    /// With no deadline, and an interrupt of its own.
    pub fn unlimited() -> Self {
        Self { deadline: None, interrupt: Arc::default(), case_limit: None }
    }

    /// The same with this deadline in place of its own.
    pub fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self.clone() }
    }

    /// The same with a deadline this far from now.
    pub fn lasting(&self, time: Duration) -> Self {
        self.until(Instant::now() + time)
    }

    /// The same with a deadline no further than this from now.
    pub fn at_most(&self, time: Duration) -> Self {
        self.lasting(time.min(self.time_left()))
    }

    pub fn longer_by(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.map(|deadline| deadline + time), ..self.clone() }
    }

    pub fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// The same with this time for each case. Cases that were found too large stay so.
    pub fn per_case(&self, time: Duration) -> Self {
        let too_large = self.with_case_limit(|limit| limit.too_large.clone()).unwrap_or_default();
        self.limited(time, too_large)
    }

    /// The same with this time for each case, and with none found too large yet.
    pub fn anew_per_case(&self, time: Duration) -> Self {
        self.limited(time, Vec::new())
    }

    /// The same with every case too large, so that rules which may give up do so at once.
    pub fn past_the_rules(&self) -> Self {
        self.limited(Duration::ZERO, vec![CaseSize { largest_values: Point::new(&[0]), items: 0 }])
    }

    fn limited(&self, time: Duration, too_large: Vec<CaseSize>) -> Self {
        let limit = CaseLimit { time, wasted: Duration::ZERO, too_large };
        Self { case_limit: Some(Arc::new(Mutex::new(limit))), ..self.clone() }
    }

    /// The same with the time for each case, and the cases given up, of another.
    pub fn per_case_as(&self, other: &Self) -> Self {
        Self { case_limit: other.case_limit.clone(), ..self.clone() }
    }

    /// What Ctrl-C does.
    pub fn interrupt(&self) {
        self.interrupt.store(true, Ordering::Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn is_spent(&self) -> bool {
        self.is_interrupted() || self.is_late()
    }

    /// `Duration::MAX` if it has no deadline.
    pub fn time_left(&self) -> Duration {
        match self.deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    /// The time for the next case. It falls to a quarter each time that the first has been wasted.
    pub fn time_for_a_case(&self) -> Duration {
        let time = self.with_case_limit(|limit| {
            let times_wasted = limit.wasted.div_duration_f64(limit.time.max(LEAST_TIME_PER_CASE));
            limit.time.mul_f64(0.25f64.powf(times_wasted)).max(LEAST_TIME_PER_CASE)
        });
        time.unwrap_or(Duration::MAX)
    }

    /// Whether a case that is no larger in any way has been given up.
    pub fn is_too_large(&self, input: &Input) -> bool {
        let size = CaseSize::of(input);
        let has_a_smaller =
            |limit: &mut CaseLimit| limit.too_large.iter().any(|known| known.is_within(&size));
        self.with_case_limit(has_a_smaller) == Some(true)
    }

    /// Whether a case that was given up is to be tried anew, since this budget has forgotten it.
    pub fn has_forgotten(&self, input: &Input) -> bool {
        self.case_limit.is_some() && !self.is_too_large(input)
    }

    /// Rules out this case and all larger ones.
    pub fn mark_too_large(&self, input: &Input) {
        let size = CaseSize::of(input);
        self.with_case_limit(|limit| {
            limit.too_large.retain(|known| !size.is_within(known));
            if limit.too_large.len() < MOST_CASES_REMEMBERED {
                limit.too_large.push(size);
            }
        });
    }

    /// Gives large cases another chance, since a memo that has grown may now hold most of their work.
    pub fn forget_too_large(&self) {
        self.with_case_limit(|limit| limit.too_large.clear());
    }

    /// Counts time that was spent on a case which was then given up.
    pub fn waste(&self, time: Duration) {
        self.with_case_limit(|limit| limit.wasted += time);
    }

    fn with_case_limit<T>(&self, work: impl FnOnce(&mut CaseLimit) -> T) -> Option<T> {
        self.case_limit.as_ref().map(|limit| work(&mut lock(limit)))
    }
}

impl CaseSize {
    fn of(input: &Input) -> Self {
        Self { largest_values: input.point(), items: input.size() }
    }

    fn is_within(&self, larger: &Self) -> bool {
        let mut values = self.largest_values.iter().zip(larger.largest_values.iter());
        self.items <= larger.items && values.all(|(ours, theirs)| ours <= theirs)
    }
}

#[test]
fn an_interrupt_reaches_the_budgets_made_from_its_own_and_no_others() {
    let (whole, other) = (Budget::unlimited(), Budget::unlimited());
    let part = whole.lasting(Duration::from_secs(600)).per_case(Duration::from_secs(1));
    assert!(!part.is_spent());
    whole.interrupt();
    assert!(part.is_spent() && !part.is_late() && !other.is_spent());
}
