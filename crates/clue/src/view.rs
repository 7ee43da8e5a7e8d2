//! What one seat can see. Bots are given nothing else.

use crate::map::{RoomSet, Spot};
use crate::{
    Action, Board, Card, CardError, Event, Illegal, Moves, Prompt, Roll, Room, State, StateError, Theory,
    Variant,
};

/// A game but for its hands. [`View::events`] hides the cards shown to others.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) variant: Variant,
    pub(crate) players: usize,
    pub(crate) board: Board,
    pub(crate) state: State,
    pub(crate) visited: [RoomSet; 6],
    pub(crate) out: [bool; 6],
    pub(crate) events: Vec<Event>,
}

impl Scene {
    pub(crate) fn new(variant: Variant, board: Board, players: usize) -> Self {
        Self {
            variant,
            players,
            state: board.start(),
            visited: Default::default(),
            out: [false; 6],
            events: Vec::with_capacity(96),
            board,
        }
    }
}

/// A game as one seat sees it.
///
/// ```
/// use deduce_clue::{Action, Deal, Game, Illegal, Prompt, Rng};
///
/// let game = Game::speed(Deal::shuffled(3, &mut Rng::new(1, 0))?);
/// let view = game.view(0);
/// assert_eq!(view.hand().len(), 6);
/// assert_eq!(view.choices(Prompt::Suggest(None)).len(), 6 * 6 * 9);
/// assert_eq!(view.check(Prompt::Suggest(None), Action::Pass), Err(Illegal::MustSuggest));
/// # Ok::<(), deduce_clue::CardError>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    scene: &'a Scene,
    seat: usize,
    hand: &'a [Card],
}

impl<'a> View<'a> {
    pub(crate) fn new(scene: &'a Scene, seat: usize, hand: &'a [Card]) -> Self {
        Self { scene, seat, hand }
    }

    /// This seat's number, from 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.scene.variant
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.scene.players
    }

    /// This seat's cards.
    pub fn hand(&self) -> &'a [Card] {
        self.hand
    }

    /// How many cards `seat` holds.
    pub fn hand_size(&self, seat: usize) -> usize {
        let has_cards = self.variant() != Variant::Race && seat < self.players();
        if has_cards { crate::cards::hand_size(self.players(), seat) } else { 0 }
    }

    /// All that has happened, in order, without the cards that others showed each other.
    pub fn events(&self) -> impl Iterator<Item = Event> + use<'a> {
        let seat = self.seat;
        self.scene.events.iter().map(move |&event| match event {
            Event::Suggested { by, theory, refuted_by, .. } if by != seat && refuted_by != Some(seat) => {
                Event::Suggested { by, theory, refuted_by, shown: None }
            }
            event => event,
        })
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

    /// Whether `seat` takes no more turns.
    pub fn is_out(&self, seat: usize) -> bool {
        self.scene.out.get(seat) == Some(&true)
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
            Prompt::Suggest(room) => self
                .suggestions(room)
                .into_iter()
                .map(Action::Suggest)
                .chain(room.map(|_| Action::Pass))
                .collect(),
            Prompt::Show { theory, .. } => self.matching(theory).map(Action::Show).collect(),
            Prompt::Accuse => Theory::all().map(Action::Accuse).chain([Action::Pass]).collect(),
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
            (Prompt::Suggest(Some(room)), Action::Suggest(theory)) if theory.room() != room => {
                Err(Illegal::WrongRoom)
            }
            (Prompt::Suggest(None), Action::Suggest(theory))
                if self.spent_suggestions().contains(&theory) =>
            {
                Err(Illegal::Repeated)
            }
            (Prompt::Suggest(None), Action::Pass) => Err(Illegal::MustSuggest),
            (Prompt::Suggest(_), Action::Suggest(_) | Action::Pass)
            | (Prompt::Accuse, Action::Accuse(_) | Action::Pass) => Ok(()),
            (Prompt::Show { theory, .. }, Action::Show(card)) => {
                self.matching(theory).find(|&held| held == card).map(drop).ok_or(Illegal::CannotShow)
            }
            _ => Err(Illegal::OutOfTurn),
        }
    }

    /// A copy that outlives the game.
    pub fn to_follower(&self) -> Follower {
        Follower { scene: self.scene.clone(), seat: self.seat, hand: self.hand.to_vec() }
    }

    /// The cards of `theory` that this seat holds.
    pub(crate) fn matching(&self, theory: Theory) -> impl Iterator<Item = Card> + Clone + use<'a> {
        let hand = self.hand;
        theory.cards().into_iter().filter(move |card| hand.contains(card))
    }

    /// The suggestions that this seat may not make again.
    pub(crate) fn spent_suggestions(&self) -> Vec<Theory> {
        let spent = |event| match event {
            Event::Suggested { by, theory, .. } if by == self.seat && self.variant() == Variant::Speed => {
                Some(theory)
            }
            _ => None,
        };
        self.events().filter_map(spent).collect()
    }

    pub(crate) fn suggestions(&self, room: Option<Card>) -> Vec<Theory> {
        let spent = self.spent_suggestions();
        Theory::all()
            .filter(|theory| room.is_none_or(|room| theory.room() == room) && !spent.contains(theory))
            .collect()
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
        self.visited_by(self.seat)
    }

    pub(crate) fn visited_by(&self, seat: usize) -> RoomSet {
        self.scene.visited[seat]
    }

    pub(crate) fn spot_of(&self, seat: usize) -> Spot {
        self.board().spot_of(self.scene.state[seat])
    }

    /// The other seats, lowest first.
    pub(crate) fn rivals(&self) -> impl Iterator<Item = usize> + use<> {
        let own = self.seat;
        (0..self.players()).filter(move |&seat| seat != own)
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
    hand: Vec<Card>,
}

impl Follower {
    /// Follows a room race from `seat`.
    ///
    /// # Panics
    /// If `seat` is 6 or more.
    pub fn race(board: Board, seat: usize) -> Self {
        assert!(seat < 6, "a race has six seats");
        Self { scene: Scene::new(Variant::Race, board, 6), seat, hand: Vec::new() }
    }

    /// Follows a game of Speed Clue from `seat`.
    pub fn speed(players: usize, seat: usize, mut hand: Vec<Card>) -> Result<Self, CardError> {
        hand.sort();
        hand.dedup();
        if !crate::cards::PLAYERS.contains(&players) || seat >= players {
            return Err(CardError::Players);
        } else if hand.len() != crate::cards::hand_size(players, seat) {
            return Err(CardError::BadDeal);
        }
        Ok(Self { scene: Scene::new(Variant::Speed, Board::classic(), players), seat, hand })
    }

    /// Takes in a suggestion or an accusation. Anything else, or a seat that does not exist, is refused.
    pub fn see(&mut self, event: Event) -> Result<(), Illegal> {
        let players = self.scene.players;
        match event {
            Event::Suggested { by, refuted_by, .. } if by.max(refuted_by.unwrap_or(0)) < players => {}
            Event::Accused { by, correct, .. } if by < players => self.scene.out[by] = !correct,
            _ => return Err(Illegal::OutOfTurn),
        }
        self.scene.events.push(event);
        Ok(())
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
        View::new(&self.scene, self.seat, &self.hand)
    }
}
