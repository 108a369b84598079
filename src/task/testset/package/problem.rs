//! An ICPC package's settings, and the places of its statement and its validators.

use std::time::Duration;

use super::contents::{Format, Package};
use super::folder::File;
use super::{python_validators, validator};
use crate::program::needs_a_validator;
use crate::support::Result;
use crate::support::files::digest;

impl Package<'_> {
    pub(super) fn problem_files(&self, time_limit: Duration) -> Vec<File> {
        let statements =
            if self.format == Format::Legacy { "problem_statement" } else { "statement" };
        let mut files = vec![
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
        ];
        if self.format == Format::Legacy {
            // The format itself has no time limit. DOMjudge reads this file, or else allows 10 s.
            files.push(File::draft(".timelimit", format!("{}\n", time_limit.as_secs_f64())));
        }
        files
    }

    fn has_a_validator(&self) -> bool {
        needs_a_validator(self.game, &self.game.oracle.references)
    }

    /// None where the formats' own, which compares tokens, will do.
    pub(super) fn output_validator(&self) -> Result<Option<File>> {
        let folder = if self.format == Format::Legacy {
            "output_validators/answers"
        } else {
            "output_validator"
        };
        let file = |text| File::new(format!("{folder}/validate.py"), text);
        self.has_a_validator()
            .then(|| python_validators::of_output(self.game).map(file))
            .transpose()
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
        let memory = self.options.memory_limit_bytes().div_ceil(1 << 20);
        let limits =
            format!("limits:\n  memory: {memory}\n  output: {}\n", self.output_limit_mib());
        let seconds = time_limit.as_secs_f64();
        // The limit must be a multiple of the resolution, which is a second by default.
        let time = match time_limit.subsec_nanos() {
            0 => format!("  time_limit: {seconds}.0\n"),
            _ => format!("  time_limit: {seconds}\n  time_resolution: {seconds}\n"),
        };
        let (version, rest) = match self.format {
            Format::Legacy if self.has_a_validator() => ("", "validation: custom\n".to_owned()),
            Format::Legacy if self.game.verdicts.is_any_case => ("", String::new()),
            Format::Legacy => ("", "validator_flags: case_sensitive\n".to_owned()),
            _ => ("problem_format_version: 2025-09\n", time),
        };
        format!("{version}name: {name}\nuuid: {uuid}\nlicense: unknown\n{limits}{rest}")
    }

    /// The 2025-09 format says in each group that letter case counts, and validates answers too.
    pub(super) fn newer_files(&self, tests: &[File]) -> Vec<File> {
        if self.format != Format::Version2025 {
            return Vec::new();
        }
        let verdicts = &self.game.verdicts;
        let flags = [
            (!verdicts.is_any_case).then_some("case_sensitive"),
            (self.has_a_validator() && !verdicts.is_by_tokens())
                .then_some("space_change_sensitive"),
        ];
        let flags = Vec::from_iter(flags.into_iter().flatten()).join(", ");
        let flags = &format!("output_validator_args: [{flags}]\n");
        let group = |folder| File::draft(format!("{folder}/test_group.yaml"), flags);
        // BAPCtools tries a validator on answers in other spacing and case, unless the top says not to.
        let top = self.has_a_validator().then(|| group("data"));
        let answers = match self.game.verdicts.values {
            None => File::new("answer_validators/validate.ctd", self.answer_validator()),
            Some(kind) => python_validators::of_answers(self.game, kind, tests),
        };
        top.into_iter().chain([group("data/sample"), group("data/secret"), answers]).collect()
    }
}
