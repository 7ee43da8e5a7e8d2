//! Mastermind for the pages. The service keeps nothing: a game is its code and its guesses.
//!
//! Codes are strings of digits.

use deduce_answers::mastermind::{Hint, Ranking, Review, Row};
use deduce_mastermind::internal::{GameCode, MOST_ROWS, check_rows, hider_points};
use deduce_mastermind::{self as engine, Board, Code, Game, Palette, Reply, SolveError, Solver, Strategy};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Refusal, Service};

const BEST_GUESSES_SHOWN: usize = 5;

#[derive(Debug, Serialize, TS)]
pub struct Color {
    /// What stands for it in a code.
    pub digit: String,
    pub name: String,
    /// What its peg shows, and the key that plays it.
    pub symbol: char,
}

fn read_palette(names: Option<&[String]>) -> Answer<Palette> {
    Ok(names.map_or_else(|| Ok(Palette::default()), |names| names.join(",").parse())?)
}

pub(super) fn palette(_: &Service, names: Option<Vec<String>>) -> Answer<Vec<Color>> {
    let palette = read_palette(names.as_deref())?;
    let color = |(color, name): (u8, &String)| {
        Ok(Color {
            digit: Code::new(&[color])?.to_string(),
            name: name.clone(),
            symbol: palette.symbol(color),
        })
    };
    (0..).zip(palette.names()).map(color).collect()
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Size {
    pub pegs: usize,
    pub colors: usize,
    pub repeats: bool,
}

#[derive(Debug, Deserialize, TS)]
pub struct Played {
    /// A game code in any spelling, or a link to one.
    pub code: String,
    pub guesses: Vec<String>,
    pub gave_up: bool,
}

impl Played {
    fn game(&self) -> Answer<Game> {
        let code: GameCode = self.code.parse()?;
        let mut game = Game::new(code.board, code.secret()?, Some(Game::TURNS))?;
        for guess in &self.guesses {
            game.guess(guess.parse()?)?;
        }
        Ok(game)
    }

    fn status(&self, game: &Game) -> Status {
        match game.status() {
            engine::Status::Won => Status::Won,
            engine::Status::Playing if !self.gave_up => Status::Playing,
            _ => Status::Lost,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    Won,
    Lost,
}

#[derive(Debug, Serialize, TS)]
pub struct GameState {
    /// The game code, in its one true spelling.
    pub code: String,
    #[serde(flatten)]
    pub size: Size,
    pub turns: usize,
    pub rows: Vec<Row>,
    pub remaining: usize,
    pub status: Status,
    /// Told once the game is over.
    pub secret: Option<String>,
    /// What it gives the hider in a match for two.
    pub points: usize,
}

pub(super) fn game_state(_: &Service, played: Played) -> Answer<GameState> {
    let game = played.game()?;
    let board = game.board();
    let status = played.status(&game);
    Ok(GameState {
        code: played.code.parse::<GameCode>()?.to_string(),
        size: Size { pegs: board.pegs(), colors: board.colors(), repeats: board.repeats() },
        turns: Game::TURNS,
        rows: game.rows().iter().map(|row| Row::of(row, &Palette::default())).collect(),
        remaining: board.remaining(game.rows())?,
        status,
        secret: (status != Status::Playing).then(|| game.secret().to_string()),
        points: if status == Status::Playing { 0 } else { hider_points(&game) },
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct Hidden {
    #[serde(flatten)]
    pub size: Size,
    pub secret: String,
}

/// Gives the game code of a secret that a person chose.
pub(super) fn hide(service: &Service, Hidden { size, secret }: Hidden) -> Answer<String> {
    let board = Board::new(size.pegs, size.colors, size.repeats)?;
    // Half the bits make a code that is short enough to type.
    Ok(GameCode::hiding(board, secret.parse()?, service.host.entropy().map_err(Refusal::unforeseen)? >> 32)?
        .to_string())
}

pub(super) fn review(_: &Service, played: Played) -> Answer<Review> {
    let game = played.game()?;
    if played.status(&game) == Status::Playing {
        return Err(Refusal::GameNotOver);
    }
    let guesses: Vec<Code> = game.rows().iter().map(|row| row.guess).collect();
    Ok(Review::of(&engine::review(game.board(), game.secret(), &guesses)?, &Palette::default()))
}

#[derive(Debug, Deserialize, TS)]
pub struct Position {
    #[serde(flatten)]
    pub size: Size,
    pub rows: Vec<Row>,
    /// The guesses that the game allows in all, if not the usual ten.
    #[ts(optional)]
    pub turns: Option<usize>,
    /// The colours of the person's own set.
    #[ts(optional)]
    pub palette: Option<Vec<String>>,
}

impl Position {
    fn read(&self) -> Answer<(Board, Vec<engine::Row>)> {
        if self.rows.len() > MOST_ROWS {
            return Err(Refusal::TooManyRows { most: MOST_ROWS });
        }
        let board = Board::new(self.size.pegs, self.size.colors, self.size.repeats)?;
        Ok((board, self.rows.iter().map(Row::read).collect::<Result<_, _>>()?))
    }
}

pub(super) fn check(_: &Service, position: Position) -> Answer<()> {
    let (board, rows) = position.read()?;
    read_palette(position.palette.as_deref())?;
    Ok(check_rows(board, &rows)?)
}

#[derive(Debug, Deserialize, TS)]
pub struct Revealed {
    pub position: Position,
    /// As it was typed: names, initials or digits.
    pub secret: String,
}

pub(super) fn wrong_replies(_: &Service, Revealed { position, secret }: Revealed) -> Answer<Vec<Correction>> {
    let (board, rows) = position.read()?;
    let secret = read_palette(position.palette.as_deref())?.read(&secret, board)?;
    let mut corrections = Vec::new();
    for (row, played) in rows.iter().enumerate().filter(|(_, played)| !played.allows(secret)) {
        board.check(played.guess)?;
        let Reply { correct, misplaced } = secret.score(played.guess);
        corrections.push(Correction { row, correct, misplaced });
    }
    Ok(corrections)
}

/// Another reply for a row, from 0.
#[derive(Debug, Serialize, TS)]
pub struct Correction {
    pub row: usize,
    pub correct: u8,
    pub misplaced: u8,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Verdict {
    Hint(Hint),
    Conflict { rows: Vec<usize>, corrections: Vec<Correction> },
}

pub(super) fn hint(_: &Service, position: Position) -> Answer<Verdict> {
    let (board, rows) = position.read()?;
    match Solver::new(board, Strategy::Auto)?.hint_within(&rows, Some(position.turns.unwrap_or(Game::TURNS)))
    {
        Err(SolveError::Conflict(conflict)) => {
            let correction = |fix: &engine::Correction| Correction {
                row: fix.row,
                correct: fix.reply.correct,
                misplaced: fix.reply.misplaced,
            };
            let corrections = conflict.corrections.iter().map(correction).collect();
            Ok(Verdict::Conflict { rows: conflict.rows, corrections })
        }
        hint => Ok(Verdict::Hint(Hint::of(&hint?, &Palette::default()))),
    }
}

/// Gives nothing where the exact totals would keep a phone waiting.
pub(super) fn best_guesses(_: &Service, position: Position) -> Answer<Option<Ranking>> {
    let (board, rows) = position.read()?;
    let remaining = board.remaining(&rows)?;
    let is_quick = match board.secrets() {
        ..=1296 => board.pegs() <= 6,
        1297..=10_000 => remaining <= 100,
        10_001..=65_536 => remaining <= 30,
        _ => false,
    };
    let ranked = is_quick.then(|| engine::rank(board, &rows, Some(BEST_GUESSES_SHOWN))).transpose()?;
    Ok(ranked.map(|guesses| Ranking::of(remaining, &guesses, &Palette::default())))
}
