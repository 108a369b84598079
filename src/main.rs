//! The `whowins` command.

fn main() -> std::process::ExitCode {
    whowins::cli::main()
}
