//! Which case kills what: as a table, in words and as JSON.

use serde_json::{Value, json};

use super::contents::Package;
use super::filing::Filing;
use crate::report::markdown::escape;
use crate::report::summary::{Fact, Summary};
use crate::report::{Status, json};
use crate::support::number::counted;
use crate::support::text::printable;
use crate::task::mutate::{Fate, Role, Suspect};

impl Package<'_> {
    fn killed(&self) -> impl Iterator<Item = (usize, &Suspect)> {
        self.suspects.iter().enumerate().filter(|&(at, _)| self.set.catches(at))
    }

    /// Those that pass every case, and of which this holds.
    fn passing(&self, holds: impl Fn(&Suspect) -> bool) -> Vec<&str> {
        let passing = self.suspects.iter().enumerate().filter(|&(at, _)| !self.set.catches(at));
        passing.filter(|(_, suspect)| holds(suspect)).map(|(_, it)| it.candidate.name()).collect()
    }

    fn survivors(&self) -> Vec<&str> {
        self.passing(|suspect| suspect.witness().is_some())
    }

    fn undecided(&self) -> Vec<&str> {
        self.passing(|suspect| suspect.fate == Fate::Undecided && suspect.role != Role::Candidate)
    }

    pub fn status(&self) -> Status {
        match (self.survivors().is_empty(), self.undecided().is_empty()) {
            (false, _) => Status::Bad,
            (true, false) => Status::Undecided,
            (true, true) => Status::Good,
        }
    }

    fn killed_by(&self, case: usize) -> impl Iterator<Item = (usize, &Suspect)> {
        self.killed().filter(move |&(at, _)| self.set.misses[at][case].is_some())
    }

    pub(super) fn kill_table(&self) -> String {
        let game = self.game;
        let mut lines = vec![format!("# Which case kills what in {}\n", escape(&game.title()))];
        lines.push("| case | file | input | answer |\n|---|---|---|---|".to_owned());
        for (at, (file, case)) in self.set.cases().enumerate() {
            let [path, _] = self.paths(file);
            let cells = [&path, &game.show_input(&case.input), &game.show_briefly(case.answer)]
                .map(|it| escape(it));
            lines.push(format!("| {} | {} |", at + 1, cells.join(" | ")));
        }
        let numbers: Vec<String> =
            (1..=self.set.cases().count()).map(|at| at.to_string()).collect();
        lines.push(format!("\n| wrong solution | {} |", numbers.join(" | ")));
        lines.push(format!("|---|{}", ":-:|".repeat(numbers.len())));
        for (at, suspect) in self.killed() {
            let marks =
                self.set.misses[at].iter().map(|miss| if miss.is_some() { " x |" } else { " |" });
            let name = escape(&printable(suspect.candidate.name()));
            lines.push(format!("| {name} |{}", marks.collect::<String>()));
        }
        if let Some(full) = self.full_files() {
            lines.push(format!("\nThere are also {}.", escape(&full)));
        }
        lines.join("\n") + "\n"
    }

    fn full_files(&self) -> Option<String> {
        let paths: Vec<String> = self.set.full.iter().map(|it| self.paths(it)[0].clone()).collect();
        let cases = counted(self.set.full.first()?.cases.len(), "case");
        if !self.game.is_box() {
            return Some(format!("full-size files: {}", paths.join(", ")));
        }
        Some(format!("files of {cases}, the largest, random and slowest: {}", paths.join(", ")))
    }

    pub(super) fn filing_table(&self, filings: &[Filing]) -> String {
        let row = |filing: &Filing| {
            let name = self.suspects[filing.suspect].candidate.name();
            let cells = match &filing.folder {
                Ok(folder) => [name, folder, &filing.basis],
                Err(why) => [name, "left out", why],
            };
            format!("| {} |\n", cells.map(|cell| escape(&printable(cell))).join(" | "))
        };
        let rows: String = filings.iter().map(row).collect();
        format!("\n| submission | filed under | why |\n|---|---|---|\n{rows}")
    }

    pub fn summary(&self, notes: &[String]) -> Summary {
        let game = self.game;
        let mut cases = Vec::new();
        for (at, (file, case)) in self.set.cases().enumerate() {
            let is_alone =
                |(suspect, _): &(usize, _)| self.set.misses[*suspect].iter().flatten().count() == 1;
            let (kills, alone) =
                (self.killed_by(at).count(), self.killed_by(at).filter(is_alone).count());
            let alone = if alone > 0 { format!(", {alone} of them alone") } else { String::new() };
            let (input, word) = (game.show_input(&case.input), game.show_briefly(case.answer));
            cases.push(format!("{}  {input}: {word} (kills {kills}{alone})", self.paths(file)[0]));
        }
        let is_right = |suspect: &Suspect| matches!(suspect.fate, Fate::Right(_));
        let is_candidate = |suspect: &Suspect| suspect.role == Role::Candidate;
        let equivalent = self.passing(|it| is_right(it) && !is_candidate(it)).len();
        let equivalent = (equivalent > 0)
            .then(|| format!("{equivalent} right within the limits, which no case can kill"));
        let lists = [
            ("survived", self.survivors().join("\n")),
            ("undecided", self.undecided().join("\n")),
            ("cases", cases.join("\n")),
            ("also", self.full_files().unwrap_or_default()),
            ("right", self.passing(|it| is_right(it) && is_candidate(it)).join("\n")),
            (
                "sampled",
                self.passing(|it| it.fate == Fate::Undecided && is_candidate(it)).join("\n"),
            ),
            ("equivalent", equivalent.unwrap_or_default()),
            ("note", notes.join("\n")),
            ("written", format!("{}; the table is in kills.md", self.folder.display())),
        ];
        let killed = self.killed().count();
        let wrong = counted(killed + self.survivors().len(), "wrong solution");
        let facts = lists.iter().filter(|(_, text)| !text.is_empty());
        Summary {
            title: printable(&format!("{} · tests", game.name)),
            status: self.status(),
            headline: format!("{}, killing {killed} of {wrong}", counted(cases.len(), "case")),
            coverage: game.show_domain(&self.limits),
            facts: facts.map(|(label, text)| Fact::new(label, text)).collect(),
            details: Vec::new(),
            picture: None,
        }
    }

    pub fn document(&self, notes: &[String]) -> Value {
        let cases = self.set.cases().enumerate().map(|(at, (file, case))| {
            json!({
                "file": self.paths(file)[0],
                "input": json::input(self.game, &case.input),
                "expected": self.game.show_answer(case.answer),
                "kills": self.killed_by(at).map(|(_, it)| it.candidate.name()).collect::<Value>(),
            })
        });
        let mut document = json::document(&[]);
        document["tests"] = json!({
            "game": self.game.name,
            "over": json::domain(self.game, &self.limits),
            "cases": cases.collect::<Value>(),
            "survived": self.survivors(),
            "undecided": self.undecided(),
            "notes": notes,
        });
        document
    }
}
