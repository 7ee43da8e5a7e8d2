//! A table as a value: its chairs, its game and the games before.
//!
//! The rules engine asks a holder which card to show only if there is a choice. Among people, being asked
//! would give away that they hold two. So when the engine has shown a person's only card for them, the table
//! *holds back* that event and asks them all the same, under the id that the engine's prompt would have had.

use deduce_clue::{Action, Board, Card, Event, Prompt, TOKENS, Theory, Variant};
use deduce_play::{Awaited, LogReader, Match, PromptId, Seat, Stream};
use serde::Deserialize;
use ts_rs::TS;

use super::chair::{self, Chair, Key, STAND_IN};
use crate::{Answer, Host, Refusal};

pub(super) const EARLIER_GAMES_KEPT: usize = 20;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) variant: Variant,
    /// `None` at a table that is only watched, where every card may be seen.
    pub(super) host: Option<Key>,
    /// By seat. Empty at a table that shows a game played elsewhere.
    pub(super) chairs: Vec<Chair>,
    /// `None` while guests gather.
    pub(super) game: Option<Match>,
    /// Whether the game's last event waits for its holder to show the card.
    pub(super) holds_back: bool,
    /// The finished games before this one, as lines of a log.
    pub(super) earlier: Vec<String>,
    /// Counts the changes, all of which are public.
    pub(super) revision: u32,
}

/// By seat, each made when it is first called. They are not stored: a new one catches up from its view.
pub(super) type Bots = [Option<Box<dyn Seat>>; 6];

/// A change to who plays.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Arrangement {
    /// Before the game, a guest takes a chair, or moves to another.
    Join {
        seat: usize,
        name: String,
        key: Key,
    },
    /// Before the game, the host opens a chair to guests again.
    Free {
        seat: usize,
    },
    /// The host deals the first game, or the next. While the host is away, any player may deal the next.
    Deal,
    /// The host hands a person's chair to a bot. Any player may do that for one who is away.
    Lend {
        seat: usize,
    },
    TakeBack {
        seat: usize,
    },
    /// A person's standing choice of whether to be asked which card to show.
    ShowByItself {
        seat: usize,
        is_on: bool,
    },
}

/// Whose pages have been silent for a while.
pub(super) struct Absences {
    pub(super) seats: [bool; 6],
    pub(super) host: bool,
}

impl Table {
    pub(super) fn gathering(variant: Variant, host: Option<Key>, chairs: Vec<Chair>) -> Answer<Self> {
        let (fewest, most) = (if variant == Variant::Race { 6 } else { 3 }, TOKENS.len());
        if !(fewest..=most).contains(&chairs.len()) {
            return Err(deduce_clue::CardError::Players.into());
        }
        chair::check(&chairs)?;
        match &host {
            Some(key) => key.check()?,
            None if chairs.iter().all(|chair| matches!(chair, Chair::Bot { .. })) => {}
            None => return Err(Refusal::NoHost),
        }
        Ok(Self { variant, host, chairs, game: None, holds_back: false, earlier: Vec::new(), revision: 0 })
    }

    pub(super) fn watched(game: Match) -> Self {
        Self {
            variant: game.game().variant(),
            host: None,
            chairs: Vec::new(),
            game: Some(game),
            holds_back: false,
            earlier: Vec::new(),
            revision: 0,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.awaited().is_none())
    }

    pub(super) fn is_hosted_by(&self, keys: &[Key]) -> bool {
        self.host.as_ref().is_some_and(|key| keys.contains(key))
    }

    pub(super) fn check_host(&self, keys: &[Key]) -> Answer<()> {
        if self.is_hosted_by(keys) { Ok(()) } else { Err(Refusal::NotHost) }
    }

    pub(super) fn seats_of(&self, keys: &[Key]) -> Vec<usize> {
        (0..self.chairs.len()).filter(|&seat| self.chairs[seat].is_owned_by(keys)).collect()
    }

    /// What the table waits for, as its people know it.
    pub(super) fn awaited(&self) -> Option<Awaited> {
        let game = self.game.as_ref()?;
        let awaited = game.awaited()?;
        match game.game().events().last() {
            Some(&Event::Suggested { by, theory, refuted_by: Some(seat), .. }) if self.holds_back => {
                Some(awaited.for_show_before(seat, Prompt::Show { to: by, theory }))
            }
            _ => Some(awaited),
        }
    }

