//! The 21 cards of the classic game.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{Board, Place, Rng, Room};

pub(crate) const CARDS: usize = 21;
const NAMES: [&str; CARDS] = [
    "Miss Scarlet",
    "Colonel Mustard",
    "Mrs. White",
    "Mr. Green",
    "Mrs. Peacock",
    "Professor Plum",
    "Candlestick",
    "Knife",
    "Lead Pipe",
    "Revolver",
    "Rope",
    "Wrench",
    "Kitchen",
    "Ballroom",
    "Conservatory",
    "Dining Room",
    "Billiard Room",
    "Library",
    "Lounge",
    "Hall",
    "Study",
];
/// Suspects, weapons and rooms. A suspect's number is also its token's.
pub(crate) const CATEGORIES: [Range<usize>; 3] = [0..6, 6..12, 12..21];
/// The card of each room of a map, in order of their letters.
pub(crate) const ROOM_CARDS: [Card; 9] =
    [Card(13), Card(14), Card(15), Card(19), Card(16), Card(12), Card(17), Card(20), Card(18)];

/// A suspect, a weapon or a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

/// Cards that do not make what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum CardError {
    #[error("{0:?} is not a card")]
    Unknown(String),
    #[error("expected a suspect, a weapon and a room, in that order")]
    NotATheory,
    #[error("a race has 6 players, and a game with cards has 3 to 6")]
    Players,
    #[error("each card is dealt once, with the first seats getting any extra ones")]
    BadDeal,
}

impl Card {
    /// The suspects in turn order, then the weapons, then the rooms.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CARDS as u8).map(Self)
    }

    /// The suspects, the weapons and the rooms.
    pub fn by_category() -> [Vec<Self>; 3] {
        CATEGORIES.map(|category| category.map(|index| Self(index as u8)).collect())
    }

    /// The name in the classic American edition.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The position in [`Card::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        Self::all()
            .find(|card| card.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| CardError::Unknown(text.into()))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A suspect, a weapon and a room: a suggestion, an accusation or the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Theory([Card; 3]);

impl Theory {
    /// Takes a suspect, a weapon and a room, in that order.
    pub fn new(cards: &[Card]) -> Result<Self, CardError> {
        let cards: [Card; 3] = cards.try_into().map_err(|_| CardError::NotATheory)?;
        let in_order = cards.iter().zip(CATEGORIES).all(|(card, category)| category.contains(&card.index()));
        in_order.then_some(Self(cards)).ok_or(CardError::NotATheory)
    }

    /// The suspect, the weapon and the room.
    pub fn cards(self) -> [Card; 3] {
        self.0
    }

    pub(crate) const COUNT: usize = 6 * 6 * 9;

    pub(crate) fn suspect(self) -> Card {
        self.0[0]
    }

    /// From the number of one card of each category.
    pub(crate) fn of(cards: &[usize]) -> Self {
        Self(std::array::from_fn(|category| Card(cards[category] as u8)))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..324).map(|index| Self::of(&[index / 54, 6 + index / 9 % 6, 12 + index % 9]))
    }

    pub(crate) fn set(self) -> u64 {
        set_of(self.0.map(Card::index))
    }
}

impl fmt::Display for Theory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.0[0], self.0[1], self.0[2])
    }
}

/// A set of small numbers, a bit for each.
pub(crate) fn set_of(members: impl IntoIterator<Item = usize>) -> u64 {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

pub(crate) fn members(set: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The envelope and every hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) solution: Theory,
    pub(crate) hands: Vec<Vec<Card>>,
}

pub(crate) fn hand_size(players: usize, seat: usize) -> usize {
    18 / players + usize::from(seat < 18 % players)
}

impl Deal {
    /// Checks a deal that was made elsewhere.
    pub fn new(solution: Theory, mut hands: Vec<Vec<Card>>) -> Result<Self, CardError> {
        if !(3..=6).contains(&hands.len()) {
            return Err(CardError::Players);
        }
        hands.iter_mut().for_each(|hand| hand.sort());
        let dealt = set_of(hands.iter().flatten().map(|card| card.index())) | solution.set();
        let sized = hands.iter().enumerate().all(|(seat, hand)| hand.len() == hand_size(hands.len(), seat));
        (sized && dealt == set_of(0..CARDS)).then_some(Self { solution, hands }).ok_or(CardError::BadDeal)
    }

    /// Fills the envelope, and deals the rest round the table.
    pub fn shuffled(players: usize, rng: &mut Rng) -> Result<Self, CardError> {
        let solution = Theory::of(&CATEGORIES.map(|category| category.start + rng.below(category.len())));
        let mut rest: Vec<Card> = Card::all().filter(|card| !solution.0.contains(card)).collect();
        rng.shuffle(&mut rest);
        Self::new(
            solution,
            (0..players.min(7))
                .map(|seat| rest.iter().copied().skip(seat).step_by(players).collect())
                .collect(),
        )
    }

    /// What is in the envelope.
    pub fn solution(&self) -> Theory {
        self.solution
    }

    /// The hands, in seat order.
    pub fn hands(&self) -> &[Vec<Card>] {
        &self.hands
    }
}

impl Board {
    /// The card that stands for `room` in the full game. On another map than the default, rooms take
    /// the default map's cards in order of their letters.
    pub fn room_card(&self, room: Room) -> Option<Card> {
        self.spot(Place::Room(room)).map(|spot| ROOM_CARDS[spot])
    }
}
