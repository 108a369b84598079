//! A result in words, the answer first. Every format for people is drawn from this.

use serde::Serialize;

use super::{Checked, Status};
use crate::game::number::grouped;
use crate::game::text::{excerpt, printable, shell_line};
use crate::game::{Domain, Kind};
use crate::judge::{Discrepancy, Evidence, Outcome, Tally};

const MAX_DETAIL_LINES: usize = 20;
const MAX_NAME_CHARS: usize = 60;
const MAX_RANGES_SHOWN: usize = 40;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Summary {
    pub title: String,
    pub status: Status,
    pub headline: String,
    pub coverage: String,
    pub facts: Vec<Fact>,
    /// What only the files have room for.
    pub details: Vec<Fact>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Fact {
    pub label: &'static str,
    pub lines: Vec<String>,
    /// Text to be copied, rather than read.
    pub is_code: bool,
}

impl Fact {
    pub fn new(label: &'static str, text: &str) -> Self {
        let lines = printable(text).lines().map(str::to_owned).collect();
        Self { label, lines, is_code: false }
    }

    pub fn code(label: &'static str, text: &str) -> Self {
        Self { is_code: true, ..Self::new(label, text) }
    }
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let outcome = &checked.outcome;
        let names: Vec<String> =
            outcome.candidates.iter().map(|name| excerpt(name, MAX_NAME_CHARS)).collect();
        let mut facts =
            if checked.is_diff() { change_facts(checked) } else { wrong_facts(checked) };
        facts.extend(
            outcome
                .shortfall
                .iter()
                .map(|why| match checked.status() {
                    Status::Undecided => Fact::new("undecided", why),
                    _ => Fact::new("incomplete", why),
                })
                .filter(|_| !outcome.findings.hit_a_limit()),
        );
        facts.extend(basis(outcome));
        facts.extend(outcome.notes.iter().map(|note| Fact::new("note", note)));
        facts.extend(again(checked).map(|command| Fact::code("again", &command)));
        Self {
            title: printable(&format!("{} · {}", outcome.game.title(), names.join(" → "))),
            status: checked.status(),
            headline: headline(checked),
            coverage: format!("{}, {}", outcome.evidence, outcome.game.show_domain(&outcome.over)),
            facts,
            details: details(checked),
        }
    }
}

fn inputs(outcome: &Outcome) -> String {
    let count = outcome.findings.compared;
    let tried = if outcome.evidence == Evidence::Sampled { " tried" } else { "" };
    format!("{} input{}{tried}", grouped(count), if count == 1 { "" } else { "s" })
}

fn headline(checked: &Checked) -> String {
    let outcome = &checked.outcome;
    let all = if outcome.evidence > Evidence::Sampled && outcome.findings.compared > 1 {
        "all "
    } else {
        ""
    };
    let inputs = inputs(outcome);
    let wrong = grouped(outcome.wrong(0).count());
    let different = grouped(outcome.findings.change.different.count());
    match (checked.status(), outcome.wrong(0).first()) {
        (Status::Undecided, _) => format!("UNDECIDED after {inputs}"),
        (Status::Bad, _) if checked.is_diff() => format!("DIFFER on {different} of {inputs}"),
        (Status::Good, _) if checked.is_diff() => format!("the same on {all}{inputs}"),
        (Status::Good, Some((first, _))) => {
            format!("caught at {}; wrong on {wrong} of {inputs}", outcome.game.show_input(&first))
        }
        (Status::Good, None) => format!("agrees on {all}{inputs}"),
        (Status::Bad, Some(_)) => format!("WRONG on {wrong} of {inputs}"),
        (Status::Bad, None) => format!("MISSED: a specimen, yet right on {all}{inputs}"),
    }
}

fn wrong_facts(checked: &Checked) -> Vec<Fact> {
    let outcome = &checked.outcome;
    let Some(first) = &outcome.first_wrong[0] else { return Vec::new() };
    let label = if outcome.is_settled_below(&first.input) { "smallest" } else { "smallest seen" };
    let mut facts = vec![Fact::new(label, &tell(first, outcome))];
    facts.extend(kinds(outcome.wrong(0)).map(|kinds| Fact::new("kinds", &kinds)));
    facts.extend(checked.pattern(outcome.wrong(0)).map(|pattern| Fact::new("pattern", &pattern)));
    facts
}

fn tell(discrepancy: &Discrepancy, outcome: &Outcome) -> String {
    let game = &outcome.game;
    let (input, expected) =
        (game.show_input(&discrepancy.input), game.word(discrepancy.miss.expected));
    let got = excerpt(&discrepancy.got(game), 120);
    let mut lines = vec![match discrepancy.kind() {
        kind if kind == Kind::WrongVerdict || got.contains(&kind.to_string()) => {
            format!("{input}: expected {expected}, got {got}")
        }
        kind => format!("{input}: expected {expected}, got {got} ({kind})"),
    }];
    let detail = discrepancy.account.detail.iter().flat_map(|detail| detail.lines());
    lines.extend(detail.take(MAX_DETAIL_LINES).map(|line| excerpt(line, 300)));
    if discrepancy.kind() == Kind::WrongVerdict {
        lines.extend(discrepancy.explanation.iter().map(|play| play.deciding.clone()));
    }
    lines.join("\n")
}

