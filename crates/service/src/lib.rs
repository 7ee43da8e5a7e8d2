//! All that the pages can ask: a [`Request`] in, a [`Response`] out.
//!
//! The service serves the pages of the same build. How a request travels is the
//! business of an adapter. The pages' types in `web/js/service.d.ts` are generated from the types here.
//!
//! It answers with facts, and never with sentences: the pages make those from their catalogue. For a sheet to print, they
//! send it.

#![allow(missing_docs, reason = "a field is explained only where its name does not say it all")]

pub mod clue;
mod grant;
mod guests;
mod host;
pub mod mastermind;
pub mod notepad;
pub mod puzzles;
mod refusal;
mod typescript;

use deduce_answers::mastermind::{RankingJson, ReviewJson};
use deduce_answers::puzzle::ExplanationJson;
use deduce_answers::review::{ClueReview, Reviewed};
use deduce_clue::Board;
pub use deduce_clue::Limits;
use deduce_clue::notepad::{Deck, Fix, Sheet};
use deduce_play::{LogError, Match};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::clue::Tables;
pub use self::grant::Grant;
pub use self::host::{Host, Invitation, Reach};
use self::refusal::Answer;
pub use self::refusal::Refusal;
pub use self::typescript::generated_files;

/// Declares each call once: its name, what it takes, what it gives, the function that answers it, and the most work
/// that it can be.
macro_rules! calls {
    ($($(#[$doc:meta])* $call:ident($question:ty) -> $answer:ty = $handler:path, $workload:ident;)*) => {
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
            Refused(Refusal),
        }

        /// The name of a request.
        #[derive(Clone, Copy, Serialize)]
        #[serde(rename_all = "snake_case")]
        enum Call {
            $($call,)*
        }

        const WORKLOADS: &[(Call, Workload)] = &[$((Call::$call, Workload::$workload),)*];

        impl Request {
            fn most_work(&self) -> Workload {
                match self {
                    $(Self::$call(_) => Workload::$workload,)*
                }
            }
        }

        impl Service {
            /// A refused request changes nothing.
            pub fn answer(&self, request: Request, limits: &Limits) -> Response {
                let (context, workload) = (Context { service: self, limits }, request.most_work());
                let answer = match request {
                    $(Request::$call(question) => $handler(context, question).map(Response::$call),)*
                };
                // Only heavy calls heed a stop. They change nothing, and what they then give is worthless.
                let is_cut_short = workload == Workload::Heavy && limits.is_stopped();
                if is_cut_short { Err(Refusal::TooMuchWork) } else { answer }.unwrap_or_else(Response::Refused)
            }
        }
    };
}

calls! {
    /// By this a page finds that the service is back.
    Ping(()) -> () = ping, Slight;

    /// Takes the colours of a set, or nothing for the default ones.
    Palette(Option<Vec<String>>) -> Vec<mastermind::Color> = mastermind::palette, Slight;
    MastermindGame(mastermind::GameSoFar) -> mastermind::GameState = mastermind::game_state, Slight;
    MastermindDaily(mastermind::Day) -> String = mastermind::daily, Slight;
    /// The game code of a chosen secret.
    MastermindHide(mastermind::Hidden) -> String = mastermind::hide, Slight;
    /// Refuses a size, a row or a number of rows that cannot be. Replies that conflict are not refused.
    /// Gives the guesses that such a game usually allows.
    MastermindCheck(mastermind::Position) -> usize = mastermind::check, Slight;
    MastermindWrongReplies(mastermind::Revealed) -> Vec<mastermind::CorrectionJson> = mastermind::wrong_replies, Slight;
    MastermindHint(mastermind::Position) -> mastermind::Verdict = mastermind::hint, Moderate;
    MastermindBestGuesses(mastermind::Position) -> Option<RankingJson> = mastermind::best_guesses, Moderate;
    /// The fewest guesses that beat a codemaker who dodges.
    MastermindFewestToCatch(mastermind::Size) -> Option<usize> = mastermind::fewest_to_catch, Moderate;
    MastermindPar(mastermind::Size) -> usize = mastermind::par, Slight;
    MastermindReview(mastermind::GameSoFar) -> ReviewJson = mastermind::review, Moderate;
    MastermindExplain(mastermind::Position) -> ExplanationJson = mastermind::explain, Moderate;

    Puzzle(puzzles::PuzzleSeed) -> puzzles::AnyPuzzle = puzzles::first, Moderate;
    /// Gives HTML.
    PuzzlesOnPaper(puzzles::Printing) -> String = puzzles::on_paper, Heavy;

    NotepadEditions(()) -> notepad::Editions = notepad::editions, Slight;
    /// Takes a deck as it was typed.
    NotepadDeck(String) -> Deck = notepad::deck::read, Slight;
    /// Takes the text of a file, and gives it with every name in full.
    NotepadImport(String) -> Sheet = notepad::import, Slight;
    /// Gives the text of a file, in which the entries that do not count are marked, so that it opens anywhere.
    NotepadExport(Sheet) -> String = notepad::export, Slight;
    NotepadOutline(Sheet) -> notepad::Outline = notepad::outline, Slight;
    /// Gives the fewest entries, from the first on, that prove the solution.
    NotepadFirstCertain(Sheet) -> Option<usize> = notepad::first_certain, Heavy;
    NotepadAnalyse(Sheet) -> notepad::Findings = notepad::analyse, Heavy;
    /// Gives the marks that take no reasoning.
    NotepadSeen(Sheet) -> Vec<deduce_answers::steps::PencilMark> = notepad::hints::seen, Slight;
    NotepadHint(notepad::hints::Marked) -> notepad::hints::NotepadHint = notepad::hints::hint, Heavy;
    NotepadWhy(notepad::CellQuestion) -> notepad::CellAnswer = notepad::why, Heavy;
    /// Gives the likeliest single changes that end a contradiction.
    NotepadFixes(Sheet) -> Vec<Fix> = notepad::fixes, Heavy;
    NotepadReview(Reviewed) -> Option<ClueReview> = notepad::review::review, Heavy;
    /// Gives the bits that a suggestion can be expected to tell.
    NotepadTry(notepad::review::Tried) -> f64 = notepad::review::expected_bits, Heavy;

    /// Takes the part of an address from the `#` on. Gives nothing if no other device can reach the pages.
    Invite(String) -> Option<Invitation> = invite, Slight;

    ClueLobby(()) -> clue::Lobby = clue::lobby, Slight;
    /// Asking again opens no second table.
    ClueNew(clue::NewGame) -> () = clue::new_game, Moderate;
    /// Takes a line of a log, and gives the id of a table that shows it.
    ClueReplay(String) -> String = clue::replay, Slight;
    /// Gives nothing if there is no such table.
    ClueTable(clue::Look) -> Option<clue::News> = clue::look, Slight;
    ClueAct(clue::Decision) -> () = clue::act, Slight;
    ClueArrange(clue::Arranging) -> () = clue::arrange, Slight;
    /// Deletes a table and its games.
    ClueClose(clue::Visitor) -> () = clue::close, Slight;
    /// Gives a table's finished games as the lines of a log.
    ClueLog(clue::Visitor) -> Vec<String> = clue::log, Slight;
    /// Gives a table as it is stored, if the visitor is its host.
    ClueExport(clue::Visitor) -> Option<String> = clue::backup::export, Slight;
    /// Refuses a table with any damage. Gives its host's key, if it has people.
    ClueCheck(clue::backup::TableCopy) -> Option<clue::Key> = clue::backup::check, Slight;
    ClueImport(clue::backup::TableCopy) -> () = clue::backup::import, Slight;
}

/// What a call is answered from.
#[derive(Clone, Copy)]
struct Context<'a> {
    service: &'a Service,
    limits: &'a Limits,
}

