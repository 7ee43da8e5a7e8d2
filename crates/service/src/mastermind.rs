//! Mastermind for the pages. The service keeps nothing: a game is its code and its guesses.
//!
//! Codes are strings of digits.

use deduce_answers::mastermind::{HintJson, MOST_ROWS, RankingJson, ReplyJson, ReviewJson, RowJson};
use deduce_answers::puzzle::ExplanationJson;
use deduce_mastermind::{
    self as engine, Board, Code, Game, GameCode, Palette, ReplyKind, Row, Rules, SolveError, Solver, Status,
    Strategy, Variant,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Context, Refusal};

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

pub(super) fn palette(_: Context<'_>, names: Option<Vec<String>>) -> Answer<Vec<Color>> {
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

/// A board, and the rules that are not the classic ones.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Size {
    pub pegs: usize,
    pub colors: usize,
    pub repeats: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "\"black\" | \"positions\"")]
    pub replies: Option<ReplyKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free_guesses: Option<bool>,
}

impl Size {
    pub(crate) fn of(rules: Rules) -> Self {
        let (board, Variant { replies, hard, free_guesses }) = (rules.board(), rules.variant());
        Self {
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            replies: (replies != ReplyKind::Counts).then_some(replies),
            hard: hard.then_some(true),
            free_guesses: free_guesses.then_some(true),
        }
    }

