//! A client of every item that `deduce-play` exports.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use deduce_clue::{Action, Board, BotKind, Deal, Illegal, Prompt, Variant};
use deduce_play::{
    Awaited, Cause, Fault, Foul, LogError, LogReader, Match, PromptId, Refused, Seat, printable,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, implement};

#[test]
fn types_keep_their_traits() {
    implement!([Auto + Copy + Debug + Eq + Hash + Serialize + DeserializeOwned]: PromptId);
    implement!([Auto + Copy + Debug + Eq]: Awaited);
    implement!([Auto + Copy + Eq + Error + From<Illegal>]: Refused);
    implement!([Auto + Copy + Ord + Display]: Cause);
}

/// Compiles only while both crates export the same types, so `table.rs` is a client of these too.
#[test]
fn deduce_table_exports_the_same_items() {
    use deduce_table as table;
    type Ours = (Cause, Fault, Foul, LogError, LogReader, Match, Box<dyn Seat>);
    type Theirs = (
        table::Cause,
        table::Fault,
        table::Foul,
        table::LogError,
        table::LogReader,
        table::Match,
        Box<dyn table::Seat>,
    );
    implement!([From<Theirs>]: Ours);
    assert_eq!(printable("a\nb", 2usize), table::printable("a\nb", 2));
}

#[test]
fn a_match_is_stepped_saved_and_imagined() {
    let mut game = Match::new(Variant::Full, &Board::classic(), vec!["bot".into(); 3], 7, 0).unwrap();
    let Awaited { id, seat, prompt, .. } = game.awaited().unwrap();
    assert_eq!((seat, prompt), (0usize, Prompt::Declare));
    let refused: Result<(), Refused> = game.submit(id, Action::Pass);
    assert_eq!(refused, Err(Refused::Illegal(Illegal::OutOfTurn)));
    game.submit(id, Action::Roll).unwrap();
    assert_eq!(game.submit(id, Action::Roll), Err(Refused::OldPrompt));
    assert_eq!(Refused::OldPrompt.to_string(), "the game has moved on since that was asked");

    let fault = Fault::new(Cause::Timeout, String::from("slept"));
    assert_eq!((fault.cause(), fault.to_string()), (Cause::Timeout, "slept".into()));
    game.forfeit(game.awaited().unwrap().id, fault).unwrap();
    assert!(game.fouls()[0].explanation.starts_with("slept. State "));

    let saved: String = game.to_json();
    let again: Result<Match, LogError> = Match::from_json(&saved);
    let again = again.unwrap();
    assert_eq!((again.awaited(), again.fouls()), (game.awaited(), game.fouls()));

    let deal: Deal = game.game().deal().unwrap().clone();
    let imagined: Result<Match, Illegal> =
        Match::imagined(&game.game().view(1), game.game().awaited().unwrap(), deal, 1u64);
    let mut imagined = imagined.unwrap();
    let mut seats: Vec<_> = (0..3).map(|seat| imagined.built_in(BotKind::Tracker, seat)).collect();
    imagined.play(&mut seats, &mut |_| {});
    assert!(matches!(imagined.game().winner(), Some(1 | 2)));
}
