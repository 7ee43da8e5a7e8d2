//! `deduce starter`: a first bot to build on.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use deduce_grading::class::likeness_of;

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    /// The room race
    Race,
    /// Clue on the board
    Full,
    /// Clue without a board
    Speed,
    /// A codebreaker
    Mastermind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    /// Python 3.9 or later
    Python,
    /// Java 17 or later
    Java,
}

#[derive(Args)]
pub struct Starter {
    /// What the bot plays
    #[arg(ignore_case = true)]
    game: Game,
    /// What it is written in
    #[arg(long, default_value = "python", ignore_case = true)]
    language: Language,
    /// Write this file, as UTF-8. Windows PowerShell would save the output as UTF-16, which Python cannot run
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn source(game: Game, language: Language) -> String {
    let [python, java] = match game {
        Game::Race => [include_str!("../../starters/race.py"), include_str!("../../starters/Race.java")],
        Game::Full | Game::Speed => {
            [include_str!("../../starters/cards.py"), include_str!("../../starters/Cards.java")]
        }
        Game::Mastermind => {
            [include_str!("../../starters/mastermind.py"), include_str!("../../starters/Mastermind.java")]
        }
    };
    let source = match language {
        Language::Python => python,
        Language::Java => java,
    };
    source.replace("GAME", if matches!(game, Game::Full) { "full" } else { "speed" })
}

/// By which a submission is known to be an untouched starter.
pub fn likenesses() -> Vec<String> {
    let both = |&game| {
        [
            likeness_of(&source(game, Language::Python), false),
            likeness_of(&source(game, Language::Java), true),
        ]
    };
    Game::value_variants().iter().flat_map(both).collect()
}

impl Starter {
    pub fn run(self) -> Result<()> {
        let source = source(self.game, self.language);
        let Some(path) = &self.out else {
            say!("{}", source.trim_end());
            return Ok(());
        };
        deduce_files::save_keeping(path, &source).map(super::paths::note_kept)
    }
}
