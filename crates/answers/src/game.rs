//! A game of Clue in words, for the terminal and Python.

use deduce_clue::{Board, Card, Event, Place, Roll, Room, Variant};
use deduce_play::Match;

/// With cards, a room goes by its card on every map, as that is what suggestions call it. In a race, only the rooms
/// of the default map have names.
pub fn room_card(variant: Variant, board: &Board, room: Room) -> Option<Card> {
    board.room_card(room).filter(|_| variant != Variant::Race || board.is_classic())
}

/// Its card, or else `Room X`.
pub fn room_name(variant: Variant, board: &Board, room: Room) -> String {
    room_card(variant, board, room).map_or_else(|| board.room_name(room), |card| card.to_string())
}

/// `rolls 8 to Lounge (U V)`.
pub fn describe_move(variant: Variant, board: &Board, roll: Roll, to: Place) -> String {
    let how = if roll == Roll::NONE { "goes without a roll".into() } else { format!("rolls {roll}") };
    match to.room() {
        Some(room) => format!("{how} to {} {to}", room_name(variant, board, room)),
        None => format!("{how} to {to}"),
    }
}

/// `Mustard (champion)`.
pub fn player(played: &Match, seat: usize) -> String {
    format!("{} ({})", played.game().board().token_name(seat), played.names()[seat])
}

/// One sentence, without a full stop. It tells as much as `event` holds.
pub fn describe(played: &Match, event: Event) -> String {
    let player = |seat| player(played, seat);
    match event {
        Event::Moved { seat, roll, to } => {
            format!(
                "{} {}",
                player(seat),
                describe_move(played.game().variant(), played.game().board(), roll, to)
            )
        }
        Event::Suggested { by, theory, refuted_by: None, .. } => {
            format!("{} suggests {theory}; nobody shows a card", player(by))
        }
        Event::Suggested { by, theory, refuted_by: Some(holder), shown } => {
            let passed: Vec<&str> = event
                .passed(played.game().players())
                .iter()
                .map(|&seat| played.game().board().token_name(seat))
                .collect();
            let passed = if passed.is_empty() { String::new() } else { passed.join(", ") + " passed; " };
            let card = shown.map_or("a card", Card::name);
            format!(
                "{} suggests {theory}; {passed}{} shows {card}",
                player(by),
                played.game().board().token_name(holder)
            )
        }
        Event::Accused { by, theory, correct } => {
            format!("{} accuses {theory}: {}", player(by), if correct { "right" } else { "wrong" })
        }
        Event::Forfeited { seat } => format!("{} forfeits", player(seat)),
    }
}
