//! Feeds text to the parser that `PARSER` names, and uses whatever it accepts.

#![no_main]

use std::sync::LazyLock;

use deduce_checker::{Replies, Rules};
use deduce_clue::{Board, Notepad, Roll, State};
use deduce_files::log::Logged;
use deduce_grading::mastermind::LoggedGame;
use deduce_mastermind::{Checkpoint, Optimizer, Palette, Plan, Reply, SavedStrategy};
use deduce_service::{Host, Request, Service, Workload};

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("PARSER").expect("set PARSER: see fuzz/run"));

fn code(text: &str) {
    let (names, text) = text.split_once('\n').unwrap_or(("", text));
    if let Ok(code) = names.parse::<Palette>().unwrap_or_default().read_any(text) {
        assert_eq!(code.to_string().parse(), Ok(code));
    }
    if let Ok(reply) = text.parse::<Reply>() {
        assert_eq!(reply.to_string().parse(), Ok(reply));
    }
}

fn moves(board: &Board, state: &State) {
    if let Ok(moves) = board.moves(state, 0, Roll::new(7).unwrap()) {
        moves.destinations().into_iter().for_each(|to| moves.check(to).unwrap());
    }
}

fn notepad(text: &str) {
    let Ok(notepad) = text.parse::<Notepad>() else { return };
    let written = notepad.to_string();
    assert_eq!(written.parse::<Notepad>().map(|again| again.to_string()), Ok(written));
    if let Ok(analysis) = notepad.analyse() {
        assert!((0.0..=1.0).contains(&analysis.odds(0, 0)));
        assert_eq!(analysis.reason(0, 0).is_some(), analysis.holds(0, 0).is_some());
        assert!(analysis.advice().accusation_odds > 0.0);
    }
}

fn checkpoint(text: &str) {
    let Ok(checkpoint) = serde_json::from_str::<Checkpoint>(text) else { return };
    let Some((rules, mut plan)) = checkpoint.job().filter(|(rules, _)| rules.guesses().secrets() <= 1296)
    else {
        return;
    };
    plan.memory = Plan::default().memory / 16;
    if let Ok(optimizer) = Optimizer::new(rules, plan) {
        let _ = optimizer.resume(&checkpoint);
        let _ = optimizer.merge([checkpoint]);
    }
}

/// The seed is a proof for 4x4.
fn proof(text: &str) {
    // A few lines can be a true proof for a large board, whose check would be taken for a hang.
    let number = |name| text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse::<u32>().ok();
    let codes = number("colors").zip(number("pegs")).and_then(|(colors, pegs)| colors.checked_pow(pegs));
    if codes.is_some_and(|codes| codes > 1296) {
        return;
    }
    let replies = Replies::Counts;
    let rules = Rules { pegs: 4, colors: 4, repeats: true, replies, hard: false, free_guesses: false };
    if let Ok(theorem) = deduce_checker::check(text, 1, |_, _| {})
        && theorem.rules == rules
        && (theorem.first, theorem.max_guesses) == (None, None)
    {
        assert_eq!(theorem.total, Some(905));
    }
}

/// Keeps nothing, but checks that whatever is stored can be read back.
struct CheckingHost;

impl Host for CheckingHost {
    fn entropy(&self) -> Result<u64, String> {
        Ok(1)
    }

    fn store_table(&self, id: &str, text: &str) -> Result<(), String> {
        service().restore_table(id, text).unwrap();
        Ok(())
    }

    fn delete_table(&self, _: &str) -> Result<(), String> {
        Ok(())
    }
}

fn service() -> Service {
    Service::new(Board::classic(), CheckingHost)
}

/// A request on each line, to a service that has a table.
fn requests(text: &str) {
    let service = service();
    service.restore_table("table", include_str!("../../tests/fixtures/table-v1.jsonl")).unwrap();
    let requests = text.lines().take(8).filter_map(|line| serde_json::from_str::<Request>(line).ok());
    for request in requests.filter(|request| request.workload() != Workload::Heavy) {
        serde_json::to_string(&service.answer(request, &Default::default())).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| match PARSER.as_str() {
    "code" => code(text),
    "map" => text.parse::<Board>().iter().for_each(|board| moves(board, &board.start())),
    "state" => text.parse().iter().for_each(|state| moves(&Board::classic(), state)),
    #[cfg(fuzzing)]
    "race" => deduce_referee::FUZZ[0](text),
    #[cfg(fuzzing)]
    "speed" => deduce_referee::FUZZ[1](text),
    "notepad" => notepad(text),
    "strategy" => drop(serde_json::from_str::<SavedStrategy>(text).map(|saved| saved.verify())),
    "log" => drop(deduce_play::LogReader::default().replay(text, &mut |_| {}).map(|game| game.log_line())),
    "solver-log" => drop(LoggedGame::read(&mut (), text).map(|game| game.line())),
    "match" => drop(deduce_play::Match::from_json(text).map(|game| game.to_json())),
    "checkpoint" => checkpoint(text),
    "proof" => proof(text),
    "table" => drop(service().restore_table("table", text)),
    "requests" => requests(text),
    "choice" => drop(deduce_referee::read_action(text).map(|action| action.to_string())),
    other => panic!("there is no parser {other}"),
});
