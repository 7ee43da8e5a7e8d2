//! Checks a sheet, and turns its names into positions.

use std::ops::RangeInclusive;

use super::flaw::{Checked, FlawCause, Placed, Within};
use super::line::{Asking, Line};
use super::names::{self, add_name};
use super::sheet::{Entry, Sheet, Suggested};
use super::{Notepad, Source, VERSION, edition};
use crate::knowledge::{MOST_CARDS, Showing};
use crate::sets::CardSet;
use crate::turn::asked_in_turn;

/// The most categories in a deck.
pub const MOST_CATEGORIES: usize = 6;
/// At a table.
pub(super) const PLAYERS: RangeInclusive<usize> = 2..=10;
const MOST_ENTRIES: usize = 1000;

fn check_length<T>(items: &[T], range: RangeInclusive<usize>) -> Checked<()> {
    if range.contains(&items.len()) {
        return Ok(());
    }
    Err(FlawCause::ItemCount { fewest: *range.start(), most: *range.end(), found: items.len() }.into())
}

fn check_count(count: Option<usize>) -> Checked<Option<usize>> {
    if count > Some(MOST_CARDS) { Err(FlawCause::NotACount { most: MOST_CARDS }.into()) } else { Ok(count) }
}

impl Sheet {
    /// The notepad that it writes down, unless it has a flaw.
    pub fn notepad(&self) -> Checked<Notepad> {
        let mut notepad = self.notepad_without_entries()?;
        for (index, entry) in self.events.iter().enumerate() {
            match self.counts(index) {
                true => notepad.add(index, entry).within(Within::Entry { number: index + 1 })?,
                false => notepad.keep_uncounted(index, entry),
            }
        }
        Ok(notepad)
    }

    /// The deck, the players and the hand. [`Notepad::add`] takes the entries.
    pub(super) fn notepad_without_entries(&self) -> Checked<Notepad> {
        if self.version != VERSION {
            return Err(FlawCause::OtherVersion { version: self.version, known: VERSION }.into());
        }
        let mut notepad = Notepad {
            categories: Vec::new(),
            cards: Vec::new(),
            card_aliases: Vec::new(),
            holders: Vec::new(),
            sizes: Vec::new(),
            players: 0,
            me: None,
            place: None,
            all_show: self.all_show,
            entries: Vec::new(),
            uncounted: Vec::new(),
            limits: Default::default(),
        };
        notepad.take_deck(self)?;
        notepad.take_holders(self)?;
        notepad.take_hand(self)?;
        check_length(&self.events, 0..=MOST_ENTRIES).at("events")?;
        Ok(notepad)
    }
}

impl Notepad {
    fn take_deck(&mut self, sheet: &Sheet) -> Checked<()> {
        if !(1..=MOST_CATEGORIES).contains(&sheet.categories.len()) {
            return Err(FlawCause::CategoryCount { most: MOST_CATEGORIES }).at("categories");
        }
        let mut names = Vec::new();
        for (name, cards) in &sheet.categories {
            let first = self.cards.len();
            let mut take_cards = || {
                add_name(&mut names, name)?;
                check_length(cards, 1..=MOST_CARDS)?;
                let mut numbered = (1..).zip(cards);
                numbered.try_for_each(|(number, card)| {
                    add_name(&mut self.cards, card).within(Within::Card { number })
                })
            };
            take_cards().at(name).at("categories")?;
            self.categories.push((name.clone(), first..self.cards.len()));
        }
        let category =
            |name| names::find(&names, &[], name, |name, known| FlawCause::NoSuchCategory { name, known });
        self.place = sheet.place.as_deref().map(category).transpose().at("place")?;
        if self.cards.len() > MOST_CARDS {
            return Err(FlawCause::TooManyCards { most: MOST_CARDS }).at("categories");
        }
        self.card_aliases = edition::aliases(&self.cards);
        Ok(())
    }

