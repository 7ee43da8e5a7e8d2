//! The log: one whole game on each line, as JSON, with all that is needed to replay it.

use deduce_clue::{Board, Event, Game, Roll};
use serde::{Deserialize, Serialize};

use crate::{Cause, Foul, Match, printable};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    game: String,
    seed: u64,
    number: u64,
    players: Vec<String>,
    winner: Option<usize>,
    board: Vec<String>,
    events: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry {
    Move { seat: usize, roll: u8, to: String },
    Forfeit { seat: usize, cause: Cause, explanation: String },
}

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

impl From<serde_json::Error> for LogError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            Self::CutOff
        } else {
            Self::Invalid(error.to_string().replace("at line 1 column", "at column"))
        }
    }
}

impl Match {
    /// The game as a line of a log, with its newline.
    pub fn log_line(&self) -> String {
        let mut fouls = self.fouls.iter().cloned();
        let entry =
            |event: &Event| match *event {
                Event::Moved { seat, roll, to } => {
                    Some(Entry::Move { seat, roll: roll.number(), to: to.to_string() })
                }
                Event::Forfeited { seat } => fouls
                    .next()
                    .map(|Foul { cause, explanation, .. }| Entry::Forfeit { seat, cause, explanation }),
                _ => None,
            };
        let line = Line {
            version: VERSION,
            game: "race".into(),
            seed: self.seed,
            number: self.number,
            players: self.names.clone(),
            winner: self.game.winner(),
            board: self.game.board().to_string().lines().map(str::to_owned).collect(),
            events: self.game.events().iter().filter_map(entry).collect(),
        };
        serde_json::to_string(&line).expect("plain data") + "\n"
    }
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
        #[serde(expecting = "a game as a JSON object")]
        struct Versioned {
            version: u64,
        }
        let line: Line = match serde_json::from_str::<Versioned>(text.trim_end())?.version {
            VERSION => serde_json::from_str(text)?,
            other => return Err(LogError::Version(other)),
        };
        let names = line.players.iter().map(|name| printable(name, 201)).collect();
        let mut table = Match::new(self.set_up(&line)?, names, line.seed, line.number);
        watch(&table);
        for (number, entry) in (1..).zip(line.events) {
            let event = entry.into_event(&mut table.fouls);
            let played = event.and_then(|event| table.game.replay(event).map_err(|rule| rule.to_string()));
            played.map_err(|cause| invalid(format_args!("event {number}"), cause))?;
            watch(&table);
        }
        if table.game.awaited().is_some() {
            return Err(invalid("events", "they stop before the game is over"));
        } else if table.game.winner() != line.winner {
            return Err(invalid("winner", "the events give another result"));
        }
        Ok(table)
    }

    fn set_up(&mut self, line: &Line) -> Result<Game, LogError> {
        let board = match self.board.take().filter(|(rows, _)| *rows == line.board) {
            Some((_, board)) => board,
            None => line.board.join("\n").parse().map_err(|cause| invalid("board", cause))?,
        };
        self.board = Some((line.board.clone(), board.clone()));
        if line.number == u64::MAX {
            return Err(invalid("number", "it is too large"));
        }
        match (line.game.to_lowercase().as_str(), line.players.len()) {
            ("race", 6) => Ok(Game::race(board)),
            ("race", _) => Err(invalid("players", "a race has six")),
            _ => Err(invalid("game", "expected race")),
        }
    }
}

impl Entry {
    fn into_event(self, fouls: &mut Vec<Foul>) -> Result<Event, String> {
        Ok(match self {
            Self::Move { seat, roll, to } => {
                let roll = Roll::new(roll).ok_or("a roll is 2 to 12, or 0")?;
                Event::Moved {
                    seat,
                    roll,
                    to: to.parse().map_err(|error| format!("the destination, {error}"))?,
                }
            }
            Self::Forfeit { seat, cause, explanation } => {
                fouls.push(Foul { seat, cause, explanation: printable(&explanation, 8192) });
                Event::Forfeited { seat }
            }
        })
    }
}
