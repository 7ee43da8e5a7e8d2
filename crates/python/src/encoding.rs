//! Actions as numbers and views as bytes, for agents that learn. `docs/python.md` has the layout.
//!
//! An observation is made from a seat's view and its own prompt, so it can hold nothing else.

use std::collections::HashMap;
use std::sync::LazyLock;

use deduce_clue::{Action, Board, Card, Cell, Event, Place, Prompt, Theory, Tile, View};
use pyo3::prelude::*;

const SEATS: usize = 6;
const CARDS: usize = 21;
const ROOMS: usize = 9;
const RECENT_EVENTS: usize = 64;
const EVENT_LENGTH: usize = 7;
const LENGTH: usize = 5 + 2 * CARDS + SEATS * (5 + ROOMS + 3 * CARDS) + RECENT_EVENTS * EVENT_LENGTH;
const MOST: u8 = i8::MAX as u8;

/// The same in all three games.
pub static ACTIONS: LazyLock<Vec<Action>> = LazyLock::new(|| {
    let board = Board::classic();
    let [suspects, weapons, rooms] = Card::by_category();
    let mut theories = Vec::new();
    for &suspect in &suspects {
        for &weapon in &weapons {
            theories.extend(rooms.iter().flat_map(|&room| Theory::new(&[suspect, weapon, room])));
        }
    }
    let cells = (0..25).flat_map(|row| (0..25).map(move |column| Cell { row, column }));
    let corridors = cells
        .zip(board.tiles().iter().flatten())
        .filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::Room(_)));
    let places = board.rooms().map(Place::Room).chain(corridors.map(|(cell, _)| Place::Cell(cell)));
    let mut actions = vec![Action::Pass, Action::Roll, Action::NoRoll];
    actions.extend(Card::all().map(Action::Show));
    actions.extend(theories.iter().copied().map(Action::Suggest));
    actions.extend(theories.into_iter().map(Action::Accuse));
    actions.extend(places.map(Action::Move));
    actions
});

/// Tells actions apart. It need not be dense.
fn key(action: Action) -> usize {
    let of_theory = |theory: Theory| theory.cards().iter().fold(0, |key, card| key * CARDS + card.index());
    let (kind, detail) = match action {
        Action::Show(card) => (0, card.index()),
        Action::Suggest(theory) => (1, of_theory(theory)),
        Action::Accuse(theory) => (2, of_theory(theory)),
        Action::Move(Place::Cell(Cell { row, column })) => (3, 25 * usize::from(row) + usize::from(column)),
        Action::Move(place) => (4, place.room().map_or(0, |room| room.letter() as usize)),
        _ => (5, usize::from(action == Action::Roll) + 2 * usize::from(action == Action::NoRoll)),
    };
    8 * detail + kind
}

static NUMBERS: LazyLock<HashMap<usize, usize>> =
    LazyLock::new(|| ACTIONS.iter().map(|&action| key(action)).zip(0..).collect());

#[pyfunction]
pub fn action_names() -> Vec<String> {
    ACTIONS.iter().map(Action::to_string).collect()
}

#[pyfunction]
pub fn observation_size() -> usize {
    LENGTH
}

pub fn mask(view: &View<'_>, prompt: Option<Prompt>) -> Vec<u8> {
    let mut mask = vec![0; ACTIONS.len()];
    prompt.iter().flat_map(|&prompt| view.choices(prompt)).for_each(|action| mask[NUMBERS[&key(action)]] = 1);
    mask
}

fn flags(cards: &[Card]) -> [u8; CARDS] {
    let mut flags = [0; CARDS];
    cards.iter().for_each(|card| flags[card.index()] = 1);
    flags
}

/// 0 for none, and otherwise the number plus one.
fn from_one(number: Option<usize>) -> u8 {
    number.map_or(0, |number| number as u8 + 1)
}

/// What the suggestions tell of one seat, by card.
#[derive(Clone, Copy, Default)]
struct Record {
    lacks: [u8; CARDS],
    has: [u8; CARDS],
    times_named: [u8; CARDS],
}

fn records(view: &View<'_>) -> [Record; SEATS] {
    let mut records = [Record::default(); SEATS];
    for event in view.events() {
        let Event::Suggested { by, theory, refuted_by, shown } = event else { continue };
        let passed = event.passed(view.players());
        for card in theory.cards().map(Card::index) {
            records[by].times_named[card] = MOST.min(records[by].times_named[card] + 1);
            passed.iter().for_each(|&seat| records[seat].lacks[card] = 1);
        }
        if let Some((holder, card)) = refuted_by.zip(shown) {
            records[holder].has[card.index()] = 1;
        }
    }
    records
}

fn event_bytes(event: Event) -> Option<[u8; EVENT_LENGTH]> {
    let (kind, by, theory, refuted_by, shown) = match event {
        Event::Suggested { by, theory, refuted_by, shown } => (1, by, theory, refuted_by, shown),
        Event::Accused { by, theory, .. } => (2, by, theory, None, None),
        _ => return None,
    };
    let [suspect, weapon, room] = theory.cards().map(|card| from_one(Some(card.index())));
    Some([
        kind,
        from_one(Some(by)),
        suspect,
        weapon,
        room,
        from_one(refuted_by),
        from_one(shown.map(Card::index)),
    ])
}

pub fn observation(view: &View<'_>, prompt: Option<Prompt>) -> Vec<u8> {
    let (kind, roll, asker, named) = match prompt {
        None => (0, 0, None, Vec::new()),
        Some(Prompt::Declare) => (1, 0, None, Vec::new()),
        Some(Prompt::Move(roll)) => (2, roll.number(), None, Vec::new()),
        Some(Prompt::Suggest(room)) => (3, 0, None, room.into_iter().collect()),
        Some(Prompt::Show { to, theory }) => (4, 0, Some(to), theory.cards().into()),
        Some(_) => (5, 0, None, Vec::new()),
    };
    let mut bytes = Vec::with_capacity(LENGTH);
    bytes.extend([view.seat() as u8, view.players() as u8, kind, roll, from_one(asker)]);
    bytes.extend(flags(&named));
    bytes.extend(flags(view.hand()));
    for (seat, record) in records(view).into_iter().enumerate() {
        let place = view.state()[seat];
        let room = from_one(view.board().rooms().position(|room| Some(room) == place.room()));
        let (row, column) =
            if let Place::Cell(Cell { row, column }) = place { (row + 1, column + 1) } else { (0, 0) };
        bytes.extend([
            view.is_out(seat).into(),
            row,
            column,
            room,
            matches!(place, Place::Summoned(_)).into(),
        ]);
        bytes.extend(
            view.board()
                .rooms()
                .map(|room| u8::from(view.rooms_visited(seat).any(|visited| visited == room))),
        );
        bytes.extend([record.lacks, record.has, record.times_named].as_flattened());
    }
    let events: Vec<_> = view.events().filter_map(event_bytes).collect();
    bytes.extend(events.iter().rev().take(RECENT_EVENTS).flatten());
    bytes.resize(LENGTH, 0);
    bytes
}
