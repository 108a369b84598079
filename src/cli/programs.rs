//! The flags that say how programs are built and run.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::arguments::parse_time;
use crate::program::Options;
use crate::support::text::quote;

#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub(super) struct ProgramFlags {
    /// The function to check, in a file that has several or also has a main
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Flags for the compiler or interpreter, in place of the usual ones such as -O2
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    build_flags: Option<String>,
    /// The time that a program may take on one input file [default: 2s; Java, C# and Kotlin 4s; Python, JavaScript and Ruby 5s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// The memory that a program may use, as in 256M or 2G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// The stack of a Java, Kotlin or JavaScript program, from 1M to 1G [default: Java and Kotlin 64M; Node's own, about 1M]
    #[arg(long, value_name = "SIZE", value_parser = parse_stack)]
    stack_limit: Option<u64>,
    /// The most that a program may print for one input file, as in 64K [default: 1M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<u64>,
    /// Start a fresh process for every input file, with no warm runner
    #[arg(long)]
    plain_processes: bool,
}

impl ProgramFlags {
    pub fn options(&self) -> Result<Options> {
        let split = |flags: &String| {
            shlex::split(flags)
                .with_context(|| format!("--build-flags {} has an open quote", quote(flags)))
        };
        Ok(Options {
            function: self.function.clone(),
            build_flags: self.build_flags.as_ref().map(split).transpose()?,
            time: self.time_limit,
            memory_bytes: self.memory_limit,
            output_bytes: self.output_limit,
            stack_bytes: self.stack_limit,
            plain: self.plain_processes,
            home: None,
        })
    }

    /// The flags that make another program of the same file.
    pub fn build_words(&self) -> impl Iterator<Item = String> {
        let function = self.function.iter().map(|name| format!("--function={name}"));
        function.chain(self.build_flags.iter().map(|flags| format!("--build-flags={flags}")))
    }

    /// The flags that were given, for a command that shows a failure again.
    pub fn words(&self) -> Vec<String> {
        let words = [
            self.time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())),
            self.memory_limit.map(|bytes| format!("--memory-limit={}", show_size(bytes))),
            self.stack_limit.map(|bytes| format!("--stack-limit={}", show_size(bytes))),
            self.output_limit.map(|bytes| format!("--output-limit={}", show_size(bytes))),
            self.plain_processes.then(|| "--plain-processes".to_owned()),
        ];
        self.build_words().chain(words.into_iter().flatten()).collect()
    }
}

/// Each unit, with its power of two.
const UNITS: [(&str, u32); 4] = [("G", 30), ("M", 20), ("K", 10), ("B", 0)];
const LARGEST_SIZE_BYTES: u64 = 1 << 40;

/// The unit is required: judges mean megabytes by a bare number, and most tools mean bytes.
fn parse_size(text: &str) -> Result<u64> {
    let text = text.trim().to_uppercase();
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let is_meant = |name: &str| matches!(unit.trim().strip_prefix(name), Some("" | "B" | "IB"));
    let shift = UNITS.into_iter().find(|(name, _)| is_meant(name)).map(|(_, shift)| shift);
    let Some((count, shift)) = digits.parse::<u64>().ok().zip(shift) else {
        bail!("give a whole number and a unit, as in 64K, 256M or 2G");
    };
    match count.checked_mul(1 << shift) {
        Some(bytes @ 1..=LARGEST_SIZE_BYTES) => Ok(bytes),
        _ => bail!("the size must be more than 0, and at most {}", show_size(LARGEST_SIZE_BYTES)),
    }
}

fn parse_stack(text: &str) -> Result<u64> {
    let bytes = parse_size(text)?;
    ensure!((1 << 20..=1 << 30).contains(&bytes), "the stack must be from 1M to 1G");
    Ok(bytes)
}

fn show_size(bytes: u64) -> String {
    let unit = UNITS.into_iter().find(|(_, shift)| bytes.trailing_zeros() >= *shift);
    let (name, shift) = unit.unwrap_or(("B", 0));
    format!("{}{name}", bytes >> shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit_and_read_back_as_shown() {
        for (text, bytes) in [("64k", 65_536), ("256 MB", 1 << 28), ("2GiB", 1 << 31), ("7B", 7)] {
            assert_eq!(parse_size(text).unwrap(), bytes);
            assert_eq!(parse_size(&show_size(bytes)).unwrap(), bytes);
        }
        for text in ["", "256", "M", "0M", "-1M", "1.5G", "1T", "99999999999G", "1é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
