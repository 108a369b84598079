//! Tests of the harness itself, through the real binary and the public library.
//!
//! They are one crate, since each crate is linked anew after every edit.

mod answers;
mod check;
mod claims;
mod common;
mod coverage;
mod diff;
mod docs;
mod doubts;
mod essentials;
mod explore;
mod folds;
mod formulas;
mod fuzzing;
mod game_files;
mod graphs;
mod induction;
mod interrupts;
mod library;
mod lists;
mod long_runs;
mod mutate;
mod near_misses;
mod negatives;
mod notes;
mod output_files;
mod own_rules;
mod package_contents;
mod package_demands;
mod packages;
mod plays;
mod problems;
mod programs;
mod proofs;
mod python_rules;
mod reach;
mod released;
mod reports;
mod search;
mod slurm;
mod solve;
mod structure;
mod usage;
mod whole_proofs;
