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
        let hex = digest([&self.game.name, &self.game.fingerprint]);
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

    /// Where the 2025-09 format says that letter case counts.
    pub(super) fn group_settings(&self) -> Vec<File> {
        let text = "output_validator_args: [case_sensitive]\n";
        let groups =
            ["sample", "secret"].into_iter().filter(|_| self.format == Format::Version2025);
        groups.map(|group| File::draft(format!("data/{group}/test_group.yaml"), text)).collect()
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
