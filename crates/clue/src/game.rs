//! The rules engine: a game waits for one action at a time, and a refused action changes nothing.

use crate::map::RoomSet;
use crate::turn::asked_in_turn;
use crate::view::Scene;
use crate::{
    Action, Board, Card, Deal, Event, Illegal, Place, Prompt, Roll, Room, State, Theory, Tile, Variant, View,
};

/// A game has no winner after this many rounds.
const ROUND_LIMIT: u32 = 1000;

/// A game of Clue. It holds every card: give players a [`View`].
///
/// Methods that take a seat panic if there is no such seat.
#[derive(Clone, Debug)]
pub struct Game {
    scene: Scene,
    deal: Option<Deal>,
    /// Those who no longer answer even to show a card.
    forfeited: [bool; 6],
    turns: [u32; 6],
    round: u32,
    awaited: Option<(usize, Prompt)>,
    winner: Option<usize>,
}

impl Game {
    /// A race of six tokens to visit all nine rooms.
    pub fn race(board: Board) -> Self {
        Self::new(Variant::Race, board, None)
    }

    /// The full game on the board.
    pub fn full(board: Board, deal: Deal) -> Self {
        Self::new(Variant::Full, board, Some(deal))
    }

    /// Speed Clue: the full game without a board.
    pub fn speed(deal: Deal) -> Self {
        Self::new(Variant::Speed, Board::classic(), Some(deal))
    }

    fn new(variant: Variant, board: Board, deal: Option<Deal>) -> Self {
        let scene = Scene::new(variant, board, deal.as_ref().map_or(6, |deal| deal.hands.len()));
        let mut game =
            Self { scene, deal, forfeited: [false; 6], turns: [0; 6], round: 1, awaited: None, winner: None };
        game.awaited = Some((0, game.opening(0)));
        game
    }

    /// The seat that must act and what it is asked, or `None` once the game is over.
    pub fn awaited(&self) -> Option<(usize, Prompt)> {
        self.awaited
    }

    /// Plays the awaited seat's action. `dice` is called if it rolls.
    pub fn apply(&mut self, action: Action, dice: impl FnOnce() -> Roll) -> Result<(), Illegal> {
        let (seat, prompt) = self.awaited.ok_or(Illegal::OutOfTurn)?;
        self.view(seat).check(prompt, action)?;
        match (prompt, action) {
            (_, Action::Roll) => self.awaited = Some((seat, Prompt::Move(dice()))),
            (_, Action::NoRoll) => self.awaited = Some((seat, Prompt::Move(Roll::NONE))),
            (Prompt::Move(roll), Action::Move(to)) => self.arrive(seat, roll, to),
            (_, Action::Suggest(theory)) => self.suggest(seat, theory),
            (Prompt::Show { to, theory }, Action::Show(card)) => self.answer(to, theory, Some((seat, card))),
            (_, Action::Accuse(theory)) => self.accuse(seat, theory),
            (Prompt::Suggest(_), _) => self.awaited = Some((seat, Prompt::Accuse)),
            _ => self.end_turn(seat),
        }
        Ok(())
    }

    fn arrive(&mut self, seat: usize, roll: Roll, to: Place) {
        let scene = &mut self.scene;
        let from = std::mem::replace(&mut scene.state.0[seat], to);
        scene.visited[seat] = scene.visited[seat].with(scene.board.spot_of(to));
        scene.events.push(Event::Moved { seat, roll, to });
        if scene.variant == Variant::Full {
            // Staying after a summons turns (X S) into (X V), and counts as entering.
            let room = to.room().filter(|_| to != from).and_then(|room| scene.board.room_card(room));
            self.awaited = Some((seat, room.map_or(Prompt::Accuse, |room| Prompt::Suggest(Some(room)))));
        } else {
            self.winner = (scene.visited[seat] == RoomSet::ALL).then_some(seat);
            self.end_turn(seat);
        }
    }

    fn suggest(&mut self, by: usize, theory: Theory) {
        let state = &mut self.scene.state;
        let suspect = theory.cards()[0].index();
        if let Some(room) = state[by].room().filter(|&room| state[suspect].room() != Some(room)) {
            state.0[suspect] = Place::Summoned(room);
        }
        match asked_in_turn(by, self.players())
            .find(|&seat| self.view(seat).matching(theory).next().is_some())
        {
            Some(seat) => self.ask_to_show(seat, by, theory),
            None => self.answer(by, theory, None),
        }
    }

    /// Only a real choice is put to the player.
    fn ask_to_show(&mut self, seat: usize, to: usize, theory: Theory) {
        let cards: Vec<Card> = self.view(seat).matching(theory).collect();
        if cards.len() > 1 && !self.forfeited[seat] {
            self.awaited = Some((seat, Prompt::Show { to, theory }));
        } else {
            self.answer(to, theory, Some((seat, cards[0])));
        }
    }

    fn answer(&mut self, by: usize, theory: Theory, refutation: Option<(usize, Card)>) {
        let (refuted_by, shown) = refutation.unzip();
        self.scene.events.push(Event::Suggested { by, theory, refuted_by, shown });
        self.awaited = Some((by, Prompt::Accuse));
        if self.scene.out[by] {
            self.end_turn(by);
        }
    }

