//! What a keeper's descendants are using, read from `/proc`.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

#[derive(Debug, Default, Clone)]
pub(super) struct Usage {
    pub processor: Duration,
    pub resident_bytes: u64,
    /// Whether some thread is running or waiting its turn to. Without `/proc`, none seems to be.
    pub busy: bool,
    /// For each thread, by its folder: how long it has run or waited to, if the kernel tells.
    pub awake: BTreeMap<String, Option<Duration>>,
}

impl Usage {
    /// That of its descendants, running or ended.
    pub fn processor_in_all(keeper: u32) -> Duration {
        let fields = stat(&format!("/proc/{keeper}"));
        let ticks = PROCESSOR_TICKS.filter_map(|at| fields.get(at)?.parse::<u64>().ok());
        let ended = Duration::from_millis(ticks.sum::<u64>() * 1000 / clock_ticks_per_second());
        ended + Self::below(keeper).processor
    }

    pub fn below(keeper: u32) -> Self {
        let (page_bytes, ticks_a_second) = (page_size() as u64, clock_ticks_per_second());
        let mut usage = Self::default();
        let mut pending = children(&format!("/proc/{keeper}/task/{keeper}"));
        while let Some(process) = pending.pop() {
            let fields = stat(&format!("/proc/{process}"));
            let field = |at: usize| fields.get(at).and_then(|it| it.parse().ok()).unwrap_or(0u64);
            let ticks: u64 = PROCESSOR_TICKS.map(field).sum();
            usage.processor += Duration::from_millis(ticks * 1000 / ticks_a_second);
            usage.resident_bytes += field(RESIDENT_PAGES) * page_bytes;
            let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
            for thread in threads.flatten() {
                let thread = thread.path().display().to_string();
                usage.busy = usage.busy || stat(&thread).get(STATE).is_some_and(|it| it == "R");
                pending.extend(children(&thread));
                let awake = time_awake(&thread);
                usage.awake.insert(thread, awake);
            }
        }
        usage
    }
}

// Places in proc_pid_stat(5), counted from the field after the command's name.
const STATE: usize = 0;
const PROCESSOR_TICKS: std::ops::Range<usize> = 11..15;
const RESIDENT_PAGES: usize = 21;

fn stat(folder: &str) -> Vec<String> {
    let bytes = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let after_name = text.rsplit_once(')').map_or("", |(_, rest)| rest);
    after_name.split_whitespace().map(str::to_owned).collect()
}

/// `schedstat` begins with the nanoseconds spent running and waiting to run, or zeros if unknown.
fn time_awake(thread: &str) -> Option<Duration> {
    let text = fs::read_to_string(format!("{thread}/schedstat")).ok()?;
    let times = text.split_whitespace().take(2).map(|it| it.parse::<u64>().ok());
    times.sum::<Option<u64>>().filter(|&total| total > 0).map(Duration::from_nanos)
}

fn children(thread: &str) -> Vec<u32> {
    let list = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