/// Worth a line only if there are several.
fn kinds(tally: &Tally) -> Option<String> {
    let counts = tally.kinds();
    let words = counts.iter().map(|(kind, &count)| format!("{} {kind}", grouped(count)));
    (counts.len() > 1).then(|| words.collect::<Vec<_>>().join(", "))
}

fn change_facts(checked: &Checked) -> Vec<Fact> {
    let (outcome, game) = (&checked.outcome, &checked.outcome.game);
    let change = &outcome.findings.change;
    let mut facts: Vec<Fact> =
        text_change(checked).map(|text| Fact::code("change", &text)).into_iter().collect();
    for (label, tally, speaker) in [
        ("fixed", &change.fixed, "the old"),
        ("broken", &change.broken, "the new"),
        ("still wrong", &change.still_wrong, "the new"),
    ] {
        let mut text = grouped(tally.count());
        if let Some((input, miss)) = tally.first() {
            let seen = if outcome.is_settled_below(&input) { "" } else { " seen" };
            let (input, expected, got) =
                (game.show_input(&input), game.word(miss.expected), game.show_answer(miss.got));
            text +=
                &format!("; smallest{seen} {input}: expected {expected}, {speaker} gives {got}");
        }
        text.extend(checked.pattern(tally).map(|pattern| format!("\n{pattern}")));
        facts.push(Fact::new(label, &text));
    }
    facts.extend(change.different.first().map(|(input, _)| {
        let label =
            if outcome.is_settled_below(&input) { "first differ" } else { "seen to differ" };
        Fact::new(label, &format!("at {}", game.show_input(&input)))
    }));
    facts
}

fn text_change(checked: &Checked) -> Option<String> {
    let [Some(old), Some(new)] = &checked.texts[..] else { return None };
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{}\n", new.trim_end()));
    let patch =
        similar::TextDiff::from_lines(&old, &new).unified_diff().context_radius(1).to_string();
    let mut lines: Vec<&str> = patch.lines().filter(|line| !line.starts_with("@@")).collect();
    if lines.len() > 2 * MAX_DETAIL_LINES {
        lines.splice(2 * MAX_DETAIL_LINES.., ["…"]);
    }
    Some(if lines.is_empty() { "none: the texts are equal".to_owned() } else { lines.join("\n") })
}

/// What the expected verdicts rest on.
fn basis(outcome: &Outcome) -> Vec<Fact> {
    let references: Vec<&str> = outcome.findings.references.iter().map(String::as_str).collect();
    let argument = outcome.argument.iter().map(|argument| Fact::new("argument", argument));
    let seed = outcome.seed.map(|seed| format!("; seed {seed}")).unwrap_or_default();
    let reference =
        (!references.is_empty()).then(|| Fact::new("reference", &(references.join(", ") + &seed)));
    argument.chain(reference).collect()
}

/// One command that shows the find again.
pub(super) fn again(checked: &Checked) -> Option<String> {
    let outcome = &checked.outcome;
    let input = outcome.findings.first_sought()?;
    let needs_earlier_cases = outcome
        .first_wrong
        .iter()
        .flatten()
        .any(|first| first.input == input && first.account.input_file.is_some());
    let over = if needs_earlier_cases { outcome.asked } else { Domain::between(input, input) };
    let mut words =
        vec!["whowins".to_owned(), if checked.is_diff() { "diff" } else { "check" }.into()];
    words.extend(outcome.game.selector.iter().chain(checked.arguments.as_ref()?).cloned());
    words.extend(
        outcome.game.range_words(&over).into_iter().flat_map(|range| ["--over".into(), range]),
    );
    Some(shell_line(&words))
}

fn details(checked: &Checked) -> Vec<Fact> {
    let outcome = &checked.outcome;
    let too_long = outcome.candidates.iter().filter(|name| name.chars().count() > MAX_NAME_CHARS);
    let mut details: Vec<Fact> = too_long.map(|name| Fact::code("candidate", name)).collect();
    if let Some(Some(first)) = outcome.first_wrong.last() {
        let play = first.explanation.iter().filter(|play| play.moves.len() > 1);
        details.extend(play.map(|play| Fact::new("the play", &play.moves.join("\n"))));
        details.push(Fact::code("failing input", &first.input_file));
    }
    let (label, tally) = match checked.is_diff() {
        true => ("differing inputs", &outcome.findings.change.different),
        false => ("wrong inputs", outcome.wrong(0)),
    };
    let ranges = tally.ranges();
    let shown = &ranges[..ranges.len().min(MAX_RANGES_SHOWN)];
    let mut words: Vec<String> =
        shown.iter().map(|range| outcome.game.show_domain(range)).collect();
    let rest = tally.count() - shown.iter().map(Domain::cases).sum::<u128>();
    words.extend((rest > 0).then(|| format!("and {} more", grouped(rest))));
    details.extend((tally.count() > 1).then(|| Fact::new(label, &words.join("; "))));
    details
}