    fn take_holders(&mut self, sheet: &Sheet) -> Checked<()> {
        check_length(&sheet.players, PLAYERS).at("players")?;
        for (number, player) in (1..).zip(&sheet.players) {
            let named = add_name(&mut self.holders, &player.name).map_err(Into::into);
            let size = named.and_then(|()| check_count(player.cards).at("cards"));
            self.sizes.push(size.within(Within::Player { number }).at("players")?);
        }
        self.players = self.holders.len();
        if let Some(pile) = &sheet.leftovers {
            let face_up = self
                .find_cards(pile.face_up.as_deref().unwrap_or_default(), 0)
                .at("face_up")
                .at("leftovers")?;
            let face_down = check_count(pile.face_down).at("face_down").at("leftovers")?;
            self.sizes.push(Some(face_up.len() + face_down.unwrap_or(0)));
            add_name(&mut self.holders, "leftovers").at("players")?;
            if !face_up.is_empty() {
                self.entries.push((Source::FaceUp, Line::HasAll { holder: self.players, cards: face_up }));
            }
        }
        add_name(&mut self.holders, "envelope").at("players")?;
        let has_open_sizes = self.sizes.contains(&None);
        match (self.sizes.iter().flatten().sum::<usize>(), self.cards.len() - self.categories.len()) {
            (held, dealt) if held == dealt || (held < dealt && has_open_sizes) => Ok(()),
            (held, dealt) => Err(FlawCause::HandsDoNotAddUp { held, dealt }).at("players"),
        }
    }

    fn take_hand(&mut self, sheet: &Sheet) -> Checked<()> {
        self.me = sheet.me.as_deref().map(|me| self.find_player(me)).transpose().at("me")?;
        let cards = self.find_cards(sheet.hand.as_deref().unwrap_or_default(), 0).at("hand")?;
        if cards.is_empty() {
            return Ok(());
        }
        let me = self.me.ok_or(FlawCause::HandWithoutOwner).at("hand")?;
        let most = *self.hand_size(me).end();
        if cards.len() > most {
            return Err(FlawCause::HandTooLarge {
                count: cards.len(),
                player: self.holders[me].clone(),
                most,
            })
            .at("hand");
        }
        self.entries.push((Source::Hand, Line::HasAll { holder: me, cards }));
        Ok(())
    }

    fn find_player(&self, name: &str) -> Result<usize, FlawCause> {
        names::find(&self.holders[..self.players], &[], name, |name, known| FlawCause::NoSuchPlayer {
            name,
            known,
        })
    }

    pub(super) fn find_holder(&self, name: &str) -> Result<usize, FlawCause> {
        names::find(&self.holders, &[], name, |name, known| FlawCause::NoSuchPlayer { name, known })
    }

    pub(super) fn find_card(&self, name: &str) -> Result<usize, FlawCause> {
        names::find(&self.cards, &self.card_aliases, name, |name, known| FlawCause::NoSuchCard {
            name,
            known,
        })
    }

    /// At least `least` different cards.
    fn find_cards(&self, names: &[String], least: usize) -> Checked<CardSet> {
        check_length(names, least..=MOST_CARDS)?;
        (1..).zip(names).try_fold(CardSet::EMPTY, |cards, (number, name)| {
            let with_it = |card| match cards.contains(card) {
                true => Err(FlawCause::NamedTwice { name: self.cards[card].clone() }),
                false => Ok(cards | CardSet::one(card)),
            };
            self.find_card(name).and_then(with_it).within(Within::Card { number })
        })
    }

    /// Cards of which no two share a category.
    fn find_theory(&self, names: &[String], least: usize) -> Checked<CardSet> {
        let cards = self.find_cards(names, least)?;
        let mut categories = self.categories.iter();
        match categories.find(|(_, all)| cards.iter().filter(|card| all.contains(card)).count() > 1) {
            Some((name, _)) => Err(FlawCause::TwoOfACategory { category: name.clone() }.into()),
            None => Ok(cards),
        }
    }

