//! `clue moves` and `clue check`: questions about one position.

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::join;
use deduce_clue::{Board, Moves, Place, Roll, State, TOKENS};
use serde_json::json;

use super::Map;
use crate::cli::wrong_call;

#[derive(Args)]
struct Position {
    /// Six places in quotes, such as "((17 24) (24 17) (15 0) (10 0) (0 6) (0 19))"
    state: State,
    /// Whose move it is, from 0 (Scarlet) to 5 (Plum)
    #[arg(value_parser = seat)]
    player: usize,
    /// 2 to 12, or 0 for a move without a roll
    roll: Roll,
    #[command(flatten)]
    map: Map,
}

fn seat(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&seat| seat < TOKENS.len()).ok_or("give a number from 0 (Scarlet) to 5 (Plum)")
}

impl Position {
    fn moves<'a>(&self, board: &'a Board) -> Result<Moves<'a>> {
        let moves = board.moves(&self.state, self.player, self.roll);
        moves
            .map_err(|error| wrong_call(format!("in the state: {error}; for another map, give --board FILE")))
    }
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    position: Position,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<()> {
        let board = self.position.map.load()?;
        let places: Vec<String> =
            self.position.moves(&board)?.destinations().iter().map(Place::to_string).collect();
        say!("{}", if self.json { json!(places).to_string() } else { places.join("\n") });
        Ok(())
    }
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    position: Position,
    /// Where the move ends, such as "(17 18)" or "(U V)"
    destination: Place,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let board = self.position.map.load()?;
        let moves = self.position.moves(&board)?;
        if let Err(rule) = moves.check(self.destination) {
            bail!("{} is illegal: {rule}\nLegal: {}", self.destination, join(moves.destinations(), " "));
        }
        say!("legal: {}", join(moves.path(self.destination), " "));
        Ok(())
    }
}
