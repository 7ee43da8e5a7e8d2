//! A match that is stepped, copied, written out and read back.

use std::collections::HashSet;

use deduce_clue::{Action, Board, Illegal, Prompt, Rng, Variant};
use deduce_play::{Awaited, Cause, Fault, LogError, LogReader, Match, Refused};

fn new_match(variant: Variant, seed: u64) -> Match {
    let players = if variant == Variant::Race { 6 } else { 3 + seed as usize % 4 };
    Match::new(variant, &Board::classic(), vec!["Zoë".into(); players], seed, seed).unwrap()
}

/// A random legal action, which is seldom an accusation, and now and then a forfeit.
fn step(game: &mut Match, rng: &mut Rng) {
    let Awaited { id, seat, prompt, .. } = game.awaited().unwrap();
    let mut choices = game.game().view(seat).choices(prompt);
    rng.shuffle(&mut choices);
    match rng.roll().number() {
        2 if rng.roll().number() < 8 => game.forfeit(id, Fault::new(Cause::Timeout, "slept")),
        4.. if prompt == Prompt::Accuse => game.submit(id, Action::Pass),
        _ => game.submit(id, choices[0]),
    }
    .unwrap();
}

fn finish(mut game: Match, mut rng: Rng) -> String {
    while game.awaited().is_some() {
        step(&mut game, &mut rng);
    }
    game.log_line()
}

fn every_kind_of_match() -> impl Iterator<Item = (Match, Rng)> {
    let with = |variant| (0..4).map(move |seed| (new_match(variant, seed), Rng::new(seed, 99)));
    Variant::ALL.iter().copied().flat_map(with)
}

#[test]
fn a_copy_made_at_any_point_plays_on_as_the_original_does() {
    for (mut game, mut rng) in every_kind_of_match() {
        let unbroken = finish(game.clone(), rng.clone());
        while game.awaited().is_some() {
            let read_back = Match::from_json(&game.to_json()).unwrap();
            assert_eq!(read_back.awaited(), game.awaited());
            game = if game.game().events().len() % 2 == 0 { read_back } else { game.clone() };
            step(&mut game, &mut rng);
        }
        assert_eq!(Match::from_json(&game.to_json()).unwrap().log_line(), unbroken);
    }
}

#[test]
fn a_match_from_a_log_can_be_saved_at_any_event() {
    for (game, rng) in every_kind_of_match() {
        let mut save = |game: &Match| {
            let read_back = Match::from_json(&game.to_json()).unwrap();
            assert_eq!(
                (read_back.game().events(), read_back.awaited()),
                (game.game().events(), game.awaited())
            );
        };
        let line = finish(game, rng);
        assert_eq!(LogReader::default().replay(&line, &mut save).unwrap().log_line(), line);
    }
}

#[test]
fn no_id_comes_twice_and_an_old_one_changes_nothing() {
    for (mut game, mut rng) in every_kind_of_match() {
        let mut ids = HashSet::new();
        while let Some(Awaited { id, .. }) = game.awaited() {
            assert!(ids.insert(id));
            step(&mut game, &mut rng);
            let before = game.to_json();
            assert_eq!(game.submit(id, Action::Pass), Err(Refused::OldPrompt));
            assert_eq!(game.forfeit(id, Fault::new(Cause::Timeout, "late")), Err(Refused::OldPrompt));
            assert_eq!(game.to_json(), before);
        }
    }
}

#[test]
fn an_illegal_action_keeps_the_prompt_and_the_dice() {
    let mut game = new_match(Variant::Race, 1);
    let mut twin = game.clone();
    let id = game.awaited().unwrap().id;
    assert_eq!(game.submit(id, Action::NoRoll), Err(Refused::Illegal(Illegal::MustRoll)));
    game.submit(id, Action::Roll).unwrap();
    twin.submit(id, Action::Roll).unwrap();
    assert_eq!(game.awaited(), twin.awaited());
}

#[test]
fn an_id_does_not_tell_whether_the_holder_had_a_choice() {
    let start = new_match(Variant::Speed, 0);
    let first = start.awaited().unwrap();
    let outcome = |suggestion| {
        let mut game = start.clone();
        game.submit(first.id, suggestion).unwrap();
        let next = game.awaited().unwrap();
        if next.seat != first.seat {
            game.submit(next.id, game.game().view(next.seat).choices(next.prompt)[0]).unwrap();
        }
        (next.seat != first.seat, game.awaited().unwrap().id)
    };
    let (had_a_choice, ids): (HashSet<_>, HashSet<_>) =
        start.game().view(0).choices(first.prompt).into_iter().map(outcome).unzip();
    assert_eq!((had_a_choice.len(), ids.len()), (2, 1));
}

#[test]
fn a_damaged_match_is_refused_with_its_place() {
    let mut game = new_match(Variant::Race, 1);
    game.submit(game.awaited().unwrap().id, Action::Roll).unwrap();
    let text = game.to_json();
    let refusal = |from, to| Match::from_json(&text.replace(from, to)).unwrap_err().to_string();
    assert_eq!(refusal(r#""roll":"#, r#""roll":2"#), "action 1: a roll is 2 to 12");
    assert_eq!(
        refusal(r#""type":"roll""#, r#""TYPE":"Pass""#),
        "action 1: that isn't what the game is waiting for"
    );
    assert_eq!(refusal(r#""version":1"#, r#""version":2"#), LogError::Version(2).to_string());
    assert_eq!(Match::from_json(&text[..text.len() - 1]).unwrap_err(), LogError::CutOff);
}
