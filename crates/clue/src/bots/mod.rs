//! The built-in players.

mod chances;
mod plan;
mod race;
mod racer;

use std::fmt;

pub(crate) use chances::Chances;
pub(crate) use plan::Plan;

use crate::{Action, Prompt, Rng, View};

/// A player for one game.
pub trait Bot: Send {
    /// Answers `prompt`, from what its seat can see.
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action;
}

/// The built-in players, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotKind {
    /// Picks uniformly among its legal choices.
    Random,
    /// Enters a new room when it can, and does not plan ahead.
    Sensible,
    /// Follows the exact best plan for a lone token. It plays the race only.
    Planner,
    /// The strongest player. It may improve between releases.
    Champion,
}

impl BotKind {
    /// Every built-in player, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Sensible, Self::Planner, Self::Champion];

    /// The name that commands know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Sensible => "sensible",
            Self::Planner => "planner",
            Self::Champion => "champion",
        }
    }

    /// Looks a player up by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// A fresh player for one game.
    pub fn bot(self, rng: Rng) -> Box<dyn Bot> {
        Box::new(BuiltIn { kind: self, rng })
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

struct BuiltIn {
    kind: BotKind,
    rng: Rng,
}

impl Bot for BuiltIn {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
        match self.kind {
            BotKind::Random => race::random(view, prompt, &mut self.rng),
            BotKind::Sensible => race::sensible(view, prompt, &mut self.rng),
            BotKind::Planner => race::planner(view, prompt),
            BotKind::Champion => racer::champion(view, prompt),
        }
    }
}
