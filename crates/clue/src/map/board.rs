//! A checked map: its tiles, and the graph that tokens move on.

use std::any::Any;
use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::routes::{NO_STEP, Route, Routes};
use super::{Cell, Place, ROOMS, Roll, Room, RoomSet, Spot, State};
use crate::cards::{Card, ROOM_CARDS, TOKENS};

pub(super) const SIDE: usize = 25;
const CLASSIC: &str = include_str!("../../data/board.txt");

/// What a square of the map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nothing can stand here.
    Wall,
    /// A corridor cell.
    Corridor,
    /// A corridor cell in front of a door of the room.
    Door(Room),
    /// Part of the room.
    Room(Room),
    /// The start cell of the token with this number.
    Start(u8),
}

/// A map that is known to be playable. Clones are cheap, and share all that is worked out about it.
///
/// ```
/// use deduce_clue::{Board, Place, Roll};
///
/// let board = Board::classic();
/// let moves = board.moves(&board.start(), 0, Roll::new(8).unwrap())?;
/// let lounge: Place = "(U V)".parse()?;
/// assert!(moves.destinations().contains(&lounge));
/// assert_eq!(board.room_name(lounge.room().unwrap()), "Lounge");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board(pub(super) Arc<Layout>, pub(super) Suspects);

/// By token, the suspect that it stands for. The tokens of the seats come first.
pub(super) type Suspects = [u8; 6];
pub(super) const IN_TURN: Suspects = [0, 1, 2, 3, 4, 5];

pub(super) struct Layout {
    pub(super) tiles: [[Tile; SIDE]; SIDE],
    pub(super) cell_spots: [[Option<u16>; SIDE]; SIDE],
    pub(super) room_spots: [Option<u8>; 26],
    pub(super) places: Vec<Place>,
    /// The spots one step from each spot. Start cells are never among them.
    pub(super) steps: Vec<Vec<Spot>>,
    pub(super) passages: [RoomSet; ROOMS],
    pub(super) start: State,
    pub(super) routes: Vec<OnceLock<Routes>>,
    pub(super) distances: Vec<OnceLock<Vec<u16>>>,
    pub(super) attachment: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// A state that cannot occur on a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// The map has no such cell or room.
    #[error("the map has no place {0}")]
    NotOnMap(Place),
    /// Cells are not shared.
    #[error("two tokens stand on {0}")]
    Shared(Place),
    /// A start cell holds only its own token.
    #[error("{0} is another token's start cell on this map")]
    ForeignStart(Place),
}

impl Board {
    /// The default map: a reconstruction of the classic floor plan.
    pub fn classic() -> Self {
        static BOARD: LazyLock<Board> = LazyLock::new(|| CLASSIC.parse().expect("the default map is sound"));
        BOARD.clone()
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[[Tile; 25]; 25] {
        &self.0.tiles
    }

    /// The nine rooms, in order of their letters.
    pub fn rooms(&self) -> impl Iterator<Item = Room> + '_ {
        self.rooms_in(RoomSet::ALL)
    }

    /// The card that stands for `room` in the full game. On another map than the default, rooms take
    /// the default map's cards in order of their letters.
    pub fn room_card(&self, room: Room) -> Option<Card> {
        self.spot(Place::Room(room)).map(|spot| ROOM_CARDS[spot])
    }

    /// The room's classic name on the default map, and `Room X` on any other.
    pub fn room_name(&self, room: Room) -> String {
        match self.room_card(room) {
            Some(card) if self.is_classic() => card.to_string(),
            _ => format!("Room {}", room.letter()),
        }
    }

    /// Whether it is the default map.
    pub fn is_classic(&self) -> bool {
        self.0.tiles == Self::classic().0.tiles
    }

