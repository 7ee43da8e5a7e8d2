//! Ranks, in seeded simulations of a class.

use deduce_clue::{Board, BotKind, Rng};
use deduce_grading::Tournament;
use deduce_grading::clue::{Arena, Entrant, Field, Standing};

fn is_one_rank(standings: &[Standing]) -> bool {
    standings.iter().all(|standing| standing.rank == 1)
}

#[test]
fn identical_bots_share_one_rank_in_95_of_100_runs() {
    let class = vec![Entrant::built_in(BotKind::Sensible); 27];
    let run = |seed| Arena::new(Board::classic(), seed, 150).run(&class, &mut |_| Ok(())).unwrap();
    assert!((0..100).filter(|&seed| is_one_rank(&run(seed))).count() >= 95);
}

#[test]
fn so_do_equally_good_bots_in_a_gauntlet() {
    let student = |own_luck: u64| {
        Entrant::bot("student", move |mut rng| {
            BotKind::Sensible.bot(Rng::new(rng.seed_for_program().into(), own_luck))
        })
    };
    let class: Vec<_> = (0..5).map(student).collect();
    let run = |seed| {
        let arena = Arena::new(Board::classic(), seed, 80);
        let mut gauntlet = Tournament::new(Field::gauntlet(&arena, &class, &[]).unwrap());
        gauntlet.play(&|_| {}, &mut |_| Ok(())).unwrap();
        let results = gauntlet.results();
        assert!(results.visible_gap.is_some(), "they do differ by luck");
        results.standings
    };
    assert!((0..100).filter(|&seed| is_one_rank(&run(seed))).count() >= 95);
}

#[test]
fn real_differences_get_their_own_ranks() {
    let class = [BotKind::Random, BotKind::Planner, BotKind::Sensible].map(Entrant::built_in);
    let standings = Arena::new(Board::classic(), 1, 900).run(&class, &mut |_| Ok(())).unwrap();
    assert_eq!(standings.iter().map(|standing| standing.rank).collect::<Vec<_>>(), [6, 1, 2, 2, 2, 2]);
}