    fn rules(self) -> Answer<Rules> {
        let replies = self.replies.unwrap_or_default();
        let variant =
            Variant { replies, hard: self.hard == Some(true), free_guesses: self.free_guesses == Some(true) };
        Ok(Rules::new(Board::new(self.pegs, self.colors, self.repeats)?, variant)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct GameSoFar {
    /// A game code in any spelling, or a link to one.
    pub code: String,
    pub guesses: Vec<String>,
    pub gave_up: bool,
}

impl GameSoFar {
    fn game(&self) -> Answer<Game> {
        let code: GameCode = self.code.parse()?;
        let mut game = code.game(Some(code.rules.usual_turns()))?;
        for guess in &self.guesses {
            game.guess(guess.parse()?)?;
        }
        Ok(game)
    }

    fn status(&self, game: &Game) -> Status {
        if self.gave_up && game.status() == Status::Playing { Status::Lost } else { game.status() }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct GameState {
    /// The game code, in its one true spelling.
    pub code: String,
    /// The same with its check letters, to pass on.
    pub shared_code: String,
    #[serde(flatten)]
    pub size: Size,
    pub dodges: bool,
    pub turns: usize,
    pub rows: Vec<RowJson>,
    pub remaining: usize,
    #[ts(type = "\"playing\" | \"won\" | \"lost\"")]
    pub status: Status,
    /// Told once the game is over.
    pub secret: Option<String>,
    /// What it gives the hider in a match for two.
    pub points: usize,
}

pub(super) fn game_state(_: Context<'_>, played: GameSoFar) -> Answer<GameState> {
    let game = played.game()?;
    let (rules, code) = (game.rules(), played.code.parse::<GameCode>()?);
    let status = played.status(&game);
    Ok(GameState {
        code: code.to_string(),
        shared_code: code.with_check(),
        size: Size::of(rules),
        dodges: game.dodges(),
        turns: rules.usual_turns(),
        rows: game.rows().iter().map(|row| RowJson::of(row, &Palette::default())).collect(),
        remaining: rules.remaining(game.rows())?,
        status,
        secret: (status != Status::Playing).then(|| game.secret().to_string()),
        points: if status == Status::Playing { 0 } else { game.hider_points() },
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct Day {
    #[serde(flatten)]
    pub size: Size,
    #[ts(optional)]
    pub dodges: Option<bool>,
    /// Such as 20261231.
    pub date: u32,
}

pub(super) fn daily(_: Context<'_>, Day { size, dodges, date }: Day) -> Answer<String> {
    Ok(GameCode::daily(size.rules()?, dodges == Some(true), date).to_string())
}

#[derive(Debug, Deserialize, TS)]
pub struct Hidden {
    #[serde(flatten)]
    pub size: Size,
    pub secret: String,
    /// Any number, chosen at random, so that one secret has many codes.
    pub salt: u32,
}

/// Gives the game code of a secret that a person chose.
pub(super) fn hide(_: Context<'_>, Hidden { size, secret, salt }: Hidden) -> Answer<String> {
    Ok(GameCode::hiding(size.rules()?, secret.parse()?, salt.into())?.to_string())
}

pub(super) fn par(_: Context<'_>, size: Size) -> Answer<usize> {
    Ok(engine::par(size.rules()?))
}

pub(super) fn review(_: Context<'_>, played: GameSoFar) -> Answer<ReviewJson> {
    let game = played.game()?;
    if played.status(&game) == Status::Playing {
        return Err(Refusal::GameNotOver);
    }
    Ok(ReviewJson::of(&engine::review(game.rules(), game.rows())?, &Palette::default()))
}

#[derive(Debug, Deserialize, TS)]
pub struct Position {
    #[serde(flatten)]
    pub size: Size,
    pub rows: Vec<RowJson>,
    /// The guesses that the game allows in all, if not the usual number.
    #[ts(optional)]
    pub turns: Option<usize>,
    /// The colours of the person's own set.
    #[ts(optional)]
    pub palette: Option<Vec<String>>,
}

impl Position {
    pub(crate) fn read(&self) -> Answer<(Rules, Vec<Row>)> {
        if self.rows.len() > MOST_ROWS {
            return Err(Refusal::TooManyRows { most: MOST_ROWS });
        }
        Ok((self.size.rules()?, self.rows.iter().map(RowJson::read).collect::<Result<_, _>>()?))
    }
}

/// Gives the guesses that such a game usually allows.
pub(super) fn check(_: Context<'_>, position: Position) -> Answer<usize> {
    let (rules, rows) = position.read()?;
    read_palette(position.palette.as_deref())?;
    rules.check_rows(&rows)?;
    Ok(rules.usual_turns())
}

#[derive(Debug, Deserialize, TS)]
pub struct Revealed {
    pub position: Position,
    /// As it was typed: names, initials or digits.
    pub secret: String,
}

pub(super) fn wrong_replies(
    _: Context<'_>,
    Revealed { position, secret }: Revealed,
) -> Answer<Vec<CorrectionJson>> {
    let (rules, rows) = position.read()?;
    let secret = read_palette(position.palette.as_deref())?.read(&secret, rules.board())?;
    let mut corrections = Vec::new();
    for (row, played) in rows.iter().enumerate().filter(|(_, played)| !played.allows(secret)) {
        rules.guesses().check(played.guess)?;
        corrections.push(CorrectionJson { row, reply: ReplyJson::of(rules.reply(secret, played.guess)) });
    }
    Ok(corrections)
}

/// Another reply for a row, from 0.
#[derive(Debug, Serialize, TS)]
pub struct CorrectionJson {
    pub row: usize,
    #[serde(flatten)]
    pub reply: ReplyJson,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Verdict {
    Hint(HintJson),
    Conflict { rows: Vec<usize>, corrections: Vec<CorrectionJson> },
}

pub(super) fn hint(_: Context<'_>, position: Position) -> Answer<Verdict> {
    let (rules, rows) = position.read()?;
    match Solver::new(rules, Strategy::Auto)?.hint(&rows, Some(position.turns.unwrap_or(rules.usual_turns())))
    {
        Err(SolveError::Conflict(conflict)) => {
            let correction =
                |fix: &engine::Correction| CorrectionJson { row: fix.row, reply: ReplyJson::of(fix.reply) };
            let corrections = conflict.corrections.iter().map(correction).collect();
            Ok(Verdict::Conflict { rows: conflict.rows, corrections })
        }
        hint => Ok(Verdict::Hint(HintJson::of(&hint?, &Palette::default()))),
    }
}

pub(super) fn explain(_: Context<'_>, position: Position) -> Answer<ExplanationJson> {
    let (rules, rows) = position.read()?;
    Ok(ExplanationJson::of(&engine::explain(rules, &rows)?, rules))
}

/// Gives nothing where the exact totals would keep a phone waiting.
pub(super) fn best_guesses(_: Context<'_>, position: Position) -> Answer<Option<RankingJson>> {
    let (rules, rows) = position.read()?;
    let remaining = rules.remaining(&rows)?;
    let is_quick = match rules.guesses().secrets() {
        ..=10_000 if rules.variant().replies != ReplyKind::Counts => remaining <= 20,
        _ if rules.variant().replies != ReplyKind::Counts => false,
        ..=1296 => rules.board().pegs() <= 6,
        1297..=10_000 => remaining <= 100,
        10_001..=65_536 => remaining <= 30,
        _ => false,
    };
    let ranked = is_quick.then(|| engine::rank(rules, &rows, Some(BEST_GUESSES_SHOWN))).transpose()?;
    Ok(ranked.map(|guesses| RankingJson::of(remaining, &guesses, &Palette::default())))
}

/// Gives nothing where a short search does not find out.
pub(super) fn fewest_to_catch(_: Context<'_>, size: Size) -> Answer<Option<usize>> {
    Ok(engine::fewest_guesses_to_catch(size.rules()?))
}
