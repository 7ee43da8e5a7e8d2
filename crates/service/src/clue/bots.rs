//! The bots as the pages offer them.

use deduce_clue::{BotKind, Variant};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Opponent {
    pub name: &'static str,
    pub level: Level,
    pub style: Style,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

/// How it plays.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Style {
    Wanders,
    EntersNewRooms,
    TakesBestRoute,
    BlocksDoors,
    AsksAnything,
    CrossesOff,
    Copies,
    Bluffs,
    Deduces,
    ReadsQuestions,
}

/// Weakest first.
pub(super) fn opponents(variant: Variant) -> Vec<Opponent> {
    let opponent = |&kind: &BotKind| {
        let (level, style) = match (kind, variant) {
            (BotKind::Random, Variant::Race) => (Level::Easy, Style::Wanders),
            (BotKind::Sensible, Variant::Race) => (Level::Medium, Style::EntersNewRooms),
            (BotKind::Planner, _) => (Level::Hard, Style::TakesBestRoute),
            (BotKind::Champion, Variant::Race) => (Level::Hard, Style::BlocksDoors),
            (BotKind::Random, _) => (Level::Easy, Style::AsksAnything),
            (BotKind::Sensible, _) => (Level::Easy, Style::CrossesOff),
            (BotKind::Leech, _) => (Level::Easy, Style::Copies),
            (BotKind::Bluffer, _) => (Level::Medium, Style::Bluffs),
            (BotKind::Tracker, _) => (Level::Medium, Style::Deduces),
            _ => (Level::Hard, Style::ReadsQuestions),
        };
        Opponent { name: kind.name(), level, style }
    };
    BotKind::ALL.iter().filter(|kind| kind.plays(variant)).map(opponent).collect()
}
