//! What a keeper's descendants are using, read from `/proc`.

use std::fs;
use std::time::Duration;

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Usage {
    pub processor: Duration,
    pub resident_bytes: u64,
    /// Whether some thread is running or waiting its turn to. Without `/proc`, none seems to be.
    pub busy: bool,
}

impl Usage {
    pub fn below(keeper: u32) -> Self {
        // SAFETY: `sysconf` only reads a setting.
        let setting = |name| unsafe { libc::sysconf(name) }.max(1) as u64;
        let (page_bytes, ticks_a_second) =
            (setting(libc::_SC_PAGESIZE), setting(libc::_SC_CLK_TCK));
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

fn children(thread: &str) -> Vec<u32> {
    let list = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