    fn accuse(&mut self, by: usize, theory: Theory) {
        let correct = self.deal.as_ref().is_some_and(|deal| deal.solution == theory);
        self.scene.events.push(Event::Accused { by, theory, correct });
        if correct {
            self.winner = Some(by);
        } else {
            self.put_out(by);
            if let Place::Cell(cell) = self.scene.state[by]
                && let Tile::Door(room) =
                    self.board().tiles()[usize::from(cell.row)][usize::from(cell.column)]
            {
                self.scene.state.0[by] = Place::Room(room);
            }
        }
        self.end_turn(by);
    }

    fn put_out(&mut self, seat: usize) {
        self.scene.out[seat] = true;
        let mut left = (0..self.players()).filter(|&seat| !self.scene.out[seat]);
        if let (Some(last), None, true) = (left.next(), left.next(), self.deal.is_some()) {
            (self.winner, self.awaited) = (Some(last), None);
        }
    }

    /// Puts `seat` out. Its token stays where it is, its cards are shown for it, and the game goes on.
    /// A second forfeit, or one after the end, changes nothing.
    pub fn forfeit(&mut self, seat: usize) {
        let Some(awaited) = self.awaited.filter(|_| !self.forfeited[self.seat(seat)]) else { return };
        self.forfeited[seat] = true;
        self.scene.events.push(Event::Forfeited { seat });
        self.put_out(seat);
        match awaited {
            _ if awaited.0 != seat || self.winner.is_some() => {}
            (_, Prompt::Show { to, theory }) => self.ask_to_show(seat, to, theory),
            _ => self.end_turn(seat),
        }
    }

    fn end_turn(&mut self, seat: usize) {
        self.turns[seat] += 1;
        let players = self.players();
        let next =
            (seat + 1..players).chain(0..=seat).find(|&next| !self.scene.out[next] && self.winner.is_none());
        let round = self.round + u32::from(next.is_some_and(|next| next <= seat));
        self.awaited = next.filter(|_| round <= ROUND_LIMIT).map(|next| (next, self.opening(next)));
        self.round = round.min(ROUND_LIMIT);
    }

    fn opening(&self, seat: usize) -> Prompt {
        match self.scene.variant {
            Variant::Speed if self.turns[seat] as usize >= Theory::all().count() => Prompt::Accuse,
            Variant::Speed => Prompt::Suggest(None),
            _ => Prompt::Declare,
        }
    }

    /// Plays a recorded event, checking it as if its actions had just been sent. Passes are not
    /// recorded, so any that must have come before it are played too, and stay played after an error.
    pub fn replay(&mut self, event: Event) -> Result<(), Illegal> {
        let before = self.events().len();
        let (seat, actions, roll) = match event {
            Event::Moved { seat, roll, to } => (
                seat,
                vec![if roll == Roll::NONE { Action::NoRoll } else { Action::Roll }, Action::Move(to)],
                roll,
            ),
            Event::Suggested { by, theory, shown, .. } => (
                by,
                [Action::Suggest(theory)].into_iter().chain(shown.map(Action::Show)).collect(),
                Roll::NONE,
            ),
            Event::Accused { by, theory, .. } => (by, vec![Action::Accuse(theory)], Roll::NONE),
            Event::Forfeited { seat }
                if self.awaited.is_some() && seat < self.players() && !self.forfeited[seat] =>
            {
                self.forfeit(seat);
                return Ok(());
            }
            Event::Forfeited { .. } => return Err(Illegal::OutOfTurn),
        };
        while let Some((awaited, prompt)) = self.awaited
            && (awaited != seat || self.view(seat).check(prompt, actions[0]) == Err(Illegal::OutOfTurn))
        {
            self.apply(Action::Pass, || roll).map_err(|_| Illegal::OutOfTurn)?;
        }
        for action in actions {
            if self.events().len() == before {
                self.apply(action, || roll)?;
            }
        }
        if self.events().get(before) == Some(&event) { Ok(()) } else { Err(Illegal::OtherOutcome) }
    }

    fn seat(&self, seat: usize) -> usize {
        assert!(seat < self.players(), "there is no seat {seat}");
        seat
    }

    /// What `seat` can see.
    pub fn view(&self, seat: usize) -> View<'_> {
        let seat = self.seat(seat);
        View { scene: &self.scene, seat, hand: self.deal.as_ref().map_or(&[], |deal| &deal.hands[seat]) }
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.scene.variant
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.scene.players
    }

    /// The cards, except in a race.
    pub fn deal(&self) -> Option<&Deal> {
        self.deal.as_ref()
    }

    /// The map.
    pub fn board(&self) -> &Board {
        &self.scene.board
    }

    /// Where the tokens stand.
    pub fn state(&self) -> State {
        self.scene.state
    }

    /// The rooms that `seat` has been in.
    pub fn rooms_visited(&self, seat: usize) -> impl Iterator<Item = Room> + '_ {
        self.view(seat).rooms_visited(seat)
    }

    /// All that has happened, in order, with every card that was shown.
    pub fn events(&self) -> &[Event] {
        &self.scene.events
    }

    /// Whether `seat` takes no more turns.
    pub fn is_out(&self, seat: usize) -> bool {
        self.scene.out[self.seat(seat)]
    }

    /// How many turns `seat` has had.
    pub fn turns(&self, seat: usize) -> u32 {
        self.turns[self.seat(seat)]
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who won, if anybody has.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }
}