fn ping(_: Context<'_>, (): ()) -> Answer<()> {
    Ok(())
}

fn invite(Context { service, .. }: Context<'_>, page: String) -> Answer<Option<Invitation>> {
    Ok(Grant::of_page(&page).and_then(|grant| service.host.invitation(&page, &grant)))
}

/// The most work that a request can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// A move in a game, or a look at one.
    Slight,
    /// A search that ends in about a second.
    Moderate,
    /// Seconds, and much memory.
    Heavy,
}

impl Request {
    /// The id of the table that it is about, if any.
    pub fn table(&self) -> Option<&str> {
        match self {
            Self::ClueNew(clue::NewGame { table, .. })
            | Self::ClueCheck(clue::backup::TableCopy { table, .. })
            | Self::ClueImport(clue::backup::TableCopy { table, .. }) => Some(table),
            Self::ClueTable(look) => Some(look.table()),
            Self::ClueAct(clue::Decision { visitor, .. })
            | Self::ClueArrange(clue::Arranging { visitor, .. })
            | Self::ClueClose(visitor)
            | Self::ClueLog(visitor)
            | Self::ClueExport(visitor) => Some(&visitor.table),
            _ => None,
        }
    }

    /// For an adapter that keeps quick requests from waiting behind slow ones.
    pub fn workload(&self) -> Workload {
        match self {
            Self::NotepadAnalyse(sheet)
            | Self::NotepadFirstCertain(sheet)
            | Self::NotepadFixes(sheet)
            | Self::NotepadHint(notepad::hints::Marked { notepad: sheet, .. })
            | Self::NotepadReview(Reviewed { notepad: sheet, .. })
            | Self::NotepadTry(notepad::review::Tried { notepad: sheet, .. })
            | Self::NotepadWhy(notepad::CellQuestion { notepad: sheet, .. })
                if notepad::is_of_an_ordinary_game(sheet) =>
            {
                Workload::Moderate
            }
            _ => self.most_work(),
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

    pub fn has_table(&self, id: &str) -> bool {
        self.tables.has(id)
    }

    /// Shows a game that is refereed elsewhere to anybody who looks. Call it as the game begins and goes on.
    pub fn show(&self, game: &Match) {
        self.tables.show(game, self.host.as_ref());
    }

    /// Makes the table `id` what [`Host::store_table`] was given, unless it is that already. Gives the number of its
    /// earlier games that are cut off or damaged, and so left out.
    pub fn restore_table(&self, id: &str, text: &str) -> Result<usize, LogError> {
        self.tables.restore(id, text)
    }

    /// Lets go of the table `id`, which has been deleted from where it was stored, or will be restored when it is wanted.
    pub fn forget_table(&self, id: &str) {
        self.tables.forget(id);
    }
}
