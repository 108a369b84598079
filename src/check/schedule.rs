//! All that a check does, in order, and when and for how long it does each.
//!
//! Expected answers come from the game's references: the first that reaches an input answers it.
//! In a game file those are its rules, which give up on large inputs, and then its `solution`, if it
//! has one. An input that no reference answers is left out: the candidate is not run on it.
//!
//! A program is built before the check. Whichever stage runs it, it gets its cases in files laid out
//! as an online judge's, mostly in a process that is kept warm between files. A file of several cases
//! that passes is also run backwards, and a failure is narrowed down to one case and confirmed in a
//! fresh process. A fault of the machine, such as a full disk, is an error and leaves no result.
//!
//! The check's time is that of `--for`, 10 seconds by default. A *find* is a wrong input, and a *box*
//! is a range of integers for each parameter in which every input is legal.

use std::time::Duration;

use super::{Engine, Request};
use crate::catalog::Game;
use crate::judge::{Evidence, Judge, SourceForm};
use crate::problem::Space;

/// No machine sweeps faster. It does not depend on the threads, so that results do not either.
const MAX_SWEPT_PER_SECOND: f64 = 2e10;
/// Outside a box each case is made and tested on its own, and samples start with the smallest.
const MAX_NUMBERED_PER_SECOND: f64 = 2e4;
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// The share of the check's time that the rules may spend on one case, where it can do without it.
pub(super) const SHARE_FOR_A_CASE: f64 = 0.05;
/// The same in a sweep with no solution to fall back on, which ends at the first case given up.
pub(super) const SHARE_FOR_A_SWEPT_CASE: f64 = 0.5;

/// They run in this order. Each reads the record so far, and adds one entry to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// For written moves with limits beyond any table: fits a formula to the smallest positions,
    /// proves it by induction, and makes it the first reference. The check's clock starts after it.
    ProveReference,
    /// Reads the candidates' formulas and proves them, by cells, by diagrams or by induction.
    /// There is no proof for lists, so there it can only say so.
    Prove,
    /// Runs the candidates and the references on about a hundred cases, and on the proof's smallest
    /// wrong ones. Any surprise sets the proof aside.
    CrossCheck,
    /// Runs every legal input from the smallest, and saves checkpoints. It ends at an input that is
    /// too large for the rules. Unless it was asked for, it gives up if it is far too slow; unless a
    /// time was given, it may take 30 seconds to finish.
    Sweep,
    /// For a program whose `main` cannot be read: proves the function that gives the verdict, and
    /// runs the whole program on that function's smallest wrong input.
    ProveFunction,
    /// Runs inputs that are not yet settled, up to the first batch with a find: saved regressions,
    /// the smallest inputs, the statement's samples, the edges, and then random draws. The time also
    /// sets how many it tries, so it often ends before the time is spent.
    ///
    /// For lists, the smallest are all those up to some length and value, which grow for a third of
    /// the time at most, or until an input is left out. The edges are short random lists, and then
    /// the longest list of each pattern: all equal, sorted, in pairs and so on. Draws that the
    /// commoner player wins are varied in search of the other, and thinned out. An input that is
    /// larger than one which the rules gave up is left out untried, but now and then they start afresh.
    ///
    /// For integers, the edges are the limits, the numbers in the source and round numbers. Between
    /// draws come large primes, and thresholds of the answer that are found by bisection.
    Sample,
    /// Shortens and lowers the smallest failing sample, through legal inputs that fail too. Only
    /// the smallest that it reaches is counted.
    Shrink,
    /// For a game that states where its verdict changes: runs both sides of each change in turn.
    WalkLandmarks,
    /// Where written moves are too large to solve: looks for a position at which the candidate's
    /// answer does not fit its own answers one move on.
    Successors,
    /// Sends a program the cases that it has passed as a judge might, in fresh processes: files
    /// full of repeated, largest and slowest cases, and the files that only a warm process has run.
    /// It records only the cases that fail, and those are not shrunk.
    JudgesFiles,
    /// Runs the smallest wrong input again to tell its cause, and finds the play that decides it.
    /// For integers it also runs its neighbours, for a picture. It changes no count.
    Examine,
    /// Writes notes on what was left out or cut short, and on how programs were run. It runs nothing.
    Annotate,
}

