//! Scoring, typed codes and the course of a game.

mod support;

use deduce_mastermind::{Board, Code, CodeError, Game, GuessError, Palette, Reply, Rules, Status};
use proptest::prelude::*;
use support::plain_reply;

fn code(digits: &str) -> Code {
    digits.parse().unwrap()
}

#[test]
fn every_pair_on_the_classic_board_scores_as_by_hand() {
    let rules = Rules::classic(Board::new(4, 6, true).unwrap());
    let codes: Vec<Code> = rules.board().codes().collect();
    for &secret in &codes {
        for &guess in &codes {
            assert_eq!(
                rules.reply(secret, guess).typed(),
                plain_reply(rules, secret, guess),
                "{secret} {guess}"
            );
        }
    }
}

#[test]
fn codes_come_in_order_and_fit_their_board() {
    for (board, count) in
        [(Board::new(4, 10, false), 5040), (Board::new(3, 10, true), 1000), (Board::new(8, 1, true), 1)]
    {
        let board = board.unwrap();
        let codes: Vec<Code> = board.codes().collect();
        assert_eq!(codes.len(), count);
        assert!(codes.is_sorted_by(|a, b| a < b) && codes.iter().all(|&code| board.check(code).is_ok()));
    }
}

#[test]
fn a_refused_guess_costs_nothing() {
    let mut game = Game::new(Rules::classic(Board::new(4, 6, true).unwrap()), code("1234"), Some(2)).unwrap();
    game.guess(code("1111")).unwrap();
    assert_eq!(game.guess(code("1111")), Err(GuessError::Repeated { row: 0 }));
    assert!(game.guess(code("1117")).is_err() && game.guess(code("111")).is_err());
    assert_eq!(game.turns_left(), Some(1));
    game.guess(code("2222")).unwrap();
    assert_eq!((game.status(), game.guess(code("1234"))), (Status::Lost, Err(GuessError::Over)));
}

#[test]
fn shared_initials_are_never_guessed_at() {
    let palette: Palette = "Black, blue,brown,red".parse().unwrap();
    assert_eq!(palette.read_any("bla blue 3 r"), Ok(code("1234")));
    assert_eq!(palette.read_any("rbrr"), Err(CodeError::Ambiguous("b".into())));
    assert_eq!((palette.symbol(1), palette.symbol(3)), ('U', 'R'));
    assert!("red,red".parse::<Palette>().is_err() && "red,\x1b[2J".parse::<Palette>().is_err());
}

#[test]
fn replies_are_read_in_every_usual_spelling() {
    let one_and_two = ["1,2", "12", "1-2", "1/2", "1A2B", "2b1a", "BWW", "wbw.", "1B 2W", "2C1B", "●○○"];
    let in_words = ["1 black 2 white", "2 Whites and 1 Black", "1 bull, 2 cows", "2 misplaced, 1 correct"];
    for text in one_and_two.into_iter().chain(in_words) {
        assert_eq!(text.parse(), Ok(Reply::new(1, 2)), "{text}");
    }
    for (text, correct, misplaced) in [
        ("2 cows", 0, 2),
        ("BB", 2, 0),
        ("2A", 2, 0),
        ("-1", 0, 1),
        ("black 1", 1, 0),
        ("0A0B", 0, 0),
        ("none", 0, 0),
    ] {
        assert_eq!(text.parse(), Ok(Reply::new(correct, misplaced)), "{text}");
    }
    for text in ["", "2B", "1", "1 black 1 bull", "5A4B", "10 black", "1A2W", "BBBBBBBBB"] {
        assert!(text.parse::<Reply>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_way_of_typing_reads_the_same(
        colors in prop::collection::vec(0..10u8, 1..=8),
        gap in " |,|, |\t",
    ) {
        let palette = Palette::default();
        let code = Code::new(&colors).unwrap();
        let names: Vec<_> = colors.iter().map(|&color| palette.names()[color as usize].to_uppercase()).collect();
        let initials: String = colors.iter().map(|&color| palette.symbol(color)).collect();
        for text in [names.join(&gap), initials, code.to_string()] {
            prop_assert_eq!(palette.read_any(&text), Ok(code));
        }
    }

    #[test]
    fn whatever_is_read_fits_the_board(pegs in prop::collection::vec("[roygbpw1-7][, ]?", 4)) {
        let board = Board::new(4, 6, false).unwrap();
        let color = |peg: &String| "roygbpw1234567".find(&peg[..1]).unwrap() as u8 % 7;
        let typed = Code::new(&pegs.iter().map(color).collect::<Vec<_>>()).unwrap();
        let fitting = board.codes().find(|&legal| legal == typed);
        prop_assert_eq!(Palette::default().read(&pegs.concat(), board).ok(), fitting);
    }
}
