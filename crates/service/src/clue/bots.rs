//! The bots as the pages offer them: by level to players, and by name to those who watch.

use deduce_clue::{BotKind, Strength, Variant};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

#[derive(Debug, Serialize, TS)]
pub struct Opponent {
    pub name: &'static str,
    pub level: Level,
    /// Whether it is the one that plays when its level is chosen.
    pub stands_for_level: bool,
}

pub(super) fn level(kind: BotKind) -> Level {
    match kind {
        BotKind::Random | BotKind::Rival(Strength::Easy) => Level::Easy,
        BotKind::Sensible | BotKind::Leech | BotKind::Rival(Strength::Medium) => Level::Medium,
        BotKind::Champion | BotKind::Rival(Strength::Expert) => Level::Expert,
        _ => Level::Hard,
    }
}

/// Those that stand for the levels come weakest first.
pub(super) fn opponents(variant: Variant) -> Vec<Opponent> {
    let opponent = |&kind: &BotKind| Opponent {
        name: kind.name(),
        level: level(kind),
        stands_for_level: variant == Variant::Race || matches!(kind, BotKind::Rival(_)),
    };
    BotKind::ALL.iter().chain(&BotKind::RIVALS).filter(|kind| kind.plays(variant)).map(opponent).collect()
}
