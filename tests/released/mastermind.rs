//! A client of every item that `deduce-mastermind` exports.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use deduce_mastermind::{
    Board, BoardError, Checkpoint, CheckpointError, Code, CodeError, Conflict, Correction, Game, Grade,
    GuessError, Hint, Lengths, MAX_COLORS, MAX_PEGS, Optimizer, Outcome, Palette, PaletteError, Plan, Reply,
    ReplyError, Row, SavedStrategy, SolveError, Solver, Status, Step, Strategy, StrategyWriter, VerifyError,
    review,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, implement};

fn classic() -> Board {
    Board::new(4usize, 6usize, true).unwrap()
}

fn code(digits: &str) -> Code {
    digits.parse::<Code>().map_err(|error: CodeError| error).unwrap()
}

fn row(guess: &str, correct: u8, misplaced: u8) -> Row {
    Row { guess: code(guess), reply: Reply { correct, misplaced } }
}

#[test]
fn types_keep_their_traits() {
    implement!([Auto + Copy + Debug + Eq + Hash + Ord + Display]: Code, Reply);
    implement!([Auto + Copy + Debug + Eq + Hash]: Board, Row);
    implement!([Auto + Copy + Debug + Eq]: Correction, Status, Step, Strategy);
    implement!([Auto + Clone + Debug + Eq]: Conflict, Hint, Lengths, Palette);
    implement!([Auto + Clone + Debug + PartialEq]: Grade);
    implement!([Auto + Clone + Debug]: Checkpoint, Game, Outcome, Plan, StrategyWriter);
    implement!([Auto + Clone + Eq + Error]: BoardError, CheckpointError, CodeError, GuessError);
    implement!([Auto + Clone + Eq + Error]: PaletteError, ReplyError, SolveError, VerifyError);
    implement!([Auto + Debug]: Solver);
    implement!([Auto]: Optimizer, SavedStrategy);
    implement!([Display]: Board);
    implement!([Default]: Lengths, Palette, Plan);
    implement!([Serialize + DeserializeOwned]: Checkpoint);
    implement!([DeserializeOwned]: SavedStrategy);
    implement!([From<CodeError>]: GuessError);
}

#[test]
fn boards_codes_and_palettes() {
    let board = classic();
    assert_eq!((board.pegs(), board.colors(), board.repeats()), (4usize, 6usize, true));
    assert_eq!((board.secrets(), board.codes().next()), (1296u64, Some(code("1111"))));
    assert_eq!(board.secret(7u64, 0u64), code("1354"));
    assert_eq!(Board::new(MAX_PEGS + 1, 1, true), Err(BoardError::Pegs(9usize)));
    assert_eq!(Board::new(1, MAX_COLORS + 1, true), Err(BoardError::Colors(11usize)));
    assert_eq!(Board::new(2, 1, false), Err(BoardError::TooFewColors { pegs: 2usize, colors: 1usize }));
    assert_eq!(board.check(code("111")), Err(CodeError::Length { found: 3usize, wanted: 4usize }));
    assert_eq!(board.check(code("1117")), Err(CodeError::NotInPlay { peg: 3usize, colors: 6usize }));
    assert_eq!(Board::new(2, 2, false).unwrap().check(code("11")), Err(CodeError::Repeated { peg: 1usize }));

    let secret = Code::new(&[0u8, 1, 2, 3]).unwrap();
    assert_eq!((secret.pegs(), secret.colors().clone().collect::<Vec<u8>>()), (4usize, vec![0, 1, 2, 3]));
    assert_eq!(Code::new(&[]), Err(CodeError::Size(0usize)));
    let reply: Result<Reply, ReplyError> = "1,2".parse();
    assert_eq!(reply, Ok(secret.score(code("1325"))));
    assert!(row("1325", 1, 2).allows(secret) && row("1234", 4, 0).is_win());

    let palette: Palette = "black,blue,red".parse().unwrap();
    let names: &[String] = palette.names();
    assert_eq!((names.len(), palette.symbol(2u8)), (3, 'R'));
    assert_eq!(palette.read("rr1 blue", board), Ok(code("3312")));
    assert_eq!(palette.read_any("b"), Err(CodeError::Ambiguous(String::from("b"))));
    assert_eq!(palette.read_any("x"), Err(CodeError::Unknown(String::from("x"))));
    assert_eq!("a,a".parse::<Palette>(), Err(PaletteError::Twice(String::from("a"))));
    assert_eq!("1".parse::<Palette>(), Err(PaletteError::Name(String::from("1"))));
    assert_eq!("a,b,c,d,e,f,g,h,i,j,k".parse::<Palette>(), Err(PaletteError::Size(11usize)));
}

