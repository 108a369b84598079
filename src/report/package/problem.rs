//! An ICPC package's settings, its input validator and a draft of its statement.

use super::folder::File;
use super::{Format, Package};
use crate::game::Layout;
use crate::game::files::digest;

impl Package<'_> {
    pub(super) fn problem_files(&self) -> [File; 3] {
        let statements =
            if self.format == Format::Legacy { "problem_statement" } else { "statement" };
        [
            File::draft("problem.yaml", self.settings()),
            File::draft(format!("{statements}/problem.en.tex"), self.statement()),
            File::new("input_validators/validate.ctd", self.validator()),
        ]
    }

    fn settings(&self) -> String {
        // A JSON string is a YAML string.
        let name = serde_json::Value::from(self.game.name.as_str());
        // The same from one run to the next, and different for each package.
        let place = std::path::absolute(self.folder).unwrap_or_default().display().to_string();
        let hex = digest([&self.game.fingerprint, &place]);
        let uuid = format!(
            "{}-{}-8{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..]
        );
        let (version, flags) = match self.format {
            Format::Legacy => ("", "validator_flags: case_sensitive\n"),
            _ => ("problem_format_version: 2025-09\n", ""),
        };
        format!("{version}name: {name}\nuuid: {uuid}\nlicense: unknown\n{flags}")
    }

    /// The 2025-09 format says in each group that letter case counts, and validates answers too.
    pub(super) fn newer_files(&self) -> Vec<File> {
        if self.format != Format::Version2025 {
            return Vec::new();
        }
        let flags = "output_validator_args: [case_sensitive]\n";
        let group = |name| File::draft(format!("data/{name}/test_group.yaml"), flags);
        let answers = File::new("answer_validators/validate.ctd", self.answer_validator());
        vec![group("sample"), group("secret"), answers]
    }

    fn answer_validator(&self) -> String {
        let mut words = self.game.verdicts.clone();
        // One word may be the start of the other.
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let escape = |c: char| match c {
            _ if c.is_ascii_punctuation() => format!("\\\\x{:02x}", u32::from(c)),
            _ => c.to_string(),
        };
        let [longer, shorter] = words.map(|word| word.chars().map(escape).collect::<String>());
        let line = format!("REGEX(\"{longer}|{shorter}\") NEWLINE");
        match self.game.layout {
            Layout::Single => format!("{line}\nEOF\n"),
            Layout::Counted { .. } => format!("{line}\nWHILE(!ISEOF)\n  {line}\nEND\nEOF\n"),
        }
    }

    /// In the language of checktestdata.
    fn validator(&self) -> String {
        let ranges = self.limits.ranges().into_iter();
        let values: Vec<String> =
            ranges.map(|it| format!("INT({}, {})", it.start(), it.end())).collect();
        let case = format!("{} NEWLINE", values.join(" SPACE "));
        match self.game.layout {
            Layout::Single => format!("{case}\nEOF\n"),
            Layout::Counted { most } => {
                format!("INT(1, {most}, t) NEWLINE\nREP(t)\n  {case}\nEND\nEOF\n")
            }
        }
    }

    fn statement(&self) -> String {
        let game = self.game;
        let limit = |(name, range): (&String, std::ops::RangeInclusive<u64>)| {
            format!("\\emph{{{}}} from ${}$ to ${}$", tex(name), range.start(), range.end())
        };
        let limits: Vec<String> =
            game.parameters.iter().zip(self.limits.ranges()).map(limit).collect();
        let lines = match game.layout {
            Layout::Single => "One line holds".to_owned(),
            Layout::Counted { most } => format!(
                "The first line holds the number of cases, from $1$ to ${most}$.\nEach case is a line with"
            ),
        };
        let [first, second] = game.verdicts.each_ref().map(|word| tex(word));
        format!(
            "\\problemname{{{}}}\n\n{}.\n\n\\section*{{Input}}\n\n{lines} these integers: {}.\n\n\
             \\section*{{Output}}\n\nFor each case, print a line: \\texttt{{{first}}} if the player \
             who starts wins,\nand \\texttt{{{second}}} if not.\n",
            tex(&game.name),
            tex(&game.summary),
            limits.join(", "),
        )
    }
}

fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