    /// Plays a person's answer.
    pub(super) fn decide(&mut self, keys: &[Key], id: PromptId, action: Action) -> Answer<()> {
        let awaited = self.awaited().filter(|awaited| awaited.id == id);
        let (Some(Awaited { seat, prompt, .. }), Some(game)) = (awaited, &mut self.game) else {
            return Err(deduce_play::Refused::OldPrompt.into());
        };
        if !self.chairs.get(seat).is_some_and(|chair| chair.is_owned_by(keys)) {
            return Err(Refusal::NotYourChair);
        }
        if self.holds_back {
            game.game().view(seat).check(prompt, action)?;
            self.holds_back = false;
        } else {
            game.submit(id, action)?;
            self.holds_back = was_shown_unasked(game, prompt, seat);
        }
        Ok(())
    }

    /// Plays on until a person is awaited.
    pub(super) fn let_bots_play(&mut self, bots: &mut Bots) {
        while let Some(Awaited { seat, prompt, id, .. }) = self.awaited()
            && let (Some(chair), Some(game)) = (self.chairs.get(seat), &mut self.game)
        {
            match (chair.bot(), prompt) {
                (None, _) if !chair.shows_by_itself() => break,
                _ if self.holds_back => self.holds_back = false,
                (Some(kind), _) => {
                    let bot = bots[seat].get_or_insert_with(|| game.built_in(kind, seat));
                    game.call(bot.as_mut(), seat, prompt);
                    self.holds_back = was_shown_unasked(game, prompt, seat);
                }
                (None, Prompt::Show { to, theory }) => {
                    let card = least_telling(game, seat, to, theory);
                    game.submit(id, Action::Show(card)).expect("the card is held and asked for");
                }
                (None, _) => break,
            }
        }
        if self.is_over() {
            *bots = Bots::default();
        }
    }

    pub(super) fn arrange(
        &mut self,
        keys: &[Key],
        change: Arrangement,
        away: &Absences,
        board: &Board,
        host: &dyn Host,
    ) -> Answer<()> {
        let own_seats = self.seats_of(keys);
        let is_player = !own_seats.is_empty();
        match change {
            Arrangement::Join { seat, name, key } => self.join(seat, name, key),
            Arrangement::Free { seat } => {
                self.check_host(keys)?;
                self.check_gathering()?;
                *self.chairs.get_mut(seat).ok_or(Refusal::NoSuchChair)? = Chair::Open;
                Ok(())
            }
            Arrangement::Deal if is_player && away.host && self.is_over() => self.deal(board, host),
            Arrangement::Deal => {
                self.check_host(keys)?;
                self.deal(board, host)
            }
            Arrangement::Lend { seat } if is_player && away.seats.get(seat) == Some(&true) => {
                self.lend(seat, true)
            }
            Arrangement::Lend { seat } => {
                self.check_host(keys)?;
                self.lend(seat, true)
            }
            Arrangement::TakeBack { seat } if own_seats.contains(&seat) => self.lend(seat, false),
            Arrangement::ShowByItself { seat, is_on } if own_seats.contains(&seat) => {
                if let Chair::Person { shows_by_itself, .. } = &mut self.chairs[seat] {
                    *shows_by_itself = Some(is_on);
                }
                Ok(())
            }
            Arrangement::TakeBack { .. } | Arrangement::ShowByItself { .. } => Err(Refusal::NotYourChair),
        }
    }

    fn check_gathering(&self) -> Answer<()> {
        if self.game.is_some() { Err(Refusal::GameBegun) } else { Ok(()) }
    }

    /// A guest may choose a bot's token. That bot then moves to the chair that the guest would have had.
    fn join(&mut self, seat: usize, name: String, key: Key) -> Answer<()> {
        self.check_gathering()?;
        let own = self.chairs.iter().position(|chair| chair.is_owned_by(std::slice::from_ref(&key)));
        let is_open = |seat: &usize| matches!(self.chairs[*seat], Chair::Open);
        if self.chairs.get(seat).is_none_or(Chair::is_person) && own != Some(seat) {
            return Err(Refusal::TokenTaken);
        }
        let open = [seat].into_iter().chain(0..self.chairs.len()).find(is_open);
        let vacated = own.or(open).ok_or(Refusal::TableFull)?;
        self.chairs.swap(seat, vacated);
        self.chairs[seat] = Chair::Person { name, key, is_lent: false, shows_by_itself: None };
        chair::check(&self.chairs)
    }

    fn lend(&mut self, seat: usize, to_bot: bool) -> Answer<()> {
        let Some(Chair::Person { is_lent, .. }) = self.chairs.get_mut(seat) else {
            return Err(Refusal::NotAPerson);
        };
        *is_lent = to_bot;
        // Bots alone would finish the game before anybody could come back.
        if self.chairs.iter().all(|chair| chair.bot().is_some()) {
            return Err(Refusal::LastPerson);
        }
        Ok(())
    }

