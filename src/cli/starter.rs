//! `deduce starter`: a first bot to build on.

use clap::{Args, ValueEnum};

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
}

impl Starter {
    pub fn run(self) {
        let [python, java] = match self.game {
            Game::Race => [include_str!("../../starters/race.py"), include_str!("../../starters/Race.java")],
            Game::Full | Game::Speed => {
                [include_str!("../../starters/cards.py"), include_str!("../../starters/Cards.java")]
            }
            Game::Mastermind => {
                [include_str!("../../starters/mastermind.py"), include_str!("../../starters/Mastermind.java")]
            }
        };
        let source = match self.language {
            Language::Python => python,
            Language::Java => java,
        };
        let game = if matches!(self.game, Game::Full) { "full" } else { "speed" };
        say!("{}", source.replace("GAME", game).trim_end());
    }
}
