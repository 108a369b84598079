//! A folder for one program, and a check after every run that nothing was left behind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::common::outside::require;
use crate::common::{Folder, Run};

/// Python that leaves Brick's right answer in `winner`.
pub const BRICK_PY: &str = "n = int(input())
i = 1
while n > 3 * i:
    n -= 3 * i
    i += 1
winner = 'Patlu' if n <= i else 'Motu'
";

/// Brick's right answer, in the words that C and Java share.
pub const BRICK_BODY: &str = r#"{
    int i = 1;
    while (n > 3 * i) n -= 3 * i++;
    return n <= i ? "Patlu" : "Motu";
}
"#;

pub struct Desk {
    pub folder: Folder,
    temporary: Folder,
    file: String,
}

/// The first result of a report, and everything that the report says.
pub struct Verdict {
    pub result: Value,
    run: Run,
}

impl Desk {
    /// Fails if the file's language is not installed.
    pub fn with(file: &str, text: impl AsRef<[u8]>) -> Self {
        let tool = match file.rsplit('.').next().unwrap() {
            "c" => "gcc",
            "cpp" => "g++",
            "java" => "javac",
            "py" => "python3",
            "js" => "node",
            "rs" => "rustc",
            "go" => "go",
            "cs" => "mcs",
            "rb" => "ruby",
            _ => "sh",
        };
        let desk = Self { folder: Folder::empty(), temporary: Folder::empty(), file: file.into() };
        desk.folder.write(file, text);
        require(tool);
        desk
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.folder.command(line);
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command.env("WHOWINS_CACHE", cache).env("TMPDIR", self.temporary.path()).env("LC_ALL", "C");
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        let run = self.command(line).output().unwrap().into();
        assert_eq!((self.processes(), self.temporary_files()), (vec![], 0), "left behind: {run:?}");
        run
    }

    /// The budget is one that no busy machine uses up.
    #[track_caller]
    pub fn check(&self, game: &str, flags: &str) -> Verdict {
        let run = self.run(&format!("check {game} '{}' --json --for 10m {flags}", self.file));
        Verdict { result: run.result(), run }
    }

    /// The failing input that the last check saved.
    pub fn failing_input(&self) -> String {
        let files = fs::read_dir(self.folder.path().join("reports")).unwrap();
        let mut files = files.map(|file| file.unwrap().path());
        fs::read_to_string(files.find(|it| it.extension().is_some_and(|it| it == "in")).unwrap())
            .unwrap()
    }

    /// Programs and their keepers work in folders below the temporary one.
    pub fn processes(&self) -> Vec<PathBuf> {
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let is_ours = |process: &PathBuf| {
            fs::read_link(process.join("cwd")).is_ok_and(|it| it.starts_with(self.temporary.path()))
        };
        all.filter(is_ours).collect()
    }

    pub fn temporary_files(&self) -> usize {
        fs::read_dir(self.temporary.path()).unwrap().count()
    }
}

impl Verdict {
    #[track_caller]
    pub fn agrees(self) -> Self {
        assert_eq!(
            (self.run.code, &self.result["outcome"]),
            (0, &"agrees".into()),
            "{}",
            self.run.stdout
        );
        assert_ne!(self.result["evidence"], "sampled", "{}", self.run.stdout);
        self
    }

    /// `input` is the values of the first wrong case, as on a line of a judge's file.
    #[track_caller]
    pub fn fails(self, kind: &str, input: &str) -> Self {
        let first = &self.result["first_wrong"];
        let values = ["n", "m"].map(|name| first["input"][name].as_str().unwrap_or(""));
        let found = (self.run.code, first["kind"].as_str(), values.join(" ").trim().to_owned());
        assert_eq!(found, (1, Some(kind), input.to_owned()), "{}", self.run.stdout);
        self
    }

    #[track_caller]
    pub fn has(self, field: &str, value: &str) -> Self {
        assert_eq!(self.result[field], value, "{}", self.run.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        Self { run: self.run.says(text), ..self }
    }

    #[track_caller]
    pub fn stayed_warm(self) -> Self {
        assert!(!self.run.stdout.contains("fell back"), "{}", self.run.stdout);
        self.says("repeated in a new process")
    }
}

/// Checks a program of one file, and hands the verdict to `then`.
#[track_caller]
pub fn check(
    game: &str,
    flags: &str,
    file: &str,
    text: &str,
    then: impl FnOnce(Verdict) -> Verdict,
) {
    then(Desk::with(file, text).check(game, flags));
}

/// A C program whose `main` has read `n`, and may call `winner(n)`.
pub fn brick_c(rest_of_main: &str) -> String {
    let headers =
        ["assert", "stdio", "stdlib", "string", "unistd"].map(|it| format!("#include <{it}.h>\n"));
    format!(
        "{}const char *winner(int n) {BRICK_BODY}int main(void) {{ int n; scanf(\"%d\", &n); {rest_of_main} }}\n",
        headers.concat()
    )
}

/// A Java program with these members, which may call `winner(n)`.
pub fn brick_java(members: &str) -> String {
    format!(
        "import java.io.*;\nimport java.util.*;\nclass Main {{ static String winner(int n) {BRICK_BODY}{members} }}\n"
    )
}

/// A C solution to Stones whose loop has read `n`, and may use `right`.
pub fn stones_c(each_case: &str) -> String {
    format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        int main(void) {{
            int t, n, kept = 0;
            scanf("%d", &t);
            if (t < 1 || t > 100) abort();
            while (t-- && scanf("%d", &n)) {{
                const char *right = n % 7 < 2 ? "Second" : "First";
                {each_case}
            }}
        }}"#
    )
}
