//! The full game and Speed Clue, rule by rule, on one known deal.

use deduce_clue::{Action, Board, Card, Deal, Event, Game, Illegal, Place, Prompt, Rng, Roll, Theory};

const SOLUTION: &str = "Professor Plum, Wrench, Study";
const HANDS: [&str; 4] = [
    "Miss Scarlet, Candlestick, Kitchen, Ballroom, Lounge",
    "Colonel Mustard, Knife, Conservatory, Dining Room, Hall",
    "Mrs. White, Mr. Green, Lead Pipe, Billiard Room",
    "Mrs. Peacock, Revolver, Rope, Library",
];
/// Seat 2 holds two of these, and nobody else but seat 0 holds any.
const CHOICE_FOR_SEAT_2: &str = "Mr. Green, Lead Pipe, Lounge";

fn card(name: &str) -> Card {
    name.parse().unwrap()
}

fn cards(names: &str) -> Vec<Card> {
    names.split(',').map(card).collect()
}

fn theory(names: &str) -> Theory {
    Theory::new(&cards(names)).unwrap()
}

fn place(text: &str) -> Place {
    text.parse().unwrap()
}

fn deal() -> Deal {
    Deal::new(theory(SOLUTION), HANDS.map(cards).to_vec()).unwrap()
}

fn try_to(game: &mut Game, action: Action) -> Result<(), Illegal> {
    game.apply(action, || panic!("no dice are rolled for {action}"))
}

#[track_caller]
fn play(game: &mut Game, action: Action) {
    try_to(game, action).unwrap();
}

#[track_caller]
fn suggest(game: &mut Game, names: &str) {
    play(game, Action::Suggest(theory(names)));
}

#[track_caller]
fn walk(game: &mut Game, roll: u8, to: &str) {
    game.apply(Action::Roll, || Roll::new(roll).unwrap()).unwrap();
    play(game, Action::Move(place(to)));
}

fn accuse_wrongly(game: &mut Game) {
    play(game, Action::Accuse(theory("Miss Scarlet, Rope, Hall")));
}

/// Plays the first legal choices, without accusing, until `seat` begins a turn.
fn skip_to(game: &mut Game, seat: usize) {
    while let Some((awaited, prompt)) = game.awaited()
        && (awaited != seat || !matches!(prompt, Prompt::Declare | Prompt::Suggest(None)))
    {
        let choices = game.view(awaited).choices(prompt);
        let action = if choices.contains(&Action::Pass) { Action::Pass } else { choices[0] };
        game.apply(action, || Roll::new(2).unwrap()).unwrap();
    }
}

/// Who refuted the last suggestion, with which card, and who passed before that.
fn last_answer(game: &Game) -> (Option<usize>, Option<Card>, Vec<usize>) {
    let Some(&event @ Event::Suggested { refuted_by, shown, .. }) = game.events().last() else {
        panic!("the last event is no suggestion: {:?}", game.events())
    };
    (refuted_by, shown, event.passed(game.players()))
}

/// The full game, with seat 0 just arrived in the Lounge.
fn in_the_lounge() -> Game {
    let mut game = Game::full(Board::classic(), deal());
    walk(&mut game, 8, "(U V)");
    game
}

#[test]
fn the_first_holder_in_turn_order_shows_and_later_ones_are_not_asked() {
    let mut game = Game::speed(deal());
    suggest(&mut game, "Mrs. Peacock, Lead Pipe, Study");
    assert_eq!(last_answer(&game), (Some(2), Some(card("Lead Pipe")), vec![1]));
    assert_eq!(game.awaited(), Some((0, Prompt::Accuse)));
}

#[test]
fn asking_goes_round_the_table_from_the_suggester() {
    let mut game = Game::speed(deal());
    skip_to(&mut game, 2);
    suggest(&mut game, "Colonel Mustard, Candlestick, Study");
    assert_eq!(last_answer(&game), (Some(0), Some(card("Candlestick")), vec![3]));
}

#[test]
fn a_suggester_is_never_asked_for_its_own_cards() {
    let mut game = Game::speed(deal());
    suggest(&mut game, "Miss Scarlet, Wrench, Kitchen");
    assert_eq!(last_answer(&game), (None, None, vec![1, 2, 3]));
}

#[test]
fn a_holder_of_two_chooses_between_just_those() {
    let mut game = Game::speed(deal());
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    let prompt = Prompt::Show { to: 0, theory: theory(CHOICE_FOR_SEAT_2) };
    assert_eq!((game.awaited(), game.events()), (Some((2, prompt)), &[][..]));
    assert_eq!(game.view(2).choices(prompt), ["Mr. Green", "Lead Pipe"].map(card).map(Action::Show));
    assert_eq!(try_to(&mut game, Action::Show(card("Mrs. White"))), Err(Illegal::CannotShow));
    assert_eq!(try_to(&mut game, Action::Show(card("Lounge"))), Err(Illegal::CannotShow));
    assert_eq!(try_to(&mut game, Action::Pass), Err(Illegal::OutOfTurn));
    play(&mut game, Action::Show(card("Lead Pipe")));
    assert_eq!(last_answer(&game), (Some(2), Some(card("Lead Pipe")), vec![1]));
    assert_eq!(game.awaited(), Some((0, Prompt::Accuse)));
}

