//! What exploring a game found: in words, as a table and a picture, and as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Exploration;
use crate::catalog::Game;
use crate::model::{Domain, Player, Point};
use crate::report::picture::{self, Grid, Picture, Square};
use crate::report::summary::{Fact, Summary};
use crate::report::{Checked, Status, json, stem, write_pages};
use crate::rules::Cycle;
use crate::support::Result;
use crate::support::number::grouped;
use crate::support::text::{printable, shell_line};

const MAX_LOSING_TOLD: usize = 16;
const LOST: &str = "■";
const WON: &str = "·";

/// How much is drawn for one parameter, for two and for more, and how long a strip's lines are.
struct Size {
    cases: [u128; 3],
    line: usize,
}

const TABLE: Size = Size { cases: [100, 256, 64], line: 20 };
const PICTURE: Size = Size { cases: [600, 1600, 512], line: 30 };

/// A title, the value atop each column, and each row's label and cases.
type Sheet = (String, Vec<i128>, Vec<(String, Vec<Point>)>);

pub(crate) struct Explored<'a> {
    game: &'a Game,
    found: &'a Exploration,
    formula: Option<Checked>,
}

impl<'a> Explored<'a> {
    pub fn new(game: &'a Game, found: &'a Exploration) -> Self {
        let formula = found.formula.clone().map(|outcome| Checked::new(game, outcome));
        Self { game, found, formula }
    }

    pub fn summary(&self) -> Summary {
        let (game, survey) = (self.game, &self.found.survey);
        let mut facts = vec![Fact::new("losing", &self.losing())];
        let periods =
            [("verdicts", &self.found.period), ("Grundy values", &self.found.grundy_period)];
        let periods =
            periods.iter().filter_map(|(what, cycle)| Some(self.repeat(what, cycle.as_ref()?)));
        match periods.collect::<Vec<_>>().join("\n") {
            none if none.is_empty() && game.oracle.recurrence.is_none() => {}
            none if none.is_empty() => facts.push(Fact::new("period", "none was found in time")),
            lines => facts.push(Fact::new("period", &lines)),
        }
        facts.extend(self.formula_facts());
        if survey.domain != self.found.asked {
            let asked = game.show_domain(&self.found.asked);
            facts.push(Fact::new("note", &format!("these are the smallest cases of {asked}")));
        }
        facts.push(Fact::code("table", &self.table()));
        let (losing, cases) = (survey.losing().count() as u128, survey.domain.cases());
        Summary {
            title: printable(&format!("{} · explore", game.title())),
            status: self.formula.as_ref().map_or(Status::Good, Checked::status),
            headline: format!("the first player loses {} of {}", grouped(losing), grouped(cases)),
            coverage: game.show_domain(&survey.domain),
            facts,
            details: Vec::new(),
            picture: Some(self.picture()),
        }
    }

    pub fn json(&self) -> Value {
        let (game, found) = (self.game, self.found);
        let mut document = json::document(self.formula.as_slice());
        document["game"] = json!(game.name);
        document["game_arguments"] = json!(game.selector);
        document["over"] = json::domain(game, &found.survey.domain);
        let losing = found.survey.losing();
        match game.parameters.len() {
            1 => {
                document["losing"] =
                    losing.map(|n| game.biases[0].value(n[0]).to_string()).collect()
            }
            _ => document["losing_inputs"] = losing.map(|case| json::input(game, case)).collect(),
        }
        if let Some((domain, values)) = &found.grundy {
            let values: Value = values.iter().map(u32::to_string).collect();
            document["grundy"] = json!({"over": json::domain(game, domain), "values": values});
        }
        for (prefix, cycle) in [("", &found.period), ("grundy_", &found.grundy_period)] {
            let Some(cycle) = cycle else { continue };
            document[format!("{prefix}preperiod")] = json!(cycle.preperiod().to_string());
            document[format!("{prefix}period")] = json!(cycle.period.to_string());
        }
        document["formula"] = json!(found.formula.as_ref().map(|outcome| &outcome.candidates[0]));
        let refuted = |(text, case): &(String, Point)| json!({"formula": text, "wrong_at": json::input(game, case)});
        document["refuted"] = found.refuted.iter().map(refuted).collect();
        document
    }

