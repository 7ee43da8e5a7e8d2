//! How a game of Clue ended.

use deduce_answers::english::join;
use deduce_answers::game::player;
use deduce_play::Match;

/// Prints the deal, any fouls, and the winner.
pub fn announce(table: &Match) {
    let number = table.number() + 1;
    let round = table.game().round();
    if let Some(deal) = table.game().deal() {
        say!("The envelope held {}", deal.solution());
        for (seat, hand) in deal.hands().iter().enumerate() {
            say!("{} held {}", player(table, seat), join(hand, ", "));
        }
    }
    for foul in table.fouls() {
        note!("Game {number}: {} forfeited: {}", player(table, foul.seat), foul.explanation);
    }
    match table.game().winner() {
        Some(seat) => say!("Game {number}: {} wins in round {round}", player(table, seat)),
        None => say!("Game {number}: no winner by round {round}"),
    }
}