    /// Takes the entry at `index` of a sheet, or else changes nothing.
    pub(super) fn add(&mut self, index: usize, entry: &Entry) -> Checked<()> {
        let holder = |name: &str| self.find_holder(name).at("player");
        let one = |name: &str| self.find_card(name).at("card");
        let line = match entry {
            Entry::Suggestion(suggested) => Line::Suggestion(self.check_suggestion(suggested)?),
            Entry::Has { player, card } => {
                Line::HasAll { holder: holder(player)?, cards: CardSet::one(one(card)?) }
            }
            Entry::Lacks { player, card } => Line::Lacks { holder: holder(player)?, card: one(card)? },
            Entry::HasOneOf { player, cards } => {
                Line::HasOneOf { holder: holder(player)?, cards: self.find_cards(cards, 1).at("cards")? }
            }
            Entry::WrongAccusation { by, cards } => Line::WrongAccusation {
                by: self.find_player(by).at("by")?,
                cards: self.find_theory(cards, self.categories.len()).at("cards")?,
            },
        };
        self.entries.push((Source::Event(index), line));
        Ok(())
    }

    /// Keeps the entry at `index` of a sheet as it is written, only to write it again.
    pub(super) fn keep_uncounted(&mut self, index: usize, entry: &Entry) {
        self.uncounted.push((index, entry.clone()));
    }

    fn check_suggestion(&self, suggested: &Suggested) -> Checked<Asking> {
        let by = self.find_player(&suggested.by).at("by")?;
        // Some games ask about any two cards. Among more, two of one category are a slip.
        let cards = match suggested.cards.len() {
            2 => self.find_cards(&suggested.cards, 1),
            _ => self.find_theory(&suggested.cards, 1),
        };
        let cards = cards.at("cards")?;
        let skipped = suggested.skipped.as_deref().unwrap_or_default();
        check_length(skipped, 0..=self.players).at("skipped")?;
        let skipped =
            (1..).zip(skipped).map(|(number, name)| self.find_player(name).within(Within::Player { number }));
        let skipped = skipped.collect::<Checked<Vec<_>>>().at("skipped")?;
        let showings = self.check_showings(suggested, cards)?;
        if let Some(showing) =
            showings.iter().find(|showing| showing.player == by || skipped.contains(&showing.player))
        {
            return Err(FlawCause::CannotShow { player: self.holders[showing.player].clone() }.into());
        }
        let all_show = suggested.shown_by.is_some();
        let is_silent = |player: &usize| showings.iter().all(|showing| showing.player != *player);
        let reached = asked_in_turn(by, self.players).take_while(|player| all_show || is_silent(player));
        let passed = reached.filter(|player| is_silent(player) && !skipped.contains(player)).collect();
        Ok(Asking { by, cards, passed, skipped, showings, all_show })
    }

    /// Who showed what, from either `shown_by`, or `refuted_by` and `shown`.
    fn check_showings(&self, suggested: &Suggested, asked_for: CardSet) -> Checked<Vec<Showing>> {
        let seen =
            |name: &Option<String>| match name.as_deref().map(|name| self.find_card(name)).transpose()? {
                Some(card) if !asked_for.contains(card) => {
                    Err(FlawCause::NotAskedFor { card: self.cards[card].clone() })
                }
                card => Ok(card),
            };
        match (&suggested.shown_by, &suggested.refuted_by, &suggested.shown) {
            (Some(everybody), None, None) => {
                let mut showings: Vec<Showing> = Vec::new();
                for (name, card) in everybody {
                    let player = self.find_player(name).at("shown_by")?;
                    if showings.iter().any(|showing| showing.player == player) {
                        return Err(FlawCause::NamedTwice { name: self.holders[player].clone() })
                            .at("shown_by");
                    }
                    showings.push(Showing { player, card: seen(card).at(name).at("shown_by")? });
                }
                Ok(showings)
            }
            (None, Some(player), card) => Ok(vec![Showing {
                player: self.find_player(player).at("refuted_by")?,
                card: seen(card).at("shown")?,
            }]),
            (None, None, None) => Ok(Vec::new()),
            (None, None, Some(_)) => Err(FlawCause::WhoShowed.into()),
            _ => Err(FlawCause::ShownTwoWays.into()),
        }
    }
}
