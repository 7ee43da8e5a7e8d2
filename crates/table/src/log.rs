//! The log: one whole game on each line, as JSON, with all that is needed to replay it.

use deduce_clue::{Action, Board, Card, CardError, Deal, Event, Game, Roll, Theory, Variant};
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solution: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hands: Vec<Vec<String>>,
    events: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry {
    Move { seat: usize, roll: u8, to: String },
    Suggestion { by: usize, cards: Vec<String>, refuted_by: Option<usize>, shown: Option<String> },
    Accusation { by: usize, cards: Vec<String>, correct: bool },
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

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn cards(names: &[String]) -> Result<Vec<Card>, CardError> {
    names.iter().map(|name| name.parse()).collect()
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
                Event::Suggested { by, theory, refuted_by, shown } => Some(Entry::Suggestion {
                    by,
                    cards: names(&theory.cards()),
                    refuted_by,
                    shown: shown.map(|card| card.to_string()),
                }),
                Event::Accused { by, theory, correct } => {
                    Some(Entry::Accusation { by, cards: names(&theory.cards()), correct })
                }
                _ => None,
            };
        let line = Line {
            version: VERSION,
            game: self.game.variant().name().into(),
            seed: self.seed,
            number: self.number,
            players: self.names.clone(),
            winner: self.game.winner(),
            board: self
                .game
                .board()
                .to_string()
                .lines()
                .filter(|_| self.game.variant() != Variant::Speed)
                .map(str::to_owned)
                .collect(),
            solution: self.game.deal().map_or_else(Vec::new, |deal| names(&deal.solution().cards())),
            hands: self.game.deal().iter().flat_map(|deal| deal.hands()).map(|hand| names(hand)).collect(),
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
        if text.trim() == "{" || text.trim_end().contains('\r') {
            return Err(LogError::Invalid(
                "a log has one whole game on each line, and lines end in LF or CRLF".into(),
            ));
        }
        let line: Line = match serde_json::from_str::<Versioned>(text.trim_end())?.version {
            VERSION => serde_json::from_str(text)?,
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
