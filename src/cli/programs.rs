//! The flags that say how programs are built and run.

use anyhow::Result;

use crate::program::Options;

#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct ProgramFlags {
    /// The function to check, in a file that has several or also has a main
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
}

impl ProgramFlags {
    pub fn options(&self) -> Result<Options> {
        Ok(Options { function: self.function.clone(), ..Options::default() })
    }

    /// The flags that were given, for a command that shows a failure again.
    pub fn words(&self) -> Vec<String> {
        self.function.iter().map(|name| format!("--function={name}")).collect()
    }
}
