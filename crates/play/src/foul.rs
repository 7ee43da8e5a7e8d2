//! The ways in which a player can forfeit.

use std::fmt;

use deduce_clue::{Action, Illegal, Prompt, View};

/// Why a player forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It broke a rule of the game.
    Illegal,
    /// It sent something that is not part of the protocol.
    Nonsense,
    /// It did not answer in time.
    Timeout,
    /// It left, or never came.
    Disconnected,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Self] = &[Self::Illegal, Self::Nonsense, Self::Timeout, Self::Disconnected];
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Illegal => "illegal",
            Self::Nonsense => "nonsense",
            Self::Timeout => "timeout",
            Self::Disconnected => "disconnected",
        })
    }
}

/// A seat's failure to answer properly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    cause: Cause,
    detail: String,
    pub(crate) broken_rule: Option<Illegal>,
    is_unstarted: bool,
    is_ours: bool,
}

impl Fault {
    /// `detail` says what the player did, in one line.
    pub fn new(cause: Cause, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into(), broken_rule: None, is_unstarted: false, is_ours: false }
    }

    /// That of a program that could not be started.
    pub fn unstarted(detail: impl Into<String>) -> Self {
        Self { is_unstarted: true, ..Self::new(Cause::Disconnected, detail) }
    }

    /// The referee's own trouble, which must end the run and never count against a player.
    pub fn ours(detail: impl Into<String>) -> Self {
        Self { is_ours: true, ..Self::new(Cause::Disconnected, detail) }
    }

    /// Fails for the referee's own trouble.
    pub fn check_blame(&self) -> std::io::Result<()> {
        if self.is_ours { Err(std::io::Error::other(self.detail.clone())) } else { Ok(()) }
    }

    /// Whether it is that of a program that could not be started.
    pub fn is_unstarted(&self) -> bool {
        self.is_unstarted
    }

    /// The kind of fault.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// That of an action which breaks `rule`.
    pub fn illegal(action: Action, rule: Illegal) -> Self {
        Self { broken_rule: Some(rule), ..Self::new(Cause::Illegal, format!("sent `{action}`: {rule}")) }
    }

    /// The rule of Clue that was broken, if one was.
    pub fn broken_rule(&self) -> Option<Illegal> {
        self.broken_rule
    }

    /// Adds all that the player's author needs to see what should have been sent.
    pub fn into_foul(self, view: &View<'_>, prompt: Prompt) -> Foul {
        Foul::new(view.seat(), self.explain(view, prompt), self)
    }

    fn explain(&self, view: &View<'_>, prompt: Prompt) -> String {
        let seat = view.seat();
        let choices = || view.choices(prompt).iter().map(Action::to_string).collect::<Vec<_>>().join(" ");
        let hand = || view.hand().iter().map(|card| card.name()).collect::<Vec<_>>().join(", ");
        match prompt {
            Prompt::Declare => format!("{self}. State {}, player {seat}. Legal: {}", view.state(), choices()),
            Prompt::Move(roll) => {
                format!("{self}. State {}, player {seat}, roll {roll}. Legal: {}", view.state(), choices())
            }
            Prompt::Show { theory, .. } => {
                format!("{self}. Player {seat}, holding {}, asked for {theory}", hand())
            }
            // Suggestions and accusations are too many to list.
            _ => format!("{self}. Player {seat}, holding {}", hand()),
        }
    }
}

/// A forfeit, as the referee recorded it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    /// Who forfeited.
    pub seat: usize,
    /// The kind of fault.
    pub cause: Cause,
    /// What was sent, the rule that it broke, the position and the legal choices, in one line.
    pub explanation: String,
    /// What went wrong, without the position.
    pub fault: Fault,
}

impl Foul {
    /// That of `seat`, for `fault`.
    pub fn new(seat: usize, explanation: String, fault: Fault) -> Self {
        Self { seat, cause: fault.cause, explanation, fault }
    }
}
