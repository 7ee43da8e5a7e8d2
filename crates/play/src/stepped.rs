//! A match as a value: a setup, and the steps played so far.
//!
//! Every change to the game is recorded as a step, so playing the recorded steps on the setup always gives
//! the same match, with the same dice to come and the same prompt ids.

use deduce_clue::{Action, Board, CardError, Deal, Event, Game, Illegal, Prompt, Rng, Roll, Variant};
use deduce_words::Phrase;
use serde::{Deserialize, Serialize};

use crate::foul::{Fault, Foul};
use crate::streams::Stream;

/// Tells one prompt of a match from all of its others.
///
/// It is safe to show to the seat that is asked: it does not count the times that others had a choice of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PromptId(u32);

/// What a match waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Awaited {
    /// To be given back with the answer.
    pub id: PromptId,
    /// Who must answer.
    pub seat: usize,
    /// What it is asked.
    pub prompt: Prompt,
}

/// Why an answer was not taken. The match is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum Refused {
    OldPrompt,
    Illegal(Illegal),
}

impl Refused {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::OldPrompt => Phrase::new("refusal.old_prompt"),
            Self::Illegal(rule) => rule.phrase(),
        }
    }
}

/// One change to a match.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Recorded {
    /// The awaited seat acted. `roll` is what its dice gave, if it rolled.
    Act { action: Action, roll: Roll },
    /// A seat forfeited. The match's fouls, in order, say why.
    Forfeit,
}

