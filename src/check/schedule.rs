//! All that a check does, in order, and when and for how long it does each.
//!
//! Expected answers come from the game's references: the first that reaches an input answers it.
//! In a game file those are its rules, which give up on large inputs, and then its `solution`, if it
//! has one. An input that no reference answers is left out, and only the largest of those are run.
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
/// Shrinking a find, and telling of it, may each go on past the check's time for a share of that.
const OVERTIME: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(3)];
const SHARE_OVERTIME: f64 = 0.3;
const CROSS_CHECK_TIME: Duration = Duration::from_secs(2);
/// Where no time was chosen, work that should end within this time is finished.
pub(super) const TIME_TO_FINISH: Duration = Duration::from_secs(30);
/// Each step near a time limit takes seconds. The climb ends sooner once it has stopped rising.
const TIME_TO_CLIMB: Duration = Duration::from_secs(120);
/// The share of the check's time that the rules may spend on one case, where it can do without it.
pub(super) const SHARE_FOR_A_CASE: f64 = 0.05;
/// The same in a sweep with no solution to fall back on, which ends at the first case given up.
pub(super) const SHARE_FOR_A_SWEPT_CASE: f64 = 0.5;

/// The same for a limit of a game of integers, which a table may reach though a sweep does not.
pub(super) const SHARE_FOR_A_LIMIT: f64 = 0.15;

/// They run in this order. Each reads the record so far, and adds one entry to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// For written moves with limits beyond any table: fits a formula to the smallest positions,
    /// proves it by induction, and makes it the first reference. The check's clock starts after it.
    ProveReference,
    /// For `--input`, in place of all that chooses inputs: runs that one file in a fresh process.
    Replay,
    /// Reads the candidates' formulas and proves them, by cells, by diagrams, by induction or as folds.
    /// On lists it names only the shortest wrong input.
    Prove,
    /// Holds the proof to what really runs. Fresh processes get an input for each side of each branch
    /// of the text, and each number in it. The candidates and the references also get about a hundred
    /// other cases, the proof's smallest wrong ones, and every case if that is cheap. A wrong answer
    /// is a find, and any surprise sets the proof aside.
    CrossCheck,
    /// For a program that was read and not proved. If its text lets one case of a file meet another,
    /// it runs a file in which that changes an answer, or shows that no short file is such. Else a doubt
    /// remains, as it does where the text does what its language leaves undefined.
    Suspicions,
    /// Runs the inputs without which nothing agrees, up to the first find: the smallest, the
    /// statement's samples, those that a proof gave reason to suspect, the limits, and the longest and
    /// largest lists. They are run even where no reference answers, since a fault needs none.
    Essentials,
    /// Sends a program, in fresh processes, a file full of the slowest of its largest cases, one full of
    /// large cases that differ, one with the most cases, and one of a long list and many short ones.
    /// Nothing agrees without these either.
    FullFiles,
    /// Runs every legal input from the smallest, and saves checkpoints. It ends at an input that is
    /// too large for the rules. Unless it was asked for, it gives up if it is far too slow; unless a
    /// time was given, it may take 30 seconds to finish.
    Sweep,
    /// For a program whose `main` cannot be read: proves the function that gives the verdict, and
    /// runs the whole program on that function's smallest wrong input.
    ProveFunction,
    /// Searches the inputs that are not yet settled, up to the first batch with a find. After saved
    /// regressions, the tactics of `engine/search/` take turns: the smallest inputs, the edges, draws
    /// of each size class, bisection, a climb to slow inputs, and feedback from the program's branches.
    /// The time also sets how many draws there are, unless a program takes lists, so it may end early.
    /// After an early find it tries only the smallest inputs.
    Sample,
    /// Where play may be endless and the input holds lists: seeks inputs whose wins take many moves,
    /// since a solution may call a long game a draw. It has a set number of tries for each second of
    /// the check's time, and unless a time was given, it may take 30 seconds for them.
    Prolong,
    /// Goes on with the climb for a program that has come near its time limit, while that still rises.
    Climb,
    /// Shortens and lowers the smallest sampled or early find, through legal inputs that fail too.
    /// Only the smallest that it reaches is counted.
    Shrink,
    /// For a game that states where its verdict changes: runs both sides of each change in turn.
    WalkLandmarks,
    /// Where written moves are too large to solve: looks for a position at which the candidate's
    /// answer does not fit its own answers one move on. If there is none to be seen, and yet induction
    /// refutes its formula or the `solution`'s, a doubt remains.
    Successors,
    /// Halves the slowest file that a program has passed down to one case, and sends it a file full of
    /// that. If the time ends while the file is still slow, a doubt remains.
    SlowestFile,
    /// Sends a program the cases that it has passed as a judge might, in fresh processes: files
    /// full of repeated and of large cases, and the files that only a warm process has run. It also runs
    /// the smallest cases alone, and an even sample of all, both in one long file and in shuffled ones.
    /// It records only the cases that fail in a legal file, and those are not shrunk.
    JudgesFiles,
    /// Runs the smallest wrong input again to tell its cause, and finds the play that decides it.
    /// For integers it also runs its neighbours, for a picture. It changes no count.
    Examine,
    /// Writes notes on what was left out or cut short, and on how programs were run, and a doubt for a
    /// program whose answers varied. It runs nothing.
    Annotate,
}

impl Stage {
    pub(super) fn is_early(self) -> bool {
        matches!(self, Self::CrossCheck | Self::Essentials | Self::FullFiles)
    }
}

