//! A result in words, the answer first. Every format for people is drawn from this.

use num_bigint::BigUint;

use super::picture::{self, Picture};
use super::{Checked, Status, chart, notes};
use crate::judge::{Discrepancy, Evidence, Outcome, Tally};
use crate::model::{Domain, Kind, Note, Topic};
use crate::support::number::{counted, grouped_large};
use crate::support::text::{excerpt, printable, shell_line};

const MAX_DETAIL_LINES: usize = 20;
const MAX_NAME_CHARS: usize = 60;

const MAX_RANGES_SHOWN: usize = 40;

#[derive(Clone)]
pub(crate) struct Summary {
    pub title: String,
    pub status: Status,
    pub headline: String,
    pub coverage: String,
    pub facts: Vec<Fact>,
    /// What only the files have room for.
    pub details: Vec<Fact>,
    pub picture: Option<Picture>,
}

#[derive(Debug, Clone)]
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
        let name = |(name, function): (&String, &Option<String>)| {
            let only = function
                .iter()
                .map(|it| format!(" (only the function {})", excerpt(it, MAX_NAME_CHARS)));
            excerpt(name, MAX_NAME_CHARS) + &only.collect::<String>()
        };
        let names: Vec<String> =
            outcome.candidates.iter().zip(&outcome.functions).map(name).collect();
        let mut facts =
            if checked.is_diff() { change_facts(checked) } else { wrong_facts(checked) };
        if !outcome.findings.hit_a_limit() {
            facts.extend(outcome.shortfall.iter().map(|why| match checked.status() {
                Status::Undecided => Fact::new("undecided", why),
                _ => Fact::new("incomplete", why),
            }));
        }
        facts.extend(checked.source_file.iter().map(|path| Fact::code("source", path)));
        facts.extend(outcome.argument.iter().map(|argument| Fact::new("argument", argument)));
        let mut details = details(checked);
        if checked.status() == Status::Good {
            details.extend(references(outcome));
        } else {
            facts.extend(references(outcome));
        }
        let [shown, kept] = notes::sorted(checked);
        facts.extend(shown.into_iter().map(of_a_note));
        details.extend(kept.into_iter().map(of_a_note));
        facts.extend(again(checked).map(|command| Fact::code("again", &command)));
        Self {
            title: printable(&format!("{} · {}", outcome.game.title(), names.join(" → "))),
            status: checked.status(),
            headline: headline(checked),
            coverage: coverage(outcome),
            facts,
            details,
            picture: picture::around_the_failure(checked).or_else(|| chart::of_the_lists(outcome)),
        }
    }
}

fn coverage(outcome: &Outcome) -> String {
    let (game, asked) = (&outcome.game, &outcome.asked);
    if outcome.findings.compared == 0 {
        return format!("{}, none of {}", outcome.evidence, game.show_domain(asked));
    }
    let evidence = if outcome.is_a_proof_on_lists() { Evidence::Proved } else { outcome.evidence };
    let mut parts = vec![evidence.to_string(), game.show_part(&outcome.over, asked)];
    parts.extend(outcome.lengths().into_iter().map(|(at, ranges)| game.show_lengths(at, ranges)));
    parts.join(", ")
}

fn inputs(outcome: &Outcome) -> String {
    let tried = if outcome.evidence == Evidence::Sampled { " tried" } else { "" };
    counted(outcome.cases.clone(), "input") + tried
}

