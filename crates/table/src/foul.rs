//! The ways in which a player can forfeit.

use std::fmt;

use deduce_clue::{Prompt, Variant, View};

/// Why a player forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    pub(crate) cause: Cause,
    pub(crate) detail: String,
}

impl Fault {
    /// `detail` says what the player did, in one line.
    pub fn new(cause: Cause, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into() }
    }

    /// Adds all that the player's author needs to see what should have been sent.
    pub(crate) fn into_foul(self, view: &View<'_>, prompt: Prompt) -> Foul {
        Foul { seat: view.seat(), cause: self.cause, explanation: self.explain(view, prompt) }
    }

    fn explain(&self, view: &View<'_>, prompt: Prompt) -> String {
        if view.variant() == Variant::Speed {
            let hand: Vec<&str> = view.hand().iter().map(|card| card.name()).collect();
            let asked = if let Prompt::Show { theory, .. } = prompt {
                format!(", asked for {theory}")
            } else {
                String::new()
            };
            return format!("{self}. Player {}, holding {}{asked}", view.seat(), hand.join(", "));
        }
        let roll = match prompt {
            Prompt::Move(roll) => format!(", roll {roll}"),
            _ => String::new(),
        };
        let choices: Vec<String> = view.choices(prompt).iter().map(ToString::to_string).collect();
        format!("{self}. State {}, player {}{roll}. Legal: {}", view.state(), view.seat(), choices.join(" "))
    }
}

/// A forfeit, as the referee recorded it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Foul {
    /// Who forfeited.
    pub seat: usize,
    /// The kind of fault.
    pub cause: Cause,
    /// What was sent, the rule that it broke, the position and the legal choices, in one line.
    pub explanation: String,
}
