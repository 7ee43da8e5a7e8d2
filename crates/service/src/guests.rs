//! What a guest may ask: no more than the page that their link names needs.

use crate::{Grant, Request, clue};

impl Grant {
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
