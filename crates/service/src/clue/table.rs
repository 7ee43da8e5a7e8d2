//! A table as a value: its chairs, its game and the games before.
//!
//! The rules engine asks a holder which card to show only if there is a choice. Among people, being asked
//! would give away that they hold two. So when the engine has shown a person's only card for them, a table of several people
//! *holds back* that event and asks them all the same, under the id that the engine's prompt would have had.

use std::sync::Arc;

use deduce_clue::{Action, Board, BotKind, Card, Event, Prompt, TOKENS, Theory, Variant};
use deduce_play::{Awaited, LogReader, Match, PromptId, Seat, Stream};

use super::chair::{self, Chair, Claim, Key};
use crate::{Answer, Host, Refusal};

pub(super) const EARLIER_GAMES_KEPT: usize = 20;
/// Twenty usual games fit. A few that ran for a thousand rounds do not.
const EARLIER_BYTES_KEPT: usize = 512 << 10;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) variant: Variant,
    /// `None` at a table that is only watched, where every card may be seen.
    pub(super) host: Option<Key>,
    /// By suspect while guests gather, and by seat in a game. Empty at a table that shows a game played elsewhere.
    pub(super) chairs: Vec<Chair>,
    /// `None` while guests gather.
    pub(super) game: Option<Match>,
    /// Whether the game's last event waits for its holder to show the card.
    pub(super) holds_back: bool,
    /// The finished games before this one, as lines of a log.
    pub(super) earlier: Arc<[String]>,
    /// How many games it had before those.
    pub(super) forgotten: u64,
    pub(super) claims: Vec<Claim>,
    /// Counts the changes, all of which are public.
    pub(super) revision: u32,
}

/// By seat, each made when it is first called. They are not stored: a new one catches up from its view.
pub(super) type Bots = [Option<Box<dyn Seat>>; 6];

impl Table {
    pub(super) fn gathering(variant: Variant, host: Option<Key>, chairs: Vec<Chair>) -> Answer<Self> {
        if !(1..=TOKENS.len()).contains(&chairs.len()) {
            return Err(deduce_clue::CardError::Players.into());
        }
        chair::check(&chairs)?;
        match &host {
            Some(key) => key.check()?,
            None if chairs.iter().all(|chair| !chair.is_person()) => {}
            None => return Err(Refusal::NoHost),
        }
        Ok(Self { host, chairs, ..Self::empty(variant) })
    }

    fn empty(variant: Variant) -> Self {
        Self {
            variant,
            host: None,
            chairs: Vec::new(),
            game: None,
            holds_back: false,
            earlier: Arc::default(),
            forgotten: 0,
            claims: Vec::new(),
            revision: 0,
        }
    }

    pub(super) fn watched(game: Match) -> Self {
        let empty = Self::empty(game.game().variant());
        Self { game: Some(game), ..empty }
    }

    /// That of its game, or of the one that guests gather for.
    pub(super) fn number(&self) -> u64 {
        self.game.as_ref().map_or(self.forgotten + self.earlier.len() as u64, Match::number)
    }

