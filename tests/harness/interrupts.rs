//! Ctrl-C in the commands that are built on checks.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Folder, Run};
use crate::output_files::contents;

/// Interrupts the run once the file `started` is there. Without that it would last an hour.
fn interrupted(folder: &Folder, line: &str) -> Run {
    interrupted_once_started(folder, &format!("{line} --for 1h --time-limit 1h"))
}

pub fn interrupted_once_started(folder: &Folder, line: &str) -> Run {
    let mut command = folder.command(line);
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path().join("started").exists() {
        assert!(
            run.try_wait().unwrap().is_none(),
            "{:?}",
            Run::from(run.wait_with_output().unwrap())
        );
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    run.wait_with_output().unwrap().into()
}

/// A right solution to Stones, which stalls on a file of which this holds.
fn stalling(folder: &Folder, condition: &str) {
    let started = folder.path().join("started");
    let text = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
         int main(void) {{ int t, n; scanf(\"%d\", &t);\n\
         if ({condition}) {{ fclose(fopen({started:?}, \"w\")); sleep(3600); }}\n\
         while (t-- && scanf(\"%d\", &n)) puts(n % 7 > 1 ? \"First\" : \"Second\"); }}"
    );
    folder.write("stalls.c", text);
}

#[test]
#[ignore = "slow: four packages"]
fn tests_leaves_its_folder_as_it_was() {
    // During the check, and as the verifier runs it.
    for condition in ["1", "!getenv(\"ONLINE_JUDGE\")"] {
        let folder = Folder::empty();
        folder.run("tests stones --over n=1..9 --out pkg").exits(0);
        let before = contents(&folder.path().join("pkg"));
        stalling(&folder, condition);
        let run = interrupted(&folder, "tests stones stalls.c --out pkg");
        run.exits(3).says("nothing was written");
        assert!(contents(&folder.path().join("pkg")) == before);
    }
}

#[test]
fn diff_is_undecided_and_has_its_report() {
    let folder = Folder::empty();
    stalling(&folder, "1");
    let run = interrupted(&folder, "diff stones closed-form stalls.c --json").exits(3);
    assert_eq!(run.result()["outcome"], "undecided");
}

#[test]
#[ignore = "needs python3"]
fn mutate_is_undecided_and_suggests_no_cases() {
    let folder = Folder::empty();
    let started = folder.path().join("started");
    let rules = format!(
        "import time\ndef start(n):\n    if n == 77:\n        open({started:?}, 'w')\n        \
         time.sleep(3600)\n    return n\ndef moves(n):\n    return range(max(n - 2, 0), n)\n"
    );
    folder.write("rules.py", rules);
    folder.write(
        "g.toml",
        "format = 1\nname = 'g'\nrules = 'rules.py'\nparameter = [{ name = 'n', limits = '1..99' }]",
    );
    folder.write("t/1.in", "1\n77\n");
    interrupted(&folder, "mutate g.toml --formula n%3>0 --tests t").exits(3);
    let reports = contents(&folder.path().join("reports"));
    assert!(reports.iter().all(|(path, _)| !path.contains("to-add")));
}
