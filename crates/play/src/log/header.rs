//! How a match began: the game, the players, the map and the deal.

use deduce_clue::{Board, Card, CardError, Deal, Game, TOKENS, Theory, Variant};
use deduce_words::printable;
use serde::{Deserialize, Serialize};

use super::{LogError, VERSION, check_version, read_keys};
use crate::stepped::Match;

/// The arena cuts a name to 200 characters and an ellipsis.
const LONGEST_NAME: usize = 201;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    version: u64,
    game: String,
    seed: u64,
    number: u64,
    players: Vec<String>,
    /// By seat, where they are not the first ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    suspects: Vec<String>,
    winner: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solution: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hands: Vec<Vec<String>>,
}

pub(super) fn write_cards(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn read_cards(names: &[String]) -> Result<Vec<Card>, CardError> {
    names.iter().map(|name| name.parse()).collect()
}

pub(super) fn read_theory(names: &[String]) -> Result<Theory, CardError> {
    Theory::new(&read_cards(names)?)
}

/// The map that was read last, with its rows. The next game of a log most likely has it too.
#[derive(Clone, Debug, Default)]
pub(super) struct LastMap(Option<(Vec<String>, Board)>);

impl LastMap {
    fn read(&mut self, rows: &[String]) -> Result<Board, LogError> {
        if let Some((known, board)) = &self.0
            && known == rows
        {
            return Ok(board.clone());
        }
        let board: Board = rows.join("\n").parse().map_err(|cause| LogError::of_key("board", cause))?;
        // The default map's moves may have been worked out already.
        let board = if board.is_classic() { Board::classic() } else { board };
        self.0 = Some((rows.to_vec(), board.clone()));
        Ok(board)
    }
}

impl Header {
    pub(super) fn of(played: &Match) -> Self {
        let game = played.game();
        let map = if game.variant() == Variant::Speed { String::new() } else { game.board().to_string() };
        let suspects: Vec<String> =
            (0..game.players()).map(|seat| game.board().token_name(seat).into()).collect();
        Self {
            suspects: if suspects == TOKENS[..game.players()] { Vec::new() } else { suspects },
            version: VERSION,
            game: game.variant().name().into(),
            seed: played.seed(),
            number: played.number(),
            players: played.names().to_vec(),
            winner: game.winner(),
            board: map.lines().map(str::to_owned).collect(),
            solution: game.deal().map_or_else(Vec::new, |deal| write_cards(&deal.solution().cards())),
            hands: game.deal().into_iter().flat_map(Deal::hands).map(|hand| write_cards(hand)).collect(),
        }
    }

    pub(super) fn read(text: &str) -> Result<Self, LogError> {
        check_version(text)?;
        read_keys(text)
    }

    /// The match before its first step.
    pub(super) fn start(&self, last_map: &mut LastMap) -> Result<Match, LogError> {
        let deal = || self.deal().map_err(|cause| LogError::of_key("solution and hands", cause));
        let game = match Variant::named(&self.game) {
            Some(Variant::Race) => Game::race(self.seated(&last_map.read(&self.board)?)?),
            Some(Variant::Full) => Game::full(self.seated(&last_map.read(&self.board)?)?, deal()?),
            Some(Variant::Speed) => Game::speed_as(&self.seated(&Board::classic())?, deal()?),
            _ => return Err(LogError::of_key("game", "expected race, full or speed")),
        };
        if self.players.len() != game.players() {
            return Err(LogError::of_key("players", format_args!("this game has {}", game.players())));
        }
        // Games are shown to people as numbered from 1.
        if self.number == u64::MAX {
            return Err(LogError::of_key("number", "it is too large"));
        }
        let names = self.players.iter().map(|name| printable(name, LONGEST_NAME)).collect();
        Ok(Match::starting(game, names, self.seed, self.number))
    }

    fn seated(&self, board: &Board) -> Result<Board, LogError> {
        let number = |name: &String| TOKENS.iter().position(|token| token.eq_ignore_ascii_case(name));
        let suspects: Option<Vec<usize>> = self.suspects.iter().map(number).collect();
        let suspects = suspects.filter(|suspects| [0, self.players.len()].contains(&suspects.len()));
        let cause = || format!("expected one for each player, from {}, in that order", TOKENS.join(", "));
        suspects
            .and_then(|suspects| board.played_by(&suspects))
            .ok_or_else(|| LogError::of_key("suspects", cause()))
    }

    fn deal(&self) -> Result<Deal, CardError> {
        let hands = self.hands.iter().map(|hand| read_cards(hand)).collect::<Result<_, _>>();
        Deal::new(read_theory(&self.solution)?, hands?)
    }

    pub(super) fn check_winner(&self, played: &Match) -> Result<(), LogError> {
        if played.game().winner() == self.winner {
            Ok(())
        } else {
            Err(LogError::of_key("winner", "the events give another result"))
        }
    }
}
