//! A line of a log: a finished game, which is checked by playing its events again.

use std::error::Error;

use deduce_clue::{Action, Event, Roll};
use deduce_json::AnyCase;
use serde::{Deserialize, Serialize};

use super::header::{Header, LastMap, read_theory, write_cards};
use super::{Forfeit, LogError, LogPlace, read_keys};
use crate::foul::Foul;
use crate::stepped::Match;

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    header: Header,
    events: Vec<LoggedEvent>,
}

/// Read apart from the header: read as one, an error would lose its column.
#[derive(Deserialize)]
struct Events {
    events: Vec<AnyCase<LoggedEvent>>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum LoggedEvent {
    Move { seat: usize, roll: u8, to: String },
    Suggestion { by: usize, cards: Vec<String>, refuted_by: Option<usize>, shown: Option<String> },
    Accusation { by: usize, cards: Vec<String>, correct: bool },
    Forfeit(Forfeit),
}

impl LoggedEvent {
    fn of(event: Event, fouls: &[Foul]) -> Option<Self> {
        Some(match event {
            Event::Moved { seat, roll, to } => Self::Move { seat, roll: roll.number(), to: to.to_string() },
            Event::Suggested { by, theory, refuted_by, shown } => {
                let shown = shown.map(|card| card.to_string());
                Self::Suggestion { by, cards: write_cards(&theory.cards()), refuted_by, shown }
            }
            Event::Accused { by, theory, correct } => {
                Self::Accusation { by, cards: write_cards(&theory.cards()), correct }
            }
            Event::Forfeited { seat } => Self::Forfeit(fouls.iter().find(|foul| foul.seat == seat)?.into()),
        })
    }

    fn replay(self, played: &mut Match) -> Result<(), Box<dyn Error>> {
        let event = match self {
            Self::Move { seat, roll, to } => {
                let roll = Roll::new(roll).ok_or("a roll is 2 to 12, or 0")?;
                let to = to.parse().map_err(|error| format!("the destination, {error}"))?;
                Event::Moved { seat, roll, to }
            }
            Self::Suggestion { by, cards, refuted_by, shown } => {
                let shown = shown.map(|name| name.parse()).transpose()?;
                Event::Suggested { by, theory: read_theory(&cards)?, refuted_by, shown }
            }
            Self::Accusation { by, cards, correct } => {
                Event::Accused { by, theory: read_theory(&cards)?, correct }
            }
            Self::Forfeit(forfeit) => {
                return Ok(played.penalise_again(forfeit.into())?);
            }
        };
        Ok(played.replay(event)?)
    }
}

impl Match {
    /// The game as a line of a log, with its newline. Only a finished game can be read back from it.
    pub fn log_line(&self) -> String {
        let events = self.game().events().iter().filter_map(|&event| LoggedEvent::of(event, self.fouls()));
        let line = Line { header: Header::of(self), events: events.collect() };
        serde_json::to_string(&line).expect("plain data") + "\n"
    }
}

/// Replays the lines of a log.
///
/// ```
/// use deduce_clue::{Board, BotKind, Variant};
/// use deduce_play::{LogReader, Match};
///
/// let mut played = Match::new(Variant::Speed, &Board::classic(), vec!["bot".into(); 3], 7, 0)?;
/// let mut seats: Vec<_> = (0..3).map(|seat| played.built_in(BotKind::Tracker, seat)).collect();
/// played.play(&mut seats, &mut |_| {});
/// let replayed = LogReader::default().replay(&played.log_line(), &mut |_| {})?;
/// assert_eq!(replayed.game().events(), played.game().events());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LogReader {
    last_map: LastMap,
}

impl LogReader {
    /// Checks every move of a logged game again, calling `watch` at the start and after each event.
    pub fn replay(&mut self, text: &str, watch: &mut dyn FnMut(&Match)) -> Result<Match, LogError> {
        // Joining two files leaves the second one's byte order mark at the start of a line.
        let text = text.trim_start_matches('\u{feff}').trim_end();
        if text.contains('\r') {
            return Err(LogError::NotOneLine);
        }
        let header = Header::read(text)?;
        let Events { events } = read_keys(text)?;
        let mut played = header.start(&mut self.last_map)?;
        watch(&played);
        for (number, AnyCase(entry)) in (1..).zip(events) {
            entry.replay(&mut played).map_err(|cause| LogError::at(LogPlace::Event(number), cause))?;
            watch(&played);
        }
        // A game that runs out of rounds ends with passes, which are not recorded.
        while played.act_again(Action::Pass, Roll::NONE).is_ok() {}
        if played.awaited().is_some() {
            return Err(LogError::of_key("events", "they stop before the game is over"));
        }
        header.check_winner(&played)?;
        Ok(played)
    }
}