/// What the record must show for a stage to run. Otherwise it is skipped.
///
/// A check is *halted* once it is interrupted, a reference has failed, or a candidate has passed a
/// time, memory or output limit. It is *open* until it is halted, or a proof or a sweep has gone
/// through all its cases, or `--first` has its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    Always,
    /// A proof has run, whether or not it finished.
    AfterAProof,
    Open,
    /// It is open, and no proof or sweep has run but one that was set aside.
    NothingCovered,
    /// It is open, and nothing has been found.
    OpenWithoutAFind,
    /// Sampling has found a wrong input, and it is not halted.
    SampleFailed,
    /// Some inputs were too large for every reference or the time ran out, nothing has been found,
    /// and it is not halted.
    RulesFellShort,
    /// No candidate has been wrong, and it is not halted.
    NothingWrong,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Time {
    /// Its work is small, or is bounded by counting.
    Untimed,
    /// Until this share of the check's time is spent, but within these bounds.
    Until { share: f64, at_least: Duration, at_most: Duration },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Slot {
    pub stage: Stage,
    pub when: When,
    pub time: Time,
}

pub(super) fn schedule(game: &Game, judge: &Judge<'_>, request: &Request) -> Vec<Slot> {
    let mut slots = Vec::new();
    let mut add = |stage, when, time| slots.push(Slot { stage, when, time });
    // The inputs that the candidates and some reference reach.
    let runnable = judge.reach(&request.over).map(|over| game.space(over));
    let is_a_shard = request.shard.is_some();
    // Shards must all take the same approach, or their results could not be merged. And a sweep
    // cannot make up for a proof that was required.
    let sweep_is_a_fallback = is_a_shard || request.require == Some(Evidence::Proved);
    let sweeps = runnable.as_ref().is_some_and(|space| is_worth_a_sweep(space, request));
    let walks = game.landmarks.is_some() && request.engine != Some(Engine::Property) && !is_a_shard;
    let grace = (request.time / 10).min(Duration::from_secs(10));

    if game.oracle.reference_proof.is_some() {
        add(Stage::ProveReference, When::Always, Time::Untimed);
    }
    let may_prove = request.engine.is_none_or(|engine| engine == Engine::Prove);
    if may_prove && (!game.has_lists() || request.asks_for_a_proof()) {
        let share = match (sweeps && !sweep_is_a_fallback, request.insists()) {
            (true, _) => 0.5,
            (false, true) => 1.0,
            (false, false) => 0.7,
        };
        add(Stage::Prove, When::Always, until(share, Duration::ZERO));
        add(Stage::CrossCheck, When::AfterAProof, Time::Untimed);
    }
    if sweeps {
        let when = if sweep_is_a_fallback { When::NothingCovered } else { When::Open };
        add(Stage::Sweep, when, until(1.0, Duration::ZERO));
    }
    if runnable.is_some() {
        if is_one_whole_program(judge) && request.engine.is_none() && !is_a_shard {
            add(Stage::ProveFunction, When::OpenWithoutAFind, exactly(request.time / 4));
        }
        let when = if is_a_shard { When::NothingCovered } else { When::OpenWithoutAFind };
        add(Stage::Sample, when, until(if walks { 0.25 } else { 1.0 }, grace));
        // A list has many more ways to shrink, and may have the time that is left.
        let at_most = if game.has_lists() { 4 * SHRINK_TIME } else { SHRINK_TIME };
        add(
            Stage::Shrink,
            When::SampleFailed,
            Time::Until { share: 1.0, at_least: SHRINK_TIME, at_most },
        );
        if walks {
            add(Stage::WalkLandmarks, When::OpenWithoutAFind, until(1.0, grace));
        }
    }
    // A move may lead to an input that is not `valid`, where the candidate need not be right.
    if game.oracle.induction.is_some()
        && game.is_box()
        && judge.candidates.len() == 1
        && !is_a_shard
    {
        add(Stage::Successors, When::RulesFellShort, exactly(request.time / 20));
    }
    let programs = judge.candidates.iter().filter(|candidate| candidate.program.is_some()).count();
    if programs > 0 {
        // These few files are worth running even when the other stages have used up the time.
        add(
            Stage::JudgesFiles,
            When::NothingWrong,
            until(1.0, Duration::from_secs(programs as u64)),
        );
    }
    add(Stage::Examine, When::Always, Time::Untimed);
    add(Stage::Annotate, When::Always, Time::Untimed);
    slots
}

fn until(share: f64, at_least: Duration) -> Time {
    Time::Until { share, at_least, at_most: Duration::MAX }
}

fn exactly(time: Duration) -> Time {
    Time::Until { share: 1.0, at_least: time, at_most: time }
}

/// Of lists, only a few hundred thousand inputs are swept unless a sweep was asked for.
fn is_worth_a_sweep(space: &Space, request: &Request) -> bool {
    let is_named = request.engine == Some(Engine::Sweep);
    if request.engine.is_some() && !is_named {
        return false;
    }
    let cases_at = |rate: f64| (rate * request.time.as_secs_f64()) as u128;
    let most = match space.as_box() {
        // Its shards can be resumed until they end, however long that takes.
        Some(_) if is_named || request.shard.is_some() => u128::MAX,
        Some(_) if !request.may_sweep => return false,
        None if !is_named && request.require.is_none() => cases_at(MAX_NUMBERED_PER_SECOND),
        _ => cases_at(MAX_SWEPT_PER_SECOND),
    };
    space.numbering(most).is_some()
}

/// Only a program of integers has a source that a prover may read.
fn is_one_whole_program(judge: &Judge<'_>) -> bool {
    matches!(judge.candidates[..], [only] if only.source_form() == Some(SourceForm::WholeProgram))
}
