//! Reads the text format of a map, and refuses a map that cannot be played.

use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::board::{IN_TURN, Layout, SIDE};
use super::{Board, Cell, Place, ROOMS, Room, RoomSet, Spot, State, Tile};
use crate::TOKENS;

type Tiles = [[Tile; SIDE]; SIDE];

/// Why a map is broken, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct BoardError {
    line: usize,
    column: usize,
    cause: String,
}

/// For what is missing: the place where the map ended without it.
const LAST_CELL: Cell = Cell { row: SIDE as u8 - 1, column: SIDE as u8 - 1 };

fn broken(cell: Cell, cause: String) -> BoardError {
    BoardError { line: usize::from(cell.row) + 1, column: usize::from(cell.column) + 1, cause }
}

fn squares(tiles: &Tiles) -> impl Iterator<Item = (Cell, Tile)> + '_ {
    let cells = (0..SIDE as u8).flat_map(|row| (0..SIDE as u8).map(move |column| Cell { row, column }));
    cells.zip(tiles.iter().flatten().copied())
}

fn cells_of(tiles: &Tiles, wanted: Tile) -> impl Iterator<Item = Cell> + '_ {
    squares(tiles).filter(move |&(_, tile)| tile == wanted).map(|(cell, _)| cell)
}

fn read_tiles(lines: &[&str]) -> Result<Tiles, BoardError> {
    if lines.len() < SIDE {
        let cause = format!("the map ends after {} lines, and needs {SIDE}", lines.len());
        return Err(BoardError { line: lines.len() + 1, column: 1, cause });
    }
    let mut tiles = [[Tile::Wall; SIDE]; SIDE];
    for (row, line) in tiles.iter_mut().zip(lines) {
        for (tile, symbol) in row.iter_mut().zip(line.chars()) {
            *tile = match symbol {
                '-' => Tile::Corridor,
                'a'..='z' => Tile::Door(Room(symbol.to_ascii_uppercase() as u8)),
                'A'..='Z' => Tile::Room(Room(symbol as u8)),
                '0'..='5' => Tile::Start(symbol as u8 - b'0'),
                _ => Tile::Wall,
            };
        }
    }
    Ok(tiles)
}

/// Returns the rooms in order of their letters, and walls up letters that have no door.
fn find_rooms(tiles: &mut Tiles) -> Result<Vec<Room>, BoardError> {
    let mut rooms = Vec::new();
    for (cell, tile) in squares(tiles) {
        let Tile::Door(room) = tile else { continue };
        let letter = room.letter();
        if rooms.contains(&room) {
            continue;
        } else if cells_of(tiles, Tile::Room(room)).next().is_none() {
            return Err(broken(cell, format!("this door has no room: the map has no {letter}")));
        } else if rooms.len() == ROOMS {
            return Err(broken(cell, format!("this door makes {letter} a tenth room; a map has nine")));
        }
        rooms.push(room);
    }
    rooms.sort();
    if rooms.len() < ROOMS {
        let doorless = squares(tiles).find_map(|(cell, tile)| match tile {
            Tile::Room(room) if !rooms.contains(&room) => {
                Some((cell, format!(" ({} has none)", room.letter())))
            }
            _ => None,
        });
        let (cell, hint) = doorless.unwrap_or((LAST_CELL, String::new()));
        return Err(broken(cell, format!("only {} rooms have a door{hint}; a map needs nine", rooms.len())));
    }
    for tile in tiles.iter_mut().flatten() {
        if matches!(tile, Tile::Room(room) if !rooms.contains(room)) {
            *tile = Tile::Wall;
        }
    }
    Ok(rooms)
}

fn find_starts(tiles: &Tiles) -> Result<[Cell; 6], BoardError> {
    let mut starts = [LAST_CELL; 6];
    for (seat, name) in TOKENS.iter().enumerate() {
        let mut cells = cells_of(tiles, Tile::Start(seat as u8));
        let missing = || {
            broken(
                LAST_CELL,
                format!("the map, which is the first {SIDE} lines, has no start cell {seat} ({name})"),
            )
        };
        starts[seat] = cells.next().ok_or_else(missing)?;
        if let Some(second) = cells.next() {
            return Err(broken(second, format!("a second start cell {seat} ({name})")));
        }
    }
    Ok(starts)
}

fn find_passages(tiles: &Tiles, rooms: &[Room]) -> [RoomSet; ROOMS] {
    let nearest = |row: u8, column: u8| {
        let distance = |cell: Cell| cell.row.abs_diff(row) + cell.column.abs_diff(column);
        let from_corner = |&spot: &Spot| cells_of(tiles, Tile::Room(rooms[spot])).map(distance).min();
        (0..ROOMS).min_by_key(from_corner).unwrap_or_default()
    };
    let far = LAST_CELL.row;
    let mut passages = [RoomSet::default(); ROOMS];
    for (one, other) in [(nearest(0, 0), nearest(far, far)), (nearest(0, far), nearest(far, 0))] {
        if one != other {
            passages[one] = passages[one].with(other);
            passages[other] = passages[other].with(one);
        }
    }
    passages
}

