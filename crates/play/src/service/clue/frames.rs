//! One game of Clue as a page plays it back: a setup, a frame for the start, and a frame for each event.
//!
//! Frames are not kept. They are made by playing the match again, which takes microseconds a step.

use deduce_clue::{Card, Deal, Event, Game, Place, Prompt, Roll, State, TOKENS};
use serde::Serialize;
use ts_rs::TS;

use super::floor::{Floor, Spot, room_number};
use super::question::names;
use crate::service::notepad::{Entry, Notepad, Player};
use crate::stepped::Match;
use crate::words;

#[derive(Debug, Serialize, TS)]
pub struct Setup {
    pub game: &'static str,
    pub floor: Floor,
    pub tokens: [&'static str; 6],
    pub players: Vec<String>,
    /// The viewer's seat.
    pub you: Option<usize>,
    /// The viewer's notepad before the first turn.
    pub notepad: Option<Notepad>,
}

impl Setup {
    pub(super) fn of(played: &Match, viewer: Option<usize>) -> Self {
        let game = played.game();
        Self {
            game: game.variant().name(),
            floor: Floor::of(game),
            tokens: TOKENS,
            players: played.names().to_vec(),
            you: viewer,
            notepad: viewer.zip(game.deal()).map(|(seat, deal)| blank_notepad(deal, seat)),
        }
    }
}

fn blank_notepad(deal: &Deal, seat: usize) -> Notepad {
    let categories = ["suspect", "weapon", "room"].map(String::from);
    let player = |(hand, token): (&Vec<Card>, &str)| Player { name: token.into(), cards: Some(hand.len()) };
    Notepad {
        version: 1,
        categories: categories.into_iter().zip(Card::by_category().map(|cards| names(&cards))).collect(),
        players: deal.hands().iter().zip(TOKENS).map(player).collect(),
        place: None,
        all_show: None,
        leftovers: None,
        me: Some(TOKENS[seat].into()),
        hand: Some(names(&deal.hands()[seat])),
        events: Vec::new(),
    }
}

/// An event, and how things stood after it.
#[derive(Debug, Serialize, TS)]
pub struct Frame {
    pub text: String,
    /// The round of the event, from 1.
    pub turn: u32,
    /// By token.
    pub places: [Spot; 6],
    /// By seat, the rooms that it has been in.
    pub visited: Vec<Vec<usize>>,
    /// By seat.
    pub out: Vec<bool>,
    pub walk: Option<Walk>,
    /// Why a seat forfeited.
    pub foul: Option<String>,
    /// The line that a person would write in a notepad.
    pub entry: Option<Entry>,
}

#[derive(Debug, Serialize, TS)]
pub struct Walk {
    pub seat: usize,
    pub roll: u8,
    pub path: Vec<Spot>,
}

/// From frame number `from` on. `events` are those of `played`, as far as the viewer may see them.
pub(super) fn frames(played: &Match, events: &[Event], from: usize) -> Vec<Frame> {
    if from > events.len() {
        return Vec::new();
    }
    let mut replay = played.rewound();
    let mut frames = Vec::new();
    if from == 0 {
        frames.push(Frame::still(replay.game(), "The game begins.".into()));
    }
    for (number, &event) in (1..).zip(events) {
        let before = replay.game().state();
        while replay.game().events().len() < number && replay.step_toward(played) {}
        if number >= from {
            frames.push(Frame::of(&replay, event, before));
        }
    }
    frames
}

/// Unlike the terminal's sentence, it has no coordinates: a page has the board.
fn describe_walk(played: &Match, seat: usize, roll: Roll, to: Place) -> String {
    let game = played.game();
    let place = match to.room() {
        Some(room) => format!("to {}", words::room_name(game.variant(), game.board(), room)),
        None => "along the corridor".into(),
    };
    let player = words::player(played, seat);
    match roll {
        Roll::NONE => format!("{player} goes {place} without a roll"),
        _ => format!("{player} rolls {roll} and goes {place}"),
    }
}

impl Frame {
    fn still(game: &Game, text: String) -> Self {
        let board = game.board();
        let visited = |seat| game.rooms_visited(seat).map(|room| room_number(board, room)).collect();
        let is_mid_turn = matches!(game.awaited(), Some((_, Prompt::Suggest(Some(_)) | Prompt::Accuse)));
        let most_turns = (0..game.players()).map(|seat| game.turns(seat)).max().unwrap_or(0);
        Self {
            text,
            turn: if is_mid_turn { game.round() } else { most_turns },
            places: game.state().0.map(|place| Spot::of(board, place)),
            visited: (0..game.players()).map(visited).collect(),
            out: (0..game.players()).map(|seat| game.is_out(seat)).collect(),
            walk: None,
            foul: None,
            entry: None,
        }
    }

    fn of(after: &Match, event: Event, before: State) -> Self {
        let board = after.game().board();
        let mut frame = Self::still(after.game(), words::describe(after, event));
        match event {
            Event::Moved { seat, roll, to } => {
                let path = board.moves(&before, seat, roll).map_or_else(|_| vec![to], |moves| moves.path(to));
                let path = path.into_iter().map(|place| Spot::of(board, place)).collect();
                frame.text = describe_walk(after, seat, roll, to);
                frame.walk = Some(Walk { seat, roll: roll.number(), path });
            }
            Event::Forfeited { seat } => {
                let foul = after.fouls().iter().find(|foul| foul.seat == seat);
                frame.foul = foul.map(|foul| foul.explanation.clone());
            }
            Event::Suggested { by, theory, refuted_by, shown } => {
                frame.entry = Some(Entry::Suggestion {
                    by: TOKENS[by].into(),
                    cards: names(&theory.cards()),
                    refuted_by: refuted_by.map(|seat| TOKENS[seat].into()),
                    shown: shown.map(|card| card.to_string()),
                    shown_by: None,
                    skipped: None,
                });
            }
            Event::Accused { by, theory, correct: false } => {
                frame.entry =
                    Some(Entry::WrongAccusation { by: TOKENS[by].into(), cards: names(&theory.cards()) });
            }
            _ => {}
        }
        frame
    }
}
