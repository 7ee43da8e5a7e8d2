//! Changes to who plays at a table, and who may make them.

use deduce_clue::{Board, TOKENS};
use serde::Deserialize;
use ts_rs::TS;

use super::chair::{self, Chair, Claim, Key};
use super::presence::Absences;
use super::table::Table;
use crate::{Answer, Host, Refusal};

const MOST_CLAIMS: usize = 6;

/// While guests gather, a `seat` is a suspect's number.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Arrangement {
    /// Before a game, a guest takes a chair or moves to another. Without a `seat`, any will do.
    Join {
        seat: Option<usize>,
        name: String,
        key: Key,
    },
    /// Before a game, the host removes a person or a bot. Anybody may leave.
    Free {
        seat: usize,
    },
    /// Before a game, the host seats a bot, or changes one.
    Bot {
        seat: usize,
        name: String,
    },
    /// The host deals the game of that `number`. After the first game, any player may while the host is away.
    Deal {
        number: u64,
    },
    /// The same people may open the table to newcomers before that game.
    Gather {
        number: u64,
    },
    /// A bot takes over. Anybody may ask that for themselves, the host for anybody, and any player for one who is away or slow.
    Lend {
        seat: usize,
    },
    TakeBack {
        seat: usize,
    },
    /// A page asks for a person's chair.
    Claim {
        seat: usize,
        key: Key,
    },
    /// That person answers, or the host while that person is away. Whoever may agree could read the hand.
    Settle {
        code: u16,
        agrees: bool,
    },
    /// A person's standing choice of whether to be asked which card to show.
    ShowByItself {
        seat: usize,
        is_on: bool,
    },
}

impl Table {
    fn is_player(&self, keys: &[Key]) -> bool {
        self.chairs.iter().any(|chair| chair.is_owned_by(keys))
    }

    /// Before the first game, a host who is away is most likely sending the link round.
    pub(super) fn may_deal(&self, keys: &[Key], away: &Absences) -> bool {
        let has_played = self.game.is_some() || self.number() > 0;
        self.is_hosted_by(keys) || has_played && away.host && self.is_player(keys)
    }

    pub(super) fn may_lend(&self, seat: usize, keys: &[Key], away: &Absences) -> bool {
        let is_missed = away.seats.get(seat) == Some(&true) || away.slow == Some(seat);
        self.is_hosted_by(keys) || self.seats_of(keys).contains(&seat) || is_missed && self.is_player(keys)
    }

    pub(super) fn may_settle(&self, claim: &Claim, keys: &[Key], away: &Absences) -> bool {
        self.seats_of(keys).contains(&claim.seat)
            || self.is_hosted_by(keys) && away.seats.get(claim.seat) == Some(&true)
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
        let next_game = self.number() + u64::from(self.game.is_some());
        match change {
            Arrangement::Join { seat, name, key } => self.join(seat, name, key),
            Arrangement::Free { seat } if own_seats.contains(&seat) || self.is_hosted_by(keys) => {
                self.put(seat, Chair::Open)
            }
            Arrangement::Bot { seat, name } if self.is_hosted_by(keys) => match self.chairs.get(seat) {
                Some(Chair::Person { .. }) => Err(Refusal::TokenTaken),
                _ => self.put(seat, Chair::Bot { name }),
            },
            Arrangement::Deal { number } | Arrangement::Gather { number } if number != next_game => {
                Err(Refusal::GameUnderWay)
            }
            Arrangement::Deal { .. } if self.may_deal(keys, away) => self.deal(board, host),
            Arrangement::Gather { .. } if self.may_deal(keys, away) => self.gather(),
            Arrangement::Lend { seat } if self.may_lend(seat, keys, away) => self.lend(seat, true),
            Arrangement::TakeBack { seat } if own_seats.contains(&seat) => self.lend(seat, false),
            Arrangement::Claim { seat, key } => self.claim(seat, key, host),
            Arrangement::Settle { code, agrees } => self.settle(code, agrees, keys, away),
            Arrangement::ShowByItself { seat, is_on } if own_seats.contains(&seat) => {
                if let Chair::Person { shows_by_itself, .. } = &mut self.chairs[seat] {
                    *shows_by_itself = Some(is_on);
                }
                Ok(())
            }
            Arrangement::TakeBack { .. } | Arrangement::ShowByItself { .. } => Err(Refusal::NotYourChair),
            _ => Err(Refusal::NotHost),
        }
    }

