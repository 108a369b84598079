//! The positions of a game and the moves between them: all that its solvers know of it.

use std::hash::Hash;
use std::time::{Duration, Instant};

use crate::model::{Answer, Biases, Budget, Input};
use crate::support::Error;
use crate::support::number::grouped;

/// The longest line of play, and the most positions that may wait for a verdict at once.
pub const MAX_OPEN: usize = 1 << 21;
const LOOP_POSITIONS_SHOWN: usize = 6;
const IF_ENDLESS: &str = "; if play may go on for ever, add `endless = \"draw\"`";

pub trait Graph: Send + Sync + 'static {
    type Position: Clone + Ord + Hash + Send;
    /// A place among the moves of one position. The default is the first.
    type Cursor: Clone + Default + Send;

    /// Whether the player who cannot move wins.
    fn is_misere(&self) -> bool;

    /// Those of its inputs.
    fn biases(&self) -> Biases {
        Biases::NONE
    }

    fn start(&self, input: &Input) -> Result<Self::Position, Unsolved>;

    /// Tries the moves from the cursor on, and stops on the first that leaves a `wanted` position.
    fn find(
        &self,
        from: &Self::Position,
        cursor: &mut Self::Cursor,
        allowance: &mut Allowance,
        wanted: impl FnMut(&Self::Position) -> bool,
    ) -> Result<Option<Self::Position>, Unsolved>;

    fn show(&self, position: &Self::Position) -> String;

    /// What a player does who makes this move, as in `moves to n = 5`.
    fn tell_move(&self, _from: &Self::Position, to: &Self::Position) -> String {
        format!("moves to {}", self.show(to))
    }

    /// Where the move at the cursor is written.
    fn line(&self, _cursor: &Self::Cursor) -> Option<usize> {
        None
    }

    /// How many positions have a number of their own.
    fn slots(&self) -> usize {
        0
    }

    fn slot(&self, _position: &Self::Position) -> Option<usize> {
        None
    }
}

/// Why a case has no verdict.
#[derive(Debug, Clone)]
pub enum Unsolved {
    Rules(Box<Error>),
    TooLarge(String),
    /// A solver's memory is full, perhaps with the positions of earlier cases.
    Full(String),
    Interrupted,
}

impl Unsolved {
    pub fn on_line(line: Option<usize>, cause: String) -> Self {
        Self::Rules(Box::new(match line {
            Some(line) => Error::on_line(line, cause),
            None => Error::new(cause),
        }))
    }

    /// The last of the `positions` moves back to the first, by the move at the cursor.
    pub fn looping<'a, G: Graph>(
        graph: &G,
        positions: impl Iterator<Item = &'a G::Position>,
        cursor: &G::Cursor,
    ) -> Self {
        let mut shown: Vec<String> =
            positions.take(LOOP_POSITIONS_SHOWN + 1).map(|at| graph.show(at)).collect();
        if shown.len() > LOOP_POSITIONS_SHOWN {
            shown[LOOP_POSITIONS_SHOWN] = "…".to_owned();
        }
        let line = graph.line(cursor);
        // Only moves that have a line come from a game file.
        let advice = if line.is_some() { IF_ENDLESS } else { "" };
        Self::on_line(line, format!("the moves loop: {} → {}{advice}", shown.join(" → "), shown[0]))
    }

    pub fn too_many_open(position: &str) -> Self {
        let most = grouped(MAX_OPEN as u128);
        Self::TooLarge(format!("too many positions: over {most} are unsolved at {position}"))
    }

    pub fn cause(&self) -> String {
        match self {
            Self::Rules(error) => error.to_string(),
            Self::TooLarge(cause) | Self::Full(cause) => cause.clone(),
            Self::Interrupted => "it was interrupted".to_owned(),
        }
    }
}

/// The work that is left for one case, in units of a simple move. It is counted, so that a slow
/// machine solves no less than a quick one, and timed only by its [`Budget`].
pub struct Allowance {
    left: u64,
    /// The clock is read when no more than this is left.
    next_look: u64,
    started: Option<Instant>,
    pub is_out_of_time: bool,
    budget: Budget,
}

impl Allowance {
    /// What taking up a position costs, beside its moves.
    const POSITION: u64 = 12;
    /// How much more a move costs among positions that are hashed.
    const HASHED: u64 = 6;

    const WORK_BETWEEN_LOOKS: u64 = 1 << 14;

    pub fn new(work: u64, budget: &Budget) -> Self {
        let next_look = work.saturating_sub(Self::WORK_BETWEEN_LOOKS);
        Self { left: work, next_look, started: None, is_out_of_time: false, budget: budget.clone() }
    }

    /// Starts on the next case.
    pub fn renew(&mut self, work: u64) {
        self.left = work;
        self.next_look = work.saturating_sub(Self::WORK_BETWEEN_LOOKS);
        self.started = None;
        self.is_out_of_time = false;
    }

    /// Since the first look at the clock.
    pub fn time_spent(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    #[cold]
    fn look_at_the_clock(&mut self) {
        let spent = self.started.get_or_insert_with(Instant::now).elapsed();
        self.is_out_of_time = self.budget.is_late() || spent > self.budget.time_for_a_case();
        self.left = if self.is_out_of_time { 0 } else { self.left };
        self.next_look = self.left.saturating_sub(Self::WORK_BETWEEN_LOOKS);
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Says whether the time is up, for a loop that can charge its work only afterwards.
    pub fn lookout(&mut self) -> impl Fn() -> bool + use<> {
        let (started, budget) =
            (*self.started.get_or_insert_with(Instant::now), self.budget.clone());
        move || budget.is_spent() || started.elapsed() > budget.time_for_a_case()
    }

    pub fn spend<G: Graph>(
        &mut self,
        moves: u64,
        graph: &G,
        at: &G::Position,
    ) -> Result<(), Unsolved> {
        let weight = if graph.slot(at).is_some() { 1 } else { Self::HASHED };
        self.spend_at(moves.saturating_mul(weight), || graph.show(at))
    }

    /// `place` names the position.
    pub fn spend_at(&mut self, work: u64, place: impl FnOnce() -> String) -> Result<(), Unsolved> {
        self.left = self.left.saturating_sub(work.saturating_add(Self::POSITION));
        if self.left < self.next_look {
            self.look_at_the_clock();
        }
        match self.left {
            _ if self.budget.is_interrupted() => Err(Unsolved::Interrupted),
            0 => Err(Unsolved::TooLarge(format!(
                "too many positions and moves: the search gave up at {}",
                place()
            ))),
            _ => Ok(()),
        }
    }
}

/// A way to solve a game, which remembers what it has worked out.
pub trait Method<G: Graph>: Send + 'static {
    /// The most work that it may do for one case: a few seconds.
    const WORK: u64;

    fn new(graph: &G) -> Self;

    /// Who wins, with the mover as the first player. Only where play may be endless is it a draw.
    /// After an error, it still holds nothing that is untrue.
    fn verdict(
        &mut self,
        graph: &G,
        start: &G::Position,
        allowance: &mut Allowance,
    ) -> Result<Answer, Unsolved>;
}
