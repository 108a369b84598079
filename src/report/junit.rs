//! Results as JUnit XML, which CI services show as tests.

use minijinja::context;

use super::summary::Summary;
use super::{Status, html, terminal};

const TEMPLATE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="whowins" tests="{{ cases|length }}" failures="{{ failures }}" errors="{{ errors }}">
{% for case, text in cases %}
    <testcase classname="whowins" name="{{ case.title }}">
{% if case.status == "bad" %}
      <failure message="{{ case.headline }}">{{ text }}</failure>
{% elif case.status == "undecided" %}
      <error message="{{ case.headline }}">{{ text }}</error>
{% else %}
      <system-out>{{ text }}</system-out>
{% endif %}
    </testcase>
{% endfor %}
  </testsuite>
</testsuites>
"#;

/// An undecided result is an error rather than a skip, since a skip would pass.
pub(crate) fn render(summaries: &[Summary]) -> String {
    let count = |status| summaries.iter().filter(|summary| summary.status == status).count();
    let cases: Vec<_> = summaries.iter().map(|case| (case, terminal::block(case, false))).collect();
    let values =
        context!(cases, failures => count(Status::Bad), errors => count(Status::Undecided));
    // No XML document may hold these two, even escaped.
    html::fill("junit.xml", TEMPLATE, values).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
