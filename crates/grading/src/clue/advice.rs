//! What a bot that plays legally could try next.

use deduce_clue::Variant;

/// `share` is its wins as a multiple of par.
pub(super) fn next_step(variant: Variant, share: f64) -> &'static str {
    match (variant, share) {
        (Variant::Race, ..0.4) => {
            "Give each move a goal. If a choice is a room that is not in your `visited`, take it."
        }
        (Variant::Race, ..1.3) => {
            "When no new room is in reach, walk toward the nearest one: find its distance on the `map` by breadth-first search. Take a passage if it leads to a new room."
        }
        (Variant::Race, ..2.4) => {
            "Plan the order of all the rooms that are left, and not just the next one. The two passages save the longest walks."
        }
        (Variant::Race, _) => {
            "Little is left to gain alone. Work out the expected turns from each square, take more risk when behind, and end moves on a rival's door."
        }
        (_, ..0.4) => {
            "Cross off your own cards and those that you are shown, ask only for the others, and accuse as soon as one of each kind is left."
        }
        (_, ..1.3) => {
            "Learn from the others' turns too. Who passes holds none of the three cards, and who shows holds at least one."
        }
        (_, ..2.0) => {
            "Count each hand, and name your own cards to force the answer that you need. Show a rival a card that it has seen already."
        }
        _ => {
            "Weigh the deals that are left by what the rivals ask, and accuse early when one of them is about to."
        }
    }
}
