//! The 21 cards of the classic game, and how they are dealt.
//!
//! A card is its position in the deck: the suspects, then the weapons, then the rooms.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use deduce_words::Phrase;

use crate::rng::Rng;
use crate::sets::CardSet;

/// The suspects whose tokens stand on the board, in turn order.
pub const TOKENS: [&str; 6] = ["Scarlet", "Mustard", "White", "Green", "Peacock", "Plum"];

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
/// A suspect's position is also the number of its token.
const SUSPECTS: Range<usize> = 0..6;
const WEAPONS: Range<usize> = 6..12;
const ROOMS: Range<usize> = 12..CARDS;
const CATEGORIES: [Range<usize>; 3] = [SUSPECTS, WEAPONS, ROOMS];
const OUTSIDE_THE_ENVELOPE: usize = CARDS - CATEGORIES.len();
pub(crate) const PLAYERS: RangeInclusive<usize> = 3..=6;

/// The card of each room of a map, in order of their letters. The letters here are the default map's.
pub(crate) const ROOM_CARDS: [Card; 9] = [
    Card(13), // B: Ballroom
    Card(14), // C: Conservatory
    Card(15), // D: Dining Room
    Card(19), // H: Hall
    Card(16), // I: Billiard Room
    Card(12), // K: Kitchen
    Card(17), // L: Library
    Card(20), // S: Study
    Card(18), // U: Lounge
];

/// The suspects, the weapons and the rooms.
#[inline]
pub(crate) fn categories() -> [CardSet; 3] {
    CATEGORIES.map(|range| CardSet::first(range.end) - CardSet::first(range.start))
}

/// A suspect, a weapon or a room.
///
/// ```
/// use deduce_clue::Card;
///
/// let pipe: Card = "lead pipe".parse()?;
/// let [_suspects, weapons, _rooms] = Card::by_category();
/// assert!(weapons.contains(&pipe));
/// assert_eq!(pipe.name(), "Lead Pipe");
/// # Ok::<(), deduce_clue::CardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// Cards that do not make what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum CardError {
    Unknown(String),
    NotATheory,
    Players,
    BadDeal,
}

impl CardError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unknown(name) => Phrase::new("refusal.not_a_card").text("name", name),
            Self::NotATheory => Phrase::new("refusal.not_a_theory"),
            Self::Players => Phrase::new("refusal.chair_count"),
            Self::BadDeal => Phrase::new("refusal.bad_deal"),
        }
    }
}

impl Card {
    /// The suspects in turn order, then the weapons, then the rooms.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CARDS).map(Self::at)
    }

    /// The suspects, the weapons and the rooms.
    pub fn by_category() -> [Vec<Self>; 3] {
        CATEGORIES.map(|category| category.map(Self::at).collect())
    }

    /// The name in the classic American edition.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The position in [`Card::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) fn position_among_rooms(self) -> usize {
        self.index() - ROOMS.start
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
///
/// ```
/// use deduce_clue::Theory;
///
/// let theory = Theory::new(&["Mr. Green".parse()?, "Rope".parse()?, "Hall".parse()?])?;
/// assert_eq!(theory.to_string(), "Mr. Green, Rope, Hall");
/// # Ok::<(), deduce_clue::CardError>(())
/// ```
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

    pub(crate) fn room(self) -> Card {
        self.0[2]
    }

    /// From the position of one card of each category.
    pub(crate) fn of(cards: &[usize]) -> Self {
        Self(std::array::from_fn(|category| Card::at(cards[category])))
    }

    /// By suspect, then by weapon, then by room.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(|number| {
            let room = number % ROOMS.len();
            let weapon = number / ROOMS.len() % WEAPONS.len();
            let suspect = number / ROOMS.len() / WEAPONS.len();
            Self::of(&[SUSPECTS.start + suspect, WEAPONS.start + weapon, ROOMS.start + room])
        })
    }

    pub(crate) fn set(self) -> CardSet {
        self.0.into_iter().map(Card::index).collect()
    }
}

impl fmt::Display for Theory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.0[0], self.0[1], self.0[2])
    }
}

/// The envelope and every hand.
///
/// ```
/// use deduce_clue::{Deal, Rng};
///
/// let deal = Deal::shuffled(4, &mut Rng::new(1, 0))?;
/// assert_eq!(deal.hands().iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 4, 4]);
/// # Ok::<(), deduce_clue::CardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) solution: Theory,
    pub(crate) hands: Vec<Vec<Card>>,
}

/// Cards are dealt round the table, so the first seats get any extra ones.
pub(crate) fn hand_size(players: usize, seat: usize) -> usize {
    OUTSIDE_THE_ENVELOPE / players + usize::from(seat < OUTSIDE_THE_ENVELOPE % players)
}

impl Deal {
    /// Checks a deal that was made elsewhere.
    pub fn new(solution: Theory, mut hands: Vec<Vec<Card>>) -> Result<Self, CardError> {
        let players = hands.len();
        if !PLAYERS.contains(&players) {
            return Err(CardError::Players);
        }
        let sizes_fit = hands.iter().enumerate().all(|(seat, hand)| hand.len() == hand_size(players, seat));
        // With the right sizes, a card that is dealt twice leaves another out.
        let dealt: CardSet = hands.iter().flatten().map(|card| card.index()).collect();
        if !sizes_fit || (dealt | solution.set()).len() < CARDS {
            return Err(CardError::BadDeal);
        }
        hands.iter_mut().for_each(|hand| hand.sort());
        Ok(Self { solution, hands })
    }

    /// Fills the envelope, and deals the rest round the table.
    pub fn shuffled(players: usize, rng: &mut Rng) -> Result<Self, CardError> {
        if !PLAYERS.contains(&players) {
            return Err(CardError::Players);
        }
        let solution = Theory::of(&CATEGORIES.map(|category| category.start + rng.below(category.len())));
        let mut pile: Vec<Card> = Card::all().filter(|card| !solution.0.contains(card)).collect();
        rng.shuffle(&mut pile);
        let hand = |seat| pile.iter().copied().skip(seat).step_by(players).collect();
        Self::new(solution, (0..players).map(hand).collect())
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
