//! One game of Clue as a page plays it back: a setup, a frame for the start, and a frame for each event.
//!
//! Frames are not kept. They are made by playing the match again, which takes microseconds a step.

use deduce_clue::notepad::{Entry, Sheet};
use deduce_clue::{BotKind, Card, Event, Game, Prompt, State};
use deduce_play::{Foul, Match};
use serde::Serialize;
use ts_rs::TS;

use super::bots::{Level, level};
use super::floor::{Floor, Spot, room_number};
use super::question::names;

#[derive(Debug, Serialize, TS)]
pub struct Setup {
    pub game: &'static str,
    pub floor: Floor,
    /// By token, the suspect that it stands for. Each seat has the token of its own number.
    pub suspects: [usize; 6],
    pub players: Vec<String>,
    /// By seat, for a player with the name of a bot.
    pub levels: Vec<Option<Level>>,
    /// The viewer's seat.
    pub you: Option<usize>,
    /// The viewer's notepad before the first turn.
    pub notepad: Option<Sheet>,
}

impl Setup {
    pub(super) fn of(played: &Match, viewer: Option<usize>) -> Self {
        let game = played.game();
        Self {
            game: game.variant().name(),
            floor: Floor::of(game),
            suspects: game.board().suspects(),
            players: played.names().to_vec(),
            levels: played.names().iter().map(|name| BotKind::named(name).map(level)).collect(),
            you: viewer,
            notepad: viewer.filter(|_| game.deal().is_some()).map(|seat| Sheet::blank_for(&game.view(seat))),
        }
    }
}

/// An event, and how things stood after it.
#[derive(Debug, Serialize, TS)]
pub struct Frame {
    pub happening: Happening,
    /// The round of the event, from 1.
    pub turn: u32,
    /// By token.
    pub places: [Spot; 6],
    /// By seat, the rooms that it has been in.
    pub visited: Vec<Vec<usize>>,
    /// By seat.
    pub out: Vec<bool>,
    /// The line that a person would write in a notepad.
    pub entry: Option<Entry>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Happening {
    Start,
    Walk(Walk),
    /// `shown` is there only for those who saw the card.
    Suggestion {
        seat: usize,
        cards: Vec<String>,
        passed: Vec<usize>,
        refuted_by: Option<usize>,
        shown: Option<&'static str>,
    },
    Accusation {
        seat: usize,
        cards: Vec<String>,
        correct: bool,
    },
    /// `detail` is what the referee logged for the player's author.
    Forfeit {
        seat: usize,
        detail: Option<String>,
    },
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
        frames.push(Frame::still(replay.game(), Happening::Start));
    }
    for (number, &event) in (1..).zip(events) {
        let before = replay.game().state();
        while replay.game().events().len() < number && replay.step_toward(played) {}
        if number >= from {
            frames.push(Frame::of(replay.game(), replay.fouls(), event, before));
        }
    }
    frames
}

impl Frame {
    fn still(game: &Game, happening: Happening) -> Self {
        let board = game.board();
        let visited = |seat| game.rooms_visited(seat).map(|room| room_number(board, room)).collect();
        let is_mid_turn = matches!(game.awaited(), Some((_, Prompt::Suggest(Some(_)) | Prompt::Accuse)));
        let most_turns = (0..game.players()).map(|seat| game.turns(seat)).max().unwrap_or(0);
        Self {
            happening,
            turn: if is_mid_turn { game.round() } else { most_turns },
            places: game.state().0.map(|place| Spot::of(board, place)),
            visited: (0..game.players()).map(visited).collect(),
            out: (0..game.players()).map(|seat| game.is_out(seat)).collect(),
            entry: None,
        }
    }

    fn of(after: &Game, fouls: &[Foul], event: Event, before: State) -> Self {
        let happening = Happening::of(after, fouls, event, before);
        Self { entry: Entry::of(event, after.board()), ..Self::still(after, happening) }
    }
}

impl Happening {
    fn of(after: &Game, fouls: &[Foul], event: Event, before: State) -> Self {
        let board = after.board();
        match event {
            Event::Moved { seat, roll, to } => {
                let path = board.moves(&before, seat, roll).map_or_else(|_| vec![to], |moves| moves.path(to));
                let path = path.into_iter().map(|place| Spot::of(board, place)).collect();
                Self::Walk(Walk { seat, roll: roll.number(), path })
            }
            Event::Suggested { by, theory, refuted_by, shown } => Self::Suggestion {
                seat: by,
                cards: names(&theory.cards()),
                passed: event.passed(after.players()),
                refuted_by,
                shown: shown.map(Card::name),
            },
            Event::Accused { by, theory, correct } => {
                Self::Accusation { seat: by, cards: names(&theory.cards()), correct }
            }
            Event::Forfeited { seat } => {
                let foul = fouls.iter().find(|foul| foul.seat == seat);
                Self::Forfeit { seat, detail: foul.map(|foul| foul.explanation.clone()) }
            }
        }
    }
}
