//! Results as one self-contained page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::picture::{Picture, Square};
use super::summary::{Fact, Summary};

pub(super) fn page(summaries: &[Summary]) -> String {
    let title = if let [only] = summaries { &only.title } else { "Results" };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
            title { (title) " · whowins" }
            style { (PreEscaped(include_str!("page.css"))) }
            @if summaries.len() > 1 { (contents(summaries)) }
            @for (number, summary) in (1..).zip(summaries) {
                section id={ "result-" (number) } {
                    h1 { (summary.title) }
                    p class={ "headline " (summary.status.word()) } { (summary.headline) }
                    p.coverage { (summary.coverage) }
                    // A picture shows what a table would.
                    (facts(summary.facts.iter().filter(|fact| fact.label != "table")))
                    @if let Some(picture) = &summary.picture { (figure(picture)) }
                    (facts(summary.details.iter()))
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn contents(summaries: &[Summary]) -> Markup {
    html! {
        nav { table {
            @for (number, summary) in (1..).zip(summaries) {
                tr {
                    td { a href={ "#result-" (number) } { (summary.title) } }
                    td class=(summary.status.word()) { (summary.headline) }
                    td.coverage { (summary.coverage) }
                }
            }
        } }
    }
}

fn facts<'a>(facts: impl Iterator<Item = &'a Fact>) -> Markup {
    let change = |fact: &Fact, line: &str| match (fact.label, line.chars().next()) {
        ("change", Some('+')) => Some("added"),
        ("change", Some('-')) => Some("removed"),
        _ => None,
    };
    html! {
        dl { @for fact in facts {
            dt { (fact.label) }
            dd {
                @if fact.is_code {
                    pre { @for line in &fact.lines { span class=[change(fact, line)] { (line) } "\n" } }
                } @else {
                    @for line in &fact.lines { p { (line) } }
                }
            }
        } }
    }
}

fn figure(picture: &Picture) -> Markup {
    let class = |square: &Square| format!("square {}", square.class);
    html! {
        figure {
            figcaption { (picture.caption) }
            div.grids { @for grid in &picture.grids {
                table {
                    caption { (grid.title) }
                    tr { td {} @for column in &grid.columns { th scope="col" { (column) } } }
                    @for (label, squares) in &grid.rows {
                        tr {
                            th scope="row" { (label) }
                            @for square in squares {
                                td class=(class(square)) title=(square.tooltip) { (square.mark) }
                            }
                        }
                    }
                }
            } }
            p { @for (square, meaning) in &picture.legend {
                span.key { span class=(class(square)) { (square.mark) } (meaning) }
            } }
        }
    }
}
