//! The bots as the pages offer them.

use deduce_clue::{BotKind, Variant};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Opponent {
    pub name: &'static str,
    /// `easy`, `medium` or `hard`.
    pub level: &'static str,
    /// How it plays, in a line.
    pub about: &'static str,
}

/// Weakest first.
pub(super) fn opponents(variant: Variant) -> Vec<Opponent> {
    let opponent = |&kind: &BotKind| {
        let (level, about) = match (kind, variant) {
            (BotKind::Random, Variant::Race) => ("easy", "wanders about."),
            (BotKind::Sensible, Variant::Race) => {
                ("medium", "enters a new room when it can, and never plans.")
            }
            (BotKind::Planner, _) => ("hard", "takes the best route."),
            (BotKind::Champion, Variant::Race) => ("hard", "takes the best route, and blocks your doors."),
            (BotKind::Random, _) => ("easy", "asks about anything."),
            (BotKind::Sensible, _) => ("easy", "crosses off the cards that it is shown, and no more."),
            (BotKind::Leech, _) => ("easy", "copies any suggestion that nobody could answer."),
            (BotKind::Bluffer, _) => ("medium", "misses no deduction, and often names its own cards."),
            (BotKind::Tracker, _) => ("medium", "misses no deduction, and asks honestly."),
            _ => ("hard", "also reads your questions, and knows when to risk an accusation."),
        };
        Opponent { name: kind.name(), level, about }
    };
    BotKind::ALL.iter().filter(|kind| kind.plays(variant)).map(opponent).collect()
}
