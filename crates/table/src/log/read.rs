//! Reads a line of a log, and checks it by playing it again.

use deduce_clue::{Action, Board, Card, CardError, Deal, Event, Game, Roll, Theory, Variant};
use serde::Deserialize;

use super::{Entry, Line, VERSION};
use crate::{Foul, Match, printable};

/// Why a line of a log does not give a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogError {
    #[error("the line is cut off")]
    CutOff,
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u64),
    #[error("{0}")]
    Invalid(String),
}

fn invalid(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> LogError {
    LogError::Invalid(format!("{place}: {cause}"))
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, LogError> {
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => LogError::CutOff,
        false => LogError::Invalid(error.to_string().replace("at line 1 column", "at column")),
    })
}

fn cards(names: &[String]) -> Result<Vec<Card>, CardError> {
    names.iter().map(|name| name.parse()).collect()
}

/// Lowercases every key, and the values of `type` and `cause`, which serde matches exactly. Nothing moves,
/// so an error keeps its column.
fn fold_keywords(text: &str) -> String {
    let mut folded = text.to_owned();
    let mut opened = None;
    let mut escaped = false;
    let mut is_keyword = false;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, opened) {
            _ if escaped => escaped = false,
            (b'\\', _) => escaped = true,
            (b'"', None) => opened = Some(at + 1),
            (b'"', Some(start)) => {
                let is_key = text[at + 1..].trim_start().starts_with(':');
                if is_key || is_keyword {
                    folded[start..at].make_ascii_lowercase();
                }
                is_keyword = is_key && matches!(&folded[start..at], "type" | "cause");
                opened = None;
            }
            _ => {}
        }
    }
    folded
}

/// Replays the lines of a log.
#[derive(Clone, Debug, Default)]
pub struct LogReader {
    /// The last map, which the next game most likely has too.
    board: Option<(Vec<String>, Board)>,
}

impl LogReader {
    /// Checks every move of a logged game again, calling `watch` at the start and after each event.
    pub fn replay(&mut self, text: &str, watch: &mut dyn FnMut(&Match)) -> Result<Match, LogError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a whole game on each line, as a JSON object")]
        struct Versioned {
            version: u64,
        }
        if text.trim_end().contains('\r') {
            return Err(LogError::Invalid(
                "a log has one whole game on each line, and lines end in LF or CRLF".into(),
            ));
        }
        let text = fold_keywords(text.trim_end());
        let line: Line = match from_json::<Versioned>(&text)?.version {
            VERSION => from_json(&text)?,
            other => return Err(LogError::Version(other)),
        };
        let names = line.players.iter().map(|name| printable(name, 201)).collect();
        let mut table = Match {
            game: self.set_up(&line)?,
            names,
            seed: line.seed,
            number: line.number,
            fouls: Vec::new(),
        };
        watch(&table);
        for (number, entry) in (1..).zip(line.events) {
            let event = entry.into_event(&mut table.fouls);
            let played = event.and_then(|event| Ok(table.game.replay(event)?));
            played.map_err(|cause| invalid(format_args!("event {number}"), cause))?;
            watch(&table);
        }
        // A game that runs out of rounds ends with passes, which are not recorded.
        while table.game.apply(Action::Pass, || Roll::NONE).is_ok() {}
        if table.game.awaited().is_some() {
            return Err(invalid("events", "they stop before the game is over"));
        } else if table.game.winner() != line.winner {
            return Err(invalid("winner", "the events give another result"));
        }
        Ok(table)
    }

    fn set_up(&mut self, line: &Line) -> Result<Game, LogError> {
        let deal = || {
            Deal::new(
                Theory::new(&cards(&line.solution)?)?,
                line.hands.iter().map(|hand| cards(hand)).collect::<Result<_, _>>()?,
            )
        };
        let deal = || deal().map_err(|cause| invalid("solution and hands", cause));
        let game = match Variant::named(&line.game) {
            Some(Variant::Race) => Game::race(self.board(&line.board)?),
            Some(Variant::Full) => Game::full(self.board(&line.board)?, deal()?),
            Some(Variant::Speed) => Game::speed(deal()?),
            _ => return Err(invalid("game", "expected race, full or speed")),
        };
        if line.players.len() != game.players() {
            return Err(invalid("players", format_args!("this game has {}", game.players())));
        }
        if line.number == u64::MAX { Err(invalid("number", "it is too large")) } else { Ok(game) }
    }

    fn board(&mut self, rows: &[String]) -> Result<Board, LogError> {
        let board = match self.board.take().filter(|(known, _)| known == rows) {
            Some((_, board)) => board,
            None => rows.join("\n").parse().map_err(|cause| invalid("board", cause))?,
        };
        Ok(self.board.insert((rows.to_vec(), board)).1.clone())
    }
}

impl Entry {
    fn into_event(self, fouls: &mut Vec<Foul>) -> Result<Event, Box<dyn std::error::Error>> {
        Ok(match self {
            Self::Move { seat, roll, to } => {
                let roll = Roll::new(roll).ok_or("a roll is 2 to 12, or 0")?;
                Event::Moved {
                    seat,
                    roll,
                    to: to.parse().map_err(|error| format!("the destination, {error}"))?,
                }
            }
            Self::Suggestion { by, cards: named, refuted_by, shown } => Event::Suggested {
                by,
                theory: Theory::new(&cards(&named)?)?,
                refuted_by,
                shown: shown.map(|name| name.parse()).transpose()?,
            },
            Self::Accusation { by, cards: named, correct } => {
                Event::Accused { by, theory: Theory::new(&cards(&named)?)?, correct }
            }
            Self::Forfeit { seat, cause, explanation } => {
                fouls.push(Foul { seat, cause, explanation: printable(&explanation, 8192) });
                Event::Forfeited { seat }
            }
        })
    }
}