    fn put(&mut self, seat: usize, chair: Chair) -> Answer<()> {
        if self.game.is_some() {
            return Err(Refusal::GameBegun);
        }
        self.chairs.resize(TOKENS.len(), Chair::Open);
        *self.chairs.get_mut(seat).ok_or(Refusal::NoSuchChair)? = chair;
        self.claims.retain(|claim| claim.seat != seat);
        chair::check(&self.chairs)
    }

    /// A guest may choose a bot's suspect. That bot then moves to another, if one is free.
    fn join(&mut self, seat: Option<usize>, name: String, key: Key) -> Answer<()> {
        if self.game.is_some() {
            return Err(Refusal::GameBegun);
        }
        chair::check_name_among_people(&name)?;
        self.chairs.resize(TOKENS.len(), Chair::Open);
        let own = self.seats_of(std::slice::from_ref(&key)).pop();
        let vacated = own.or(self.chairs.iter().position(Chair::is_open));
        let seat = seat
            .or(vacated)
            .or(self.chairs.iter().rposition(|chair| !chair.is_person()))
            .ok_or(Refusal::TableFull)?;
        let displaced = self.chairs.get(seat).filter(|chair| !chair.is_person() || own == Some(seat));
        let displaced = displaced.ok_or(Refusal::TokenTaken)?.clone();
        vacated.map_or(Ok(()), |vacated| self.put(vacated, displaced))?;
        self.put(seat, Chair::Person { name, key, is_lent: false, shows_by_itself: None })
    }

    fn lend(&mut self, seat: usize, to_bot: bool) -> Answer<()> {
        let Some(Chair::Person { is_lent, .. }) = self.chairs.get_mut(seat).filter(|_| self.game.is_some())
        else {
            return Err(Refusal::NotAPerson);
        };
        *is_lent = to_bot;
        // Bots alone would finish the game before anybody could come back.
        if self.chairs.iter().all(|chair| chair.bot().is_some()) {
            return Err(Refusal::LastPerson);
        }
        Ok(())
    }

    /// A page has one claim at a time, and none once it has a chair.
    fn claim(&mut self, seat: usize, key: Key, host: &dyn Host) -> Answer<()> {
        key.check()?;
        if !self.chairs.get(seat).is_some_and(Chair::is_person) {
            return Err(Refusal::NotAPerson);
        } else if self.is_player(std::slice::from_ref(&key))
            || self.claims.iter().any(|claim| (claim.seat, &claim.key) == (seat, &key))
        {
            return Ok(());
        }
        self.claims.retain(|claim| claim.key != key);
        self.claims.drain(..(self.claims.len() + 1).saturating_sub(MOST_CLAIMS));
        let first = host.entropy().map_err(Refusal::unforeseen)? % 9000;
        let mut codes = (first..).map(|number| 1000 + (number % 9000) as u16);
        let code = codes.find(|&code| self.claims.iter().all(|claim| claim.code != code)).unwrap_or_default();
        self.claims.push(Claim { seat, key, code });
        Ok(())
    }

    /// The chair's old key then fits no more.
    fn settle(&mut self, code: u16, agrees: bool, keys: &[Key], away: &Absences) -> Answer<()> {
        let place =
            self.claims.iter().position(|claim| claim.code == code && self.may_settle(claim, keys, away));
        let claim = self.claims.remove(place.ok_or(Refusal::NoSuchClaim)?);
        let is_seated = self.is_player(std::slice::from_ref(&claim.key));
        if let Some(Chair::Person { key, .. }) =
            self.chairs.get_mut(claim.seat).filter(|_| agrees && !is_seated)
        {
            if self.host.as_ref() == Some(key) {
                self.host = Some(claim.key.clone());
            }
            *key = claim.key;
            self.claims.retain(|other| other.seat != claim.seat);
        }
        Ok(())
    }
}
