//! The baseline players of the full game and of Speed Clue.

use super::notes::{Logic, crossed_off, only_solution, shown_so_far};
use super::race;
use crate::cards::{CARDS, CATEGORIES, ROOM_CARDS, set_of};
use crate::map::ROOMS;
use crate::{Action, Card, Event, Prompt, Rng, Roll, Theory, View};

fn not_crossed_off(view: &View<'_>) -> u64 {
    set_of(0..CARDS) & !crossed_off(view)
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
fn suggest(view: &View<'_>, room: Option<Card>, rng: &mut Rng, cost: impl Fn(usize) -> u32) -> Action {
    let legal = view.suggestions(room);
    let total = |theory: &&Theory| theory.cards().into_iter().map(|card| cost(card.index())).sum::<u32>();
    let least = legal.iter().map(|theory| total(&theory)).min();
    rng.pick(legal.iter().filter(|theory| Some(total(theory)) == least))
        .map_or(Action::Pass, |&theory| Action::Suggest(theory))
}

/// Enters a room that is `open` if it can, else any room, else steps toward the nearest open one.
fn travel(view: &View<'_>, prompt: Prompt, open: u64, rng: &mut Rng) -> Action {
    let is_open = |room: usize| open >> ROOM_CARDS[room].index() & 1 == 1;
    let Prompt::Move(roll) = prompt else {
        return if view.moves(Roll::NONE).rooms(is_open).0 != 0 {
            Action::NoRoll
        } else {
            race::roll_if_allowed(view)
        };
    };
    let moves = view.moves(roll);
    let nearest = |spot: usize| {
        (0..ROOMS).filter(|&room| is_open(room)).map(|room| view.board().distances(room)[spot]).min()
    };
    let room = rng.pick(moves.rooms(is_open).iter()).or_else(|| rng.pick(moves.rooms(|_| true).iter()));
    view.move_to(room.unwrap_or_else(|| moves.cheapest(|spot| nearest(spot).unwrap_or(0).into()).0))
}

/// Crosses off what it is shown, and never bluffs. So a suggestion of its own that nobody refutes is
/// the solution, but for a room that it had to name.
pub(super) fn sensible(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    let open = view.events().fold(not_crossed_off(view), |open, event| match event {
        Event::Suggested { by, theory, refuted_by: None, .. } if by == view.seat() => {
            let categories =
                CATEGORIES.map(set_of).into_iter().filter(|category| category & open & theory.set() != 0);
            categories.fold(open, |open, category| open & (!category | theory.set()))
        }
        _ => open,
    });
    match prompt {
        Prompt::Declare | Prompt::Move(_) => travel(view, prompt, open, rng),
        Prompt::Suggest(room) => suggest(view, room, rng, |card| (!open >> card & 1) as u32),
        Prompt::Accuse => accuse(only_solution(open)),
        Prompt::Show { .. } => random(view, prompt, rng),
    }
}

/// As `sensible`, but accuses with anybody's unrefuted suggestion that it has not seen to be wrong.
pub(super) fn leech(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    match sensible(view, prompt, rng) {
        Action::Pass if prompt == Prompt::Accuse => {
            let seen = crossed_off(view);
            let failed = |theory| {
                view.events()
                    .any(|event| matches!(event, Event::Accused { theory: tried, .. } if tried == theory))
            };
            accuse(view.events().find_map(|event| match event {
                Event::Suggested { theory, refuted_by: None, .. }
                    if theory.set() & seen == 0 && !failed(theory) =>
                {
                    Some(theory)
                }
                _ => None,
            }))
        }
        action => action,
    }
}

/// Complete logic. Asks for the unplaced cards with the fewest possible holders, shows again what the
/// asker has seen, and accuses only when certain.
pub(super) fn tracker(view: &View<'_>, prompt: Prompt, logic: &mut Logic, rng: &mut Rng) -> Action {
    if let Prompt::Show { to, theory } = prompt {
        let shown = shown_so_far(view);
        return view
            .matching(theory)
            .min_by_key(|card| !shown.contains(&(to, card.index())))
            .map_or(Action::Pass, Action::Show);
    }
    let Some(odds) = logic.odds(view, |_| {}) else { return sensible(view, prompt, rng) };
    let envelope = odds.envelope();
    let open = set_of((0..CARDS).filter(|&card| odds.possible(card) >> envelope & 1 == 1));
    match prompt {
        Prompt::Suggest(room) => suggest(view, room, rng, |card| match odds.holder(card) {
            Some(holder) if holder != envelope => 100,
            _ => (odds.possible(card) & !(1 << envelope)).count_ones(),
        }),
        Prompt::Accuse => accuse(only_solution(open)),
        _ => travel(view, prompt, open, rng),
    }
}
