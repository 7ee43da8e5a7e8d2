//! `champion` at cards and in the race. Its strength is measured by the league's benchmark.

use deduce_clue::{Board, BotKind, Deal, Event, Game, Prompt, Rng, Roll};

fn play(game: &mut Game, kinds: &[BotKind], seed: u64) {
    let mut bots: Vec<_> = (0..).zip(kinds).map(|(seat, kind)| kind.bot(Rng::new(seed, 1 + seat))).collect();
    let mut dice = Rng::new(seed, 9);
    while let Some((seat, prompt)) = game.awaited() {
        game.apply(bots[seat].act(&game.view(seat), prompt), || dice.roll()).unwrap();
    }
}

fn speed(players: usize, seed: u64) -> Game {
    Game::speed(Deal::shuffled(players, &mut Rng::new(seed, 0)).unwrap())
}

#[test]
fn bluffs_do_not_throw_it() {
    let wins = |tested| {
        let has_won = |&seed: &u64| {
            let (mut game, mut kinds) = (speed(3, seed), [BotKind::Bluffer; 3]);
            kinds[seed as usize % 3] = tested;
            play(&mut game, &kinds, seed);
            game.winner() == Some(seed as usize % 3)
        };
        (0..150).filter(has_won).count()
    };
    let [champion, tracker] = [BotKind::Champion, BotKind::Tracker].map(wins);
    assert!(champion >= 65 && champion > tracker, "{champion} and {tracker} of 150");
}

#[test]
fn bluffer_names_its_own_cards_and_accuses_only_when_right() {
    let (mut bluffs, mut questions) = (0, 0);
    for seed in 0..20 {
        let mut game = speed(4, seed);
        play(&mut game, &[BotKind::Bluffer; 4], seed);
        for event in game.events() {
            let Event::Suggested { by, theory, .. } = *event else { continue };
            questions += 1;
            bluffs += usize::from(theory.cards().iter().any(|card| game.view(by).hand().contains(card)));
        }
        assert!(!game.events().iter().any(|event| matches!(event, Event::Accused { correct: false, .. })));
    }
    assert!(5 * bluffs > questions, "{bluffs} of {questions}");
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let game = || {
        let mut game = Game::full(Board::classic(), Deal::shuffled(4, &mut Rng::new(5, 0)).unwrap());
        play(&mut game, &[BotKind::Champion; 4], 5);
        game.events().to_vec()
    };
    assert_eq!(game(), game());
}

#[test]
fn racers_that_have_forfeited_do_not_hurry_it() {
    // How many of its moves are not those of `planner`, which plays as if it were alone.
    let departures = |game: &Game| {
        let choice = |kind: BotKind, roll| kind.bot(Rng::new(0, 0)).act(&game.view(0), Prompt::Move(roll));
        let rolls = (2..=12).filter_map(Roll::new);
        rolls.filter(|&roll| choice(BotKind::Champion, roll) != choice(BotKind::Planner, roll)).count()
    };
    let (mut among_rivals, mut alone) = (0, 0);
    for seed in 0..200 {
        let mut game = Game::race(Board::classic());
        let mut dice = Rng::new(seed, 0);
        let mut bot = BotKind::Planner.bot(Rng::new(seed, 1));
        while let Some((seat, prompt)) = game.awaited().filter(|_| game.round() < 7) {
            game.apply(bot.act(&game.view(seat), prompt), || dice.roll()).unwrap();
        }
        among_rivals += departures(&game);
        (1..6).for_each(|rival| game.forfeit(rival));
        alone += departures(&game);
    }
    assert!(among_rivals >= 10 && alone == 0, "{among_rivals} among rivals, and {alone} alone");
}
