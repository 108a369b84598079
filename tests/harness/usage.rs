//! Help, completions and bad arguments.

use std::process::Stdio;

use crate::common::{Folder, Run, whowins};

#[test]
fn bad_arguments_exit_with_2_and_say_why() {
    let refused = [
        ("check bricks", "did you mean `brick`?"),
        ("check brick closed_form", "did you mean `closed-form`?"),
        ("check brick absent.cpp", "absent.cpp"),
        ("check brick --moves 2,3", "only for stones"),
        ("check brick closed-form --over n=0..5", "outside the limits"),
        ("check brick closed-form --over n=9..5", "empty"),
        ("check brick closed-form --over k=5", "parameter of brick"),
        ("check brick closed-form --over n=1 --over n=2", "given twice"),
        ("check brick closed-form --for 0s", "more than 0"),
        ("check brick closed-form --shard 5/4", "I/N"),
        ("check brick simulation --engine prove", "simulation is not a formula"),
        ("check --formula 1", "name the game"),
        ("diff brick closed-form", "two candidates"),
    ];
    for (line, cause) in refused {
        assert_eq!(whowins(line).exits(2).says(cause).stdout, "", "{line}");
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let help = whowins("--help").exits(0).stdout;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 10);
    let completions = whowins("completions bash").exits(0).stdout;
    for command in commands.into_iter().filter(|&command| !["", "help"].contains(&command)) {
        let help = whowins(&format!("{command} --help")).exits(0).stdout;
        let examples = help.split("\nExample").nth(1).unwrap_or_default();
        assert!(examples.contains(&format!("whowins {command}")), "{command} has no example");
        assert!(completions.contains(command));
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_a_pipe_gets_no_colour() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Folder::empty().command("check stones").stdout(writer).stderr(Stdio::piped()).output();
    assert_eq!(Run::from(output.unwrap()).exits(0).stderr, "");
    assert!(!whowins("check stones never-empties").stdout.contains('\x1b'));
}

/// The tests that need these are ignored unless they are asked for.
#[test]
fn what_the_ignored_tests_need_is_there_or_is_named() {
    let programs = ["g++", "git", "go", "javac", "mcs", "node", "python3", "ruby", "sbatch", "z3"];
    let mut absent = Vec::from_iter(programs.into_iter().filter(|it| which::which(it).is_err()));
    absent.extend((!crate::common::outside::data().exists()).then_some("the published tables"));
    if !absent.is_empty() {
        let line = format!("some ignored tests need what is absent here: {}\n", absent.join(", "));
        // Unlike `eprintln!`, this is shown for a test that passes.
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
        assert!(std::env::var_os("WHOWINS_SKIP_NOTHING").is_none(), "{line}");
    }
}
