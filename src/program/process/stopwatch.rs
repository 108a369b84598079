//! Adds up the time that counts against a program's limit: processor time, and time asleep.
//!
//! Waiting for a processor does not count, so a busy machine makes no program late.

use std::time::{Duration, Instant};

use super::usage::Usage;

/// How often a running program is measured. A quicker run costs no measuring at all.
pub(super) const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Stopwatch {
    /// A warm server has used processor time before this run.
    processor_at_start: Option<Duration>,
    asleep: Duration,
    /// The last look that found it asleep, unless threads have come or gone since.
    last_asleep: Option<(Instant, Usage)>,
}

impl Stopwatch {
    /// Takes a look, made `now`, and gives the time so far.
    pub fn read(&mut self, now: Instant, usage: &Usage) -> Duration {
        let start = *self.processor_at_start.get_or_insert(usage.processor);
        self.last_asleep.take_if(|(_, before)| !before.awake.keys().eq(usage.awake.keys()));
        if !usage.busy {
            // Counting ticks would miss short naps on a busy machine, where most looks find the
            // program waiting to run. It serves only where the kernel's own figures do not.
            self.asleep += self.asleep_since_last(now, usage).unwrap_or(TICK);
            self.last_asleep = Some((now, usage.clone()));
        }
        usage.processor.saturating_sub(start) + self.asleep
    }

    fn asleep_since_last(&self, now: Instant, usage: &Usage) -> Option<Duration> {
        let (then, before) = self.last_asleep.as_ref()?;
        let awake = |usage: &Usage| usage.awake.values().copied().sum::<Option<Duration>>();
        Some((now - *then).saturating_sub(awake(usage)?.saturating_sub(awake(before)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A look's time, whether the program was busy, its one thread, and that thread's time awake.
    type Look = (u64, bool, &'static str, Option<u64>);

    fn milliseconds_after(looks: &[Look]) -> u128 {
        let (start, mut stopwatch) = (Instant::now(), Stopwatch::default());
        let read = |&(at, busy, thread, awake): &Look| {
            let awake = [(thread.to_owned(), awake.map(Duration::from_millis))].into();
            let usage = Usage { busy, awake, ..Usage::default() };
            stopwatch.read(start + Duration::from_millis(at), &usage)
        };
        looks.iter().map(read).last().unwrap().as_millis()
    }

    #[test]
    fn naps_between_looks_count_and_waiting_to_run_does_not() {
        let looks =
            [(0, false, "a", Some(1)), (400, true, "a", Some(90)), (900, false, "a", Some(301))];
        assert_eq!(milliseconds_after(&looks), 20 + 600);
    }

    #[test]
    fn time_that_cannot_be_accounted_for_is_not_called_sleep() {
        let child_ran =
            [(0, false, "a", Some(1)), (400, true, "b", Some(90)), (900, false, "a", Some(2))];
        assert_eq!(milliseconds_after(&child_ran), 20 + 20);
        let unknown = [(0, false, "a", None), (400, true, "a", None), (900, false, "a", None)];
        assert_eq!(milliseconds_after(&unknown), 20 + 20);
    }
}
