//! Reads a notepad's JSON as a sheet. `docs/formats.md` describes it.

use serde_json::Value;

use super::flaw::{Checked, FlawCause, Placed, Within};
use super::json::{self, Object, count, list, text, yes_or_no};
use super::names::{self, fold};
use super::sheet::{Deck, Entry, Leftovers, Player, Sheet, Suggested};
use super::{Edition, VERSION};

const KEYS: [&str; 11] = [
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
    "uncounted",
];
const TYPES: [&str; 5] = ["suggestion", "wrong_accusation", "has", "lacks", "has_one_of"];

impl Sheet {
    /// Checks only the shape: [`Self::notepad`] checks what it says.
    pub fn from_json(json: &str) -> Checked<Self> {
        let value = json::parse(json)?;
        let file = Object::new(&value)?;
        let whole_number = |value: &Value| Ok(value.as_u64().ok_or(FlawCause::NotAVersion)?);
        match file.optional("version", whole_number)?.ok_or(FlawCause::NoVersion)? {
            VERSION => file.only(&KEYS)?,
            version => return Err(FlawCause::OtherVersion { version, known: VERSION }.into()),
        };
        let all_show = file.optional("all_show", yes_or_no)?;
        let categories = match (file.optional("edition", Ok)?, file.optional("categories", Ok)?) {
            (None, Some(deck)) => Object::new(deck).and_then(|deck| deck.each(cards)).at("categories")?,
            (Some(name), None) => edition(name).at("edition")?,
            _ => return Err(FlawCause::EditionOrCategories.into()),
        };
        let entry_number = |value: &Value| whole_number(value).map(|number| number as usize);
        Ok(Self {
            version: VERSION,
            categories,
            place: file.optional("place", text)?,
            all_show,
            players: file
                .get("players", |players| list(players, |number| Within::Player { number }, player))?,
            leftovers: file.optional("leftovers", leftovers)?,
            me: file.optional("me", text)?,
            hand: file.optional("hand", cards)?,
            events: entries(file)?,
            uncounted: file.optional("uncounted", |numbers| {
                list(numbers, |number| Within::Entry { number }, entry_number)
            })?,
        })
    }
}

fn cards(value: &Value) -> Checked<Vec<String>> {
    list(value, |number| Within::Card { number }, text)
}

fn edition(name: &Value) -> Checked<Deck> {
    let mut editions = Edition::all();
    let known: Vec<String> = editions.iter().map(|edition| edition.name.clone()).collect();
    let found =
        names::find(&known, &[], &text(name)?, |name, known| FlawCause::NoSuchEdition { name, known })?;
    Ok(editions.swap_remove(found).categories.into_iter().collect())
}

fn player(value: &Value) -> Checked<Player> {
    let player = Object::new(value)?.only(&["name", "cards"])?;
    Ok(Player { name: player.get("name", text)?, cards: player.optional("cards", count)? })
}

fn leftovers(value: &Value) -> Checked<Leftovers> {
    let pile = Object::new(value)?.only(&["face_up", "face_down"])?;
    Ok(Leftovers { face_up: pile.optional("face_up", cards)?, face_down: pile.optional("face_down", count)? })
}

/// An entry is placed by its number alone.
fn entries(file: Object<'_>) -> Checked<Vec<Entry>> {
    match file.optional("events", Ok)? {
        Some(events) if events.is_array() => list(events, |number| Within::Entry { number }, entry),
        Some(_) => Err(FlawCause::NotAList).at("events"),
        None => Ok(Vec::new()),
    }
}

fn entry(value: &Value) -> Checked<Entry> {
    let event = Object::new(value)?;
    let with = |who: &str, what: &str| event.only(&["type", who, what])?.get(who, text);
    Ok(match fold(&event.get("type", text)?).as_str() {
        "suggestion" => Entry::Suggestion(suggestion(event)?),
        "has" => Entry::Has { player: with("player", "card")?, card: event.get("card", text)? },
        "lacks" => Entry::Lacks { player: with("player", "card")?, card: event.get("card", text)? },
        "has_one_of" => {
            Entry::HasOneOf { player: with("player", "cards")?, cards: event.get("cards", cards)? }
        }
        "wrong_accusation" => {
            Entry::WrongAccusation { by: with("by", "cards")?, cards: event.get("cards", cards)? }
        }
        other => {
            return Err(FlawCause::UnknownType {
                found: other.into(),
                known: TYPES.map(String::from).into(),
            }
            .into());
        }
    })
}

fn suggestion(event: Object<'_>) -> Checked<Suggested> {
    event.only(&["type", "by", "cards", "refuted_by", "shown", "shown_by", "skipped"])?;
    let card_if_seen = |card: &Value| (!card.is_null()).then(|| text(card)).transpose();
    let suggested = Suggested {
        by: event.get("by", text)?,
        cards: event.get("cards", cards)?,
        skipped: event
            .optional("skipped", |players| list(players, |number| Within::Player { number }, text))?,
        refuted_by: event.optional("refuted_by", text)?,
        shown: event.optional("shown", text)?,
        shown_by: event.optional("shown_by", |everybody| Object::new(everybody)?.each(card_if_seen))?,
    };
    // That nobody showed a card proves much, so it has to be said with a null.
    if suggested.shown_by.is_none() && event.field("refuted_by").is_none() {
        return Err(FlawCause::WhoShowed.into());
    }
    Ok(suggested)
}
