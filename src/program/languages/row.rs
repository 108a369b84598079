//! A language that is known only by the commands which build and run it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::template::{CommandTemplate, Placeholder, Substitutions};
use crate::program::build::{Built, Job, Tool};
use crate::program::options::JVM_STACK_BYTES;
use crate::program::process::Launch;
use crate::support::text::shell_line;
use crate::support::{Error, Result};

#[derive(Debug)]
pub(in crate::program) struct LanguageRow {
    pub name: String,
    /// In lower case.
    pub(super) extensions: Vec<String>,
    pub(super) build: Option<CommandTemplate>,
    pub(super) run: CommandTemplate,
    pub(super) time: Duration,
    pub(super) overhead_bytes: u64,
    /// Words which show that a program loads the files beside it as it runs.
    pub(super) imports: Vec<String>,
}

impl LanguageRow {
    fn commands(&self) -> impl Iterator<Item = &CommandTemplate> {
        self.build.iter().chain([&self.run])
    }

    pub(super) fn build(&self, job: &Job) -> Result<Built> {
        if !job.flags.is_empty() && !self.commands().any(|it| it.has(Placeholder::Flags)) {
            let cause = format!("the row of {} has no `{{flags}}` for --build-flags", self.name);
            return Err(Error::new(cause));
        }
        // The file's own name might mean something to a compiler, as `a_test.go` does.
        let extension = Path::new(job.origin).extension().unwrap_or_default().to_ascii_lowercase();
        let file = format!("Main.{}", extension.display());
        let nowhere = Substitutions {
            folder: Path::new(""),
            file: &file,
            flags: job.flags,
            memory_bytes: job.limits.memory_bytes,
            stack_bytes: job.stack_bytes.unwrap_or(JVM_STACK_BYTES),
        };
        let has_neighbours = self.imports.iter().any(|word| job.text.contains(word));
        let setting = Some(self.setting(nowhere)?).filter(|_| !has_neighbours);
        let entry = job.cached(setting.as_deref(), &[(&file, job.text)], |folder| {
            if let Some(build) = &self.build {
                // In the user's folder, a file such as `go.mod` would shape the build unseen.
                let launch = launch(build, Substitutions { folder, ..nowhere }, job)?;
                let launch = Launch { folder: Some(folder.to_owned()), ..launch };
                job.compile(&launch, &folder.join(&file))
                    .map_err(|error| Error::new(error.to_string().replace(&file, job.origin)))?;
            }
            // They come last, so that no build writes through a link.
            if has_neighbours {
                job.link_neighbours(folder, &[]);
            }
            Ok(())
        })?;
        let folder = entry.path();
        let runs_the_text = self.run.has(Placeholder::Source);
        Ok(Built {
            plain: launch(&self.run, Substitutions { folder, ..nowhere }, job)?,
            note: self.note(Substitutions { file: job.origin, ..nowhere }),
            overhead_bytes: self.overhead_bytes,
            alias: if runs_the_text { folder.join(&file).display().to_string() } else { file },
            entries: vec![entry],
            ..Built::default()
        })
    }

    /// Text that changes with the row, its tools, and any other file that it names.
    fn setting(&self, with: Substitutions) -> Result<String> {
        let mut setting = format!("{self:?} {:?}", self.build.as_ref().map(|it| it.filled(with)));
        for command in self.commands() {
            if let Some(tool) = command.tool() {
                setting += &Tool::find(&[tool])?.identity();
            }
            for word in command.filled(with).iter().filter(|it| Path::new(it).is_absolute()) {
                let file = fs::metadata(word).ok().filter(fs::Metadata::is_file);
                setting += &format!("{:?}", file.and_then(|about| about.modified().ok()));
            }
        }
        Ok(setting)
    }

    fn note(&self, with: Substitutions) -> String {
        let line = |command: &CommandTemplate| {
            let words = command.filled(with).into_iter().map(|it| it.display().to_string());
            shell_line(&Vec::from_iter(words))
        };
        let built = self.build.as_ref().map(|build| format!("built with `{}`, and ", line(build)));
        format!("{}run as `{}`", built.unwrap_or_default(), line(&self.run))
    }
}

fn launch(command: &CommandTemplate, with: Substitutions, job: &Job) -> Result<Launch> {
    let mut words = command.filled(with);
    let start = match (words.remove(0), command.tool()) {
        (_, Some(tool)) => Tool::find(&[tool])?.launch(),
        (built, None) => Launch::new(built),
    };
    if job.is_for_verifier {
        // Only a judge defines it.
        let defines_it = |word: &str| word.starts_with('-') && word.contains("ONLINE_JUDGE");
        words.retain(|word| !word.to_str().is_some_and(defines_it));
    }
    Ok(start.args(words))
}
