//! What a bot that plays legally could try next.

use deduce_clue::{Action, Event, Place, Prompt, Variant};
use deduce_play::Match;

/// The moves of a race with which a bot could have entered a room that was new to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Chances {
    taken: u64,
    missed: u64,
}

impl Chances {
    pub(super) fn add(&mut self, race: &Match, seat: usize) {
        let mut replay = race.rewound();
        loop {
            let view = replay.game().view(seat);
            let is_new = |action: &Action| matches!(*action, Action::Move(Place::Room(room)) if view.rooms_visited(seat).all(|known| known != room));
            let new_rooms: Vec<Action> = match replay.game().awaited() {
                Some((mover, prompt @ Prompt::Move(_))) if mover == seat => {
                    view.choices(prompt).into_iter().filter(is_new).collect()
                }
                _ => Vec::new(),
            };
            if !replay.step_toward(race) {
                return;
            } else if let (Some(&Event::Moved { to, .. }), [_, ..]) =
                (replay.game().events().last(), &new_rooms[..])
            {
                *if new_rooms.contains(&Action::Move(to)) { &mut self.taken } else { &mut self.missed } += 1;
            }
        }
    }
}

/// `share` is its wins as a multiple of par. It says of the bot only what was counted, and nothing of a protocol.
pub(super) fn next_step(variant: Variant, share: f64, Chances { taken, missed }: Chances) -> String {
    let idea = match (variant, share) {
        (Variant::Race, ..1.3) if 5 * missed > taken + missed => {
            return format!(
                "When a new room was in reach, your bot went somewhere else {}% of the time. Enter a new room whenever you can.",
                100 * missed / (taken + missed)
            );
        }
        (Variant::Race, ..1.3) => {
            "When no new room is in reach, walk toward the nearest one: find its distance on the map by breadth-first search. Take a passage if it leads to a new room."
        }
        (Variant::Race, ..2.4) => {
            "Plan the order of all the rooms that are left. The two passages save the longest walks."
        }
        (Variant::Race, _) => {
            "Work out how many turns you expect to need from each square. Take more risks when you're behind, and try to block other players' doors."
        }
        (_, ..0.4) => {
            "Cross off your own cards and the ones you are shown, only suggest the others, and accuse as soon as one of each kind is left."
        }
        (_, ..1.3) => {
            "Learn from other players' turns too. A player who can't answer has none of the three cards, and a player who shows a card has at least one."
        }
        (_, ..2.0) => {
            "Keep count of each player's hand, and suggest your own cards to force the answer that you need. When you can, show a player a card that they have already seen."
        }
        _ => {
            "Use what other players suggest to judge which deals are likely, and accuse early if one of them is about to win."
        }
    };
    crate::ranking::as_an_idea(idea)
}
