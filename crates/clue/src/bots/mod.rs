//! The built-in players.

mod baselines;
mod chances;
mod charts;
pub(crate) mod league;
pub(crate) mod notes;
mod plan;
mod race;
mod racer;
mod rivals;
mod sleuth;

use std::fmt;

pub use self::rivals::{Casual, Strength};
use crate::{Action, Board, Prompt, Rng, Variant, View};

/// A player for one game.
///
/// ```
/// use deduce_clue::{Action, Board, Bot, Game, Prompt, View};
///
/// struct Hasty;
///
/// impl Bot for Hasty {
///     fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
///         view.choices(prompt)[0]
///     }
/// }
///
/// let game = Game::race(Board::classic());
/// assert_eq!(Hasty.act(&game.view(0), Prompt::Declare), Action::Roll);
/// ```
pub trait Bot: Send {
    /// Answers `prompt`, from what its seat can see.
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action;
}

/// The built-in players, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    /// Picks uniformly among its legal choices.
    Random,
    /// Does not plan ahead: it enters a new room when it can, or crosses off what it is shown.
    Sensible,
    /// Accuses with any suggestion that nobody refuted. It does not play the race.
    Leech,
    /// Complete logic and plain habits. It does not play the race.
    Tracker,
    /// Follows the exact best plan for a lone token. It plays the race only.
    Planner,
    /// The strongest player. It may improve between releases.
    Champion,
    /// Complete logic, and often names cards that it holds. It does not play the race.
    Bluffer,
    /// One of the pages' four levels. It does not play the race, and may change between releases.
    Rival(Strength),
}

impl BotKind {
    /// Every built-in player of the arena, weakest first.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Sensible,
        Self::Leech,
        Self::Tracker,
        Self::Bluffer,
        Self::Planner,
        Self::Champion,
    ];

    /// The pages' rivals in the games with cards, weakest first.
    pub const RIVALS: [Self; 4] = [
        Self::Rival(Strength::Easy),
        Self::Rival(Strength::Medium),
        Self::Rival(Strength::Hard),
        Self::Rival(Strength::Expert),
    ];

    /// The name that commands know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Sensible => "sensible",
            Self::Leech => "leech",
            Self::Tracker => "tracker",
            Self::Planner => "planner",
            Self::Champion => "champion",
            Self::Bluffer => "bluffer",
            Self::Rival(Strength::Easy) => "easy",
            Self::Rival(Strength::Medium) => "medium",
            Self::Rival(Strength::Hard) => "hard",
            Self::Rival(Strength::Expert) => "expert",
        }
    }

    /// Looks a player up by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().chain(Self::RIVALS).find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is meant for `variant`. In any other game it plays as `sensible`.
    pub fn plays(self, variant: Variant) -> bool {
        match self {
            Self::Planner => variant == Variant::Race,
            Self::Leech | Self::Tracker | Self::Bluffer | Self::Rival(_) => variant != Variant::Race,
            _ => true,
        }
    }

    /// Works out now what its first move in a race on `board` would, so that no clock runs meanwhile.
    /// It is done once for a board and its clones.
    pub fn prepare_race(self, board: &Board) {
        let charts = charts::RaceCharts::of(board);
        if matches!(self, Self::Planner | Self::Champion) {
            charts.plan();
        }
        if self == Self::Champion {
            charts.chances();
        }
    }

    /// A fresh player for one game.
    pub fn bot(self, rng: Rng) -> Box<dyn Bot> {
        Box::new(BuiltIn { kind: self, rng, logic: notes::Logic::default(), sleuth: None })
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
    logic: notes::Logic,
    sleuth: Option<Box<sleuth::Sleuth>>,
}

impl Bot for BuiltIn {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
        let rng = &mut self.rng;
        match (self.kind, view.variant()) {
            (BotKind::Random, Variant::Race) => race::random(view, prompt, rng),
            (BotKind::Planner, Variant::Race) => race::planner(view, prompt),
            (BotKind::Champion, Variant::Race) => racer::champion(view, prompt),
            (_, Variant::Race) => race::sensible(view, prompt, rng),
            (BotKind::Random, _) => baselines::random(view, prompt, rng),
            (BotKind::Leech, _) => baselines::leech(view, prompt, rng),
            (BotKind::Tracker, _) => baselines::tracker(view, prompt, &mut self.logic, rng),
            (BotKind::Champion, _) => {
                self.sleuth.get_or_insert_with(|| Box::new(sleuth::Sleuth::new())).act(view, prompt, rng)
            }
            (BotKind::Bluffer, _) => league::BLUFFER.act(view, prompt, &mut self.logic, rng),
            (BotKind::Rival(strength), _) => strength.act(view, prompt, &mut self.logic, rng),
            _ => baselines::sensible(view, prompt, rng),
        }
    }
}
