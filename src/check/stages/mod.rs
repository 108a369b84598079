//! The stages of a check. `schedule.rs` says what each does, and when.

mod advance;
mod annotate;
mod checker;

mod cross_check;
mod dispatch;
mod essentials;
mod examine;
mod folds;
mod function;
mod judges_files;
mod prove;
mod sample;
mod spots;
mod successors;
mod suspicions;
mod sweep;

pub(super) use checker::Checker;
pub(super) use dispatch::run;
