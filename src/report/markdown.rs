//! Results as Markdown, for a pull request or an editorial.

use std::fmt::Write;

use super::summary::{Fact, Summary};

pub(crate) fn page(summaries: &[Summary]) -> String {
    if let [only] = summaries {
        return section(only, "#");
    }
    let mut text = "# Results\n\n| candidate | result | evidence |\n|---|---|---|\n".to_owned();
    for Summary { title, headline, coverage, .. } in summaries {
        let _ =
            writeln!(text, "| {} | {} | {} |", escape(title), escape(headline), escape(coverage));
    }
    summaries.iter().fold(text, |text, summary| text + "\n" + &section(summary, "##"))
}

fn section(summary: &Summary, heading: &str) -> String {
    let [title, headline, coverage] =
        [&summary.title, &summary.headline, &summary.coverage].map(|text| escape(text));
    let opening = format!("{heading} {title}\n\n**{headline}** ({coverage})\n");
    summary
        .facts
        .iter()
        .chain(&summary.details)
        .fold(opening, |text, next| text + "\n" + &fact(next))
}

fn fact(Fact { label, lines, is_code }: &Fact) -> String {
    let label = label[..1].to_uppercase() + &label[1..];
    if *is_code {
        return format!("**{label}:**\n\n{}", fenced(&lines.join("\n")));
    }
    let lines: Vec<String> = lines.iter().map(|line| escape(line.trim())).collect();
    match &lines[..] {
        [only] => format!("**{label}:** {only}\n"),
        _ => format!("**{label}:**\n\n- {}\n", lines.join("\n- ")),
    }
}

/// A code block that nothing in the text can close.
pub(crate) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}

/// One line that reads as plain text, in a table too.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in text.char_indices() {
        let starts_a_list = at == digits && if at == 0 { "-+" } else { ".)" }.contains(c);
        if starts_a_list || "\\`*_[]<>|&~#!$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}

#[test]
fn no_line_starts_a_list() {
    assert_eq!(["- a-b", "12. a.", "1) a)"].map(escape), [r"\- a-b", r"12\. a.", r"1\) a)"]);
}
