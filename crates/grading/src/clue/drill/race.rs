//! The drills of the room race.
//!
//! Each is one turn. Its position is built from the map, so that any map can be drilled: a fitting room is
//! picked, and rivals are put where they are in the way.

use deduce_clue::{Action, Board, Cell, Follower, Place, Prompt, Roll, Room, State, Tile, Variant};
use deduce_play::Foul;
use deduce_referee::{ClueGame, ClueResult, Runner};

use super::ask;

const EVERY_ROLL: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const RIVALS: usize = 5;

/// One awkward position in the room race.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub(super) title: &'static str,
    follower: Follower,
    /// The position is played once for each.
    rolls: &'static [u8],
    /// Whether each line is sent in several packets.
    in_pieces: bool,
}

/// Builds drills on one map. A method gives `None` if the map has no place for what it is asked.
struct Stage<'a>(&'a Board);

impl Stage<'_> {
    fn cells(&self, wanted: impl Fn(Cell, Tile) -> bool) -> Vec<Place> {
        let all = (0..25).flat_map(|row| (0..25).map(move |column| Cell { row, column }));
        let with_tiles = all.zip(self.0.tiles().iter().flatten());
        with_tiles.filter(|&(cell, &tile)| wanted(cell, tile)).map(|(cell, _)| Place::Cell(cell)).collect()
    }

    fn doors(&self, room: Room) -> Vec<Place> {
        self.cells(|_, tile| tile == Tile::Door(room))
    }

    /// The corridor cells that are so many rows plus columns from `place`.
    fn around(&self, place: Place, distance: u8) -> Vec<Place> {
        let Place::Cell(from) = place else { return Vec::new() };
        let is_that_far =
            |cell: Cell| from.row.abs_diff(cell.row) + from.column.abs_diff(cell.column) == distance;
        self.cells(|cell, tile| is_that_far(cell) && matches!(tile, Tile::Corridor | Tile::Door(_)))
    }

    /// A room with no more doors than the rivals can block.
    fn room(&self, has_passage: bool, fewest_doors: usize) -> Option<Room> {
        self.0.rooms().find(|&room| {
            self.0.passages(room).next().is_some() == has_passage
                && (fewest_doors..=RIVALS).contains(&self.doors(room).len())
        })
    }

    /// The program plays seat 0, on `mover`. Rivals stand on `blockers`, and any others at their starts.
    fn drill(&self, title: &'static str, mover: Place, blockers: &[Place]) -> Option<Position> {
        let mut state = self.0.start();
        state.0[0] = mover;
        for (rival, &place) in state.0[1..].iter_mut().zip(blockers) {
            *rival = place;
        }
        self.drill_for(title, state, 0)
    }

    fn drill_for(&self, title: &'static str, state: State, seat: usize) -> Option<Position> {
        let mut follower = Follower::race(self.0.clone(), seat);
        follower.see_state(state).ok()?;
        Some(Position { title, follower, rolls: EVERY_ROLL, in_pieces: false })
    }

    fn alone_in(&self, title: &'static str, room: Option<Room>) -> Option<Position> {
        self.drill(title, Place::Room(room?), &[])
    }

    fn shut_in(&self, title: &'static str, room: Option<Room>, free_doors: usize) -> Option<Position> {
        self.drill(title, Place::Room(room?), &self.doors(room?)[free_doors..])
    }

    fn shut_out(&self, title: &'static str, room: Option<Room>) -> Option<Position> {
        let doors = self.doors(room?);
        self.drill(title, *self.around(doors[0], 1).first()?, &doors)
    }

    fn surrounded(&self, title: &'static str, cell: Option<Place>, distance: u8) -> Option<Position> {
        self.drill(title, cell?, &self.around(cell?, distance))
    }
}

impl Position {
    /// Those of the drills that `board` has a place for.
    pub(super) fn all(board: &Board) -> Vec<Self> {
        let stage = Stage(board);
        let start = board.start();
        let plain_room = stage.room(false, 1);
        let plain_room_with_two_doors = stage.room(false, 2);
        let room_with_passage = stage.room(true, 1);
        let doorstep = plain_room.map(|room| stage.doors(room)[0]);
        let only = |rolls: &'static [u8]| move |drill: Self| Self { rolls, ..drill };
        let in_pieces = |drill: Self| Self { in_pieces: true, ..drill };
        let drills = [
            stage.drill_for("the first move, with every roll", start, 0),
            stage.drill_for("the first move from the last seat", start, 5).map(only(&[8])),
            stage.alone_in("a forced roll: a room with no passage", plain_room),
            stage.alone_in("a choice: a room with a passage", room_with_passage).map(only(&[2, 9])),
            stage
                .shut_in("a forced no-roll: doors blocked, and a passage", room_with_passage, 0)
                .map(only(&[7])),
            stage.shut_in("leaving by the one free door", plain_room_with_two_doors, 1),
            stage.shut_out("beside a room whose doors are blocked", room_with_passage),
            stage.surrounded("a crowded corridor", doorstep, 2),
            stage.shut_in("no move at all, in a room", plain_room, 0).map(only(&[7])),
            stage.surrounded("no move at all, in the corridor", Some(start[0]), 1).map(only(&[7])),
            stage.drill_for("lines split over packets", start, 0).map(only(&[11])).map(in_pieces),
        ];
        drills.into_iter().flatten().collect()
    }

    /// Each roll is a game of its own.
    pub(super) fn run(&self, runner: &Runner) -> Option<Foul> {
        let view = self.follower.view();
        let rolls = self.rolls.iter().filter_map(|&roll| Roll::new(roll));
        rolls.take_while(|_| !runner.is_stopped()).find_map(|roll| {
            let game = ClueGame::new(Variant::Race, roll.number().into(), view.seat());
            let mut seat = runner.sit(game, "drill", self.in_pieces);
            let played = ask(&mut seat, &view, Prompt::Declare).and_then(|declared| {
                ask(&mut seat, &view, Prompt::Move(if declared == Action::Roll { roll } else { Roll::NONE }))
            });
            runner.rise(&seat, &ClueResult::NONE);
            played.err()
        })
    }
}