/// What the record must show for a stage to run. Otherwise it is skipped.
///
/// A check is *halted* once it is interrupted, a reference has failed, or a candidate has passed a
/// time, memory or output limit. It is *open* until it is halted, or a proof or a sweep has gone
/// through all its cases, or `--first` has its input. The finds of `CrossCheck`, `Essentials` and
/// `FullFiles` are *early*: they may be far from the smallest, so they do not end the search for
/// that. Nor do they halt it, unless the smallest input or a full file has passed a limit.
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
    /// It is open, and any find is an early one.
    OpenWithoutASmallFind,
    /// Sampling has run, there is a sampled or an early find, and no limit has been passed.
    SampleFailed,
    /// Some inputs were too large for the rules or the time ran out, nothing has been found, and it is
    /// not halted.
    RulesFellShort,
    /// No candidate has been wrong, and it is not halted.
    NothingWrong,
    /// The same, and no proof on lists has shown that the longest are the slowest.
    MayBeSlow,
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
    let overtime = request.time.mul_f64(SHARE_OVERTIME).clamp(OVERTIME[0], OVERTIME[1]);
    // For what nothing agrees without.
    let needed = |at_least| until(1.0, if request.may_finish { TIME_TO_FINISH } else { at_least });
    let programs = judge.programs().count();

    if game.oracle.reference_proof.is_some() {
        add(Stage::ProveReference, When::Always, Time::Untimed);
    }
    if request.file.is_some() {
        add(Stage::Replay, When::Always, until(1.0, grace));
        add(Stage::Examine, When::Always, until(1.0, overtime));
        add(Stage::Annotate, When::Always, Time::Untimed);
        return slots;
    }
    let may_prove = request.engine.is_none_or(|engine| engine == Engine::Prove);
    // Lists that are few enough are swept, which trusts nothing.
    let is_provable_on_lists = !sweeps && judge.candidates.iter().all(|it| it.source().is_some());
    if may_prove && (is_provable_on_lists || !game.has_lists() || request.asks_for_a_proof()) {
        let share = match (sweeps && !sweep_is_a_fallback, request.insists()) {
            (true, _) => 0.5,
            (false, true) => 1.0,
            (false, false) => 0.7,
        };
        add(Stage::Prove, When::Always, until(share, Duration::ZERO));
        add(Stage::CrossCheck, When::AfterAProof, needed(CROSS_CHECK_TIME));
        if programs > 0 {
            add(Stage::Suspicions, When::OpenWithoutAFind, needed(grace));
        }
    }
    let when = if sweep_is_a_fallback { When::NothingCovered } else { When::Open };
    // To show that it would soon end, it needs some time, whatever came before it.
    let trial = if request.may_finish { request.time / 2 } else { Duration::ZERO };
    let sweep = sweeps.then_some((Stage::Sweep, when, until(1.0, trial)));
    let when = if is_a_shard { When::NothingCovered } else { When::OpenWithoutASmallFind };
    let essentials = Some((Stage::Essentials, when, needed(grace)));
    // Another shard's sweep would count again what a full file finds.
    let fills_files = programs > 0 && request.shard.is_none_or(|it| it.index == 1 && !sweeps);
    let full_files = fills_files.then(|| (Stage::FullFiles, When::NothingWrong, needed(overtime)));
    // With `--first`, or in a shard, a find beside the sweep's would spoil its exact result.
    let order = if request.first || is_a_shard {
        [sweep, essentials, full_files]
    } else {
        [essentials, full_files, sweep]
    };
    for (stage, when, time) in order.into_iter().flatten() {
        add(stage, when, time);
    }
    if runnable.is_some() {
        if is_one_whole_program(judge)
            && !game.has_lists()
            && request.engine.is_none()
            && !is_a_shard
        {
            add(Stage::ProveFunction, When::OpenWithoutAFind, exactly(request.time / 4));
        }
        let is_endless = game.oracle.script.as_ref().is_some_and(|rules| rules.is_endless);
        let prolongs = is_endless && game.has_lists() && !is_a_shard;
        let share = match (walks, prolongs) {
            (true, _) => 0.25,
            (false, true) => 0.5,
            (false, false) => 1.0,
        };
        // Slow essential inputs, or a sweep that came to nothing, must not leave it without time.
        let is_owed = programs > 0 && request.may_finish;
        let at_least = if is_owed { request.time.mul_f64(0.75 * share) } else { grace };
        add(Stage::Sample, when, until(share, at_least));
        if prolongs {
            add(Stage::Prolong, When::OpenWithoutAFind, needed(grace));
        }
        if is_owed {
            add(Stage::Climb, When::OpenWithoutAFind, exactly(TIME_TO_CLIMB));
        }
        // A list has many more ways to shrink, and may have the time that is left.
        let at_most = OVERTIME[1] * if game.has_lists() { 4 } else { 1 };
        add(
            Stage::Shrink,
            When::SampleFailed,
            Time::Until { share: 1.0, at_least: overtime, at_most },
        );
        if walks {
            add(Stage::WalkLandmarks, When::OpenWithoutAFind, until(1.0, grace));
        }
    }
    if game.oracle.induction.is_some() {
        add(Stage::Successors, When::RulesFellShort, exactly(request.time / 20));
    }
    if programs > 0 {
        add(Stage::SlowestFile, When::MayBeSlow, needed(overtime));
        // These few files are worth running even when the other stages have used up the time.
        add(Stage::JudgesFiles, When::MayBeSlow, until(1.0, Duration::from_secs(programs as u64)));
    }
    add(Stage::Examine, When::Always, until(1.0, overtime));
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

fn is_one_whole_program(judge: &Judge<'_>) -> bool {
    matches!(judge.candidates[..], [only] if only.source_form() == Some(SourceForm::WholeProgram))
}
