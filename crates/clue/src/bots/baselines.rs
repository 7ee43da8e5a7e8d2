//! The baseline players of the full game and of Speed Clue. Seeded results depend on every choice here.
//!
//! A card is *open* while the player thinks that it may be in the envelope.

use super::notes::{Logic, crossed_off, only_solution, shown_so_far};
use super::race;
use crate::cards::{CARDS, Card, ROOM_CARDS, Theory, categories};
use crate::knowledge::Shown;
use crate::map::{ROOMS, Roll, Spot};
use crate::rng::Rng;
use crate::sets::{CardSet, HolderSet};
use crate::turn::{Action, Event, Prompt};
use crate::view::View;

pub(super) fn not_crossed_off(view: &View<'_>) -> CardSet {
    (0..CARDS).collect::<CardSet>() - crossed_off(view)
}

fn accuse(solution: Option<Theory>) -> Action {
    solution.map_or(Action::Pass, Action::Accuse)
}

/// Asks, shows and moves at random, but crosses off what it is shown.
pub(super) fn random(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    match prompt {
        Prompt::Declare | Prompt::Move(_) => race::random(view, prompt, rng),
        Prompt::Suggest(room) => suggest(view, room, rng, |_| 0),
        Prompt::Show { theory, .. } => rng.pick(view.matching(theory)).map_or(Action::Pass, Action::Show),
        Prompt::Accuse => accuse(only_solution(not_crossed_off(view))),
    }
}

/// A legal suggestion whose cards have the least total `cost`, at random among equals.
pub(super) fn suggest(
    view: &View<'_>,
    room: Option<Card>,
    rng: &mut Rng,
    cost: impl Fn(usize) -> usize,
) -> Action {
    let legal = view.suggestions(room);
    let total = |theory: &Theory| theory.cards().into_iter().map(|card| cost(card.index())).sum::<usize>();
    let least = legal.iter().map(total).min();
    let cheapest = legal.iter().filter(|theory| Some(total(theory)) == least);
    rng.pick(cheapest).map_or(Action::Pass, |&theory| Action::Suggest(theory))
}

/// Enters an open room if it can, else any room, else steps toward the nearest open one.
pub(super) fn travel(view: &View<'_>, prompt: Prompt, open: CardSet, rng: &mut Rng) -> Action {
    let is_open = |room: Spot| open.contains(ROOM_CARDS[room].index());
    let Prompt::Move(roll) = prompt else {
        let must_roll_for_one = view.moves(Roll::NONE).rooms(is_open).is_empty();
        return if must_roll_for_one { race::roll_if_allowed(view) } else { Action::NoRoll };
    };
    let moves = view.moves(roll);
    let steps_to_an_open_room = |spot: Spot| {
        let distances =
            (0..ROOMS).filter(|&room| is_open(room)).map(|room| view.board().distances(room)[spot]);
        f32::from(distances.min().unwrap_or(0))
    };
    let room = rng.pick(moves.rooms(is_open).iter()).or_else(|| rng.pick(moves.rooms(|_| true).iter()));
    view.move_to(room.unwrap_or_else(|| moves.cheapest(steps_to_an_open_room).spot))
}

/// Crosses off what it is shown, and never bluffs. So a suggestion of its own that nobody refutes is
/// the solution, but for a room that it had to name.
pub(super) fn sensible(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    let mut open = not_crossed_off(view);
    for event in view.events() {
        if let Event::Suggested { by, theory, refuted_by: None, .. } = event
            && by == view.seat()
        {
            open = knowing(open, open & theory.set());
        }
    }
    pursue(view, prompt, open, rng)
}

/// What stays `open` once some cards are known to be in the envelope.
pub(super) fn knowing(open: CardSet, in_envelope: CardSet) -> CardSet {
    let solved = categories().into_iter().filter(|category| category.overlaps(in_envelope));
    solved.fold(open, |open, category| open - (category - in_envelope))
}

/// Heads for `open` rooms, asks about open cards, and accuses once three are left.
pub(super) fn pursue(view: &View<'_>, prompt: Prompt, open: CardSet, rng: &mut Rng) -> Action {
    match prompt {
        Prompt::Declare | Prompt::Move(_) => travel(view, prompt, open, rng),
        Prompt::Suggest(room) => suggest(view, room, rng, |card| usize::from(!open.contains(card))),
        Prompt::Accuse => accuse(only_solution(open)),
        Prompt::Show { .. } => random(view, prompt, rng),
    }
}

/// As `sensible`, but accuses with anybody's unrefuted suggestion that it has not seen to be wrong.
pub(super) fn leech(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    let own_choice = sensible(view, prompt, rng);
    if prompt != Prompt::Accuse || own_choice != Action::Pass {
        return own_choice;
    }
    let seen = crossed_off(view);
    let was_accused = |theory| {
        view.events().any(|event| matches!(event, Event::Accused { theory: tried, .. } if tried == theory))
    };
    let mut unrefuted = view.events().filter_map(|event| match event {
        Event::Suggested { theory, refuted_by: None, .. } => Some(theory),
        _ => None,
    });
    accuse(unrefuted.find(|&theory| !theory.set().overlaps(seen) && !was_accused(theory)))
}

/// Complete logic. Asks for the unplaced cards with the fewest possible holders, shows again what the
/// asker has seen, and accuses only when certain.
pub(super) fn tracker(view: &View<'_>, prompt: Prompt, logic: &mut Logic, rng: &mut Rng) -> Action {
    /// More than any three unplaced cards cost together.
    const COST_OF_A_PLACED_CARD: usize = 100;

    if let Prompt::Show { to, theory } = prompt {
        let history = shown_so_far(view);
        let is_new_to_asker = |card: &Card| !history.contains(&Shown { to, card: card.index() });
        return view.matching(theory).min_by_key(is_new_to_asker).map_or(Action::Pass, Action::Show);
    }
    let Some(odds) = logic.odds(view) else { return sensible(view, prompt, rng) };
    let envelope = odds.envelope();
    let open = (0..CARDS).filter(|&card| odds.possible_holders(card).contains(envelope)).collect();
    match prompt {
        Prompt::Suggest(room) => suggest(view, room, rng, |card| match odds.holder(card) {
            Some(holder) if holder != envelope => COST_OF_A_PLACED_CARD,
            _ => (odds.possible_holders(card) - HolderSet::one(envelope)).len(),
        }),
        Prompt::Accuse => accuse(only_solution(open)),
        _ => travel(view, prompt, open, rng),
    }
}
