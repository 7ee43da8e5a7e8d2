//! A client of what the second release added to `deduce-clue`, `deduce-mastermind` and `deduce-table`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_clue::{self as clue, BotKind, Card, Deal, Deals, Notepad, Rng, StateError, Variant};
use deduce_mastermind::{
    Board, Branch, Checkpoint, CheckpointError, Code, CodeError, MergeError, Optimizer, Palette, Part, Plan,
    Reply, Row, SavedStrategy, SolveError, Solver, Step, Strategy,
};
use deduce_table::{Arena, Client, ClientError, Drill, Entrant, Match, Notice, Program, Server, Watcher};
use serde::Serialize;

use crate::{Auto, implement};

#[test]
fn types_keep_their_traits() {
    implement!([Auto + Copy + Debug + Eq + Display + FromStr<Err = &'static str>]: Part);
    implement!([Auto + Clone + Eq + Error]: MergeError);
    implement!([Auto + Copy]: Branch<'static>);
    implement!([Auto + Serialize]: SavedStrategy);
    implement!([Auto + Clone + Debug + Eq]: Notice);
    implement!([Send + Sync]: Deals);
}

#[test]
fn deals_hands_and_bots() {
    let game = clue::Game::speed(Deal::shuffled(4, &mut Rng::new(1, 0)).unwrap());
    let view = game.view(3);
    assert_eq!((view.hand_size(0usize), view.hand_size(3)), (5usize, 4));
    let deals: Deals = Deals::fitting(&view, game.awaited()).unwrap();
    let held: Card = view.hand()[0];
    assert_eq!((deals.odds(Some(3usize), held), deals.odds(None, held)), (1f64, 0f64));
    let drawn: Vec<Deal> = deals.draw(2usize, &mut Rng::new(2, 0));
    assert!(drawn.len() == 2 && drawn[1].hands()[3].contains(&held));

    assert_eq!(BotKind::named("bluffer"), Some(BotKind::Bluffer));
    let (): () = BotKind::Sensible.prepare_race(&clue::Board::classic());

    let notepad: Notepad = include_str!("../fixtures/notepad-v1-open-sizes.json").parse().unwrap();
    let size: RangeInclusive<usize> = notepad.hand_size(notepad.holders().len() - 1);
    assert_eq!(size, notepad.categories().len()..=notepad.categories().len());
    let written: Notepad = notepad.to_string().parse().unwrap();
    assert_eq!((written.place(), written.all_show()), (notepad.place(), notepad.all_show()));
}

#[test]
fn palettes_first_guesses_and_trees() {
    let code = |text: &str| -> Code { text.parse().unwrap() };
    let palette: Palette = Palette::default().counting_from_zero();
    assert_eq!((palette.counts_from_zero(), palette.digits(code("120"))), (true, String::from("019")));
    assert_eq!(palette.read_any("r _"), Err(CodeError::Blank { peg: 1usize }));

    let board = Board::new(4, 6, true).unwrap();
    let rows = [Row { guess: code("1122"), reply: Reply { correct: 0, misplaced: 4 } }];
    let fitting: Result<Vec<Code>, SolveError> = board.fitting(&rows);
    assert_eq!(fitting, Ok(vec![code("2211")]));
    let solver: Solver = Solver::new(board, Strategy::Knuth).unwrap().starting_with(code("3456")).unwrap();
    assert_eq!(solver.hint_within(&[], Some(10usize)).unwrap().guess, code("3456"));
    let mut steps: Vec<Step> = Vec::new();
    let mut keep = |batch: &[Step]| {
        steps.extend(batch);
        true
    };
    solver.walk_until(&[], &AtomicBool::new(false), &mut keep).unwrap();
    let replies: [Option<Reply>; 2] = [steps[0].reply(), steps[1].reply()];
    assert_eq!(replies, [None, Some(Reply { correct: 0, misplaced: 0 })]);

    let saved: SavedStrategy = serde_json::from_str(include_str!("../fixtures/v1/strategy.json")).unwrap();
    let root: Branch<'_> = saved.root();
    let (reply, below): (Reply, Branch<'_>) = root.replies().next().unwrap();
    assert_eq!(root.after(reply).map(Branch::guess), Some(below.guess()));
    assert_eq!(saved.after(&[Row { guess: root.guess(), reply }]).map(Branch::guess), Some(below.guess()));
    let again: SavedStrategy = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    assert_eq!(again.verify(), saved.verify());
}

#[test]
fn a_proof_in_parts() {
    let board = Board::new(4, 4, true).unwrap();
    let finished = |text: &str| -> Checkpoint {
        let mut plan = Plan::default();
        plan.part = Some(text.parse::<Part>().unwrap());
        plan.first = Some("1123".parse::<Code>().unwrap());
        let optimizer = Optimizer::new(board, plan).unwrap();
        assert!(optimizer.run_part());
        optimizer.checkpoint()
    };
    let parts = [finished("1/2"), finished("2/2")];
    let (same_board, plan): (Board, Plan) = parts[0].job().unwrap();
    let optimizer = || Optimizer::new(same_board, plan.clone()).unwrap();
    assert_eq!(optimizer().resume(&parts[0]), Err(CheckpointError::OtherPart));
    let missing: MergeError = optimizer().merge([parts[0].clone()]).unwrap_err();
    assert_eq!((missing.file(), missing.to_string()), (None, "part 2/2 is missing".into()));
    assert_eq!(missing, MergeError::Missing { numbers: vec![2u32], of: 2u32 });
    let (file, part): (usize, Part) = (1, "1/2".parse().unwrap());
    assert_eq!(
        optimizer().merge([parts[0].clone(), parts[0].clone()]),
        Err(MergeError::Doubled { file, part })
    );
    for error in [
        MergeError::Unusable { file, cause: CheckpointError::Damaged },
        MergeError::NoPart { file },
        MergeError::Unfinished { file, part },
        MergeError::Foreign { file, part },
    ] {
        assert_eq!(error.file(), Some(file));
    }
    let merged = optimizer();
    merged.merge(parts).unwrap();
    assert_eq!((merged.run().proven, merged.best_total()), (true, Some(905)));
}

struct FirstChoice;

impl clue::Bot for FirstChoice {
    fn act(&mut self, view: &clue::View<'_>, prompt: clue::Prompt) -> clue::Action {
        view.choices(prompt)[0]
    }
}

struct NoGameEnds;

impl Watcher for NoGameEnds {
    fn finish(&self, _: &Match) -> std::io::Result<()> {
        panic!("the server was stopped")
    }
}

#[test]
fn entrants_programs_and_servers() {
    let board = clue::Board::classic();
    let own = Entrant::bot("own", |_: Rng| Box::new(FirstChoice) as Box<dyn clue::Bot>).named("renamed");
    let pair = [own, Entrant::built_in(BotKind::Planner)];
    let arena = Arena::new(board.clone(), 1, 40);
    let standings = arena.run(&pair, &mut |_| Ok(())).unwrap();
    assert_eq!((standings[0].name.as_str(), standings[1].rank), ("renamed", 1usize));
    let chance: f64 = arena.compare(&pair, &[], &mut |_| Ok(())).unwrap().p_value();
    assert!(chance < 0.05);

    let program: Program =
        Program::stdio("no-such-program").unwrap().in_folder(PathBuf::from(".")).with_memory(1u64 << 30);
    assert!(program.is_stdio());
    let drills: Vec<Drill> = Drill::for_game(Variant::Speed, &board);
    let unstarted = drills[0].run(&program, Duration::from_secs(60), &Arc::default()).unwrap_err();
    let alone = arena.run(&[Entrant::program("absent", program)], &mut |_| Ok(())).unwrap_err();
    for error in [unstarted, alone] {
        assert_eq!(error.kind(), std::io::ErrorKind::NotFound);
        let text = error.to_string();
        assert!(text.starts_with("cannot run \"no-such-program\"") && text.ends_with(')'), "{text}");
    }

    let address = SocketAddr::from(([127, 0, 0, 1], 0));
    let server = Server::bind(address, board, &[BotKind::Random; 5], 1, Duration::from_secs(60)).unwrap();
    let port = server.address().unwrap().port();
    server.until(Arc::new(AtomicBool::new(true))).run(1, &NoGameEnds).unwrap();
    let client: Client = Client::new("us", BotKind::Random, 1).notifying(|_: Notice| {});
    assert!(matches!(client.speed(("127.0.0.1", port)), Err(ClientError::Connect { .. })));
    let misfit = StateError::Shared(clue::Board::classic().start()[0]);
    assert_ne!(Notice::RivalOffMap(misfit), Notice::Remark(String::new()));
}