/// A game with named players, its dice and a referee.
///
/// A clone is a whole match of its own, and rolls what the original would have rolled.
#[derive(Clone, Debug)]
pub struct Match {
    game: Game,
    names: Vec<String>,
    seed: u64,
    number: u64,
    /// By seat.
    dice: Vec<Rng>,
    steps: Vec<Recorded>,
    /// How many of the steps chose a card to show.
    shows: usize,
    fouls: Vec<Foul>,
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
            Variant::Speed => Game::speed_as(board, deal()?),
            _ if names.len() == 6 => Game::race(board.clone()),
            _ => return Err(CardError::Players),
        };
        Ok(Self::starting(game, names, seed, number))
    }

    /// `game` must not have begun.
    pub(crate) fn starting(game: Game, names: Vec<String>, seed: u64, number: u64) -> Self {
        const STEPS_OF_A_USUAL_GAME: usize = 192;
        let dice = (0..game.players()).map(|seat| Stream::Dice(seat).of(seed, number)).collect();
        let steps = Vec::with_capacity(STEPS_OF_A_USUAL_GAME);
        Self { game, names, seed, number, dice, steps, shows: 0, fouls: Vec::new() }
    }

    /// Who must act and what it is asked, or `None` once the game is over.
    #[inline]
    pub fn awaited(&self) -> Option<Awaited> {
        let (seat, prompt) = self.game.awaited()?;
        // A prompt to show takes the odd number before the prompt that follows it.
        let public_steps = self.steps.len() - self.shows;
        let id = 2 * public_steps - usize::from(matches!(prompt, Prompt::Show { .. }));
        Some(Awaited { id: PromptId(id as u32), seat, prompt })
    }

    /// Answers the prompt `id`.
    pub fn submit(&mut self, id: PromptId, action: Action) -> Result<(), Refused> {
        let awaited = self.current(id)?;
        self.act(awaited.seat, action).map_err(Refused::Illegal)
    }

    /// Puts out the seat that was to answer the prompt `id`, and failed to.
    pub fn forfeit(&mut self, id: PromptId, fault: Fault) -> Result<(), Refused> {
        let Awaited { seat, prompt, .. } = self.current(id)?;
        self.penalise(fault.into_foul(&self.game.view(seat), prompt));
        Ok(())
    }

    fn current(&self, id: PromptId) -> Result<Awaited, Refused> {
        self.awaited().filter(|awaited| awaited.id == id).ok_or(Refused::OldPrompt)
    }

    /// Plays the action of `seat`, which is awaited, with that seat's own dice.
    #[inline]
    pub(crate) fn act(&mut self, seat: usize, action: Action) -> Result<(), Illegal> {
        let mut roll = Roll::NONE;
        self.game.apply(action, || {
            roll = self.dice[seat].roll();
            roll
        })?;
        self.record(Recorded::Act { action, roll });
        Ok(())
    }

    /// Plays an action that was recorded with its roll.
    pub(crate) fn act_again(&mut self, action: Action, roll: Roll) -> Result<(), Illegal> {
        let (seat, _) = self.game.awaited().ok_or(Illegal::OutOfTurn)?;
        self.game.apply(action, || roll)?;
        self.record_replayed(seat, action, roll);
        Ok(())
    }

    /// Plays an event of a log, other than a forfeit. After an error the match is of no more use.
    pub(crate) fn replay(&mut self, event: Event) -> Result<(), Illegal> {
        let roll = if let Event::Moved { roll, .. } = event { roll } else { Roll::NONE };
        for (seat, action) in self.game.replay(event)? {
            self.record_replayed(seat, action, roll);
        }
        Ok(())
    }

    fn record_replayed(&mut self, seat: usize, action: Action, roll: Roll) {
        if action == Action::Roll {
            // The recorded roll counts. The dice are thrown only to keep them in step.
            self.dice[seat].roll();
            self.record(Recorded::Act { action, roll });
        } else {
            self.record(Recorded::Act { action, roll: Roll::NONE });
        }
    }

    /// Records the forfeit of a seat that has not forfeited before, in a game that goes on.
    pub(crate) fn penalise(&mut self, foul: Foul) {
        self.game.forfeit(foul.seat);
        self.fouls.push(foul);
        self.record(Recorded::Forfeit);
    }

    /// As [`Self::penalise`], for a forfeit that was read from a file and may be impossible.
    pub(crate) fn penalise_again(&mut self, foul: Foul) -> Result<(), Illegal> {
        self.game.replay(Event::Forfeited { seat: foul.seat })?;
        self.fouls.push(foul);
        self.record(Recorded::Forfeit);
        Ok(())
    }

    #[inline]
    fn record(&mut self, step: Recorded) {
        self.shows += usize::from(matches!(step, Recorded::Act { action: Action::Show(_), .. }));
        self.steps.push(step);
    }

    pub(crate) fn steps(&self) -> &[Recorded] {
        &self.steps
    }

    /// With the number, it settles the dice and the deal.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether both are the same game among the same players, however it was played.
    pub fn has_setup_of(&self, other: &Self) -> bool {
        (self.seed, self.number, &self.names) == (other.seed, other.number, &other.names)
            && self.game.variant() == other.game.variant()
            && self.game.board().suspects() == other.game.board().suspects()
            && self.game.board().tiles() == other.game.board().tiles()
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

impl Awaited {
    /// `prompt`, which is to show a card, as it would be awaited just before this.
    pub fn for_show_before(self, seat: usize, prompt: Prompt) -> Self {
        Self { id: PromptId(self.id.0 - 1), seat, prompt }
    }
}

impl Match {
    /// The same match before its first step.
    pub fn rewound(&self) -> Self {
        let board = self.game.board().clone();
        let game = match (self.game.variant(), self.game.deal().cloned()) {
            (Variant::Speed, Some(deal)) => Game::speed_as(&board, deal),
            (_, Some(deal)) => Game::full(board, deal),
            (_, None) => Game::race(board),
        };
        Self::starting(game, self.names.clone(), self.seed, self.number)
    }

    /// Plays the next step of `later`, which is this match further on. Returns false if there is none
    /// that can be played.
    pub fn step_toward(&mut self, later: &Self) -> bool {
        match later.steps.get(self.steps.len()) {
            Some(&Recorded::Act { action, roll }) => self.act_again(action, roll).is_ok(),
            Some(Recorded::Forfeit) => self.penalise_again(later.fouls[self.fouls.len()].clone()).is_ok(),
            None => false,
        }
    }
}