    pub(super) fn deal(&mut self, board: &Board, host: &dyn Host) -> Answer<()> {
        let (board, number) = match &self.game {
            Some(game) if game.awaited().is_some() => return Err(Refusal::GameUnderWay),
            Some(game) => (game.game().board().clone(), game.number() + 1),
            None => (board.clone(), 0),
        };
        let seed = host.seed().map_err(Refusal::unforeseen)?;
        self.earlier = self.log();
        self.earlier.drain(..self.earlier.len().saturating_sub(EARLIER_GAMES_KEPT));
        for chair in &mut self.chairs {
            match chair {
                Chair::Open => *chair = Chair::Bot { name: STAND_IN.name().into() },
                Chair::Person { is_lent, .. } => *is_lent = false,
                Chair::Bot { .. } => {}
            }
        }
        let names = self.chairs.iter().map(|chair| chair.name().into()).collect();
        self.game = Some(Match::new(self.variant, &board, names, seed, number)?);
        Ok(())
    }

    /// The table as it was at the end of game `number`, if that is one of the earlier games that it keeps.
    pub(super) fn at_end_of(&self, number: u64) -> Option<Self> {
        let games_ago = self.game.as_ref()?.number().checked_sub(number)?.checked_sub(1)?;
        let line = self.earlier.iter().nth_back(usize::try_from(games_ago).ok()?)?;
        let game = LogReader::default()
            .replay(line, &mut |_| {})
            .ok()
            .filter(|game| game.names().len() == self.chairs.len())?;
        Some(Self { game: Some(game), holds_back: false, ..self.clone() })
    }

    /// Of the finished games that it keeps, the latest first.
    pub(super) fn finished_numbers(&self) -> Vec<u64> {
        let is_over = self.is_over();
        let played = self.game.as_ref().map_or(0, Match::number) + u64::from(is_over);
        (0..played).rev().take(self.earlier.len() + usize::from(is_over)).collect()
    }

    /// Game `number`, if it is over and is kept.
    pub(super) fn finished_game(&self, number: u64) -> Option<Match> {
        match &self.game {
            Some(game) if game.number() == number => self.is_over().then(|| game.clone()),
            _ => self.at_end_of(number)?.game,
        }
    }

    /// Whether it has all that was played at `earlier`, and more.
    pub(super) fn goes_on_from(&self, earlier: &Self) -> bool {
        let Some(then) = &earlier.game else { return self.game.is_some() };
        let later_table = self.at_end_of(then.number());
        let now =
            later_table.as_ref().unwrap_or(self).game.as_ref().filter(|now| now.number() == then.number());
        now.is_some_and(|now| {
            let (events, events_then) = (now.game().events(), then.game().events());
            events.starts_with(events_then) && (later_table.is_some() || events.len() > events_then.len())
        })
    }

    /// The finished games, oldest first. They hold every card.
    pub(super) fn log(&self) -> Vec<String> {
        let finished = self.game.iter().filter(|_| self.is_over());
        self.earlier.iter().cloned().chain(finished.map(|game| game.log_line().trim_end().into())).collect()
    }
}

/// A card that the asker has seen already, or else one at random. Any fixed order would tell which cards are not held.
fn least_telling(played: &Match, holder: usize, asker: usize, theory: Theory) -> Card {
    let view = played.game().view(holder);
    let mut held: Vec<Card> = theory.cards().into_iter().filter(|card| view.hand().contains(card)).collect();
    let mut chance = Stream::Bot(holder).of(played.seed(), view.events().count() as u64);
    chance.shuffle(&mut held);
    let was_seen = |card: &&Card| {
        view.events().any(|event| matches!(event, Event::Suggested { by, shown, .. } if by == asker && shown == Some(**card)))
    };
    *held.iter().find(was_seen).unwrap_or(&held[0])
}

/// Whether `seat`'s answer to `prompt` was a suggestion that the engine refuted without asking the holder.
fn was_shown_unasked(game: &Match, prompt: Prompt, seat: usize) -> bool {
    let is_refuted = matches!(
        game.game().events().last(),
        Some(&Event::Suggested { by, refuted_by: Some(_), .. }) if by == seat
    );
    matches!(prompt, Prompt::Suggest(_))
        && is_refuted
        && game.game().awaited() == Some((seat, Prompt::Accuse))
}
