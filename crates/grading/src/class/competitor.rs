//! A player as a command line names it.

use std::io;

use deduce_referee::Program;
use deduce_words::printable;

use super::LONGEST_NAME;

/// A player as it is entered. `T` is a game's kind of built-in player.
#[derive(Clone)]
pub struct Competitor<T> {
    /// Safe to show.
    pub name: String,
    /// Who plays under that name.
    pub kind: CompetitorKind<T>,
}

/// Where a player runs.
#[derive(Clone)]
pub enum CompetitorKind<T> {
    /// In this process.
    BuiltIn(T),
    /// In processes of its own.
    Program(Program),
    /// In a class: whatever program each submission has.
    Detect,
}

/// Reads `exec:COMMAND` or `stdio:COMMAND`, and gives `None` for anything else.
pub fn program(text: &str) -> Option<io::Result<Program>> {
    text.strip_prefix("exec:").map(Program::new).or_else(|| text.strip_prefix("stdio:").map(Program::stdio))
}

impl<T> Competitor<T> {
    /// Reads `PLAYER` or `NAME=PLAYER`. `built_in` gives a player and its own name, or the reason why there is none.
    pub fn read(text: &str, built_in: impl Fn(&str) -> Result<(T, String), String>) -> Result<Self, String> {
        let (given, player) = match text.split_once('=').filter(|_| program(text).is_none()) {
            Some(("", _)) => return Err("a name is missing before the =".into()),
            Some((name, player)) => (Some(name), player),
            None => (None, text),
        };
        let (kind, own_name) = match program(player) {
            Some(program) => {
                (CompetitorKind::Program(program.map_err(|error| error.to_string())?), player.into())
            }
            None if player == "detect" => (CompetitorKind::Detect, player.into()),
            None => built_in(player).map(|(kind, name)| (CompetitorKind::BuiltIn(kind), name))?,
        };
        Ok(Self { name: printable(given.unwrap_or(&own_name), LONGEST_NAME), kind })
    }
}
