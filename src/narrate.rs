//! A game of Clue in words, for the terminal and the pages.

use deduce_clue::{Board, Event, Place, Roll, TOKENS};
use deduce_table::Match;

use crate::output::join;

fn place_name(board: &Board, place: Place) -> String {
    place.room().map_or_else(|| place.to_string(), |room| format!("{} {place}", board.room_name(room)))
}

/// `rolls 8 to Lounge (U V)`.
pub fn describe_move(board: &Board, roll: Roll, to: Place) -> String {
    let how = if roll == Roll::NONE { "goes without a roll".into() } else { format!("rolls {roll}") };
    format!("{how} to {}", place_name(board, to))
}

fn player(table: &Match, seat: usize) -> String {
    format!("{} ({})", TOKENS[seat], table.names()[seat])
}

pub fn describe(table: &Match, event: &Event) -> String {
    match *event {
        Event::Moved { seat, roll, to } => {
            format!("{} {}", player(table, seat), describe_move(table.game().board(), roll, to))
        }
        Event::Forfeited { seat } => format!("{} forfeits", player(table, seat)),
        Event::Suggested { by, theory, refuted_by, shown } => {
            let passed =
                join(event.passed(table.game().players()).into_iter().map(|seat| TOKENS[seat]), ", ");
            let answer = match refuted_by
                .map(|seat| format!("{} shows {}", TOKENS[seat], shown.map_or("a card", |card| card.name())))
            {
                None => "nobody shows a card".into(),
                Some(shows) if passed.is_empty() => shows,
                Some(shows) => format!("{passed} passed; {shows}"),
            };
            format!("{} suggests {theory}; {answer}", player(table, by))
        }
        Event::Accused { by, theory, correct } => {
            format!("{} accuses {theory}: {}", player(table, by), if correct { "right" } else { "wrong" })
        }
        _ => String::new(),
    }
}

/// Prints how a game ended, and any fouls.
pub fn announce(table: &Match) {
    let (number, round) = (table.number() + 1, table.game().round());
    if let Some(deal) = table.game().deal() {
        say!("The envelope held {}", deal.solution());
        deal.hands()
            .iter()
            .enumerate()
            .for_each(|(seat, hand)| say!("{} held {}", player(table, seat), join(hand, ", ")));
    }
    for foul in table.fouls() {
        note!("Game {number}: {} forfeited: {}", player(table, foul.seat), foul.explanation);
    }
    match table.game().winner() {
        Some(seat) => say!("Game {number}: {} wins in round {round}", player(table, seat)),
        None => say!("Game {number}: no winner by round {round}"),
    }
}
