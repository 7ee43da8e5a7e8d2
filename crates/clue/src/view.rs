//! What one seat can see. Bots are given nothing else.

use crate::map::{RoomSet, Spot};
use crate::{Action, Board, Illegal, Moves, Prompt, Roll, Room, State, StateError};

/// The part of a game that lies open on the table.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) board: Board,
    pub(crate) state: State,
    pub(crate) visited: [RoomSet; 6],
}

impl Scene {
    pub(crate) fn new(board: Board) -> Self {
        Self { state: board.start(), visited: Default::default(), board }
    }
}

/// A game as one seat sees it.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) seat: usize,
}

impl<'a> View<'a> {
    /// This seat's number, from 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The map.
    pub fn board(&self) -> &'a Board {
        &self.scene.board
    }

    /// Where the tokens stand.
    pub fn state(&self) -> State {
        self.scene.state
    }

    /// The rooms that `seat` has been in.
    pub fn rooms_visited(&self, seat: usize) -> impl Iterator<Item = Room> + use<'a> {
        self.scene.board.rooms_in(self.scene.visited.get(seat).copied().unwrap_or_default())
    }

    /// This seat's moves for `roll`.
    pub fn moves(&self, roll: Roll) -> Moves<'a> {
        Moves::new(self.board(), &self.scene.state, self.seat, roll)
    }

    /// Every legal answer to `prompt`.
    pub fn choices(&self, prompt: Prompt) -> Vec<Action> {
        match prompt {
            Prompt::Declare => self.declarations().collect(),
            Prompt::Move(roll) => self.moves(roll).destinations().into_iter().map(Action::Move).collect(),
        }
    }

    /// Checks an answer to `prompt`, and names the rule that it breaks.
    pub fn check(&self, prompt: Prompt, action: Action) -> Result<(), Illegal> {
        // Every move begins with two legal steps or an entry, so if a 2 gives no move, no roll does.
        let stuck = |roll| self.moves(roll).is_stuck();
        match (prompt, action) {
            (Prompt::Declare, Action::Roll) if self.can_go_without_roll() && stuck(Roll(2)) => {
                Err(Illegal::MustNotRoll)
            }
            (Prompt::Declare, Action::NoRoll) if !self.can_go_without_roll() && !stuck(Roll(2)) => {
                Err(Illegal::MustRoll)
            }
            (Prompt::Declare, Action::Roll | Action::NoRoll) => Ok(()),
            (Prompt::Move(roll), Action::Move(to)) => self.moves(roll).check(to),
            _ => Err(Illegal::OutOfTurn),
        }
    }

    pub(crate) fn can_go_without_roll(&self) -> bool {
        self.scene.state[self.seat].room().is_some() && !self.moves(Roll::NONE).is_stuck()
    }

    pub(crate) fn declarations(&self) -> impl Iterator<Item = Action> + Clone + use<> {
        let legal =
            [Action::Roll, Action::NoRoll].map(|action| self.check(Prompt::Declare, action).map(|()| action));
        legal.into_iter().flatten()
    }

    pub(crate) fn visited(&self) -> RoomSet {
        self.scene.visited[self.seat]
    }

    pub(crate) fn move_to(&self, spot: Spot) -> Action {
        Action::Move(self.board().place(spot))
    }
}

/// Rebuilds a seat's [`View`] of a game that is refereed elsewhere.
#[derive(Clone, Debug)]
pub struct Follower {
    scene: Scene,
    seat: usize,
}

impl Follower {
    /// Follows a room race from `seat`.
    ///
    /// # Panics
    /// If `seat` is 6 or more.
    pub fn race(board: Board, seat: usize) -> Self {
        assert!(seat < 6, "a race has six seats");
        Self { scene: Scene::new(board), seat }
    }

    /// Takes in a state. Each token moves once a round, so one state a round shows every room visited.
    pub fn see_state(&mut self, state: State) -> Result<(), StateError> {
        let scene = &mut self.scene;
        scene.board.check(&state)?;
        scene.state = state;
        for (visited, place) in scene.visited.iter_mut().zip(state.0) {
            *visited = visited.with(scene.board.spot_of(place));
        }
        Ok(())
    }

    /// The game as it now stands.
    pub fn view(&self) -> View<'_> {
        View { scene: &self.scene, seat: self.seat }
    }
}