fn headline(checked: &Checked) -> String {
    let outcome = &checked.outcome;
    if outcome.is_a_proof_on_lists() && checked.status() != Status::Undecided {
        return headline_of_a_fold(checked);
    }
    let all = if outcome.evidence > Evidence::Sampled && outcome.findings.compared > 1 {
        "all "
    } else {
        ""
    };
    let inputs = inputs(outcome);
    let wrong = grouped_large(&outcome.wrong(0).exact_count());
    let different = grouped_large(&outcome.findings.change.different.exact_count());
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

/// Such a proof counts neither the inputs nor the wrong ones.
fn headline_of_a_fold(checked: &Checked) -> String {
    let findings = &checked.outcome.findings;
    let claim = match findings.first_sought() {
        None if checked.is_diff() => "the same on every input".to_owned(),
        None => "agrees on every input".to_owned(),
        Some(input) => {
            let items = counted(u128::from(input.greatest_length()), "item");
            format!(
                "{} at {items}, and at no fewer",
                if checked.is_diff() { "DIFFER" } else { "WRONG" }
            )
        }
    };
    match findings.references.first().filter(|_| findings.reach.on_trust > 0) {
        Some(solution) => format!("{claim}, resting on {solution}"),
        None => claim,
    }
}

fn wrong_facts(checked: &Checked) -> Vec<Fact> {
    let outcome = &checked.outcome;
    let Some(first) = &outcome.first_wrong[0] else { return Vec::new() };
    let label = match outcome.is_settled_below(&first.input) {
        true if outcome.is_a_proof_on_lists() => "shortest",
        true => "smallest",
        false => "smallest seen",
    };
    let mut facts = vec![Fact::new(label, &tell(first, outcome))];
    if is_told_as_a_file(first, outcome) {
        facts.push(Fact::code("as a file", &first_lines(&first.input_file)));
    }
    facts.extend(kinds(outcome.wrong(0)).map(|kinds| Fact::new("kinds", &kinds)));
    facts.extend(checked.pattern(outcome.wrong(0)).map(|pattern| Fact::new("pattern", &pattern)));
    facts
}

/// A few integers say all, unless they fail only beside other cases.
fn is_told_as_a_file(discrepancy: &Discrepancy, outcome: &Outcome) -> bool {
    outcome.game.has_lists() || discrepancy.diagnostic.input_file.is_some()
}

/// The whole file is beside the report.
fn first_lines(file: &str) -> String {
    let mut lines: Vec<String> =
        file.lines().take(MAX_DETAIL_LINES + 1).map(|it| excerpt(it, 200)).collect();
    for line in lines.iter_mut().skip(MAX_DETAIL_LINES) {
        *line = "…".to_owned();
    }
    lines.join("\n")
}

/// Where two long answers part, which their starts may not show.
fn first_difference(discrepancy: &Discrepancy, outcome: &Outcome) -> Option<String> {
    let [expected, got] =
        [discrepancy.miss.expected, discrepancy.miss.got].map(|it| outcome.game.verdicts.spell(it));
    let (expected, got) = (expected.filter(|it| it.len() > MAX_NAME_CHARS)?, got?);
    let alike = expected.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
    Some(format!("they first differ at character {}", grouped_large(&(alike + 1).into())))
}

fn tell(discrepancy: &Discrepancy, outcome: &Outcome) -> String {
    let game = &outcome.game;
    let (input, expected) =
        (game.show_input(&discrepancy.input), game.show_briefly(discrepancy.miss.expected));
    let got = excerpt(&discrepancy.got(game), 120);
    let mut lines = vec![match discrepancy.kind() {
        Kind::WrongVerdict if !discrepancy.miss.expected.is_result() => {
            format!("{input}: got {got}, which its own answers one move on rule out")
        }
        kind if !discrepancy.miss.expected.is_result() => {
            format!("{input}: got {got} ({kind}), where no reference has an answer")
        }
        kind if kind == Kind::WrongVerdict || got.contains(&kind.to_string()) => {
            format!("{input}: expected {expected}, got {got}")
        }
        kind => format!("{input}: expected {expected}, got {got} ({kind})"),
    }];
    lines.extend(first_difference(discrepancy, outcome));
    let detail = discrepancy.diagnostic.detail.iter().flat_map(|detail| detail.lines());
    lines.extend(detail.take(MAX_DETAIL_LINES).map(|line| excerpt(line, 300)));
    if discrepancy.kind() == Kind::WrongVerdict {
        lines.extend(discrepancy.explanation.iter().map(|play| play.deciding.clone()));
    }
    lines.join("\n")
}

/// Worth a line only if there are several.
fn kinds(tally: &Tally) -> Option<String> {
    let counts = tally.kinds();
    let words = counts.iter().map(|(kind, count)| format!("{} {kind}", grouped_large(count)));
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
        let is_uncounted = outcome.is_a_proof_on_lists() && tally.count() > 0;
        let mut text =
            if is_uncounted { "some".to_owned() } else { grouped_large(&tally.exact_count()) };
        if let Some((input, miss)) = tally.first() {
            let seen = if outcome.is_settled_below(&input) { "" } else { " seen" };
            let (input, expected, got) = (
                game.show_input(&input),
                game.show_briefly(miss.expected),
                game.show_briefly(miss.got),
            );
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
    let patch = diffy::DiffOptions::new().set_context_len(1).create_patch(&old, &new).to_string();
    let mut lines: Vec<&str> = patch.lines().skip(2).collect();
    lines.retain(|line| !line.starts_with("@@"));
    if lines.len() > 2 * MAX_DETAIL_LINES {
        lines.splice(2 * MAX_DETAIL_LINES.., ["…"]);
    }
    Some(if lines.is_empty() { "none: the texts are equal".to_owned() } else { lines.join("\n") })
}

fn of_a_note(note: &Note) -> Fact {
    Fact::new(if note.topic == Topic::NotJudged { "not judged" } else { "note" }, &note.text)
}

/// Who gave the expected verdicts.
fn references(outcome: &Outcome) -> Option<Fact> {
    let references: Vec<&str> = outcome.findings.references.iter().map(String::as_str).collect();
    let seed = outcome.seed.map(|seed| format!("; seed {seed}")).unwrap_or_default();
    (!references.is_empty()).then(|| Fact::new("reference", &(references.join(", ") + &seed)))
}

/// One command that shows the find again.
pub(super) fn again(checked: &Checked) -> Option<String> {
    let outcome = &checked.outcome;
    let input = outcome.findings.first_sought()?;

    let program = checked.program.as_deref().unwrap_or("whowins");
    let mut words =
        vec![program.to_owned(), if checked.is_diff() { "diff" } else { "check" }.into()];
    words.extend(outcome.game.selector.iter().chain(checked.arguments.as_ref()?).cloned());
    let told = || outcome.first_wrong.iter().flatten().filter(|first| first.input == input);
    let needs_a_file = input.has_lists() || told().any(|it| it.diagnostic.input_file.is_some());
    let is_saved = checked.difference_file.is_some()
        || checked.saved_discrepancy().is_some_and(|saved| saved.input == input);
    match checked.input_path() {
        Some(path) if needs_a_file && is_saved => {
            words.extend(["--input".into(), path.display().to_string()])
        }
        _ => {
            // With no file to replay, only the same search leads there.
            let over = if needs_a_file { outcome.asked } else { Domain::around(&input) };
            let ranges = outcome.game.range_words(&over).into_iter();
            words.extend(ranges.flat_map(|range| ["--over".into(), range]));
            let seed = outcome.seed.filter(|&seed| seed > 0 && needs_a_file);
            words.extend(seed.into_iter().flat_map(|seed| ["--seed".into(), seed.to_string()]));
        }
    }
    Some(shell_line(&words))
}

fn details(checked: &Checked) -> Vec<Fact> {
    let outcome = &checked.outcome;
    let too_long = outcome.candidates.iter().filter(|name| name.chars().count() > MAX_NAME_CHARS);
    let mut details: Vec<Fact> = too_long.map(|name| Fact::code("candidate", name)).collect();
    if let Some(Some(first)) = outcome.first_wrong.last() {
        let play = first.explanation.iter().filter(|play| play.moves.len() > 1);
        details.extend(play.map(|play| Fact::new("the play", &play.moves.join("\n"))));
        if !is_told_as_a_file(first, outcome) || checked.is_diff() {
            let file = if outcome.game.has_lists() || first.is_long() {
                &first_lines(&first.input_file)
            } else {
                &first.input_file
            };
            details.push(Fact::code("failing input", file));
        }
    }
    let (label, tally) = if checked.is_diff() {
        ("differing inputs", &outcome.findings.change.different)
    } else {
        ("wrong inputs", outcome.wrong(0))
    };
    let shown: Vec<(String, u128)> = if outcome.game.has_lists() {
        tally
            .listed()
            .take(MAX_RANGES_SHOWN)
            .map(|(input, _)| (outcome.game.show_input(input), 1))
            .collect()
    } else {
        let show = |range: &Domain| (outcome.game.show_domain(range), range.cases());
        tally.ranges().iter().take(MAX_RANGES_SHOWN).map(show).collect()
    };
    let rest = tally.exact_count() - shown.iter().map(|(_, cases)| cases).sum::<u128>();
    let mut words: Vec<String> = shown.into_iter().map(|(text, _)| text).collect();
    if rest > BigUint::ZERO {
        words.push(format!("and {} more", grouped_large(&rest)));
    }
    if tally.count() > 1 {
        details.push(Fact::new(label, &words.join("; ")));
    }
    details
}
