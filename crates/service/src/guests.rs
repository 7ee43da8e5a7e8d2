//! What somebody other than the owner may ask.

use crate::{Grant, Request};

impl Grant {
    /// Whether its page asks such things. A guest may ask no more.
    pub fn allows(&self, request: &Request) -> bool {
        use Request::*;
        match (self, request) {
            (_, Palette(_)) => true,
            (_, Invite(page)) => Self::of_page(page).as_ref() == Some(self),
            (Self::Table(id), ClueAct(_) | ClueArrange(_) | ClueLog(_) | ClueTable(_)) => {
                request.table() == Some(id)
            }
            (
                Self::Table(_),
                NotepadSeen(_) | NotepadHint(_) | NotepadWhy(_) | NotepadReview(_) | NotepadTry(_),
            ) => true,
            (Self::Table(_) | Self::Puzzle(_), NotepadOutline(_) | NotepadAnalyse(_)) => true,
            (Self::Puzzle(_), MastermindWrongReplies(_)) => true,
            (Self::Duel, MastermindGame(_) | MastermindHide(_) | MastermindCheck(_)) => true,
            (Self::Puzzle(name), Puzzle(seed)) => seed.name() == *name,
            (Self::Puzzle(name), PuzzlesOnPaper(sheet)) => {
                sheet.seed.name() == *name && sheet.words.is_built_in()
            }
            _ => false,
        }
    }
}

impl Request {
    /// Whether a public server answers it. One that serves the app leaves all thinking to the visitor's device.
    pub fn is_for_strangers(&self, has_app: bool) -> bool {
        use Request::*;
        match self {
            // These hold a map, and working out the moves on a strange one has no limit.
            ClueReplay(_) | ClueCheck(_) | ClueImport(_) => false,
            PuzzlesOnPaper(sheet) => !has_app && sheet.words.is_built_in(),
            ClueNew(new) => !has_app || new.waits,
            Ping(()) | Invite(_) | ClueTable(_) | ClueAct(_) | ClueArrange(_) | ClueClose(_) | ClueLog(_) => {
                true
            }
            _ => !has_app,
        }
    }
}
