//! Which case kills what: as a table, in words and as JSON.

use serde_json::{Value, json};

use super::contents::Package;
use super::filing::Filing;
use crate::model::Kind;
use crate::report::markdown::escape;
use crate::report::summary::{Fact, Summary};
use crate::report::{Status, json};
use crate::support::number::counted;
use crate::support::text::printable;
use crate::task::mutate::{Fate, FileRun, Role, Suspect, TestFile};

const LACKS_THE_LARGEST: &str = "no reference reaches the largest inputs, so no file has one.\n\
    Name a fast `solution` in the game file, or give the rules more time with --for.";

impl Package<'_> {
    fn rejects(&self, suspect: usize) -> bool {
        self.set.catches(suspect) && !self.let_through.contains(&suspect)
    }

    fn killed(&self) -> impl Iterator<Item = (usize, &Suspect)> {
        self.suspects.iter().enumerate().filter(|&(at, _)| self.rejects(at))
    }

    /// Those of whose place and self this holds.
    fn names(&self, holds: impl Fn(usize, &Suspect) -> bool) -> Vec<&str> {
        let all = self.suspects.iter().enumerate();
        all.filter(|&(at, it)| holds(at, it)).map(|(_, it)| it.candidate.name()).collect()
    }

    /// The same among those that pass every file, and may.
    fn passing(&self, holds: impl Fn(usize, &Suspect) -> bool) -> Vec<&str> {
        self.names(|at, it| {
            !self.set.catches(at) && !self.set.must_fail.contains(&at) && holds(at, it)
        })
    }

    fn survivors(&self) -> Vec<&str> {
        let should_fail = |at| self.is_wrong(at) || self.set.must_fail.contains(&at);
        self.names(|at, _| should_fail(at) && !self.rejects(at))
    }

    /// The first file that it fails. A sample counts last, since some judges do not run those.
    fn killer(&self, suspect: usize) -> Option<String> {
        if !self.rejects(suspect) {
            return None;
        }
        let listed = self.set.cases().zip(&self.set.misses[suspect]);
        let listed = listed.filter(|(_, miss)| miss.is_some()).map(|((file, _), _)| file);
        let included = self.set.included.iter().filter(|own| own.kills(suspect));
        let full = self.set.full.iter().filter(|it| {
            matches!(&self.set.full_runs[suspect], Some(FileRun::Failed { file, .. }) if *file == it.name)
        });
        let files = listed.chain(included.map(|own| &own.file)).chain(full);
        let [path, _] = self.paths(files.min_by_key(|file| file.name.starts_with("sample"))?);
        Some(path)
    }

    /// A line for each solution that `--wrong` names.
    fn must_fail(&self) -> Vec<String> {
        let line = |&at: &usize| {
            let name = self.suspects[at].candidate.name();
            match (self.killer(at), &self.suspects[at].fate) {
                (Some(path), _) => format!("{name} fails {path}"),
                _ if self.let_through.contains(&at) => {
                    format!("{name} passes as the verifier builds and runs it")
                }
                (None, Fate::Right(how)) => {
                    format!("{name} passes: it is right within the limits ({how})")
                }
                (None, Fate::Wrong(_)) => format!("{name} passes, though it failed its check"),
                (None, _) => format!(
                    "{name} passes: no failing input was found; give one with --include, or raise --for"
                ),
            }
        };
        self.set.must_fail.iter().map(line).collect()
    }

    /// A line for each file that `--include` names, which tells its kills in these words.
    fn included(&self, kills: impl Fn(Vec<&str>) -> String) -> Vec<String> {
        let kept = self.set.included.iter().map(|own| {
            let ([path, _], cases) = (self.paths(&own.file), counted(own.file.cases.len(), "case"));
            format!(
                "{path}  {}: {cases} (kills {})",
                own.origin,
                kills(self.names(|at, _| own.kills(at)))
            )
        });
        let repeated =
            self.repeated().map(|(origin, path)| format!("{origin} is there already, as {path}"));
        kept.chain(repeated).collect()
    }

    /// The included files that repeat another, each with that one's path.
    fn repeated(&self) -> impl Iterator<Item = (&str, String)> {
        self.set.repeated.iter().filter_map(|(origin, name)| {
            let [path, _] = self.paths(self.set.all_files().find(|file| file.name == *name)?);
            Some((&**origin, path))
        })
    }

    /// A candidate may pass on samples, as in `check`. A mutant or a specimen may not.
    fn undecided(&self) -> Vec<&str> {
        self.passing(|at, suspect| match suspect.fate {
            Fate::Wrong(_) => false,
            Fate::Undecided(_) => true,
            Fate::Sampled if suspect.role != Role::Candidate => true,
            Fate::Sampled | Fate::Right(_) => self.set.full_runs[at] == Some(FileRun::Unfinished),
        })
    }

    /// Those that only a full file kills, each with that file and the kind of its fault.
    fn killed_by_a_full_file(&self) -> Vec<(&str, String, Kind)> {
        let killed = self.suspects.iter().zip(&self.set.full_runs).filter_map(|(suspect, run)| {
            let Some(FileRun::Failed { file, got }) = run else { return None };
            let [path, _] = self.paths(self.set.full.iter().find(|it| it.name == *file)?);
            Some((suspect.candidate.name(), path, got.kind()?))
        });
        killed.collect()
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
        let by_name =
            |names: Vec<&str>| if names.is_empty() { "none".to_owned() } else { names.join("; ") };
        for (heading, items) in [
            ("These files were included", self.included(by_name)),
            ("There are also these files", self.full_files()),
            ("These solutions must fail", self.must_fail()),
        ] {
            lines.extend((!items.is_empty()).then(|| format!("\n{heading}:\n")));
            lines.extend(items.iter().map(|line| format!("- {}", escape(&printable(line)))));
        }
        lines.join("\n") + "\n"
    }

    /// A line for each kind of full file, and for each suspect that only they kill.
    fn full_files(&self) -> Vec<String> {
        let kinds =
            self.set.full.chunk_by(|a, b| a.name.split('-').next() == b.name.split('-').next());
        let line = |files: &[TestFile]| {
            let paths = Vec::from_iter(files.iter().map(|it| self.paths(it)[0].clone()));
            let cases = || files.iter().flat_map(|file| &file.cases);
            let most = files.iter().map(|file| file.cases.len()).max().unwrap_or(0);
            let lists = cases()
                .flat_map(|it| (0..it.input.parameters()).filter_map(|at| it.input.list(at)));
            let items = lists.map(|list| list.items.len()).max();
            let size = items.map(|most| format!(" of up to {}", counted(most, "item")));
            let up_to = if files.iter().all(|it| it.cases.len() == most) { "" } else { "up to " };
            let paths = match &paths[..] {
                [first, _, .., last] => format!("{first} to {last}"),
                few => few.join(", "),
            };
            format!("{paths}: {up_to}{}{}", counted(most, "case"), size.unwrap_or_default())
        };
        let kills = self.killed_by_a_full_file().into_iter();
        let kills = kills.map(|(name, path, kind)| format!("{path} kills {name}: {kind}"));
        kinds.map(line).chain(kills).collect()
    }

    pub(super) fn filing_table(&self, filings: &[Filing]) -> String {
        let row = |filing: &Filing| {
            let name = self.suspects[filing.suspect].candidate.name();
            let cells = match &filing.folder {
                Ok(folder) => [name, folder, &filing.basis],
                Err(why) => [name, "left out", &why.to_string()],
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
            let is_alone = |(suspect, _): &(usize, _)| self.set.is_caught_once(*suspect);
            let (kills, alone) =
                (self.killed_by(at).count(), self.killed_by(at).filter(is_alone).count());
            let alone = if alone > 0 { format!(", {alone} of them alone") } else { String::new() };
            let (input, word) = (game.show_input(&case.input), game.show_briefly(case.answer));
            cases.push(format!("{}  {input}: {word} (kills {kills}{alone})", self.paths(file)[0]));
        }
        let is_right = |suspect: &Suspect| matches!(suspect.fate, Fate::Right(_));
        let is_candidate = |suspect: &Suspect| suspect.role == Role::Candidate;
        let is_sound = |at: usize, it: &Suspect| is_candidate(it) && self.doubt(at).is_none();
        let equivalent = self.passing(|_, it| is_right(it) && !is_candidate(it)).len();
        let equivalent = (equivalent > 0)
            .then(|| format!("{equivalent} right within the limits, which no case can kill"));
        let lists = [
            ("survived", self.survivors().join("\n")),
            ("undecided", self.undecided().join("\n")),
            ("must fail", self.must_fail().join("\n")),
            ("cases", cases.join("\n")),
            ("included", self.included(|names| names.len().to_string()).join("\n")),
            ("also", self.full_files().join("\n")),
            (
                "not judged",
                if self.set.has_the_largest { "" } else { LACKS_THE_LARGEST }.to_owned(),
            ),
            ("right", self.passing(|at, it| is_right(it) && is_sound(at, it)).join("\n")),
            (
                "sampled",
                self.passing(|at, it| it.fate == Fate::Sampled && is_sound(at, it)).join("\n"),
            ),
            ("equivalent", equivalent.unwrap_or_default()),
            ("note", notes.join("\n")),
            ("written", format!("{}; the table is in kills.md", self.folder.display())),
        ];
        let killed = self.killed().count();
        let wrong = counted(killed + self.survivors().len(), "wrong solution");
        let own = match self.set.included.len() {
            0 => String::new(),
            files => format!(" and {}", counted(files, "included file")),
        };
        let facts = lists.iter().filter(|(_, text)| !text.is_empty());
        Summary {
            title: printable(&format!("{} · tests", game.name)),
            status: self.status(),
            headline: format!("{}{own}, killing {killed} of {wrong}", counted(cases.len(), "case")),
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
        let full_kills = self.killed_by_a_full_file().into_iter();
        let full_kills =
            full_kills.map(|(name, file, kind)| json!({"name": name, "file": file, "kind": kind}));
        let included = self.set.included.iter().map(|own| {
            json!({
                "source": own.origin,
                "file": self.paths(&own.file)[0],
                "cases": own.file.cases.len(),
                "kills": self.names(|at, _| own.kills(at)),
            })
        });
        let repeated =
            self.repeated().map(|(source, file)| json!({"source": source, "file": file}));
        let must_fail = self.set.must_fail.iter().map(
            |&at| json!({"name": self.suspects[at].candidate.name(), "killed_by": self.killer(at)}),
        );
        let mut document = json::document(&[]);
        document["tests"] = json!({
            "game": self.game.name,
            "over": json::domain(self.game, &self.limits),
            "cases": cases.collect::<Value>(),
            "included": included.collect::<Value>(),
            "included_already": repeated.collect::<Value>(),
            "must_fail": must_fail.collect::<Value>(),
            "has_the_largest": self.set.has_the_largest,
            "killed_by_a_full_file": full_kills.collect::<Value>(),
            "survived": self.survivors(),
            "undecided": self.undecided(),
            "notes": notes,
        });
        document
    }
}