    /// Writes it in each format, and gives the page with the picture.
    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        // Game files in one folder may share a name too.
        let file = Path::new(&self.game.selector[0]).file_stem().unwrap_or_default().display();
        let file = Some(file.to_string()).filter(|file| *file != self.game.name);
        let subjects: Vec<String> = file.into_iter().chain(["explore".to_owned()]).collect();
        let stem = stem(self.game, &subjects, &self.found.asked);
        Ok(write_pages(&[self.summary()], &self.json(), folder, &stem)?.with_extension("html"))
    }

    fn losing(&self) -> String {
        let tuple = |values: Vec<String>| match &values[..] {
            [only] => only.clone(),
            _ => format!("({})", values.join(", ")),
        };
        let most = MAX_LOSING_TOLD / self.game.parameters.len();
        let (biases, mut cases) = (self.game.biases, Vec::from_iter(self.found.survey.losing()));
        cases.sort_by_cached_key(|case| biases.ranked(&case.into()));
        let value = |(at, &held): (usize, &u64)| biases[at].value(held).to_string();
        let told = cases.iter().map(|it| tuple(it.iter().enumerate().map(value).collect()));
        let mut told = Vec::from_iter(told.take(most + 1));
        for more in told.iter_mut().skip(most) {
            *more = "…".to_owned();
        }
        if told.is_empty() {
            return "none".to_owned();
        }
        format!("{} = {}", tuple(self.game.parameters.clone()), told.join(", "))
    }

    fn repeat(&self, what: &str, cycle: &Cycle) -> String {
        let (period, preperiod, name) = (cycle.period, cycle.preperiod(), &self.game.parameters[0]);
        format!("{what} repeat every {period} from {name} = {preperiod} on (certified)")
    }

    fn formula_facts(&self) -> Vec<Fact> {
        let game = self.game;
        let Some(checked) = &self.formula else {
            let none = Fact::new(
                "formula",
                "none found among residues, parities, XOR and a few exceptions",
            );
            let refuted = self.found.refuted.first().map(|(text, case)| {
                Fact::new("refuted", &format!("{text}\nis wrong at {}", game.show_input(case)))
            });
            return std::iter::once(none).chain(refuted).collect();
        };
        let (text, summary) = (&checked.outcome.candidates[0], Summary::of(checked));
        let mut again = [&["whowins".to_owned(), "check".to_owned()], &game.selector[..]].concat();
        again.extend(["--formula".to_owned(), text.clone()]);
        if checked.outcome.asked != game.judge_limits {
            let ranges = game.range_words(&checked.outcome.asked);
            again.extend(ranges.into_iter().flat_map(|range| ["--over".to_owned(), range]));
        }
        let mut facts = vec![
            Fact::code("formula", text),
            Fact::new("evidence", &format!("{}: {}", summary.coverage, summary.headline)),
        ];
        facts.extend(summary.facts);
        facts.push(Fact::code("again", &shell_line(&again)));
        facts
    }

    /// The corner that is drawn, and the Grundy value of each case in it if the game has them.
    fn drawn(&self, size: &Size) -> (Domain, impl Fn(&Point) -> Option<u32>) {
        let (survey, grundy) = (&self.found.survey, self.found.grundy.as_ref());
        let known = grundy.map_or(&survey.domain, |(domain, _)| domain);
        let value = move |case: &Point| grundy.map(|(all, values)| values[all.rank(case) as usize]);
        (self.game.biases.corner(known, size.cases[known.parameters().min(3) - 1]), value)
    }

    /// The last parameter runs across, the one before it down, and any others from sheet to sheet.
    fn sheets(&self, domain: &Domain, line: usize) -> Vec<Sheet> {
        let (names, cases) = (&self.game.parameters, domain.points().collect::<Vec<_>>());
        let across = names.len() - 1;
        let Some(down) = across.checked_sub(1) else {
            let row = |row: &[Point]| (self.game.show_input(row[0]), row.to_vec());
            let offsets = (0..line.min(cases.len()) as i128).collect();
            return vec![(
                "add the column's number".into(),
                offsets,
                cases.chunks(line).map(row).collect(),
            )];
        };
        let width = domain.width(across) as usize;
        let sheet = |cases: &[Point]| {
            let row = |row: &[Point]| {
                let value = self.game.biases[down].value(row[0][down]);
                (format!("{} = {value}", names[down]), row.to_vec())
            };
            let fixed = self.game.show_input(Point::new(&cases[0][..down]));
            let title =
                format!("{fixed}{}{} across", if down > 0 { ", " } else { "" }, names[across]);
            (
                title,
                self.game.values(domain, across).collect(),
                cases.chunks(width).map(row).collect(),
            )
        };
        cases.chunks(width * domain.width(down) as usize).map(sheet).collect()
    }

    fn table(&self) -> String {
        let (domain, grundy) = self.drawn(&TABLE);
        let mark = |case: &Point| match (self.found.survey.winner(case), grundy(case)) {
            (Player::Second, _) => LOST.to_owned(),
            (Player::First, value) => value.map_or(WON.to_owned(), |value| value.to_string()),
        };
        let rest =
            if self.found.grundy.is_some() { "the rest are Grundy values" } else { "· wins" };
        let mut lines = vec![format!("{LOST} loses; {rest}")];
        for (title, columns, rows) in self.sheets(&domain, TABLE.line) {
            let mut cells =
                vec![(String::new(), columns.iter().map(i128::to_string).collect::<Vec<_>>())];
            cells.extend(
                rows.into_iter().map(|(label, row)| (label, row.iter().map(mark).collect())),
            );
            let labels = cells.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
            let all = cells.iter().flat_map(|(_, row)| row);
            let width = 1 + all.map(|cell| cell.chars().count()).max().unwrap_or(0);
            for (at, (label, row)) in cells.iter().enumerate() {
                let row: String = row.iter().map(|cell| format!("{cell:>width$}")).collect();
                let title = if at == 0 { format!("   ({title})") } else { String::new() };
                lines.push(format!("{label:labels$} {row}{title}"));
            }
        }
        lines.join("\n")
    }

    fn picture(&self) -> Picture {
        let (game, (domain, grundy)) = (self.game, self.drawn(&PICTURE));
        let plain =
            |winner: Player, tooltip| picture::square(game, winner.into(), winner.into(), tooltip);
        let square = |case: &Point| {
            let winner = self.found.survey.winner(case);
            let square = plain(winner, format!("{}: {}", game.show_input(case), game.word(winner)));
            Square { mark: grundy(case).map_or(square.mark, |value| value.to_string()), ..square }
        };
        let grid = |(title, columns, rows): Sheet| Grid {
            title,
            columns: columns.iter().map(i128::to_string).collect(),
            rows: rows
                .into_iter()
                .map(|(label, row)| (label, row.iter().map(square).collect()))
                .collect(),
        };
        let key = |winner| (plain(winner, String::new()), game.word(winner).to_owned());
        let what = if self.found.grundy.is_some() { "Grundy values" } else { "Winners" };
        Picture {
            caption: format!("{what} on {}", game.show_domain(&domain)),
            legend: [Player::First, Player::Second].map(key).into(),
            grids: self.sheets(&domain, PICTURE.line).into_iter().map(grid).collect(),
        }
    }
}
