//! Results as JUnit XML, which CI services show as tests.

use std::collections::HashMap;
use std::time::Duration;

use maud::{PreEscaped, html};

use super::summary::Summary;
use super::{Status, terminal};
use crate::support::files::digest;

/// An undecided result is an error rather than a skip, since a skip would pass.
pub(crate) fn render(summaries: &[Summary], times: &[Duration]) -> String {
    let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
    let count = |status| summaries.iter().filter(|summary| summary.status == status).count();
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name="whowins" tests=(summaries.len())
                failures=(count(Status::Bad)) errors=(count(Status::Undecided))
                time=(seconds(times.iter().sum())) {
                @for (at, (case, name)) in summaries.iter().zip(names(summaries)).enumerate() {
                    @let time = seconds(times.get(at).copied().unwrap_or_default());
                    @let text = terminal::block(case, false);
                    testcase classname="whowins" name=(name) time=(time) {
                        @match case.status {
                            Status::Bad => failure message=(case.headline) { (text) },
                            Status::Undecided => error message=(case.headline) { (text) },
                            Status::Good => system-out { (text) },
                        }
                    }
                }
            }
        }
    };
    // No XML document may hold these two, even escaped.
    document.into_string().replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}") + "\n"
}

/// CI services keep one result for each name, and follow it from run to run.
fn names(summaries: &[Summary]) -> Vec<String> {
    let mut uses = HashMap::new();
    let name = |summary: &Summary| {
        let in_full = summary.details.iter().filter(|fact| fact.label == "candidate");
        let lines: Vec<&String> = in_full.flat_map(|fact| &fact.lines).collect();
        let mut name = summary.title.clone();
        if !lines.is_empty() {
            name += &format!(" {}", &digest(lines)[..8]);
        }
        match *uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            uses => format!("{name} ({uses})"),
        }
    };
    summaries.iter().map(name).collect()
}
