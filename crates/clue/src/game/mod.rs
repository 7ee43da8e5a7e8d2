//! The rules engine: a game waits for one action at a time, and a refused action changes nothing.
//!
//! A turn is a run of prompts. On the board it is `Declare`, then `Move`; the race ends its turn there.
//! With cards it goes on with `Suggest` (on the board, only after entering a room), `Show` (put to the
//! holder, if it has a choice), and `Accuse`.
//!
//! A seat is *out* when it takes no more turns, after a wrong accusation or a forfeit. It has *forfeited*
//! when it no longer even chooses which card to show.

mod replay;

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
///
/// ```
/// use deduce_clue::{Action, Deal, Game, Illegal, Rng};
///
/// let mut rng = Rng::new(1, 0);
/// let deal = Deal::shuffled(3, &mut rng)?;
/// let lucky_guess = deal.solution();
/// let mut game = Game::speed(deal);
/// assert_eq!(game.apply(Action::Pass, || rng.roll()), Err(Illegal::MustSuggest));
/// game.apply(Action::Suggest(lucky_guess), || rng.roll())?;
/// game.apply(Action::Accuse(lucky_guess), || rng.roll())?;
/// assert_eq!(game.winner(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    scene: Scene,
    deal: Option<Deal>,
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

    /// The same, among the suspects that [`Board::played_by`] has given to `seated`. Its map is not used.
    pub fn speed_as(seated: &Board, deal: Deal) -> Self {
        Self::new(Variant::Speed, seated.made_classic(), Some(deal))
    }

    fn new(variant: Variant, board: Board, deal: Option<Deal>) -> Self {
        let scene = Scene::new(variant, board, deal.as_ref().map_or(6, |deal| deal.hands.len()));
        let mut game =
            Self { scene, deal, forfeited: [false; 6], turns: [0; 6], round: 1, awaited: None, winner: None };
        game.awaited = Some((0, game.first_prompt(0)));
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
            (_, Action::Roll) => self.ask(seat, Prompt::Move(dice())),
            (_, Action::NoRoll) => self.ask(seat, Prompt::Move(Roll::NONE)),
            (Prompt::Move(roll), Action::Move(to)) => self.arrive(seat, roll, to),
            (_, Action::Suggest(theory)) => self.suggest(seat, theory),
            (Prompt::Show { to, theory }, Action::Show(card)) => {
                self.close_suggestion(to, theory, Some((seat, card)));
            }
            (_, Action::Accuse(theory)) => self.accuse(seat, theory),
            (Prompt::Suggest(_), Action::Pass) => self.ask(seat, Prompt::Accuse),
            // The check has left only a pass on accusing.
            _ => self.end_turn(seat),
        }
        Ok(())
    }

    fn ask(&mut self, seat: usize, prompt: Prompt) {
        self.awaited = Some((seat, prompt));
    }

    fn arrive(&mut self, seat: usize, roll: Roll, to: Place) {
        let scene = &mut self.scene;
        let from = std::mem::replace(&mut scene.state.0[seat], to);
        scene.visited[seat] = scene.visited[seat].with(scene.board.spot_of(to));
        scene.events.push(Event::Moved { seat, roll, to });
        if scene.variant == Variant::Race {
            if scene.visited[seat] == RoomSet::ALL {
                self.winner = Some(seat);
            }
            return self.end_turn(seat);
        }
        // Staying after a summons turns `Place::Summoned` into `Place::Room`, and so counts as entering.
        let entered = to.room().filter(|_| to != from);
        match entered.and_then(|room| scene.board.room_card(room)) {
            Some(room) => self.ask(seat, Prompt::Suggest(Some(room))),
            None => self.ask(seat, Prompt::Accuse),
        }
    }

    fn suggest(&mut self, by: usize, theory: Theory) {
        let (suspects_token, state) = (self.scene.board.token_of(theory.suspect()), &mut self.scene.state);
        // In Speed Clue no token ever leaves its start cell, so none is summoned.
        if let Some(room) = state[by].room()
            && state[suspects_token].room() != Some(room)
        {
            state.0[suspects_token] = Place::Summoned(room);
        }
        let holds_one = |&seat: &usize| self.view(seat).matching(theory).next().is_some();
        match asked_in_turn(by, self.players()).find(holds_one) {
            Some(holder) => self.ask_to_show(holder, by, theory),
            None => self.close_suggestion(by, theory, None),
        }
    }

    /// Only a real choice is put to the holder.
    fn ask_to_show(&mut self, holder: usize, to: usize, theory: Theory) {
        let cards: Vec<Card> = self.view(holder).matching(theory).collect();
        if cards.len() > 1 && !self.forfeited[holder] {
            self.ask(holder, Prompt::Show { to, theory });
        } else {
            self.close_suggestion(to, theory, Some((holder, cards[0])));
        }
    }

    /// `refutation` is who showed which card, if anybody did.
    fn close_suggestion(&mut self, by: usize, theory: Theory, refutation: Option<(usize, Card)>) {
        let (refuted_by, shown) = refutation.unzip();
        self.scene.events.push(Event::Suggested { by, theory, refuted_by, shown });
        // The suggester may have forfeited while the holder was choosing.
        if self.scene.out[by] {
            self.scene.events.push(Event::Forfeited { seat: by });
            self.end_turn(by);
        } else {
            self.ask(by, Prompt::Accuse);
        }
    }

    fn accuse(&mut self, by: usize, theory: Theory) {
        let correct = self.deal.as_ref().is_some_and(|deal| deal.solution == theory);
        self.scene.events.push(Event::Accused { by, theory, correct });
        if correct {
            self.winner = Some(by);
        } else {
            self.put_out(by);
            self.clear_doorway(by);
        }
        self.end_turn(by);
    }

    /// A wrong accuser steps into the room whose door it blocks.
    fn clear_doorway(&mut self, seat: usize) {
        if let Place::Cell(cell) = self.scene.state[seat]
            && let Tile::Door(room) = self.board().tiles()[usize::from(cell.row)][usize::from(cell.column)]
        {
            self.scene.state.0[seat] = Place::Room(room);
        }
    }

    /// With cards, the last player left wins at once. A lone racer must still visit the rooms.
    fn put_out(&mut self, seat: usize) {
        self.scene.out[seat] = true;
        if self.variant() == Variant::Race {
            return;
        }
        let still_in: Vec<usize> = (0..self.players()).filter(|&other| !self.scene.out[other]).collect();
        if let [last] = still_in[..] {
            self.winner = Some(last);
            self.awaited = None;
        }
    }

    /// Puts `seat` out. Its token stays where it is, its cards are shown for it, and the game goes on.
    /// A second forfeit, or one after the end, changes nothing.
    ///
    /// A suggestion that waits for its card is an event only once that is shown. So that the events replay, the
    /// suggester's own forfeit is recorded after it, and a forfeit that ends the game first has the card shown.
    pub fn forfeit(&mut self, seat: usize) {
        if !self.can_forfeit(seat) {
            return;
        }
        if let Some((holder, Prompt::Show { to, theory })) = self.awaited {
            let still_in =
                (0..self.players()).filter(|&other| other != seat && !self.scene.out[other]).count();
            if still_in == 1 {
                let card = self.view(holder).matching(theory).next();
                self.close_suggestion(to, theory, card.map(|card| (holder, card)));
                return self.forfeit(seat);
            } else if seat == to {
                self.forfeited[seat] = true;
                return self.put_out(seat);
            }
        }
        self.forfeited[seat] = true;
        self.scene.events.push(Event::Forfeited { seat });
        self.put_out(seat);
        // If the game goes on and was waiting for this seat, it must not wait any longer.
        match self.awaited {
            Some((awaited, Prompt::Show { to, theory })) if awaited == seat => {
                self.ask_to_show(seat, to, theory)
            }
            Some((awaited, _)) if awaited == seat => self.end_turn(seat),
            _ => {}
        }
    }

    fn can_forfeit(&self, seat: usize) -> bool {
        self.awaited.is_some() && !self.forfeited[self.checked(seat)]
    }

    /// Gives the turn to the next seat that is still in, or ends the game.
    fn end_turn(&mut self, seat: usize) {
        self.turns[seat] += 1;
        self.awaited = None;
        if self.winner.is_some() {
            return;
        }
        let mut turn_order = (seat + 1..self.players()).chain(0..=seat);
        let Some(next) = turn_order.find(|&next| !self.scene.out[next]) else { return };
        let begins_a_round = next <= seat;
        if begins_a_round && self.round == ROUND_LIMIT {
            return;
        }
        self.round += u32::from(begins_a_round);
        self.ask(next, self.first_prompt(next));
    }

    fn first_prompt(&self, seat: usize) -> Prompt {
        if self.variant() != Variant::Speed {
            return Prompt::Declare;
        }
        // Each turn uses up a suggestion, as none may be repeated.
        let has_suggestions_left = (self.turns[seat] as usize) < Theory::COUNT;
        if has_suggestions_left { Prompt::Suggest(None) } else { Prompt::Accuse }
    }

    fn checked(&self, seat: usize) -> usize {
        assert!(seat < self.players(), "there is no seat {seat}");
        seat
    }

    /// What `seat` can see.
    pub fn view(&self, seat: usize) -> View<'_> {
        let seat = self.checked(seat);
        View::new(&self.scene, seat, self.deal.as_ref().map_or(&[], |deal| &deal.hands[seat]))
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
        self.scene.out[self.checked(seat)]
    }

    /// How many turns `seat` has had.
    pub fn turns(&self, seat: usize) -> u32 {
        self.turns[self.checked(seat)]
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
