//! What a page is told of a table. Apart from the logs of finished games, nothing else of it leaves the service.

use deduce_clue::{Event, Prompt, Variant};
use deduce_play::{Match, PromptId};
use serde::Serialize;
use ts_rs::TS;

use super::bots::{Level, Opponent, level, opponents};
use super::chair::{Chair, Claim, Key};
use super::ending::Ending;
use super::frames::{Frame, Setup, frames};
use super::presence::Absences;
use super::question::{Question, names};
use super::table::Table;
use super::tables::OpenTable;
use crate::{Answer, Host, Reach, Refusal};

/// All that a page needs to catch up with a table.
#[derive(Debug, Default, Serialize, TS)]
pub struct News {
    pub revision: u32,
    /// Which of the table's games this is, from 0. Nothing while guests gather.
    pub number: Option<u64>,
    /// Nothing at a table that is only watched.
    pub party: Option<Party>,
    /// Sent with the first frame.
    pub setup: Option<Setup>,
    pub frames: Vec<Frame>,
    pub awaited: Option<usize>,
    /// The suggestion for which the awaited seat is to show a card.
    pub suggestion: Option<OpenSuggestion>,
    pub asked: Option<Asked>,
    pub ending: Option<Ending>,
    /// Whether the table has gone on to a later game than this.
    pub has_next_game: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct OpenSuggestion {
    pub seat: usize,
    pub cards: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Party {
    pub game: &'static str,
    /// Whether the page that asks is the host's.
    pub is_host: bool,
    pub may_deal: bool,
    pub reach: Reach,
    /// The number of the game that a deal would start.
    pub next_game: u64,
    /// Bots fill the table up to so many.
    pub fewest_players: usize,
    /// By seat, or by suspect while guests gather.
    pub sitters: Vec<Sitter>,
    /// Those that can be seated, while guests gather.
    pub bots: Vec<Opponent>,
    /// Those that the page has made, or may answer.
    pub claims: Vec<OpenClaim>,
    /// The numbers of the finished games that it keeps, the latest first.
    pub finished: Vec<u64>,
}

#[derive(Debug, Serialize, TS)]
pub struct OpenClaim {
    pub seat: usize,
    pub code: u16,
    pub is_yours: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Sitter {
    pub suspect: usize,
    /// Empty for a suspect that nobody plays.
    pub name: String,
    pub is_person: bool,
    /// Whether the page that asks has this chair's key.
    pub is_yours: bool,
    pub is_away: bool,
    /// Whether the table has waited long for this person's answer.
    pub is_slow: bool,
    pub is_lent: bool,
    /// Whether the page that asks may hand this chair to a bot.
    pub may_be_lent: bool,
    pub shows_by_itself: bool,
    /// That of a bot.
    pub level: Option<Level>,
}

#[derive(Debug, Serialize, TS)]
pub struct Asked {
    #[ts(type = "number")]
    pub prompt: PromptId,
    pub question: Question,
}

impl OpenTable {
    /// From frame number `from` on, as `seat` may see it. A page with one chair need not name it. A page that is
    /// still at an earlier game `number` is told how that ended.
    pub(super) fn news(
        &mut self,
        keys: &[Key],
        seat: Option<usize>,
        (number, from): (Option<u64>, usize),
        host: &dyn Host,
    ) -> Answer<News> {
        let away = self.see(keys, host.now());
        let earlier = number.and_then(|number| self.table.at_end_of(number));
        let table = earlier.as_ref().unwrap_or(&self.table);
        let owned = table.seats_of(keys);
        let viewer = match (seat, &owned[..]) {
            (Some(seat), _) if !owned.contains(&seat) => return Err(Refusal::NotYourChair),
            (None, &[only]) => Some(only),
            _ => seat,
        };
        let away = if earlier.is_some() { Absences::default() } else { away };
        let party = party(table, keys, &away, host.reach())
            .map(|party| Party { finished: self.table.finished_numbers(), ..party });
        let Some(played) = &table.game else {
            return Ok(News { revision: table.revision, party, ..News::default() });
        };
        let game = played.game();
        let awaited = table.awaited();
        // A race has no secrets, so people who share a device need not take turns to look.
        let may_answer =
            |seat| viewer == Some(seat) || (table.variant == Variant::Race && owned.contains(&seat));
        let asked = awaited.filter(|awaited| may_answer(awaited.seat)).map(|awaited| Asked {
            prompt: awaited.id,
            question: Question::of(&game.view(awaited.seat), awaited.prompt),
        });
        let suggestion = awaited.and_then(|awaited| match awaited.prompt {
            Prompt::Show { to, theory } => Some(OpenSuggestion { seat: to, cards: names(&theory.cards()) }),
            _ => None,
        });
        let ending = awaited.is_none().then(|| Ending::of(game, viewer));
        Ok(News {
            revision: table.revision,
            number: Some(played.number()),
            party,
            setup: (from == 0).then(|| Setup::of(played, viewer)),
            frames: frames(played, &visible_events(table, played, viewer), from),
            awaited: awaited.map(|awaited| awaited.seat),
            suggestion,
            asked,
            ending,
            has_next_game: earlier.is_some(),
        })
    }
}

fn party(table: &Table, keys: &[Key], away: &Absences, reach: Reach) -> Option<Party> {
    let people_playing =
        table.chairs.iter().filter(|chair| chair.is_person() && chair.bot().is_none()).count();
    let can_spare_one = people_playing > 1 && table.awaited().is_some();
    let sitter = |(seat, chair): (usize, &Chair)| Sitter {
        suspect: table.suspect(seat),
        name: chair.name().into(),
        is_person: chair.is_person(),
        is_yours: chair.is_owned_by(keys),
        is_away: away.seats[seat],
        is_slow: away.slow == Some(seat),
        is_lent: chair.is_person() && chair.bot().is_some(),
        may_be_lent: can_spare_one && chair.bot().is_none() && table.may_lend(seat, keys, away),
        shows_by_itself: chair.shows_by_itself(),
        level: chair.bot().filter(|_| !chair.is_person()).map(level),
    };
    let open_claim = |claim @ &Claim { seat, code, ref key }: &Claim| {
        let is_yours = keys.contains(key);
        ((is_yours || table.may_settle(claim, keys, away)) && seat < table.chairs.len())
            .then_some(OpenClaim { seat, code, is_yours })
    };
    table.host.is_some().then(|| Party {
        game: table.variant.name(),
        is_host: table.is_hosted_by(keys),
        may_deal: table.may_deal(keys, away),
        reach,
        next_game: table.number() + u64::from(table.game.is_some()),
        bots: if table.game.is_none() { opponents(table.variant) } else { Vec::new() },
        fewest_players: table.fewest_players(),
        sitters: table.chairs.iter().enumerate().map(sitter).collect(),
        claims: table.claims.iter().filter_map(open_claim).collect(),
        finished: table.finished_numbers(),
    })
}

fn visible_events(table: &Table, played: &Match, viewer: Option<usize>) -> Vec<Event> {
    let game = played.game();
    let public = |&event: &Event| match event {
        Event::Suggested { by, theory, refuted_by, .. } => {
            Event::Suggested { by, theory, refuted_by, shown: None }
        }
        event => event,
    };
    let mut events: Vec<Event> = match viewer {
        Some(seat) => game.view(seat).events().collect(),
        None if table.host.is_some() => game.events().iter().map(public).collect(),
        None => game.events().to_vec(),
    };
    if table.holds_back {
        events.pop();
    }
    events
}
