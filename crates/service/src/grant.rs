//! What a link lets another device do: no more than the page that it names needs.

use crate::{Request, clue};

/// What somebody was invited to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    /// By its id.
    Table(String),
    /// Mastermind for two. A match is all in its link, so the service cannot tell one from another.
    Duel,
    /// By its name in its link.
    Puzzle(String),
}

impl Grant {
    /// For an address from its `#` on. Other pages cannot be shared.
    pub fn of_page(page: &str) -> Option<Self> {
        let (kind, name) = page.strip_prefix("#/")?.split_once('/')?;
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        match kind {
            "duel" => Some(Self::Duel),
            "clue" if is_plain => Some(Self::Table(name.into())),
            "puzzles" if is_plain => Some(Self::Puzzle(name.into())),
            _ => None,
        }
    }

    /// Whether its page asks such things.
    pub fn allows(&self, request: &Request) -> bool {
        use Request::*;
        match (self, request) {
            // By this call a page also finds that the service is back.
            (_, Palette(_)) => true,
            (_, Invite(page)) => Self::of_page(page).as_ref() == Some(self),
            (Self::Table(id), ClueAct(clue::Decision { visitor, .. }))
            | (Self::Table(id), ClueArrange(clue::Arranging { visitor, .. }))
            | (Self::Table(id), ClueLog(visitor)) => visitor.table == *id,
            (Self::Table(id), ClueTable(look)) => look.table() == id,
            (Self::Table(_), NotepadWhy(_) | NotepadReview(_) | NotepadTry(_)) => true,
            (Self::Table(_) | Self::Puzzle(_), NotepadOutline(_) | NotepadAnalyse(_)) => true,
            (Self::Puzzle(_), MastermindWrongReplies(_)) => true,
            (Self::Duel, MastermindGame(_) | MastermindHide(_) | MastermindCheck(_)) => true,
            (Self::Puzzle(name), Puzzle(seed) | PuzzlesOnPaper(crate::puzzles::Printing { seed, .. })) => {
                seed.name() == *name
            }
            _ => false,
        }
    }
}
