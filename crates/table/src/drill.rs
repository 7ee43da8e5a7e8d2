//! Takes a program through the positions that bots most often get wrong.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use deduce_clue::{Action, Board, Cell, Follower, Place, Prompt, Roll, Room, State, Tile};

use crate::race::RaceSeat;
use crate::{Fault, Foul, Program, Seat};

const EVERY: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const SPLIT: &str = "lines split over packets";

/// One awkward position in the room race.
#[derive(Clone, Debug)]
pub struct Drill {
    title: &'static str,
    follower: Follower,
    /// The position is played once for each.
    rolls: &'static [u8],
    in_pieces: bool,
}

fn cells(board: &Board, wanted: impl Fn(Cell, Tile) -> bool) -> Vec<Place> {
    let all = (0..25).flat_map(|row| (0..25).map(move |column| Cell { row, column }));
    all.zip(board.tiles().iter().flatten())
        .filter(|&(cell, &tile)| wanted(cell, tile))
        .map(|(cell, _)| Place::Cell(cell))
        .collect()
}

/// The corridor cells that are so many rows and columns from `place`.
fn around(board: &Board, place: Place, distance: u8) -> Vec<Place> {
    let Place::Cell(from) = place else { return Vec::new() };
    let apart = |cell: Cell| from.row.abs_diff(cell.row) + from.column.abs_diff(cell.column) == distance;
    cells(board, |cell, tile| apart(cell) && matches!(tile, Tile::Corridor | Tile::Door(_)))
}

impl Drill {
    /// Those of the drills that `board` has a place for.
    pub fn all(board: &Board) -> Vec<Self> {
        let start = board.start();
        let doors = |room: Room| cells(board, |_, tile| tile == Tile::Door(room));
        let room = |passage: bool, least_doors: usize| {
            let fits = |&room: &Room| {
                board.passages(room).next().is_some() == passage
                    && (least_doors..=5).contains(&doors(room).len())
            };
            board.rooms().find(fits)
        };
        let with = |mover: Place, blockers: &[Place]| {
            let mut state = start;
            state.0.iter_mut().zip([mover].iter().chain(blockers)).for_each(|(slot, &place)| *slot = place);
            state
        };
        let shut_in = |room: Room| with(Place::Room(room), &doors(room));
        let shut_out = |room: Room| Some(with(*around(board, doors(room)[0], 1).first()?, &doors(room)));
        let positions: [(&str, Option<State>, usize, &[u8]); 11] = [
            ("the first move, with every roll", Some(start), 0, EVERY),
            ("the first move from the last seat", Some(start), 5, &[8]),
            (
                "a forced roll: a room with no passage",
                room(false, 1).map(|room| with(Place::Room(room), &[])),
                0,
                EVERY,
            ),
            (
                "a choice: a room with a passage",
                room(true, 1).map(|room| with(Place::Room(room), &[])),
                0,
                &[2, 9],
            ),
            ("a forced no-roll: doors blocked, and a passage", room(true, 1).map(shut_in), 0, &[7]),
            (
                "leaving by the one free door",
                room(false, 2).map(|room| with(Place::Room(room), &doors(room)[1..])),
                0,
                EVERY,
            ),
            ("beside a room whose doors are blocked", room(true, 1).and_then(shut_out), 0, EVERY),
            (
                "a crowded corridor",
                room(false, 1).map(|room| with(doors(room)[0], &around(board, doors(room)[0], 2))),
                0,
                EVERY,
            ),
            ("no move at all, in a room", room(false, 1).map(shut_in), 0, &[7]),
            ("no move at all, in the corridor", Some(with(start[0], &around(board, start[0], 1))), 0, &[7]),
            (SPLIT, Some(start), 0, &[11]),
        ];
        let drill = |(title, state, seat, rolls): (&'static str, Option<State>, usize, &'static [u8])| {
            let mut follower = Follower::race(board.clone(), seat);
            follower.see_state(state?).ok()?;
            Some(Self { title, follower, rolls, in_pieces: title == SPLIT })
        };
        positions.into_iter().filter_map(drill).collect()
    }

    /// What it tests.
    pub fn title(&self) -> &str {
        self.title
    }

    /// Runs `program`, afresh for each roll. Gives its first foul, or `None` if it passes.
    pub fn run(
        &self,
        program: &Program,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> io::Result<Option<Foul>> {
        let view = self.follower.view();
        for roll in self
            .rolls
            .iter()
            .filter_map(|&roll| Roll::new(roll))
            .take_while(|_| !stop.load(Ordering::Relaxed))
        {
            let mut process = program.start("drill")?;
            let mut prompt = Prompt::Declare;
            let turn = process.connect(timeout, stop).and_then(RaceSeat::greet).and_then(|mut seat| {
                seat.0.in_pieces = self.in_pieces;
                let mut ask = |prompt| -> Result<Action, Fault> {
                    let action = seat.act(&view, prompt)?;
                    view.check(prompt, action).map(|()| action).map_err(|rule| Fault::illegal(action, rule))
                };
                prompt = Prompt::Move(if ask(prompt)? == Action::Roll { roll } else { Roll::NONE });
                ask(prompt)
            });
            if let Err(fault) = turn {
                return Ok(Some(process.with_last_words(fault).into_foul(&view, prompt)));
            }
        }
        Ok(None)
    }
}
