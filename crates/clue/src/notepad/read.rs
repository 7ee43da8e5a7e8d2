//! Reads a notepad's JSON. `docs/formats.md` describes it.

use std::str::FromStr;

use serde_json::Value;

use super::entry::Asking;
use super::json::{At, DistinctKeys, Read};
use super::names::fold;
use super::{Entry, Notepad, NotepadError, Source, VERSION};
use crate::knowledge::{MOST_CARDS, Showing};
use crate::sets::CardSet;
use crate::turn::asked_in_turn;

const MOST_EVENTS: usize = 1000;

impl FromStr for Notepad {
    type Err = NotepadError;

    fn from_str(text: &str) -> Read<Self> {
        let value: Value =
            (serde_json::from_str(text).and_then(|DistinctKeys| serde_json::from_str(text)))
                .map_err(|error| NotepadError::Invalid(format!("the JSON cannot be read: {error}")))?;
        let file = At { value: &value, place: String::new() };
        file.fields()?;
        let version =
            file.get("version").or_else(|_| file.refuse(r#"a notepad begins with "version": 1"#))?;
        match version.value.as_u64() {
            Some(VERSION) => {}
            Some(other) => {
                return file
                    .refuse(format!("it has version {other}, and this release reads version {VERSION}"));
            }
            None => return version.refuse("expected a whole number, without quotes or a point"),
        }
        file.only(&[
            "version",
            "edition",
            "categories",
            "place",
            "all_show",
            "players",
            "leftovers",
            "me",
            "hand",
            "events",
        ])?;
        let mut notepad = Self {
            categories: Vec::new(),
            cards: Vec::new(),
            card_aliases: Vec::new(),
            holders: Vec::new(),
            sizes: Vec::new(),
            players: 0,
            me: None,
            place: None,
            all_show: file.optional("all_show").map(|flag| flag.yes_or_no()).transpose()?,
            entries: Vec::new(),
        };
        notepad.read_deck(&file)?;
        notepad.card_aliases = super::edition::aliases(&notepad.cards);
        notepad.read_holders(&file)?;
        notepad.read_hand(&file)?;
        let events = file
            .optional("events")
            .map_or(Ok(Vec::new()), |events| events.items("entry", 0..=MOST_EVENTS))?;
        for (index, event) in events.into_iter().enumerate() {
            let entry = notepad.read_event(&At { place: format!("entry {}", index + 1), ..event })?;
            notepad.entries.push((Source::Event(index), entry));
        }
        Ok(notepad)
    }
}

impl Notepad {
    fn read_deck(&mut self, file: &At<'_>) -> Read<()> {
        let published: Vec<Value>;
        let deck = match (file.optional("edition"), file.optional("categories")) {
            (None, Some(categories)) => categories,
            (Some(edition), None) => {
                let names: Vec<String>;
                (names, published) = super::edition::decks().into_iter().unzip();
                At { value: &published[edition.find(&names, "edition")?], ..edition }
            }
            _ => return file.refuse(r#"give either "edition" or "categories""#),
        };
        let categories = deck.fields()?;
        let mut names = Vec::new();
        if !(1..=6).contains(&categories.len()) {
            return deck.refuse("a deck has 1 to 6 categories");
        }
        for (name, cards) in categories {
            cards.add_name(&mut names, name)?;
            let first = self.cards.len();
            for card in cards.items("card", 1..=MOST_CARDS)? {
                card.add_name(&mut self.cards, card.text()?)?;
            }
            self.categories.push((name.into(), first..self.cards.len()));
        }
        self.place = file.optional("place").map(|place| place.find(&names, "category")).transpose()?;
        if self.cards.len() > MOST_CARDS {
            deck.refuse(format!("a deck has at most {MOST_CARDS} cards"))
        } else {
            Ok(())
        }
    }

    fn read_holders(&mut self, file: &At<'_>) -> Read<()> {
        let players = file.get("players")?;
        for player in players.items("player", 2..=10)? {
            player.only(&["name", "cards"])?;
            player.add_name(&mut self.holders, player.get("name")?.text()?)?;
            self.sizes.push(player.optional("cards").map(|cards| cards.count()).transpose()?);
        }
        self.players = self.holders.len();
        if let Some(leftovers) = file.optional("leftovers") {
            leftovers.only(&["face_up", "face_down"])?;
            let face_up = leftovers
                .optional("face_up")
                .map_or(Ok(CardSet::EMPTY), |cards| self.read_cards(&cards, 0))?;
            let face_down = leftovers.optional("face_down").map_or(Ok(0), |count| count.count())?;
            self.sizes.push(Some(face_up.len() + face_down));
            players.add_name(&mut self.holders, "leftovers")?;
            if !face_up.is_empty() {
                self.entries.push((Source::FaceUp, Entry::HasAll { holder: self.players, cards: face_up }));
            }
        }
        players.add_name(&mut self.holders, "envelope")?;
        let has_open_sizes = self.sizes.contains(&None);
        match (self.sizes.iter().flatten().sum::<usize>(), self.cards.len() - self.categories.len()) {
            (held, dealt) if held == dealt || (held < dealt && has_open_sizes) => Ok(()),
            (held, dealt) => players.refuse(format!(
                "the hands and any leftovers add up to {held} cards, and {dealt} are outside the envelope"
            )),
        }
    }

    fn read_hand(&mut self, file: &At<'_>) -> Read<()> {
        self.me = file.optional("me").map(|me| self.read_player(&me)).transpose()?;
        let Some(hand) = file.optional("hand") else { return Ok(()) };
        let cards = self.read_cards(&hand, 0)?;
        if cards.is_empty() {
            return Ok(());
        }
        let Some(me) = self.me else { return hand.refuse(r#"say whose hand it is, with "me""#) };
        let most = *self.hand_size(me).end();
        if cards.len() > most {
            return hand.refuse(format!(
                "the hand has {} cards, and {} was dealt no more than {most}",
                cards.len(),
                self.holders[me]
            ));
        }
        self.entries.push((Source::Hand, Entry::HasAll { holder: me, cards }));
        Ok(())
    }

    fn read_player(&self, at: &At<'_>) -> Read<usize> {
        at.find(&self.holders[..self.players], "player")
    }

    fn read_card(&self, at: &At<'_>) -> Read<usize> {
        at.find_with(&self.cards, &self.card_aliases, "card")
    }

    /// A list of at least `least` different cards.
    fn read_cards(&self, at: &At<'_>, least: usize) -> Read<CardSet> {
        let mut cards = CardSet::EMPTY;
        for item in at.items("card", least..=MOST_CARDS)? {
            let card = self.read_card(&item)?;
            if cards.contains(card) {
                return item.refuse(format!("{} is named twice", self.cards[card]));
            }
            cards = cards | CardSet::one(card);
        }
        Ok(cards)
    }

    /// Cards of which no two share a category.
    fn read_theory(&self, at: &At<'_>, least: usize) -> Read<CardSet> {
        let cards = self.read_cards(at, least)?;
        for (name, category) in &self.categories {
            if cards.iter().filter(|card| category.contains(card)).count() > 1 {
                return at.refuse(format!("two of the cards are of the category {name:?}"));
            }
        }
        Ok(cards)
    }

    fn read_event(&self, event: &At<'_>) -> Read<Entry> {
        event.fields()?;
        let holder = || event.get("player")?.find(&self.holders, "player");
        let card = || self.read_card(&event.get("card")?);
        match fold(event.get("type")?.text()?).as_str() {
            "suggestion" => self.read_suggestion(event).map(Entry::Suggestion),
            "has" => {
                event.only(&["type", "player", "card"])?;
                Ok(Entry::HasAll { holder: holder()?, cards: CardSet::one(card()?) })
            }
            "lacks" => {
                event.only(&["type", "player", "card"])?;
                Ok(Entry::Lacks { holder: holder()?, card: card()? })
            }
            "has_one_of" => {
                event.only(&["type", "player", "cards"])?;
                Ok(Entry::HasOneOf { holder: holder()?, cards: self.read_cards(&event.get("cards")?, 1)? })
            }
            "wrong_accusation" => {
                event.only(&["type", "by", "cards"])?;
                let by = self.read_player(&event.get("by")?)?;
                Ok(Entry::WrongAccusation {
                    by,
                    cards: self.read_theory(&event.get("cards")?, self.categories.len())?,
                })
            }
            other => event.refuse(format!(
                "unknown type {other:?}; the types are suggestion, wrong_accusation, has, lacks, has_one_of"
            )),
        }
    }

    fn read_suggestion(&self, event: &At<'_>) -> Read<Asking> {
        event.only(&["type", "by", "cards", "refuted_by", "shown", "shown_by", "skipped"])?;
        let by = self.read_player(&event.get("by")?)?;
        let cards = self.read_theory(&event.get("cards")?, 1)?;
        let skipped = event
            .optional("skipped")
            .map_or(Ok(Vec::new()), |players| players.items("player", 0..=self.players))?;
        let skipped = skipped.iter().map(|player| self.read_player(player)).collect::<Read<Vec<_>>>()?;
        let showings = self.read_showings(event, cards)?;
        if let Some(Showing { player, .. }) =
            showings.iter().find(|showing| showing.player == by || skipped.contains(&showing.player))
        {
            return event
                .refuse(format!("{} cannot show a card when asking or skipped", self.holders[*player]));
        }
        let all_show = event.optional("shown_by").is_some();
        let is_silent = |player: &usize| showings.iter().all(|showing| showing.player != *player);
        let reached = asked_in_turn(by, self.players).take_while(|player| all_show || is_silent(player));
        let passed = reached.filter(|player| is_silent(player) && !skipped.contains(player)).collect();
        Ok(Asking { by, cards, passed, skipped, showings, all_show })
    }

    /// Who showed what, from either `shown_by`, or `refuted_by` and `shown`.
    fn read_showings(&self, event: &At<'_>, asked_for: CardSet) -> Read<Vec<Showing>> {
        match (event.optional("shown_by"), event.optional("refuted_by"), event.optional("shown")) {
            (Some(everybody), None, None) => {
                let mut showings: Vec<Showing> = Vec::new();
                for (name, card) in everybody.fields()? {
                    let player =
                        self.read_player(&At { value: &name.into(), place: everybody.place.clone() })?;
                    if showings.iter().any(|showing| showing.player == player) {
                        return everybody.refuse(format!("{} is named twice", self.holders[player]));
                    }
                    showings.push(Showing { player, card: self.read_shown(Some(card), asked_for)? });
                }
                Ok(showings)
            }
            (None, Some(player), card) => Ok(vec![Showing {
                player: self.read_player(&player)?,
                card: self.read_shown(card, asked_for)?,
            }]),
            // The key is there, with a null.
            (None, None, None) if event.field("refuted_by").is_some() => Ok(Vec::new()),
            (None, None, _) => {
                event.refuse(r#"say who showed a card with "refuted_by", or give it as null if nobody did"#)
            }
            _ => event.refuse(r#""shown_by" stands in place of "refuted_by" and "shown""#),
        }
    }

    fn read_shown(&self, at: Option<At<'_>>, asked_for: CardSet) -> Read<Option<usize>> {
        let Some(at) = at.filter(|at| !at.value.is_null()) else { return Ok(None) };
        let card = self.read_card(&at)?;
        if !asked_for.contains(card) {
            return at.refuse(format!("{} was not one of the cards asked for", self.cards[card]));
        }
        Ok(Some(card))
    }
}
