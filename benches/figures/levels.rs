//! How often a casual player wins a game of four against each of the pages' levels.

use deduce_clue::{Board, BotKind, Casual, Variant};
use deduce_play::Match;

const GAMES: u64 = 10_000;

pub fn run() {
    let board = Board::classic();
    for (variant, rival) in [Variant::Full, Variant::Speed]
        .into_iter()
        .flat_map(|game| BotKind::RIVALS.map(|rival| (game, rival)))
    {
        let (mut wins, mut rounds) = (0, 0);
        for number in 0..GAMES {
            let own = number as usize % 4;
            let mut game = Match::new(variant, &board, vec![rival.name().into(); 4], 1, number).unwrap();
            let mut seats: Vec<_> = (0..4).map(|seat| game.built_in(rival, seat)).collect();
            seats[own] = game.seat_bot(own, |rng| Box::new(Casual(rng)));
            game.play(&mut seats, &mut |_| {});
            wins += u32::from(game.game().winner() == Some(own));
            rounds += game.game().round();
        }
        let [share, rounds] = [100 * wins, rounds].map(|sum| f64::from(sum) / GAMES as f64);
        println!(
            "levels: {}, {rival}: a casual player wins {share:.1}%, and a game has {rounds:.1} rounds",
            variant.name()
        );
    }
    super::arena("--games 6000 sensible random random random random random");
}
