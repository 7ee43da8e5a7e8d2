//! A client of every item that `deduce-clue` exports.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use deduce_clue::{
    Action, Advice, Analysis, Board, BoardError, Bot, BotKind, Card, CardError, Cell, Deal, Edition, Event,
    Follower, Game, Illegal, Moves, Notepad, NotepadError, ParseError, Place, Prompt, Reason, Rng, Roll,
    Room, Source, State, StateError, Suggestion, TOKENS, Theory, Tile, Variant, View,
};

use crate::{Auto, implement};

#[test]
fn types_keep_their_traits() {
    implement!([Auto + Copy + Debug + Eq + Hash + Ord]: Card, Cell, Place, Room);
    implement!([Auto + Copy + Debug + Eq + Hash + Display]: Card, Place, Roll, State, Theory);
    implement!([Auto + Copy + Debug + Eq]: Action, BotKind, Event, Illegal, Prompt, Source, Tile, Variant);
    implement!([Auto + Clone + Debug + Eq]: Deal, Edition, Reason);
    implement!([Auto + Clone + Debug + PartialEq]: Advice, Suggestion);
    implement!([Auto + Clone + Debug]: Board, Follower, Game, Notepad, Rng);
    implement!([Auto + Clone + Eq + Error]: BoardError, CardError, Illegal, NotepadError, ParseError, StateError);
    implement!([Display]: Action, Board, BotKind, Notepad);
    implement!([Auto + Copy + Debug]: Moves<'static>);
    implement!([Auto + Copy]: View<'static>);
    implement!([Auto]: Analysis<'static>);
    implement!([Send]: Box<dyn Bot>);
}

#[test]
fn maps_and_moves() {
    let board: Board = Board::classic().to_string().parse().unwrap();
    let _: BoardError = "".parse::<Board>().unwrap_err();
    let tiles: &[[Tile; 25]; 25] = board.tiles();
    let lounge: Room = board.rooms().last().unwrap();
    assert_eq!(
        [tiles[0][0], tiles[17][23], tiles[18][18], tiles[24][24], tiles[17][24]],
        [Tile::Wall, Tile::Corridor, Tile::Door(lounge), Tile::Room(lounge), Tile::Start(0u8)]
    );
    assert_eq!((lounge.letter(), board.room_name(lounge)), ('U', String::from("Lounge")));
    assert_eq!(board.room_card(lounge).map(Card::name), Some("Lounge"));
    assert_eq!(board.passages(lounge).map(Room::letter).collect::<String>(), "C");

    let State(places): State = board.start();
    let [start, ..]: [Place; 6] = places;
    assert_eq!(start, Place::Cell(Cell { row: 17u8, column: 24u8 }));
    assert_eq!(board.start()[0usize], start);
    let room_of = |place| match place {
        Place::Cell(_) => None,
        Place::Room(room) | Place::Summoned(room) => Some(room),
    };
    assert_eq!(room_of(Place::Summoned(lounge)), Place::Summoned(lounge).room());
    let parsed: (Result<Place, ParseError>, Result<State, ParseError>, Result<Roll, ParseError>) =
        ("(U V)".parse(), board.start().to_string().parse(), "0".parse());
    assert_eq!(parsed, (Ok(Place::Room(lounge)), Ok(State(places)), Ok(Roll::NONE)));

    let eight: Roll = Roll::new(8u8).unwrap();
    assert_eq!(eight.number(), 8u8);
    let moves: Moves<'_> = board.moves(&board.start(), 0usize, eight).unwrap();
    let (ends, path): (Vec<Place>, Vec<Place>) = (moves.destinations(), moves.path(Place::Room(lounge)));
    assert!(ends.contains(&Place::Room(lounge)) && path.len() == 8);
    assert_eq!(moves.check(start), Err(Illegal::MustMove));
    assert_eq!(board.check(&State([start; 6])), Err(StateError::Shared(start)));
    assert_ne!(StateError::NotOnMap(start), StateError::ForeignStart(start));
    let tokens: [&str; 6] = TOKENS;
    assert_eq!(tokens[0], "Scarlet");
}

#[test]
fn cards_and_chance() {
    let [suspects, weapons, rooms]: [Vec<Card>; 3] = Card::by_category();
    assert_eq!(Card::all().clone().map(Card::index).sum::<usize>(), 210);
    let unknown: Result<Card, CardError> = "Spoon".parse();
    assert_eq!(unknown, Err(CardError::Unknown(String::from("Spoon"))));
    let cards: [Card; 3] = Theory::new(&[suspects[0], weapons[0], rooms[0]]).unwrap().cards();
    assert_eq!(cards.map(Card::name), ["Miss Scarlet", "Candlestick", "Kitchen"]);
    assert_eq!(Theory::new(&suspects), Err(CardError::NotATheory));

    let mut rng = Rng::new(1u64, 0u64);
    let deal: Deal = Deal::shuffled(3usize, &mut rng).unwrap();
    let hands: &[Vec<Card>] = deal.hands();
    assert_eq!(Deal::new(deal.solution(), hands.to_vec()), Ok(deal.clone()));
    assert_eq!(Deal::new(deal.solution(), Vec::new()), Err(CardError::Players));
    assert_eq!(Deal::new(deal.solution(), vec![Vec::new(); 3]), Err(CardError::BadDeal));
    let mut numbers = [1, 2, 3, 4, 5];
    rng.shuffle(&mut numbers);
    let seeded = format!("{} {numbers:?} {}", deal.solution(), rng.roll());
    assert_eq!(seeded, "Mrs. White, Knife, Hall [2, 3, 1, 5, 4] 4");
}

struct FirstChoice;

impl Bot for FirstChoice {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
        view.choices(prompt)[0]
    }
}

#[test]
fn games_views_and_bots() {
    let variants: &[Variant] = Variant::ALL;
    assert_eq!(variants[..3], [Variant::Race, Variant::Full, Variant::Speed]);
    assert_eq!(Variant::named(Variant::Full.name()), Some(Variant::Full));
    let kinds: &[BotKind] = BotKind::ALL;
    use BotKind::{Champion, Leech, Planner, Random, Sensible, Tracker};
    for kind in [Random, Sensible, Leech, Tracker, Planner, Champion] {
        assert!(kinds.contains(&kind) && BotKind::named(kind.name()) == Some(kind));
        assert_eq!(kind.plays(Variant::Speed), kind != Planner);
    }

    let deal = Deal::shuffled(3, &mut Rng::new(1, 0)).unwrap();
    let board = Board::classic;
    for fresh in [Game::race(board()), Game::full(board(), deal.clone()), Game::speed(deal.clone())] {
        let (mut game, mut copy) = (fresh.clone(), fresh);
        let mut dice = Rng::new(1, 1);
        let mut bots: [Box<dyn Bot>; 2] = [Sensible.bot(Rng::new(1, 2)), Box::new(FirstChoice)];
        while let Some((seat, prompt)) = game.awaited() {
            let view: View<'_> = game.view(seat);
            let action: Action = bots[usize::from(seat == 2)].act(&view, prompt);
            assert_eq!(view.check(prompt, action), Ok(()));
            game.apply(action, || dice.roll()).unwrap();
        }
        let events: &[Event] = game.events();
        events.iter().try_for_each(|&event| copy.replay(event)).unwrap();
        let winner: usize = game.winner().unwrap();
        let (turns, round): (u32, u32) = (game.turns(winner), game.round());
        assert!(copy.winner() == Some(winner) && turns == round && !game.is_out(winner));

        let view = game.view(winner);
        assert_eq!((view.seat(), view.variant(), view.players()), (winner, game.variant(), game.players()));
        let hand: &[Card] = view.hand();
        assert_eq!(hand, game.deal().map_or(&[][..], |deal: &Deal| &deal.hands()[winner]));
        assert_eq!((view.state(), view.board().start()), (game.state(), game.board().start()));
        assert!(view.rooms_visited(winner).eq(game.rooms_visited(winner)));
        assert_eq!(view.events().count(), events.len());
        assert!(!view.moves(Roll::NONE).destinations().is_empty());
    }

    let mut race = Game::race(board());
    race.forfeit(0usize);
    assert_eq!(race.events(), [Event::Forfeited { seat: 0 }]);
    let mut follower: Follower = Follower::race(board(), 0usize);
    let seen: Result<(), StateError> = follower.see_state(race.state());
    assert_eq!((seen, follower.view().state()), (Ok(()), race.state()));
    let mut follower: Follower = Follower::speed(3usize, 0usize, deal.hands()[0].clone()).unwrap();
    assert_eq!(follower.see(Event::Forfeited { seat: 0 }), Err(Illegal::OutOfTurn));
}

#[test]
fn the_vocabulary_of_a_turn() {
    let theory = Deal::shuffled(3, &mut Rng::new(1, 0)).unwrap().solution();
    let ([card, ..], to, roll) = (theory.cards(), Board::classic().start()[0], Roll::NONE);
    let prompts = [
        Prompt::Declare,
        Prompt::Move(roll),
        Prompt::Suggest(Some(card)),
        Prompt::Show { to: 0usize, theory },
        Prompt::Accuse,
    ];
    let actions = [
        Action::Roll,
        Action::NoRoll,
        Action::Move(to),
        Action::Suggest(theory),
        Action::Show(card),
        Action::Accuse(theory),
        Action::Pass,
    ];
    let events = [
        Event::Moved { seat: 0usize, roll, to },
        Event::Suggested { by: 0usize, theory, refuted_by: Some(2usize), shown: Some(card) },
        Event::Accused { by: 0usize, theory, correct: true },
        Event::Forfeited { seat: 0usize },
    ];
    use Illegal::*;
    let rules = [
        OutOfTurn,
        MustRoll,
        MustNotRoll,
        NotOnMap,
        EndsSummoned,
        SameRoom,
        MustMove,
        NoPassage,
        Occupied,
        StartCell,
        Blocked,
        RoomTooFar,
        WrongDistance,
        WrongRoom,
        Repeated,
        MustSuggest,
        CannotShow,
        OtherOutcome,
    ];
    assert_eq!(Game::race(Board::classic()).awaited(), Some((0, prompts[0])));
    assert_eq!([actions[1], actions[2]].map(|action| action.to_string()), ["no-roll", "(17 24)"]);
    assert_eq!(events[1].passed(3usize), vec![1usize]);
    assert!(rules.iter().enumerate().all(|(number, &rule)| rule as usize == number));
}

#[test]
fn notepads() {
    let Edition { name, categories, .. } = Edition::all().remove(0);
    let (name, categories): (String, Vec<(String, Vec<String>)>) = (name, categories);
    assert_eq!((name.as_str(), categories[2].1.len()), ("classic-us", 9));

    let notepad: Notepad = include_str!("../fixtures/v1/notepad.json").parse().unwrap();
    let categories: &[(String, Range<usize>)] = notepad.categories();
    let (cards, holders): (&[String], &[String]) = (notepad.cards(), notepad.holders());
    assert_eq!((categories.len(), cards.len(), holders.len(), notepad.me()), (3, 21, 6, Some(0usize)));
    let (holder, card): (usize, usize) = (notepad.holder("di").unwrap(), notepad.card("dagger").unwrap());
    let words: [Option<String>; 2] = [Source::Hand, Source::FaceUp].map(|source| notepad.describe(source));
    assert!(words.iter().all(Option::is_some));

    let analysis: Analysis<'_> = notepad.analyse().unwrap();
    let (deals, margin): (Option<String>, Option<f64>) = (analysis.deals(), analysis.margin());
    assert!(deals.is_some() && margin.is_none());
    assert_eq!((analysis.odds(holder, card), analysis.holds(holder, card)), (1f64, Some(true)));
    let solution: Vec<Option<usize>> = analysis.solution();
    let reason: Reason = analysis.reason(holder, card).unwrap();
    assert_eq!((&reason.entries, reason.minimal), (&vec![Source::Event(0usize)], true));
    let Advice { suggestions, show, accusation, accusation_odds, .. } = analysis.advice();
    let (show, accusation): (Vec<(usize, Vec<usize>)>, Vec<usize>) = (show, accusation);
    assert!(show.len() == 3 && accusation.len() == solution.len() && accusation_odds > 0f64);
    let Suggestion { room, cards, bits, .. } = suggestions[0].clone();
    let (room, cards): (usize, Vec<usize>) = (room, cards);
    assert!(cards.contains(&room) && bits > 0f64);

    let refused: NotepadError = "{}".parse::<Notepad>().unwrap_err();
    assert!(matches!(&refused, NotepadError::Invalid(why) if String::as_str(why).contains("version")));
    assert_ne!(NotepadError::Contradiction(reason), NotepadError::TooHard);
}
