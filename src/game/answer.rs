//! What can come back for a case.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// The winner of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Player {
    /// The player who starts.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// [`Player::First`] if the condition holds, else [`Player::Second`].
    pub fn first_if(condition: bool) -> Self {
        if condition { Self::First } else { Self::Second }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        Self::first_if(self == Self::Second)
    }
}

/// A verdict, a fault or neither, in one byte so that blocks of them compare at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Answer {
    First,
    Second,
    WrongFormat,
    Overflow,
    Crash,
    Timeout,
    Memory,
    OutputLimit,
    /// Out of reach, or not run. It neither agrees nor disagrees.
    Unanswered,
}

impl Answer {
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::First => Some(Player::First),
            Self::Second => Some(Player::Second),
            _ => None,
        }
    }

    /// The kind of discrepancy that this answer is when it is not the expected one.
    pub fn kind(self) -> Option<Kind> {
        Some(match self {
            Self::First | Self::Second => Kind::WrongVerdict,
            Self::WrongFormat => Kind::WrongFormat,
            Self::Overflow => Kind::Overflow,
            Self::Crash => Kind::Crash,
            Self::Timeout => Kind::Timeout,
            Self::Memory => Kind::Memory,
            Self::OutputLimit => Kind::OutputLimit,
            Self::Unanswered => return None,
        })
    }
}

impl From<Player> for Answer {
    fn from(winner: Player) -> Self {
        match winner {
            Player::First => Self::First,
            Player::Second => Self::Second,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    WrongVerdict,
    WrongFormat,
    Overflow,
    Crash,
    Timeout,
    Memory,
    OutputLimit,
}

impl Kind {
    /// Whether each case of this kind costs a whole limit, so that a run stops at the first.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory | Self::OutputLimit)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// What a report says of one failing case, beyond its [`Answer`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Account {
    /// What came in place of a verdict: the text printed, or a few words such as `an overflow`.
    pub got: Option<String>,
    /// The cause: a panic message, the expression at fault, a program's stderr.
    pub detail: Option<String>,
    /// The judge input that fails, if that takes more than the case alone.
    pub input_file: Option<String>,
}
