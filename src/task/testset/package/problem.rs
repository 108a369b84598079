//! An ICPC package's settings, and the places of its statement and its validators.

use std::time::Duration;

use super::contents::{Format, Package};
use super::folder::File;
use super::validator;
use crate::support::files::digest;

impl Package<'_> {
    pub(super) fn problem_files(&self, time_limit: Duration) -> [File; 3] {
        let statements =
            if self.format == Format::Legacy { "problem_statement" } else { "statement" };
        [
            File::draft("problem.yaml", self.settings(time_limit)),
            File::draft(format!("{statements}/problem.en.tex"), self.statement()),
            if validator::is_needed(self.game) {
                File::new(
                    "input_validators/validate.cpp",
                    validator::source(self.game, &self.limits),
                )
            } else {
                File::new("input_validators/validate.ctd", self.input_validator())
            },
        ]
    }

    fn settings(&self, time_limit: Duration) -> String {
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
        let limits = format!("limits:\n  memory: {}\n", self.memory_limit_bytes.div_ceil(1 << 20));
        let (version, rest) = match self.format {
            Format::Legacy if self.game.verdicts.is_any_case => ("", String::new()),
            Format::Legacy => ("", "validator_flags: case_sensitive\n".to_owned()),
            _ => (
                "problem_format_version: 2025-09\n",
                format!("  time_limit: {}.0\n", time_limit.as_secs()),
            ),
        };
        format!("{version}name: {name}\nuuid: {uuid}\nlicense: unknown\n{limits}{rest}")
    }

    /// The 2025-09 format says in each group that letter case counts, and validates answers too.
    pub(super) fn newer_files(&self) -> Vec<File> {
        if self.format != Format::Version2025 {
            return Vec::new();
        }
        let flags = if self.game.verdicts.is_any_case { "" } else { "case_sensitive" };
        let flags = &format!("output_validator_args: [{flags}]\n");
        let group = |name| File::draft(format!("data/{name}/test_group.yaml"), flags);
        let answers = File::new("answer_validators/validate.ctd", self.answer_validator());
        vec![group("sample"), group("secret"), answers]
    }
}
