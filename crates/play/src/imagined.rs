//! A match as it might be, from what one seat has seen of it.

use deduce_clue::{Action, Card, Deal, Event, Game, Illegal, Prompt, Rng, Roll, Variant, View};

use crate::foul::{Cause, Fault, Foul};
use crate::stepped::Match;

impl Match {
    /// The game of `view`, had the cards been dealt as `deal`, up to where it waits for `awaited`. `seed` settles the
    /// cards that others showed each other, and the dice to come. Fails if the deal does not fit the view.
    ///
    /// ```
    /// use deduce_clue::{Board, Deals, Rng, Variant};
    /// use deduce_play::Match;
    ///
    /// let real = Match::new(Variant::Speed, &Board::classic(), vec!["bot".into(); 3], 7, 0)?;
    /// let (view, awaited) = (real.game().view(0), real.game().awaited().unwrap());
    /// let deal = Deals::fitting(&view, Some(awaited)).unwrap().draw(1, &mut Rng::new(1, 0)).remove(0);
    /// let imagined = Match::imagined(&view, awaited, deal, 1)?;
    /// assert_eq!(imagined.game().view(0).hand(), view.hand());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn imagined(
        view: &View<'_>,
        awaited: (usize, Prompt),
        deal: Deal,
        seed: u64,
    ) -> Result<Self, Illegal> {
        let mut rng = Rng::new(seed, u64::MAX);
        let hands = deal.hands().to_vec();
        let game = if view.variant() == Variant::Full {
            Game::full(view.board().clone(), deal)
        } else {
            Game::speed_as(view.board(), deal)
        };
        let names = (0..hands.len()).map(|seat| format!("seat {seat}")).collect();
        let mut played = Self::starting(game, names, seed, 0);
        for event in view.events() {
            match event {
                Event::Suggested { by, theory, refuted_by: Some(holder), shown: None } => {
                    let hand = hands.get(holder).ok_or(Illegal::OtherOutcome)?;
                    let mut held: Vec<Card> =
                        theory.cards().into_iter().filter(|card| hand.contains(card)).collect();
                    rng.shuffle(&mut held);
                    played.replay(Event::Suggested {
                        by,
                        theory,
                        refuted_by: Some(holder),
                        shown: held.pop(),
                    })?;
                }
                Event::Forfeited { seat } => {
                    played.penalise_again(Foul::new(
                        seat,
                        String::new(),
                        Fault::new(Cause::Disconnected, ""),
                    ))?;
                }
                _ => played.replay(event)?,
            }
        }
        played.catch_up_with(awaited)?;
        Ok(played)
    }

    /// Plays what has left no event yet: passes, a roll, or a suggestion that is still to be answered.
    fn catch_up_with(&mut self, awaited: (usize, Prompt)) -> Result<(), Illegal> {
        while self.game().awaited() != Some(awaited) {
            match (self.game().awaited().ok_or(Illegal::OutOfTurn)?, awaited.1) {
                ((_, Prompt::Declare), Prompt::Move(roll)) => {
                    self.act_again(if roll == Roll::NONE { Action::NoRoll } else { Action::Roll }, roll)?;
                }
                // In this deal the holder may have no choice, and is then not asked.
                ((seat, Prompt::Suggest(_)), Prompt::Show { to, theory }) if seat == to => {
                    return self.act_again(Action::Suggest(theory), Roll::NONE);
                }
                _ => self.act_again(Action::Pass, Roll::NONE)?,
            }
        }
        Ok(())
    }
}