#[test]
fn games_hints_and_reviews() {
    let mut game: Game = Game::new(classic(), code("3632"), Some(Game::TURNS)).unwrap();
    assert_eq!(game.guess(code("1122")), Ok(row("1122", 1, 0).reply));
    assert_eq!(game.guess(code("1122")), Err(GuessError::Repeated { row: 0usize }));
    assert_ne!(GuessError::Code(CodeError::Size(0)), GuessError::Over);
    let goes_on = match game.status() {
        Status::Playing => true,
        Status::Won | Status::Lost => false,
    };
    assert_eq!((goes_on, game.turns_left(), game.board()), (true, Some(9usize), classic()));
    let rows: &[Row] = game.rows();
    assert_eq!(classic().remaining(rows), Ok(256usize));

    use Strategy::{Entropy, ExpectedSize, FirstConsistent, Knuth, MostParts};
    for strategy in [Strategy::Auto, Knuth, MostParts, ExpectedSize, Entropy, FirstConsistent] {
        let solver: Solver = Solver::new(classic(), strategy).unwrap();
        let Hint { guess, remaining, candidates, can_win, .. } = solver.hint(rows).unwrap();
        assert_eq!((remaining, candidates, can_win), (256usize, Vec::<Code>::new(), rows[0].allows(guess)));
        assert_eq!(solver.hint_in(&game).map(|hint| hint.guess), Ok(guess));
    }

    let Err(SolveError::Conflict(conflict)) = classic().remaining(&[row("1123", 3, 1)]) else { panic!() };
    let Conflict { rows: blamed, corrections, .. } = conflict;
    let Correction { row: mended, reply, remaining, .. } = corrections[0];
    assert_eq!((blamed, mended, reply, remaining), (vec![0usize], 0usize, row("1", 2, 1).reply, 40usize));
    let cause = CodeError::Size(0);
    let errors = [
        SolveError::TooLarge { codes: 2u64, limit: 1u64 },
        SolveError::BadGuess { row: 0usize, cause: cause.clone() },
        SolveError::Memory { mebibytes: 1usize },
        SolveError::BadSecret(cause),
        SolveError::BadReply { row: 0usize, reply, pegs: 1usize },
        SolveError::OtherBoard,
    ];
    assert!(errors.iter().all(|error| !error.to_string().is_empty()));

    let grades: Vec<Grade> = review(classic(), game.secret(), &[code("1122")]).unwrap();
    let Grade { row, before, after, contradicts, better, cost, luck, exact, .. } = grades[0];
    assert_eq!((row, before, after, contradicts), (rows[0], 1296usize, 256usize, None::<usize>));
    assert!(better.is_some_and(|better: Code| better != row.guess) && cost > 0f64 && luck < 0f64 && exact);
}

#[test]
fn trees_proofs_and_saved_strategies() {
    let board = Board::new(4, 4, true).unwrap();
    let mut plan = Plan::default();
    plan.effort = None::<usize>;
    plan.max_guesses = Some(10u8);
    plan.memory = 100usize << 20;
    plan.stop = Arc::new(AtomicBool::new(false));
    let optimizer: Optimizer = Optimizer::new(board, plan).map_err(|error: SolveError| error).unwrap();
    let outcome: Outcome = optimizer.run();
    assert!(outcome.proven);
    assert_eq!((optimizer.best_total(), optimizer.lower_bound()), (Some(905u64), Some(905u64)));
    let checkpoint: Checkpoint = optimizer.checkpoint();
    assert_eq!(optimizer.resume(&checkpoint), Ok(()));
    let other_job = Optimizer::new(board, Plan::default()).unwrap().resume(&checkpoint);
    assert_eq!(other_job, Err(CheckpointError::OtherJob));
    assert_ne!(CheckpointError::Version(2u64), CheckpointError::Damaged);

    let first: Step = outcome.step_after(&[]).unwrap();
    assert_eq!((first.played(), first.reply(), first.can_win()), (0usize, None::<Reply>, true));
    let steps: Vec<Step> = outcome.steps.unwrap();
    assert_eq!(Some(steps[0].guess()), Some::<Code>(first.guess()));
    let mut writer = StrategyWriter::new(board);
    let text: String = writer.steps(&steps) + &writer.finish();
    let saved: SavedStrategy = serde_json::from_str(&text).unwrap();
    let verified: Result<Lengths, VerifyError> = saved.verify();
    assert_eq!((saved.board(), verified.unwrap().total()), (board, 905u64));

    let mut lengths = Lengths::default();
    let mut count = |steps: &[Step]| {
        lengths.add(steps);
        true
    };
    Solver::new(classic(), Strategy::Knuth).unwrap().walk(&[], &mut count).unwrap();
    assert_eq!(lengths.games(), [1u64, 6, 62, 533, 694]);
    assert_eq!((lengths.secrets(), lengths.max(), lengths.mean()), (1296u64, 5usize, 5801.0 / 1296f64));
}
