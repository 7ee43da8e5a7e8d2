//! Puzzles of both games, for the screen and for paper.

use deduce_answers::puzzle::{CluePuzzle, MastermindPuzzle};
use deduce_answers::worksheet;
use deduce_clue::notepad as clue;
use deduce_mastermind::{self as mastermind, Palette, Rules};
use deduce_words::Catalogue;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Context, Refusal};

const MOST_PRINTED: u64 = 12;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleGame {
    Mastermind,
    Clue,
}

/// The puzzles that the command gives for this level and seed.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct PuzzleSeed {
    pub game: PuzzleGame,
    pub level: u8,
    pub seed: u64,
}

impl PuzzleSeed {
    /// As in its link.
    pub(crate) fn name(self) -> String {
        let game = match self.game {
            PuzzleGame::Mastermind => "mastermind",
            PuzzleGame::Clue => "clue",
        };
        format!("{game}-{}-{}", self.level, self.seed)
    }

    fn mastermind(self, number: u64) -> Answer<mastermind::Puzzle> {
        let rules = mastermind::Puzzle::board_for(self.level).map(Rules::classic);
        rules
            .and_then(|rules| mastermind::Puzzle::new(rules, self.level, self.seed, number))
            .ok_or(Refusal::NoSuchGame)
    }

    fn clue(self, number: u64) -> Answer<clue::Puzzle> {
        clue::Puzzle::new(self.level, self.seed, number).ok_or(Refusal::NoSuchGame)
    }
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "game", rename_all = "snake_case")]
pub enum AnyPuzzle {
    Mastermind(MastermindPuzzle),
    Clue(Box<CluePuzzle>),
}

pub(super) fn first(_: Context<'_>, seed: PuzzleSeed) -> Answer<AnyPuzzle> {
    Ok(match seed.game {
        PuzzleGame::Mastermind => {
            AnyPuzzle::Mastermind(MastermindPuzzle::of(&seed.mastermind(0)?, &Palette::default()))
        }
        PuzzleGame::Clue => AnyPuzzle::Clue(Box::new(CluePuzzle::of(&seed.clue(0)?))),
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct Printing {
    #[serde(flatten)]
    pub seed: PuzzleSeed,
    pub count: u64,
    /// Those of the page's language.
    pub words: Catalogue,
}

pub(super) fn on_paper(
    Context { limits, .. }: Context<'_>,
    Printing { seed, count, words }: Printing,
) -> Answer<String> {
    let numbers = (0..count.min(MOST_PRINTED)).take_while(|_| !limits.is_stopped());
    Ok(match seed.game {
        PuzzleGame::Mastermind => {
            let puzzles = numbers.map(|number| seed.mastermind(number)).collect::<Answer<Vec<_>>>()?;
            worksheet::of_mastermind(&puzzles, &words, &Palette::default())
        }
        PuzzleGame::Clue => {
            worksheet::of_clue(&numbers.map(|number| seed.clue(number)).collect::<Answer<Vec<_>>>()?, &words)
        }
    })
}
