//! The map and its places as a page draws them, so that no page reads the wire's notation.

use deduce_answers::game::room_card;
use deduce_clue::{Board, Card, Cell, Game, Place, Tile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

/// Where a token can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Spot {
    Corridor(Square),
    /// A position in the floor's `rooms`.
    Room {
        room: usize,
    },
}

pub(super) fn room_number(board: &Board, room: deduce_clue::Room) -> usize {
    board.rooms().take_while(|&other| other != room).count()
}

impl Spot {
    pub(super) fn of(board: &Board, place: Place) -> Self {
        match place {
            Place::Cell(Cell { row, column }) => Self::Corridor(Square { row, column }),
            Place::Room(room) | Place::Summoned(room) => Self::Room { room: room_number(board, room) },
        }
    }

    pub(super) fn place(self, board: &Board) -> Option<Place> {
        match self {
            Self::Corridor(Square { row, column }) => Some(Place::Cell(Cell { row, column })),
            Self::Room { room } => board.rooms().nth(room).map(Place::Room),
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Floor {
    pub rooms: Vec<Room>,
    /// Every square outside the rooms that a token can stand on.
    pub corridors: Vec<Square>,
}

#[derive(Debug, Serialize, TS)]
pub struct Room {
    /// A race on a custom map has none, and goes by the letter.
    pub card: Option<&'static str>,
    pub letter: char,
    pub squares: Vec<Square>,
    /// The corridor squares in front of it.
    pub doors: Vec<Square>,
    /// The rooms that its secret passages lead to.
    pub passages: Vec<usize>,
}

fn squares(board: &Board, wanted: impl Fn(Tile) -> bool) -> Vec<Square> {
    let mut squares = Vec::new();
    for (row, tiles) in (0..).zip(board.tiles()) {
        let columns = (0..).zip(tiles).filter(|&(_, &tile)| wanted(tile));
        squares.extend(columns.map(|(column, _)| Square { row, column }));
    }
    squares
}

impl Floor {
    pub(super) fn of(game: &Game) -> Self {
        let board = game.board();
        let room = |room: deduce_clue::Room| Room {
            card: room_card(game.variant(), board, room).map(Card::name),
            letter: room.letter(),
            squares: squares(board, |tile| tile == Tile::Room(room)),
            doors: squares(board, |tile| tile == Tile::Door(room)),
            passages: board.passages(room).map(|to| room_number(board, to)).collect(),
        };
        Self {
            rooms: board.rooms().map(room).collect(),
            corridors: squares(board, |tile| !matches!(tile, Tile::Wall | Tile::Room(_))),
        }
    }
}
