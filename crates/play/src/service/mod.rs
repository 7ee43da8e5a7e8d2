//! All that the pages can ask: a [`Request`] in, a [`Response`] out.
//!
//! The service serves the pages of the same build, and is not stable. How a request travels is the
//! business of an adapter. The pages' types in `web/js/service.d.ts` are generated from the types here.

pub mod clue;
mod host;
pub mod mastermind;
pub mod notepad;
mod typescript;

use deduce_clue::Board;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::clue::Tables;
pub use self::host::{Host, Invitation};
pub use self::typescript::typescript;
use crate::log::LogError;
use crate::stepped::Match;

/// Why a request was not carried out, in words for the person who made it.
#[derive(Debug)]
struct Refusal(String);

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

type Answer<T> = Result<T, Refusal>;

/// Declares each call once: its name, what it takes, what it gives, and the function that answers it.
macro_rules! calls {
    ($($(#[$doc:meta])* $call:ident($question:ty) -> $answer:ty = $handler:path;)*) => {
        #[derive(Debug, Deserialize, TS)]
        #[serde(tag = "call", content = "body", rename_all = "snake_case")]
        pub enum Request {
            $($(#[$doc])* $call($question),)*
        }

        /// The answer under the name of its request, or the reason for a refusal.
        #[derive(Debug, Serialize, TS)]
        #[serde(tag = "call", content = "body", rename_all = "snake_case")]
        #[allow(clippy::large_enum_variant, reason = "one is made at a time, and sent at once")]
        pub enum Response {
            $($call($answer),)*
            Refused(String),
        }

        impl Service {
            /// A refused request changes nothing.
            pub fn answer(&self, request: Request) -> Response {
                let answer = match request {
                    $(Request::$call(question) => $handler(self, question).map(Response::$call),)*
                };
                answer.unwrap_or_else(|Refusal(reason)| Response::Refused(reason))
            }
        }
    };
}

calls! {
    /// Takes the colours of a set, or nothing for the default ones.
    Palette(Option<Vec<String>>) -> Vec<mastermind::Color> = mastermind::palette;
    /// The colours from which a set can be made up.
    SetColors(()) -> Vec<&'static str> = mastermind::set_colors;
    MastermindGame(mastermind::Played) -> mastermind::Standing = mastermind::standing;
    /// The game code of a chosen secret.
    MastermindHide(mastermind::Hidden) -> String = mastermind::hide;
    /// Refuses a size, a row or a number of rows that cannot be. Replies that conflict are not refused.
    MastermindCheck(mastermind::Position) -> () = mastermind::check;
    MastermindWrongReplies(mastermind::Revealed) -> Vec<mastermind::Correction> = mastermind::wrong_replies;
    MastermindHint(mastermind::Position) -> mastermind::Verdict = mastermind::hint;
    MastermindReview(mastermind::Played) -> mastermind::Review = mastermind::review;

    NotepadEditions(()) -> notepad::Editions = notepad::editions;
    /// Takes a deck as it was typed.
    NotepadDeck(String) -> notepad::Deck = notepad::deck::read;
    /// Takes the bytes of a file, and gives it with every name in full.
    NotepadImport(Vec<u8>) -> notepad::Notepad = notepad::import;
    NotepadOutline(notepad::Notepad) -> notepad::Outline = notepad::outline;
    /// Gives the fewest entries, from the first on, that prove the solution.
    NotepadFirstCertain(notepad::Notepad) -> Option<usize> = notepad::first_certain;
    NotepadAnalyse(notepad::Notepad) -> notepad::Analysis = notepad::analyse;
    NotepadWhy(notepad::CellQuestion) -> notepad::CellReport = notepad::why;

    /// Takes the part of an address from the `#` on. Gives nothing if no other device can reach the pages.
    Invite(String) -> Option<Invitation> = invite;

    ClueLobby(()) -> clue::Lobby = clue::lobby;
    /// Gives the new table's id.
    ClueNew(clue::NewGame) -> String = clue::new_game;
    /// Takes a line of a log, and gives the id of a table that shows it.
    ClueReplay(String) -> String = clue::replay;
    /// Gives nothing if there is no such table.
    ClueTable(clue::Look) -> Option<clue::News> = clue::look;
    ClueAct(clue::Decision) -> () = clue::act;
    ClueArrange(clue::Arranging) -> () = clue::arrange;
    /// Deletes a table and its games.
    ClueClose(clue::Visitor) -> () = clue::close;
    /// Gives a table's finished games as the lines of a log.
    ClueLog(clue::Visitor) -> Vec<String> = clue::log;
}

fn invite(service: &Service, page: String) -> Answer<Option<Invitation>> {
    Ok(service.host.invitation(&page))
}

/// The most work that a request can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A move in a game, or a look at one.
    Slight,
    /// A search that ends in about a second.
    Moderate,
    /// Seconds, and much memory.
    Heavy,
}

impl Request {
    /// For an adapter that keeps quick requests from waiting behind slow ones.
    pub fn effort(&self) -> Effort {
        match self {
            Self::NotepadAnalyse(notepad)
            | Self::NotepadFirstCertain(notepad)
            | Self::NotepadWhy(notepad::CellQuestion { notepad, .. }) => {
                if notepad.is_larger_than_any_edition() { Effort::Heavy } else { Effort::Moderate }
            }
            Self::MastermindHint(_) | Self::MastermindReview(_) | Self::ClueNew(_) => Effort::Moderate,
            _ => Effort::Slight,
        }
    }
}

impl Response {
    /// Whether this tells a page that is at `revision` of a table nothing new. An adapter then waits for
    /// [`Host::announce`], or for [`clue::LONGEST_WAIT`], and asks again.
    pub fn is_old_news(&self, revision: Option<u32>) -> bool {
        matches!(self, Self::ClueTable(Some(news)) if Some(news.revision) == revision)
    }
}

/// Keeps the open games of Clue. Mastermind games and notepads are kept by the pages, and sent whole.
///
/// It may be asked from several threads at once, and a slow answer holds up only its own table.
pub struct Service {
    board: Board,
    host: Box<dyn Host>,
    tables: Tables,
}

impl Service {
    /// New games of Clue are played on `board`.
    pub fn new(board: Board, host: impl Host + 'static) -> Self {
        Self { board, host: Box::new(host), tables: Tables::default() }
    }

    /// Shows a game that is refereed elsewhere to anybody who looks. Call it as the game begins and goes on.
    pub fn show(&self, game: &Match) {
        self.tables.show(game, self.host.as_ref());
    }

    /// Makes the table `id` what [`Host::store_table`] was given, unless it is that already.
    pub fn restore_table(&self, id: &str, text: &str) -> Result<(), LogError> {
        self.tables.restore(id, text)
    }
}
