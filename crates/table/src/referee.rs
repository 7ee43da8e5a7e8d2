//! The one game loop. The server, the arena and the browser differ only in who sits in the seats.

use std::time::Duration;

use deduce_clue::{Action, Board, Bot, BotKind, CardError, Deal, Game, Illegal, Prompt, Rng, Variant, View};

use crate::{Cause, Fault, Foul};

/// Whoever answers for one player: a bot, a socket or a person.
pub trait Seat: Send {
    /// Answers `prompt`. An error forfeits the game.
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault>;

    /// In the games with cards, sees the game at the start and after each event. An error forfeits it.
    fn observe(&mut self, _view: &View<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Hears why it has forfeited.
    fn dismiss(&mut self, _reason: &str) {}

    /// The longest that it took to answer, if it is timed.
    fn slowest_reply(&self) -> Option<Duration> {
        None
    }
}

pub(crate) fn illegal(action: Action, rule: Illegal) -> Fault {
    Fault::new(Cause::Illegal, format!("sent `{action}`: {rule}"))
}

struct BotSeat(Box<dyn Bot>);

impl Seat for BotSeat {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        Ok(self.0.act(view, prompt))
    }
}

/// What a seed's random streams are used for. The numbers are fixed for good, as seeded games depend on them.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Dice(usize),
    Bot(usize),
    Seating,
    Deal,
}

impl Stream {
    pub(crate) fn of(self, seed: u64, game: u64) -> Rng {
        let purpose = match self {
            Self::Dice(seat) => seat,
            Self::Bot(seat) => 8 + seat,
            Self::Seating => 16,
            Self::Deal => 17,
        };
        Rng::new(seed, game << 5 | purpose as u64)
    }
}

/// A game with named players and a referee.
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) game: Game,
    pub(crate) names: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) number: u64,
    pub(crate) fouls: Vec<Foul>,
}

impl Match {
    /// Game `number`, from 0, of those that `seed` gives. `names` are in seat order: six for a race,
    /// and three to six otherwise.
    pub fn new(
        variant: Variant,
        board: &Board,
        names: Vec<String>,
        seed: u64,
        number: u64,
    ) -> Result<Self, CardError> {
        let deal = || Deal::shuffled(names.len(), &mut Stream::Deal.of(seed, number));
        let game = match variant {
            Variant::Full => Game::full(board.clone(), deal()?),
            Variant::Speed => Game::speed(deal()?),
            _ if names.len() == 6 => Game::race(board.clone()),
            _ => return Err(CardError::Players),
        };
        Ok(Self { game, names, seed, number, fouls: Vec::new() })
    }

    /// A built-in player for `seat`.
    pub fn built_in(&self, kind: BotKind, seat: usize) -> Box<dyn Seat> {
        Box::new(BotSeat(kind.bot(Stream::Bot(seat).of(self.seed, self.number))))
    }

    /// Plays to the end, calling `watch` at the start and after every action.
    ///
    /// Each seat has its own dice, so its rolls do not depend on what the others do.
    ///
    /// # Panics
    /// If there are fewer seats than players.
    pub fn play(&mut self, seats: &mut [Box<dyn Seat>], watch: &mut dyn FnMut(&Self)) {
        let mut dice: Vec<Rng> =
            (0..seats.len()).map(|seat| Stream::Dice(seat).of(self.seed, self.number)).collect();
        let mut observed = None;
        loop {
            while self.game.deal().is_some() && observed != Some(self.game.events().len()) {
                observed = Some(self.game.events().len());
                self.inform(seats);
            }
            watch(self);
            let Some((seat, prompt)) = self.game.awaited() else { return };
            let played = seats[seat].act(&self.game.view(seat), prompt).and_then(|action| {
                self.game.apply(action, || dice[seat].roll()).map_err(|rule| illegal(action, rule))
            });
            if let Err(fault) = played {
                self.forfeit(seats, fault.into_foul(&self.game.view(seat), prompt));
            }
        }
    }

    fn inform(&mut self, seats: &mut [Box<dyn Seat>]) {
        for seat in 0..self.game.players() {
            if self.fouls.iter().all(|foul| foul.seat != seat)
                && let Err(fault) = seats[seat].observe(&self.game.view(seat))
                && self.game.awaited().is_some()
            {
                self.forfeit(seats, Foul { seat, cause: fault.cause, explanation: fault.detail });
            }
        }
    }

    fn forfeit(&mut self, seats: &mut [Box<dyn Seat>], foul: Foul) {
        seats[foul.seat].dismiss(&foul.explanation);
        self.game.forfeit(foul.seat);
        self.fouls.push(foul);
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The players' names, in seat order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Which game of its seed this is, from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The forfeits so far.
    pub fn fouls(&self) -> &[Foul] {
        &self.fouls
    }
}