fn lay_out(tiles: Tiles, rooms: &[Room], starts: [Cell; 6]) -> Layout {
    let floor = || squares(&tiles).filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::Room(_)));
    let mut places: Vec<Place> = rooms.iter().copied().map(Place::Room).collect();
    let mut room_spots = [None; 26];
    for (spot, room) in rooms.iter().enumerate() {
        room_spots[usize::from(room.0 - b'A')] = Some(spot as u8);
    }
    let mut cell_spots = [[None; SIDE]; SIDE];
    for (cell, _) in floor() {
        cell_spots[usize::from(cell.row)][usize::from(cell.column)] = Some(places.len() as u16);
        places.push(Place::Cell(cell));
    }
    let mut steps = vec![Vec::new(); places.len()];
    for (spot, (cell, tile)) in (ROOMS..).zip(floor()) {
        let row = usize::from(cell.row);
        let column = usize::from(cell.column);
        let around = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        for (row, column) in around {
            if row < SIDE && column < SIDE && !matches!(tiles[row][column], Tile::Start(_)) {
                steps[spot].extend(cell_spots[row][column].map(usize::from));
            }
        }
        if let Some(room) = rooms.iter().position(|&room| tile == Tile::Door(room)) {
            steps[spot].push(room);
            steps[room].push(spot);
        }
    }
    Layout {
        passages: find_passages(&tiles, rooms),
        start: State(starts.map(Place::Cell)),
        routes: places.iter().map(|_| OnceLock::new()).collect(),
        distances: places.iter().map(|_| OnceLock::new()).collect(),
        attachment: OnceLock::new(),
        tiles,
        cell_spots,
        room_spots,
        places,
        steps,
    }
}

impl Board {
    /// Which spots a lone token can ever get to from `from`.
    pub(crate) fn reachable(&self, from: Spot) -> Vec<bool> {
        let mut seen = vec![false; self.spots()];
        let mut open = vec![from];
        while let Some(spot) = open.pop() {
            if !std::mem::replace(&mut seen[spot], true) {
                open.extend(self.steps(spot));
                open.extend(self.0.passages.get(spot).into_iter().flat_map(|rooms| rooms.iter()));
            }
        }
        seen
    }

    fn check_reach(&self, rooms: &[Room], starts: [Cell; 6]) -> Result<(), BoardError> {
        let first_cell =
            |room: Spot| cells_of(self.tiles(), Tile::Room(rooms[room])).next().unwrap_or(LAST_CELL);
        for (seat, start) in starts.into_iter().enumerate() {
            let seen = self.reachable(self.spot_of(Place::Cell(start)));
            let Some(entered) = (0..ROOMS).find(|&room| seen[room]) else {
                return Err(broken(start, format!("every room is out of reach of start cell {seat}")));
            };
            // A start cell is never entered again, so it cannot be what joins two wings.
            let seen = self.reachable(entered);
            if let Some(room) = (0..ROOMS).find(|&room| !seen[room]) {
                let cause = format!("room {} is out of reach of start cell {seat}", rooms[room].letter());
                return Err(broken(first_cell(room), cause));
            }
        }
        Ok(())
    }
}

fn read_board(lines: &[&str]) -> Result<Board, BoardError> {
    let mut tiles = read_tiles(lines)?;
    let starts = find_starts(&tiles)?;
    let rooms = find_rooms(&mut tiles)?;
    let board = Board(Arc::new(lay_out(tiles, &rooms, starts)), IN_TURN);
    board.check_reach(&rooms, starts)?;
    Ok(board)
}

/// For a map that is sound but for lines above it or an indent. It is refused all the same, as every cell's
/// row and column on the wire would be in doubt.
fn find_shift(lines: &[&str]) -> Option<BoardError> {
    for (above, rows) in lines.windows(SIDE).enumerate() {
        let indent_of = |row: &&str| row.bytes().take_while(|byte| b" \t".contains(byte)).count();
        let shared_indent = rows.iter().map(indent_of).min()?;
        for indent in 0..=shared_indent.min(SIDE) {
            if read_board(&rows.iter().map(|row| &row[indent..]).collect::<Vec<_>>()).is_ok() {
                let title = (above > 0).then(|| format!("the title or other text above line {}", above + 1));
                let margin = (indent > 0).then(|| "the indent".to_owned());
                let extras: Vec<String> = title.into_iter().chain(margin).collect();
                let cause = format!(
                    "a map begins in the first column of the first line; remove {}",
                    extras.join(" and ")
                );
                return Some(BoardError { line: 1, column: 1, cause });
            }
        }
    }
    None
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text =
            text.trim_start_matches('\u{feff}').replace('\r', if text.contains('\n') { "" } else { "\n" });
        let lines: Vec<&str> = text.lines().take(2 * SIDE).collect();
        read_board(&lines).map_err(|error| find_shift(&lines).unwrap_or(error))
    }
}
