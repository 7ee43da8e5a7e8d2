//! How often the true fix is offered, when one slip in a game of random suggestions has led to a contradiction.

use deduce_clue::notepad::{Edition, Entry, NotepadError, Sheet, Suggested};
use deduce_clue::{Limits, Rng};

const CASES: usize = 100;
/// As on the page.
const SHOWN_FIRST: usize = 5;

/// Makes the slip in a notepad and one of its suggestions, if it can be made there.
type Slip = fn(&mut Sheet, &mut Suggested, &mut Rng) -> Option<()>;

fn pick<T>(rng: &mut Rng, items: impl Iterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.collect();
    rng.shuffle(&mut items);
    items.pop()
}

fn bystander(sheet: &Sheet, asked: &Suggested, rng: &mut Rng) -> Option<String> {
    let has_shown = |name: &String| {
        asked.refuted_by.as_ref() == Some(name)
            || asked.shown_by.iter().any(|showers| showers.contains_key(name))
    };
    let names = sheet.players.iter().map(|player| &player.name);
    pick(rng, names.filter(|&name| *name != asked.by && !has_shown(name))).cloned()
}

fn another_card(sheet: &Sheet, cards: &mut [String], rng: &mut Rng) -> Option<()> {
    let at = pick(rng, 0..cards.len())?;
    let kind = sheet.categories.values().find(|kind| kind.contains(&cards[at]))?;
    cards[at] = pick(rng, kind.iter().filter(|card| !cards.contains(card)))?.clone();
    Some(())
}

/// Gives the card that was seen.
fn forget_shower(asked: &mut Suggested, rng: &mut Rng) -> Option<Option<String>> {
    let Some(showers) = &mut asked.shown_by else {
        return asked.refuted_by.take().map(|_| asked.shown.take());
    };
    showers.shift_remove_index(pick(rng, 0..showers.len())?).map(|(_, seen)| seen)
}

const SLIPS: [(&str, Slip); 8] = [
    ("asker", |sheet, asked, rng| bystander(sheet, asked, rng).map(|name| asked.by = name)),
    ("wrong shower", |sheet, asked, rng| {
        let (name, seen) = (bystander(sheet, asked, rng)?, forget_shower(asked, rng)?);
        match &mut asked.shown_by {
            Some(showers) => drop(showers.insert(name, seen)),
            None => (asked.refuted_by, asked.shown) = (Some(name), seen),
        }
        Some(())
    }),
    ("extra shower", |sheet, asked, rng| {
        let name = bystander(sheet, asked, rng)?;
        match &mut asked.shown_by {
            Some(showers) => showers.insert(name, None).is_none().then_some(()),
            None => asked.refuted_by.replace(name).is_none().then_some(()),
        }
    }),
    ("missing shower", |_, asked, rng| forget_shower(asked, rng)?.is_none().then_some(())),
    ("card shown", |_, asked, rng| {
        let others = asked.shown_by.iter_mut().flat_map(|showers| showers.values_mut().flatten());
        let seen = asked.shown.iter_mut().chain(others).next()?;
        pick(rng, asked.cards.iter().filter(|&card| card != seen)).map(|card| seen.clone_from(card))
    }),
    ("card asked for", |sheet, asked, rng| another_card(sheet, &mut asked.cards, rng)),
    ("own card", |sheet, _, rng| another_card(&sheet.clone(), sheet.hand.as_mut()?, rng)),
    ("seats", |sheet, _, rng| {
        pick(rng, 1..sheet.players.len()).map(|seat| sheet.players.swap(seat - 1, seat))
    }),
];

/// What a notepad says, whatever the order of its cards and whichever player comes first.
fn meaning(sheet: &Sheet) -> serde_json::Value {
    let mut sheet = sheet.clone();
    let first = sheet.players.iter().position(|player| Some(&player.name) == sheet.me.as_ref()).unwrap();
    sheet.players.rotate_left(first);
    sheet.hand.iter_mut().for_each(|hand| hand.sort());
    serde_json::to_value(sheet.notepad().unwrap().sheet()).unwrap()
}

/// The place of the true fix among those offered, if the slip comes to light within the game.
fn case(mut truth: Sheet, slip: Slip, rng: &mut Rng) -> Option<Option<usize>> {
    let (mut slipped, at) = (truth.clone(), pick(rng, 0..truth.events.len())?);
    let Entry::Suggestion(mut asked) = truth.events[at].clone() else { return None };
    slip(&mut slipped, &mut asked, rng)?;
    slipped.events[at] = Entry::Suggestion(asked);
    slipped.notepad().ok()?;
    let up_to = |entries: usize| Sheet { events: slipped.events[..entries].into(), ..slipped.clone() };
    let clashes =
        |sheet: &Sheet| matches!(sheet.notepad().unwrap().analyse(), Err(NotepadError::Contradiction(_)));
    let noticed = (1..=truth.events.len()).map(up_to).find(clashes)?;
    truth.events.truncate(noticed.events.len());
    Some(
        noticed
            .fixes(&Limits::default())
            .unwrap()
            .iter()
            .position(|fix| meaning(&fix.notepad) == meaning(&truth)),
    )
}

pub fn run() {
    for (edition, all_show) in [("classic-us", false), ("master-detective", true)] {
        let deck = Edition::all().into_iter().find(|found| found.name == edition).unwrap().categories;
        // Where everybody is asked, their order cannot lead to a contradiction.
        for (name, slip) in SLIPS.into_iter().filter(|&(name, _)| !all_show || name != "seats") {
            let game = |seed| {
                super::notepad::positions(&deck, all_show, 3 + seed as usize % 4, 24, seed).pop().unwrap()
            };
            let cases = (0..).filter_map(|seed| case(game(seed).sheet(), slip, &mut Rng::new(seed, 1)));
            let places: Vec<usize> = cases.take(CASES).flatten().collect();
            let first = places.iter().filter(|&&place| place < SHOWN_FIRST).count();
            println!(
                "fixes: {edition}, {name}: offered in {} of {CASES}, and among the first five in {first}",
                places.len()
            );
        }
    }
}