#[test]
fn a_seat_sees_its_own_hand_and_only_the_cards_shown_by_or_to_it() {
    let mut game = Game::speed(deal());
    let asked = "Mrs. Peacock, Lead Pipe, Study";
    suggest(&mut game, asked);
    for (seat, hand) in HANDS.into_iter().enumerate() {
        let shown = [0, 2].contains(&seat).then(|| card("Lead Pipe"));
        let seen = Event::Suggested { by: 0, theory: theory(asked), refuted_by: Some(2), shown };
        assert_eq!(game.view(seat).events().collect::<Vec<_>>(), [seen]);
        assert_eq!(game.view(seat).hand(), cards(hand));
    }
}

#[test]
fn speed_clue_needs_a_new_suggestion_every_turn() {
    let mut game = Game::speed(deal());
    assert_eq!(try_to(&mut game, Action::Pass), Err(Illegal::MustSuggest));
    assert_eq!(try_to(&mut game, Action::Accuse(theory(SOLUTION))), Err(Illegal::OutOfTurn));
    suggest(&mut game, SOLUTION);
    play(&mut game, Action::Pass);
    // Another player may repeat it.
    suggest(&mut game, SOLUTION);
    skip_to(&mut game, 0);
    assert_eq!(try_to(&mut game, Action::Suggest(theory(SOLUTION))), Err(Illegal::Repeated));
}

#[test]
fn a_player_with_no_suggestion_left_may_still_accuse() {
    let mut game = Game::speed(deal());
    for _ in 0..4 * 324 {
        let (seat, _) = game.awaited().unwrap();
        let first = game.view(seat).choices(Prompt::Suggest(None))[0];
        play(&mut game, first);
        if let Some((holder, prompt @ Prompt::Show { .. })) = game.awaited() {
            let first = game.view(holder).choices(prompt)[0];
            play(&mut game, first);
        }
        play(&mut game, Action::Pass);
    }
    assert_eq!((game.awaited(), game.round()), (Some((0, Prompt::Accuse)), 325));
    while try_to(&mut game, Action::Pass).is_ok() {}
    assert_eq!((game.awaited(), game.winner(), game.round()), (None, None, 1000));
}

#[test]
fn a_right_accusation_wins_and_ends_the_game() {
    let mut game = Game::speed(deal());
    suggest(&mut game, SOLUTION);
    play(&mut game, Action::Accuse(theory(SOLUTION)));
    assert_eq!((game.winner(), game.awaited(), game.turns(0)), (Some(0), None, 1));
    assert_eq!(try_to(&mut game, Action::Pass), Err(Illegal::OutOfTurn));
}

#[test]
fn a_wrong_accuser_takes_no_more_turns_and_still_chooses_what_to_show() {
    let mut game = Game::speed(deal());
    skip_to(&mut game, 2);
    suggest(&mut game, SOLUTION);
    accuse_wrongly(&mut game);
    assert!(game.is_out(2) && game.winner().is_none());
    skip_to(&mut game, 1);
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    assert!(matches!(game.awaited(), Some((2, Prompt::Show { to: 1, .. }))));
    play(&mut game, Action::Show(card("Mr. Green")));
    play(&mut game, Action::Pass);
    assert_eq!(game.awaited(), Some((3, Prompt::Suggest(None))));
}

#[test]
fn the_last_player_left_wins_without_accusing() {
    let mut game = Game::speed(deal());
    game.forfeit(3);
    for _ in 0..2 {
        assert_eq!(game.winner(), None);
        suggest(&mut game, SOLUTION);
        accuse_wrongly(&mut game);
    }
    assert_eq!((game.winner(), game.awaited()), (Some(2), None));
}

#[test]
fn the_last_racer_left_must_still_visit_the_rooms() {
    let mut game = Game::race(Board::classic());
    (0..5).for_each(|seat| game.forfeit(seat));
    assert_eq!((game.winner(), game.awaited()), (None, Some((5, Prompt::Declare))));
    game.forfeit(5);
    assert_eq!((game.winner(), game.awaited()), (None, None));
}

#[test]
fn a_holder_that_forfeits_during_a_show_has_its_first_card_shown_for_it() {
    let mut game = Game::speed(deal());
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    game.forfeit(2);
    assert_eq!(game.events()[0], Event::Forfeited { seat: 2 });
    assert_eq!(last_answer(&game), (Some(2), Some(card("Mr. Green")), vec![1]));
    assert_eq!(game.awaited(), Some((0, Prompt::Accuse)));
    play(&mut game, Action::Pass);
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    assert_eq!(game.awaited(), Some((1, Prompt::Accuse)), "it is not asked again");
}

