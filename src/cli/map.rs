//! `--board`, for every command that plays Clue.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use deduce_clue::Board;
use deduce_files as files;

#[derive(Args)]
pub struct Map {
    /// A map in the text format [default: the built-in map]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
}

impl Map {
    pub fn is_given(&self) -> bool {
        self.board.is_some()
    }

    pub fn load(&self) -> Result<Board> {
        let Some(path) = &self.board else { return Ok(Board::classic()) };
        // A byte that is not UTF-8 is one more "anything else": a wall.
        let text = String::from_utf8_lossy(&files::read_bytes(path, 1024)?).into_owned();
        text.parse().with_context(|| format!("the map {} is broken", path.display()))
    }
}
