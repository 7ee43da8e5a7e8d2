//! Players that answer when they are called, and the loop that plays a whole match with them.

use std::time::Duration;

use deduce_clue::{Action, Bot, BotKind, Prompt, Rng, View};

use crate::foul::{Fault, Foul};
use crate::stepped::Match;
use crate::streams::Stream;

/// Whoever answers for one player when called: a bot, or a program behind a socket.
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

struct BotSeat(Box<dyn Bot>);

impl Seat for BotSeat {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        Ok(self.0.act(view, prompt))
    }
}

impl Match {
    /// A built-in player for `seat`.
    pub fn built_in(&self, kind: BotKind, seat: usize) -> Box<dyn Seat> {
        self.seat_bot(seat, |rng| kind.bot(rng))
    }

    /// The bot that `make` gives for the random numbers of `seat`.
    pub fn seat_bot(&self, seat: usize, make: impl FnOnce(Rng) -> Box<dyn Bot>) -> Box<dyn Seat> {
        Box::new(BotSeat(make(Stream::Bot(seat).of(self.seed(), self.number()))))
    }

    /// Plays to the end, calling `watch` at the start and after every action.
    ///
    /// Each seat has its own dice, so its rolls do not depend on what the others do.
    ///
    /// ```
    /// use deduce_clue::{Board, BotKind, Variant};
    /// use deduce_play::Match;
    ///
    /// let mut race = Match::new(Variant::Race, &Board::classic(), vec!["bot".into(); 6], 7, 0)?;
    /// let mut seats: Vec<_> = (0..6).map(|seat| race.built_in(BotKind::Sensible, seat)).collect();
    /// race.play(&mut seats, &mut |_| {});
    /// assert!(race.game().winner().is_some());
    /// # Ok::<(), deduce_clue::CardError>(())
    /// ```
    ///
    /// # Panics
    /// If there are fewer seats than players.
    pub fn play(&mut self, seats: &mut [Box<dyn Seat>], watch: &mut dyn FnMut(&Self)) {
        let has_cards = self.game().deal().is_some();
        let mut events_observed = None;
        loop {
            // A seat that fails to take in the news forfeits, which is more news.
            while has_cards && events_observed != Some(self.game().events().len()) {
                events_observed = Some(self.game().events().len());
                self.inform(seats);
            }
            watch(self);
            let Some((seat, prompt)) = self.game().awaited() else { return };
            self.call(seats[seat].as_mut(), seat, prompt);
        }
    }

    /// Puts the awaited prompt to `player`, and plays its action or its forfeit.
    #[inline]
    pub fn call(&mut self, player: &mut dyn Seat, seat: usize, prompt: Prompt) {
        let played = player
            .act(&self.game().view(seat), prompt)
            .and_then(|action| self.act(seat, action).map_err(|rule| Fault::illegal(action, rule)));
        if let Err(fault) = played {
            self.dismiss(player, fault.into_foul(&self.game().view(seat), prompt));
        }
    }

    fn inform(&mut self, seats: &mut [Box<dyn Seat>]) {
        for (seat, player) in seats[..self.game().players()].iter_mut().enumerate() {
            let has_forfeited = self.fouls().iter().any(|foul| foul.seat == seat);
            if !has_forfeited
                && let Err(fault) = player.observe(&self.game().view(seat))
                && self.game().awaited().is_some()
            {
                let foul = Foul::new(seat, fault.to_string(), fault);
                self.dismiss(player.as_mut(), foul);
            }
        }
    }

    fn dismiss(&mut self, player: &mut dyn Seat, foul: Foul) {
        player.dismiss(&foul.explanation);
        self.penalise(foul);
    }
}
