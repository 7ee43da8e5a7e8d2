//! What a person is asked, with the legal answers, and what they answer.

use deduce_clue::{Action, Board, Card, Illegal, Prompt, Theory, View};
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
        may_go_without_roll: bool,
    },
    Move {
        roll: u8,
        destinations: Vec<Spot>,
    },
    /// On the board the suggestion names `room`, and may be left out.
    Suggest {
        room: Option<String>,
    },
    Show {
        to: usize,
        suggestion: Vec<String>,
        held: Vec<String>,
    },
    Accuse,
}

impl Question {
    pub(super) fn of(view: &View<'_>, prompt: Prompt) -> Self {
        let is_legal = |action| view.check(prompt, action).is_ok();
        match prompt {
            Prompt::Declare => Self::Declare {
                may_roll: is_legal(Action::Roll),
                may_go_without_roll: is_legal(Action::NoRoll),
            },
            Prompt::Move(roll) => {
                let places = view.moves(roll).destinations().into_iter();
                Self::Move {
                    roll: roll.number(),
                    destinations: places.map(|to| Spot::of(view.board(), to)).collect(),
                }
            }
            Prompt::Suggest(room) => Self::Suggest { room: room.map(|room| room.to_string()) },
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
    NoRoll,
    Move { to: Spot },
    Suggest { cards: Vec<String> },
    Show { card: String },
    Accuse { cards: Vec<String> },
    Pass,
}

impl Choice {
    pub(super) fn action(&self, board: &Board) -> Answer<Action> {
        let theory = |names: &[String]| {
            Theory::new(&names.iter().map(|name| name.parse()).collect::<Result<Vec<Card>, _>>()?)
        };
        Ok(match self {
            Self::Roll => Action::Roll,
            Self::NoRoll => Action::NoRoll,
            Self::Move { to } => Action::Move(to.place(board).ok_or(Illegal::NotOnMap)?),
            Self::Suggest { cards } => Action::Suggest(theory(cards)?),
            Self::Show { card } => Action::Show(card.parse()?),
            Self::Accuse { cards } => Action::Accuse(theory(cards)?),
            Self::Pass => Action::Pass,
        })
    }
}
