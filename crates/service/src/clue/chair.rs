//! Who sits at a table, and the keys that prove it.
//!
//! A key is a secret that a page makes up and keeps: one for each of its people, and one if it is the host. A host
//! who invites friends has one key for both, so that the table goes wherever the chair does.
//! As the page knows the key before it asks, asking again after a lost answer takes no second chair.

use deduce_clue::{BotKind, Strength, Variant};
use deduce_words::printable;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Refusal};

const LONGEST_NAME: usize = 20;
const KEY_LENGTH: usize = 32;
/// Plays for a person who is away. It never accuses on a guess.
pub(super) const STAND_IN: BotKind = BotKind::Sensible;

#[derive(Clone, Debug, Eq, Serialize, Deserialize, TS)]
pub struct Key(String);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        subtle::ConstantTimeEq::ct_eq(self.0.as_bytes(), other.0.as_bytes()).into()
    }
}

impl Key {
    /// That of a person who has left.
    pub(super) fn nobody() -> Self {
        Self(String::new())
    }

    pub(super) fn check(&self) -> Answer<()> {
        if self.0.len() != KEY_LENGTH {
            return Err(Refusal::BadKey);
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Chair {
    /// Before a game: nobody plays that suspect.
    Open,
    Bot {
        name: String,
    },
    Person {
        name: String,
        key: Key,
        /// Whether a bot plays in the person's place.
        is_lent: bool,
        /// Whether the table shows this person's cards without asking.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        shows_by_itself: Option<bool>,
    },
}

impl Chair {
    /// For a table that has too few.
    pub(super) fn medium_rival(variant: Variant) -> Self {
        let kind = if variant == Variant::Race { STAND_IN } else { BotKind::Rival(Strength::Medium) };
        Self::Bot { name: kind.name().into() }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Open => "",
            Self::Bot { name } | Self::Person { name, .. } => name,
        }
    }

    /// The bot that plays this chair now, if one does.
    pub(super) fn bot(&self) -> Option<BotKind> {
        match self {
            Self::Bot { name } => BotKind::named(name),
            Self::Person { is_lent: true, .. } => Some(STAND_IN),
            _ => None,
        }
    }

    pub(super) fn shows_by_itself(&self) -> bool {
        matches!(self, Self::Person { shows_by_itself: Some(true), .. })
    }

    pub(super) fn is_person(&self) -> bool {
        matches!(self, Self::Person { .. })
    }

    pub(super) fn is_owned_by(&self, keys: &[Key]) -> bool {
        matches!(self, Self::Person { key, .. } if keys.contains(key))
    }
}

/// A page that has no key asks for a person's chair, as when that person has changed browsers.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) seat: usize,
    pub(super) key: Key,
    /// Both screens show it, so that whoever agrees knows to whom.
    pub(super) code: u16,
}

/// The pages store "you" as the name of somebody who plays alone, and so take it for the reader.
pub(super) fn check_name_among_people(name: &str) -> Answer<()> {
    if name.trim().eq_ignore_ascii_case("you") { Err(Refusal::NameIsYou) } else { Ok(()) }
}

/// Refuses chairs that nobody can play, and people who cannot be told apart.
pub(super) fn check(chairs: &[Chair]) -> Answer<()> {
    for (seat, chair) in chairs.iter().enumerate() {
        match chair {
            Chair::Bot { .. } if chair.bot().is_none() => return Err(Refusal::NoSuchBot),
            Chair::Person { name, key, .. } => {
                key.check()?;
                if name.trim().is_empty() || printable(name, LONGEST_NAME) != *name {
                    return Err(Refusal::BadName { most: LONGEST_NAME });
                }
                let is_namesake =
                    |other: &Chair| other.is_person() && other.name().to_lowercase() == name.to_lowercase();
                if chairs[..seat].iter().any(is_namesake) {
                    return Err(Refusal::NameTaken { name: name.clone() });
                }
            }
            _ => {}
        }
    }
    Ok(())
}
