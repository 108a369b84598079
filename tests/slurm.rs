//! `--slurm N`, against a real one-node Slurm that each slow test starts for itself.

mod common;

use std::process::Command;

use common::{BINARY, Folder, ROOT, Run, outside};

fn can_start_slurm() -> bool {
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    if !is_root {
        outside::skip("only root can start Slurm");
    }
    is_root && ["slurmctld", "slurmd", "sbatch", "munged"].into_iter().all(outside::has)
}

/// Runs a shell script, in which `$0` is whowins.
fn beside_slurm(folder: &Folder, script: &str) -> Run {
    let mut command = Command::new(format!("{ROOT}/scripts/with-slurm.sh"));
    command.args(["sh", "-c", script, BINARY]).current_dir(folder.path());
    command.output().unwrap().into()
}

#[test]
fn without_slurm_it_says_what_is_missing() {
    let folder = Folder::empty();
    let mut command = folder.command("check brick closed-form --slurm 2");
    Run::from(command.env("PATH", folder.path()).output().unwrap()).exits(2).says("needs Slurm's");
}

#[test]
#[ignore = "slow: starts Slurm"]
fn four_shards_equal_one_run() {
    if !can_start_slurm() {
        return;
    }
    let folder = Folder::empty();
    for line in [
        "check brick zero-remainder --over n=1..10^7 --engine sweep --for 5m --json",
        "check brick zero-remainder --over n=1..10^11 --engine prove --for 5m --json",
        "diff towers flip-per-halving flip-per-tower --over n=1..100 --over m=1..100 --json",
    ] {
        let script = format!("\"$0\" {line} --slurm 4 --out \"it's 100%a\"");
        assert_eq!(
            beside_slurm(&folder, &script).exits(1).json(),
            folder.run(line).exits(1).json()
        );
    }
}

#[test]
#[ignore = "slow: starts Slurm"]
fn a_task_that_is_cancelled_on_the_way_is_submitted_again() {
    if !can_start_slurm() {
        return;
    }
    let folder = Folder::empty();
    // Says First for every pile. Once, in the third task, it has that task cancelled first.
    let candidate = "if [ \"$SLURM_ARRAY_TASK_ID\" = 3 ] && mkdir \"$MARK\" 2>/dev/null; then\n\
                     scancel \"${SLURM_ARRAY_JOB_ID}_3\"; sleep 60; fi\n\
                     read t; yes First | head -n \"$t\"\n";
    let candidate = folder.write("first.sh", candidate);
    let line = format!("check stones --command 'sh {}' --engine sweep --json", candidate.display());
    let sharded = beside_slurm(&folder, &format!("MARK=$PWD/cancelled \"$0\" {line} --slurm 4"));
    let sharded = sharded.exits(1).says("resubmitted the lost shards 3 ");
    assert_eq!(sharded.result()["wrong"], "29");
    let mut sharded = sharded.json();
    let caveat = sharded["results"][0]["notes"].as_array_mut().unwrap().pop().unwrap();
    assert!(caveat.as_str().unwrap().ends_with("was the same in each shard"));
    assert_eq!(sharded, folder.run(&line).json());
}

#[test]
#[ignore = "slow: starts Slurm"]
fn fuzzing_is_shared_out_too() {
    if !can_start_slurm() {
        return;
    }
    let run =
        beside_slurm(&Folder::empty(), "\"$0\" fuzz stones closed-form -j 1 --slurm 3 --json");
    assert_eq!(run.exits(0).json()["fuzz"]["targets"][0]["executions"], "300");
}
