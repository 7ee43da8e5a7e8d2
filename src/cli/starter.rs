//! `deduce starter`: a first bot to build on.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use deduce_clue::Board;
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
    /// Racket 8 or later
    Racket,
}

#[derive(Args)]
pub struct Starter {
    /// What the bot plays
    #[arg(ignore_case = true)]
    game: Game,
    /// What it is written in
    #[arg(long, default_value = "python", ignore_case = true)]
    language: Language,
    /// A client of the room race that takes a host and a port, instead of a bot on standard input and output
    #[arg(long)]
    tcp: bool,
    /// Write this file, as UTF-8. Windows PowerShell would save the output as UTF-16, which Python cannot run
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

const EXAMPLE: &str = include_str!("../../examples/player.py");

macro_rules! starters {
    ($($name:literal),*) => { [$(include_str!(concat!("../../starters/", $name))),*] };
}

/// The example with a plainer `choose`, so that winning is left to the student.
fn python_client() -> String {
    let place = |text| EXAMPLE.find(text).expect("the example has it");
    let start = EXAMPLE[..place("def choose(")].replace("import re\n", "import random\nimport re\n");
    let choose = r#"def choose(moves: set[Place], visited: set[Place], board: Map) -> Place:
    """Any legal move. `board.steps` has the places next to each place."""
    return random.choice(sorted(moves))


random.seed(1)  # So that a game can be played again.
"#;
    format!("{start}{choose}\n\n{}", &EXAMPLE[place("def main(")..]).replace("player.py", "bot.py")
}

fn source(game: Game, language: Language, is_tcp: bool) -> String {
    let python_client = python_client();
    let [java_client, racket_client] = starters!("Client.java", "client.rkt");
    let by_language = match game {
        Game::Race if is_tcp => [&python_client, java_client, racket_client],
        Game::Race => starters!("race.py", "Race.java", "race.rkt"),
        Game::Full | Game::Speed => starters!("cards.py", "Cards.java", "cards.rkt"),
        Game::Mastermind => starters!("mastermind.py", "Mastermind.java", "mastermind.rkt"),
    };
    let map = Board::classic().to_string();
    // The formatter cannot read Java's blocks of text.
    let source = by_language[language as usize].replace("\"THE_MAP\"", "\"\"\"\nTHE_MAP\"\"\"");
    (source.replace("THE_MAP", map.trim_end()))
        .replace("GAME", if matches!(game, Game::Full) { "full" } else { "speed" })
}

/// By which a submission is known to be an untouched starter.
pub fn likenesses() -> Vec<String> {
    let mut all = Vec::from_iter(likeness_of(EXAMPLE, "bot.py".as_ref()));
    for (language, name) in
        [(Language::Python, "bot.py"), (Language::Java, "Bot.java"), (Language::Racket, "bot.rkt")]
    {
        let kinds = Game::value_variants().iter().map(|&game| (game, false)).chain([(Game::Race, true)]);
        all.extend(
            kinds.filter_map(|(game, is_tcp)| likeness_of(&source(game, language, is_tcp), name.as_ref())),
        );
    }
    all
}

impl Starter {
    pub fn run(self) -> Result<()> {
        if self.tcp && !matches!(self.game, Game::Race) {
            return Err(super::wrong_call("only the race has a starter for --tcp"));
        }
        let source = source(self.game, self.language, self.tcp);
        let Some(path) = &self.out else {
            say!("{}", source.trim_end());
            return Ok(());
        };
        deduce_files::save_keeping(path, &source).map(super::paths::note_kept)
    }
}
