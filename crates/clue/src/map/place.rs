//! Cells, rooms, rolls and board states, in the notation of the wire protocol.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use crate::rng::Rng;

/// A square of the map, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 0 at the top.
    pub row: u8,
    /// From 0 at the left.
    pub column: u8,
}

/// A room, known by its letter on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room(pub(crate) u8);

impl Room {
    /// The room's uppercase letter.
    pub fn letter(self) -> char {
        char::from(self.0)
    }
}

/// Where a token stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// `(17 24)`: a corridor or start cell.
    Cell(Cell),
    /// `(U V)`: in a room by choice.
    Room(Room),
    /// `(U S)`: in a room because a suggestion brought it there.
    Summoned(Room),
}

impl Place {
    /// The room, however the token came there.
    pub fn room(self) -> Option<Room> {
        match self {
            Self::Cell(_) => None,
            Self::Room(room) | Self::Summoned(room) => Some(room),
        }
    }
}

/// The places of the six tokens, in turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(pub [Place; 6]);

impl Index<usize> for State {
    type Output = Place;

    fn index(&self, seat: usize) -> &Place {
        &self.0[seat]
    }
}

/// The sum of two dice, or 0 for a move without a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll(pub(crate) u8);

impl Roll {
    /// A move without a roll.
    pub const NONE: Self = Self(0);

    /// Accepts 0 and 2 to 12.
    pub fn new(number: u8) -> Option<Self> {
        matches!(number, 0 | 2..=12).then_some(Self(number))
    }

    /// 0, or 2 to 12.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Every roll of the dice, lowest first, with its probability.
    pub(crate) fn odds() -> impl Iterator<Item = (Self, f64)> {
        (2..=12u8).map(|sum| (Self(sum), f64::from(6 - sum.abs_diff(7)) / 36.0))
    }
}

impl Rng {
    /// Two dice.
    pub fn roll(&mut self) -> Roll {
        let dice = self.below(36) as u8;
        Roll(dice / 6 + dice % 6 + 2)
    }
}

/// Text that is not a place, a state or a roll.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {position}: expected {expected}")]
pub struct ParseError {
    position: usize,
    expected: &'static str,
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn whole<T>(text: &'a str, read: fn(&mut Self) -> Result<T, ParseError>) -> Result<T, ParseError> {
        let mut reader = Self { text, rest: text };
        let value = read(&mut reader)?;
        if reader.rest.trim().is_empty() { Ok(value) } else { Err(reader.expected("nothing more")) }
    }

    fn expected(&self, expected: &'static str) -> ParseError {
        let read = self.text.len() - self.rest.trim_start().len();
        ParseError { position: self.text[..read].chars().count() + 1, expected }
    }

    fn symbol(&mut self, symbol: char, expected: &'static str) -> Result<(), ParseError> {
        self.rest = self.rest.trim_start().strip_prefix(symbol).ok_or_else(|| self.expected(expected))?;
        Ok(())
    }

    /// Takes the next word only if `read` accepts it.
    fn word<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let start = self.rest.trim_start();
        let end = start.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(start.len());
        let value = read(&start[..end])?;
        self.rest = &start[end..];
        Some(value)
    }

    fn letter(&mut self, allowed: impl Fn(u8) -> bool) -> Option<u8> {
        self.word(|word| match word.as_bytes() {
            [letter] => Some(letter.to_ascii_uppercase()).filter(|&letter| allowed(letter)),
            _ => None,
        })
    }

    fn place(&mut self) -> Result<Place, ParseError> {
        self.symbol('(', "a place such as (17 18) or (U V)")?;
        let place = if let Some(row) = self.word(|word| word.parse().ok()) {
            let column = self
                .word(|word| word.parse().ok())
                .ok_or_else(|| self.expected("a space and a column, as in (17 18)"))?;
            Place::Cell(Cell { row, column })
        } else {
            let letter = self.letter(|letter| letter.is_ascii_uppercase());
            let room = Room(letter.ok_or_else(|| self.expected("a row or a room's letter"))?);
            match self.letter(|letter| matches!(letter, b'V' | b'S')) {
                Some(b'V') => Place::Room(room),
                Some(_) => Place::Summoned(room),
                None => return Err(self.expected("V or S after the room's letter")),
            }
        };
        self.symbol(')', "`)` to close the place")?;
        Ok(place)
    }

    fn state(&mut self) -> Result<State, ParseError> {
        self.symbol('(', "`(` and then six places")?;
        let mut places = [self.place()?; 6];
        for place in &mut places[1..] {
            *place = self.place()?;
        }
        self.symbol(')', "`)` after the sixth place")?;
        Ok(State(places))
    }

    fn roll(&mut self) -> Result<Roll, ParseError> {
        self.word(|word| Roll::new(word.parse().ok()?))
            .ok_or_else(|| self.expected("a roll from 2 to 12, or 0 for no roll"))
    }
}

impl FromStr for Place {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::whole(text, Reader::place)
    }
}

impl FromStr for State {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::whole(text, Reader::state)
    }
}

impl FromStr for Roll {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::whole(text, Reader::roll)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(Cell { row, column }) => write!(f, "({row} {column})"),
            Self::Room(room) => write!(f, "({} V)", room.letter()),
            Self::Summoned(room) => write!(f, "({} S)", room.letter()),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.0.map(|place| place.to_string()).join(" "))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
