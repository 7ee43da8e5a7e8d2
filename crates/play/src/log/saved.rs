//! A saved match: every action so far, so that it goes on exactly where it stood.

use std::error::Error;

use deduce_clue::{Action, Roll};
use deduce_json::AnyCase;
use serde::{Deserialize, Serialize};

use super::header::{Header, LastMap, read_theory, write_cards};
use super::{Forfeit, LogError, LogPlace, read_keys};
use crate::stepped::{Match, Recorded};

#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    header: Header,
    actions: Vec<SavedAction>,
}

/// Read apart from the header: read as one, an error would lose its column.
#[derive(Deserialize)]
struct Actions {
    actions: Vec<AnyCase<SavedAction>>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum SavedAction {
    Roll { roll: u8 },
    NoRoll,
    Move { to: String },
    Suggest { cards: Vec<String> },
    Show { card: String },
    Accuse { cards: Vec<String> },
    Pass,
    Forfeit(Forfeit),
}

impl SavedAction {
    fn of_action(action: Action, roll: Roll) -> Self {
        match action {
            Action::Roll => Self::Roll { roll: roll.number() },
            Action::NoRoll => Self::NoRoll,
            Action::Move(to) => Self::Move { to: to.to_string() },
            Action::Suggest(theory) => Self::Suggest { cards: write_cards(&theory.cards()) },
            Action::Show(card) => Self::Show { card: card.to_string() },
            Action::Accuse(theory) => Self::Accuse { cards: write_cards(&theory.cards()) },
            _ => Self::Pass,
        }
    }

    fn replay(self, played: &mut Match) -> Result<(), Box<dyn Error>> {
        let action = match self {
            Self::Roll { roll } => {
                let roll = Roll::new(roll).filter(|&roll| roll != Roll::NONE).ok_or("a roll is 2 to 12")?;
                return Ok(played.act_again(Action::Roll, roll)?);
            }
            Self::Forfeit(forfeit) => {
                return Ok(played.penalise_again(forfeit.into())?);
            }
            Self::NoRoll => Action::NoRoll,
            Self::Move { to } => {
                Action::Move(to.parse().map_err(|error| format!("the destination, {error}"))?)
            }
            Self::Suggest { cards } => Action::Suggest(read_theory(&cards)?),
            Self::Show { card } => Action::Show(card.parse()?),
            Self::Accuse { cards } => Action::Accuse(read_theory(&cards)?),
            Self::Pass => Action::Pass,
        };
        Ok(played.act_again(action, Roll::NONE)?)
    }
}

impl Match {
    /// The match as it stands, on one line. It holds every card and the seed of the dice.
    pub fn to_json(&self) -> String {
        let mut fouls = self.fouls().iter();
        let entry = |&step: &Recorded| match step {
            Recorded::Act { action, roll } => Some(SavedAction::of_action(action, roll)),
            Recorded::Forfeit => fouls.next().map(|foul| SavedAction::Forfeit(foul.into())),
        };
        let saved =
            Saved { header: Header::of(self), actions: self.steps().iter().filter_map(entry).collect() };
        serde_json::to_string(&saved).expect("plain data")
    }

    /// Reads what [`Self::to_json`] wrote, in this or an earlier release, and checks every action again.
    pub fn from_json(text: &str) -> Result<Self, LogError> {
        let header = Header::read(text)?;
        let Actions { actions } = read_keys(text)?;
        let mut played = header.start(&mut LastMap::default())?;
        for (number, AnyCase(entry)) in (1..).zip(actions) {
            entry.replay(&mut played).map_err(|cause| LogError::at(LogPlace::Action(number), cause))?;
        }
        header.check_winner(&played)?;
        Ok(played)
    }
}