    /// Whom a chair plays.
    pub(super) fn suspect(&self, seat: usize) -> usize {
        self.game.as_ref().map_or(seat, |game| game.game().board().suspects()[seat])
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
        let (awaited, has_company) = (self.awaited().filter(|awaited| awaited.id == id), self.has_company());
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
            self.holds_back = has_company && was_shown_unasked(game, prompt, seat);
        }
        Ok(())
    }

    /// Answers a person's prompts until their turn is at its end, with no suggestion and as little walking as may be.
    pub(super) fn skip_to_accusation(&mut self, keys: &[Key]) -> Answer<()> {
        while let Some(Awaited { seat, prompt, id, .. }) = self.awaited()
            && let Some(game) = self.game.as_ref().filter(|_| self.variant == Variant::Full)
            && let Prompt::Declare | Prompt::Move(_) | Prompt::Suggest(_) = prompt
        {
            let choices = game.game().view(seat).choices(prompt);
            let idle = choices.iter().find(|action| matches!(action, Action::NoRoll | Action::Pass));
            self.decide(keys, id, *idle.unwrap_or(&choices[0]))?;
        }
        Ok(())
    }

    /// Whether more than one person sits here.
    pub(super) fn has_company(&self) -> bool {
        self.chairs.iter().filter(|chair| chair.is_person()).count() > 1
    }

    /// Plays on until a person is awaited.
    pub(super) fn let_bots_play(&mut self, bots: &mut Bots) {
        let has_company = self.has_company();
        while let Some(Awaited { seat, prompt, id, .. }) = self.awaited()
            && let (Some(chair), Some(game)) = (self.chairs.get(seat), &mut self.game)
        {
            // Once every person is out, which card they show is nothing to them.
            let is_playing = |(seat, chair): (usize, &Chair)| chair.is_person() && !game.game().is_out(seat);
            match (chair.bot(), prompt) {
                (None, _) if !chair.shows_by_itself() && self.chairs.iter().enumerate().any(is_playing) => {
                    break;
                }
                _ if self.holds_back => self.holds_back = false,
                (Some(kind), _) => {
                    let bot = bots[seat].get_or_insert_with(|| game.built_in(kind, seat));
                    game.call(bot.as_mut(), seat, prompt);
                    self.holds_back = has_company && was_shown_unasked(game, prompt, seat);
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

    /// Puts a finished game away, so that guests can come and go.
    pub(super) fn gather(&mut self) -> Answer<()> {
        if self.awaited().is_some() {
            return Err(Refusal::GameUnderWay);
        }
        let mut chairs = vec![Chair::Open; TOKENS.len()];
        for (seat, chair) in self.chairs.iter().enumerate() {
            chairs[self.suspect(seat)] = match chair.clone() {
                Chair::Person { name, key, shows_by_itself, .. } => {
                    Chair::Person { name, key, is_lent: false, shows_by_itself }
                }
                chair => chair,
            };
        }
        let (mut log, played) = (self.log(), self.number() + u64::from(self.is_over()));
        while log.len() > EARLIER_GAMES_KEPT
            || log.len() > 1 && log.iter().map(String::len).sum::<usize>() > EARLIER_BYTES_KEPT
        {
            log.remove(0);
        }
        if self.game.take().is_some() {
            self.claims.clear();
        }
        (self.chairs, self.forgotten, self.earlier) =
            (chairs, played.saturating_sub(log.len() as u64), log.into());
        Ok(())
    }

    /// The fewest that its game needs.
    pub(super) fn fewest_players(&self) -> usize {
        if self.variant == Variant::Race { TOKENS.len() } else { 3 }
    }

    /// Bots fill a table that has too few.
    pub(super) fn deal(&mut self, board: &Board, host: &dyn Host) -> Answer<()> {
        let board = self.game.as_ref().map_or(board, |game| game.game().board()).clone();
        self.gather()?;
        let missing =
            self.fewest_players().saturating_sub(self.chairs.iter().filter(|chair| !chair.is_open()).count());
        self.chairs
            .iter_mut()
            .filter(|chair| chair.is_open())
            .take(missing)
            .for_each(|chair| *chair = Chair::medium_rival(self.variant));
        let suspects: Vec<usize> =
            (0..self.chairs.len()).filter(|&suspect| !self.chairs[suspect].is_open()).collect();
        let board = board.played_by(&suspects).expect("there is a chair for each suspect");
        self.chairs.retain(|chair| !chair.is_open());
        self.claims.clear();
        let (names, seed) =
            (self.chairs.iter().map(|chair| chair.name().into()), host.seed().map_err(Refusal::unforeseen)?);
        self.game = Some(Match::new(self.variant, &board, names.collect(), seed, self.number())?);
        Ok(())
    }

    /// The table as it was at the end of game `number`, if that is one of the earlier games that it keeps. People are
    /// known by their names, as they may have changed chairs since.
    pub(super) fn at_end_of(&self, number: u64) -> Option<Self> {
        let games_ago = self.number().checked_sub(number)?.checked_sub(1)?;
        let line = self.earlier.iter().nth_back(usize::try_from(games_ago).ok()?)?;
        let game = LogReader::default().replay(line, &mut |_| {}).ok()?;
        let chair = |name: &String| match self
            .chairs
            .iter()
            .find(|chair| chair.is_person() && chair.name() == name)
        {
            Some(person) => person.clone(),
            None if BotKind::named(name).is_some() => Chair::Bot { name: name.clone() },
            None => Chair::Person {
                name: name.clone(),
                key: Key::nobody(),
                is_lent: false,
                shows_by_itself: None,
            },
        };
        let chairs = game.names().iter().map(chair).collect();
        Some(Self { game: Some(game), chairs, holds_back: false, claims: Vec::new(), ..self.clone() })
    }

    /// Of the finished games that it keeps, the latest first.
    pub(super) fn finished_numbers(&self) -> Vec<u64> {
        let is_over = self.is_over();
        (0..self.number() + u64::from(is_over))
            .rev()
            .take(self.earlier.len() + usize::from(is_over))
            .collect()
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
        let Some(then) = &earlier.game else {
            return self.number() > earlier.number()
                || self.number() == earlier.number() && self.game.is_some();
        };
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
