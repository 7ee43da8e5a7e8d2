//! What a person is asked, with the legal answers, and what they answer.

use deduce_clue::{Action, Board, Card, Event, Illegal, Place, Prompt, Roll, Theory, View};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::floor::Spot;
use crate::Answer;

pub(super) fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    Declare {
        may_roll: bool,
        /// By a passage, or by staying.
        without_roll: Vec<Spot>,
    },
    Move {
        roll: u8,
        destinations: Vec<Spot>,
        /// For the rooms that are out of reach, the nearest first.
        headings: Vec<Heading>,
    },
    /// On the board the suggestion names `room`, and may be left out.
    Suggest {
        room: Option<String>,
        /// Those that the rules do not allow again.
        barred: Vec<Vec<String>>,
    },
    Show {
        to: usize,
        suggestion: Vec<String>,
        held: Vec<String>,
    },
    Accuse,
}

/// The move that ends nearest to a room.
#[derive(Debug, Serialize, TS)]
pub struct Heading {
    pub room: usize,
    pub to: Spot,
    pub steps_left: u16,
}

fn headings(board: &Board, destinations: &[Place]) -> Vec<Heading> {
    let corridors = destinations.iter().filter(|place| place.room().is_none());
    let heading = |(number, room)| {
        let reached = corridors.clone().filter_map(|&place| Some((board.steps_into(room, place)?, place)));
        let (steps_left, to) = reached.min_by_key(|&(steps, _)| steps)?;
        Some(Heading { room: number, to: Spot::of(board, to), steps_left })
    };
    let out_of_reach =
        board.rooms().enumerate().filter(|&(_, room)| !destinations.contains(&Place::Room(room)));
    let mut headings: Vec<_> = out_of_reach.filter_map(heading).collect();
    headings.sort_by_key(|heading| heading.steps_left);
    headings
}

impl Question {
    pub(super) fn of(view: &View<'_>, prompt: Prompt) -> Self {
        let is_legal = |action| view.check(prompt, action).is_ok();
        let spots = |places: &[Place]| places.iter().map(|&to| Spot::of(view.board(), to)).collect();
        match prompt {
            Prompt::Declare => {
                let without_roll = is_legal(Action::NoRoll).then(|| view.moves(Roll::NONE).destinations());
                Self::Declare {
                    may_roll: is_legal(Action::Roll),
                    without_roll: spots(&without_roll.unwrap_or_default()),
                }
            }
            Prompt::Move(roll) => {
                let places = view.moves(roll).destinations();
                Self::Move {
                    roll: roll.number(),
                    destinations: spots(&places),
                    headings: headings(view.board(), &places),
                }
            }
            Prompt::Suggest(room) => {
                let barred = view.events().filter_map(|event| match event {
                    Event::Suggested { theory, .. }
                        if view.check(prompt, Action::Suggest(theory)) == Err(Illegal::Repeated) =>
                    {
                        Some(names(&theory.cards()))
                    }
                    _ => None,
                });
                Self::Suggest { room: room.map(|room| room.to_string()), barred: barred.collect() }
            }
            Prompt::Show { to, theory } => {
                let held: Vec<Card> =
                    theory.cards().into_iter().filter(|&card| is_legal(Action::Show(card))).collect();
                Self::Show { to, suggestion: names(&theory.cards()), held: names(&held) }
            }
            _ => Self::Accuse,
        }
    }
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Choice {
    Roll,
    /// Declares that there is no roll, and moves.
    GoWithoutRoll {
        to: Spot,
    },
    Move {
        to: Spot,
    },
    Suggest {
        cards: Vec<String>,
    },
    Show {
        card: String,
    },
    Accuse {
        cards: Vec<String>,
    },
    Pass,
}

impl Choice {
    /// Whether it is a walk, or a suggestion that is left out.
    pub(super) fn tells_nothing(&self) -> bool {
        matches!(self, Self::GoWithoutRoll { .. } | Self::Move { .. } | Self::Pass)
    }

    /// The answer to the prompt, and any to the one that follows it.
    pub(super) fn actions(&self, board: &Board) -> Answer<(Action, Option<Action>)> {
        let go = |to: &Spot| to.place(board).map(Action::Move).ok_or(Illegal::NotOnMap);
        let theory = |names: &[String]| {
            Theory::new(&names.iter().map(|name| name.parse()).collect::<Result<Vec<Card>, _>>()?)
        };
        let action = match self {
            Self::Roll => Action::Roll,
            Self::GoWithoutRoll { to } => return Ok((Action::NoRoll, Some(go(to)?))),
            Self::Move { to } => go(to)?,
            Self::Suggest { cards } => Action::Suggest(theory(cards)?),
            Self::Show { card } => Action::Show(card.parse()?),
            Self::Accuse { cards } => Action::Accuse(theory(cards)?),
            Self::Pass => Action::Pass,
        };
        Ok((action, None))
    }
}