    /// The rooms that a secret passage leads to from `room`.
    pub fn passages(&self, room: Room) -> impl Iterator<Item = Room> + '_ {
        let spot = self.spot(Place::Room(room));
        self.rooms_in(spot.map_or_else(RoomSet::default, |spot| self.0.passages[spot]))
    }

    /// Every token on its start cell.
    pub fn start(&self) -> State {
        State(self.1.map(|suspect| self.0.start[usize::from(suspect)]))
    }

    /// The same map for seats that play just these suspects, each numbered as in [`TOKENS`]. Without this, the seats
    /// play the first suspects. Gives `None` unless the numbers rise, as turns go in that order.
    ///
    /// ```
    /// let board = deduce_clue::Board::classic().played_by(&[0, 2, 5]).unwrap();
    /// assert_eq!((board.token_name(2), board.suspects()), ("Plum", [0, 2, 5, 1, 3, 4]));
    /// ```
    pub fn played_by(&self, suspects: &[usize]) -> Option<Self> {
        let is_sound =
            suspects.is_sorted_by(|a, b| a < b) && suspects.iter().all(|&suspect| suspect < TOKENS.len());
        let mut order = IN_TURN;
        order.sort_by_key(|&suspect| !suspects.contains(&suspect.into()));
        is_sound.then(|| Self(self.0.clone(), order))
    }

    /// By token, the suspect that it stands for. Each seat has the token of its own number.
    pub fn suspects(&self) -> [usize; 6] {
        self.1.map(usize::from)
    }

    /// That of the suspect whom a token stands for.
    pub fn token_name(&self, token: usize) -> &'static str {
        TOKENS[self.suspects()[token]]
    }

    /// The token that a suggestion of `suspect` summons.
    pub(crate) fn token_of(&self, suspect: Card) -> usize {
        self.1.iter().position(|&own| usize::from(own) == suspect.index()).expect("the card is a suspect")
    }

    /// The default map, with the same seats.
    pub(crate) fn made_classic(&self) -> Self {
        Self(Self::classic().0, self.1)
    }

    /// Checks that `state` can occur on this map.
    pub fn check(&self, state: &State) -> Result<(), StateError> {
        for (seat, &place) in state.0.iter().enumerate() {
            if self.spot(place).is_none() {
                return Err(StateError::NotOnMap(place));
            } else if place.room().is_none() && state.0[..seat].contains(&place) {
                return Err(StateError::Shared(place));
            } else if place != self.start()[seat] && self.0.start.0.contains(&place) {
                return Err(StateError::ForeignStart(place));
            }
        }
        Ok(())
    }

    pub(crate) fn routes(&self, from: Spot, roll: Roll, summoned: bool) -> &[Route] {
        let routes = self.0.routes[from]
            .get_or_init(|| Routes::find(&self.0.steps, &self.0.passages, from))
            .with(roll);
        let no_stay = roll == Roll::NONE && from < ROOMS && !summoned;
        &routes[..routes.len() - usize::from(no_stay)]
    }

    /// The steps into `room` on the empty board, if there is a way.
    pub fn steps_into(&self, room: Room, from: Place) -> Option<u16> {
        Some(self.distances(self.spot(Place::Room(room))?)[self.spot(from)?])
            .filter(|&steps| steps != NO_STEP)
    }

    /// Steps from every spot to `to` on the empty board, never through a room.
    pub(crate) fn distances(&self, to: Spot) -> &[u16] {
        self.0.distances[to].get_or_init(|| {
            let mut distances = vec![NO_STEP; self.spots()];
            distances[to] = 0;
            let mut queue = VecDeque::from([to]);
            while let Some(spot) = queue.pop_front() {
                for &next in self.steps(spot) {
                    if distances[next] == NO_STEP {
                        distances[next] = distances[spot] + 1;
                        queue.extend((next >= ROOMS).then_some(next));
                    }
                }
            }
            distances
        })
    }

    /// A value that lives as long as the map, and that its clones share. A map holds one.
    pub(crate) fn attachment<T: Any + Send + Sync + Default>(&self) -> &T {
        let attached: &dyn Any = self.0.attachment.get_or_init(|| Box::new(T::default())).as_ref();
        attached.downcast_ref().expect("only one type is ever attached")
    }

    pub(crate) fn spots(&self) -> usize {
        self.0.places.len()
    }

    pub(crate) fn spot(&self, place: Place) -> Option<Spot> {
        match place {
            Place::Cell(Cell { row, column }) => {
                self.0.cell_spots.get(usize::from(row))?.get(usize::from(column))?.map(usize::from)
            }
            Place::Room(room) | Place::Summoned(room) => {
                self.0.room_spots[usize::from(room.0 - b'A')].map(usize::from)
            }
        }
    }

    /// For places of a checked state.
    pub(crate) fn spot_of(&self, place: Place) -> Spot {
        self.spot(place).expect("the state was checked against the map")
    }

    pub(crate) fn place(&self, spot: Spot) -> Place {
        self.0.places[spot]
    }

    pub(crate) fn steps(&self, spot: Spot) -> &[Spot] {
        &self.0.steps[spot]
    }

    pub(crate) fn rooms_in(&self, set: RoomSet) -> impl Iterator<Item = Room> + '_ {
        set.iter().filter_map(|spot| self.place(spot).room())
    }
}

/// Writes the map in the text format that it is read from.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |tile: &Tile| match *tile {
            Tile::Wall => '#',
            Tile::Corridor => '-',
            Tile::Door(room) => room.letter().to_ascii_lowercase(),
            Tile::Room(room) => room.letter(),
            Tile::Start(seat) => char::from(b'0' + seat),
        };
        self.0.tiles.iter().try_for_each(|row| writeln!(f, "{}", row.iter().map(symbol).collect::<String>()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