#[test]
fn a_suggester_that_forfeits_during_a_show_is_answered_and_loses_its_accusation() {
    let mut game = Game::speed(deal());
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    game.forfeit(0);
    assert!(matches!(game.awaited(), Some((2, Prompt::Show { .. }))));
    play(&mut game, Action::Show(card("Lead Pipe")));
    assert_eq!(game.awaited(), Some((1, Prompt::Suggest(None))));
}

#[test]
fn a_forfeit_during_a_show_can_leave_the_suggester_the_winner() {
    let mut game = Game::speed(deal());
    game.forfeit(1);
    game.forfeit(3);
    suggest(&mut game, CHOICE_FOR_SEAT_2);
    game.forfeit(2);
    assert_eq!((game.winner(), game.awaited()), (Some(0), None));
}

#[test]
fn a_second_forfeit_changes_nothing() {
    let mut game = Game::speed(deal());
    game.forfeit(0);
    game.forfeit(0);
    assert_eq!((game.events().len(), game.awaited()), (1, Some((1, Prompt::Suggest(None)))));
}

#[test]
fn on_the_board_a_suggestion_names_the_room_and_may_be_left_out() {
    let mut game = in_the_lounge();
    assert_eq!(game.awaited(), Some((0, Prompt::Suggest(Some(card("Lounge"))))));
    assert_eq!(try_to(&mut game, Action::Suggest(theory(SOLUTION))), Err(Illegal::WrongRoom));
    play(&mut game, Action::Pass);
    assert_eq!(game.awaited(), Some((0, Prompt::Accuse)));
    play(&mut game, Action::Pass);
    walk(&mut game, 2, "(22 17)");
    assert_eq!(game.awaited(), Some((1, Prompt::Accuse)), "there is no suggestion in a corridor");
}

#[test]
fn a_suggestion_summons_the_suspects_token_whether_or_not_somebody_plays_it() {
    for (suspect, token) in [("Colonel Mustard", 1), ("Professor Plum", 5)] {
        let mut game = in_the_lounge();
        let mut expected = game.state();
        suggest(&mut game, &format!("{suspect}, Wrench, Lounge"));
        expected.0[token] = place("(U S)");
        assert_eq!(game.state(), expected);
    }
}

#[test]
fn a_token_that_is_there_already_is_not_summoned() {
    let mut game = in_the_lounge();
    suggest(&mut game, "Miss Scarlet, Wrench, Lounge");
    assert_eq!(game.state()[0], place("(U V)"));
}

#[test]
fn speed_clue_moves_no_token() {
    let mut game = Game::speed(deal());
    suggest(&mut game, SOLUTION);
    assert_eq!(game.state(), Board::classic().start());
}

#[test]
fn a_summoned_player_may_stay_and_suggest_once() {
    let mut game = in_the_lounge();
    suggest(&mut game, "Colonel Mustard, Wrench, Lounge");
    play(&mut game, Action::Pass);
    play(&mut game, Action::NoRoll);
    play(&mut game, Action::Move(place("(U V)")));
    assert_eq!(game.awaited(), Some((1, Prompt::Suggest(Some(card("Lounge"))))));
    skip_to(&mut game, 1);
    play(&mut game, Action::NoRoll);
    assert!(try_to(&mut game, Action::Move(place("(U V)"))).is_err());
}

#[test]
fn a_wrong_accuser_steps_out_of_a_doorway_and_nowhere_else() {
    for (roll, stop, end) in [(7, "(18 18)", "(U V)"), (2, "(17 22)", "(17 22)")] {
        let mut game = Game::full(Board::classic(), deal());
        walk(&mut game, roll, stop);
        accuse_wrongly(&mut game);
        assert_eq!((game.state()[0], game.awaited()), (place(end), Some((1, Prompt::Declare))));
    }
}

#[test]
fn events_replay_whoever_forfeits_during_a_show() {
    let mut suggesters = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed, 0);
        let start = Game::full(Board::classic(), Deal::shuffled(3 + seed as usize % 3, &mut rng).unwrap());
        let (mut game, mut bot) = (start.clone(), deduce_clue::BotKind::Random.bot(Rng::new(seed, 1)));
        while let Some((seat, prompt)) = game.awaited() {
            let draw = rng.seed_for_program() as usize % (2 * game.players());
            match prompt {
                Prompt::Show { to, .. } if draw < game.players() => {
                    suggesters += usize::from(draw == to);
                    game.forfeit(draw);
                }
                _ => game.apply(bot.act(&game.view(seat), prompt), || rng.roll()).unwrap(),
            }
        }
        let mut again = start;
        game.events().iter().for_each(|&event| {
            drop(again.replay(event).unwrap_or_else(|rule| panic!("seed {seed}: {rule}")))
        });
        assert_eq!(
            (again.events(), again.winner(), again.state()),
            (game.events(), game.winner(), game.state())
        );
    }
    assert!(suggesters > 50, "{suggesters}");
}
