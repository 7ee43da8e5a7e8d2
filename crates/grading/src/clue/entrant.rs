//! Who can play in a tournament.

use std::fmt;
use std::sync::Arc;

use deduce_clue::{Bot, BotKind, Rng};
use deduce_referee::Program;
use deduce_words::printable;

const LONGEST_NAME: usize = 200;

/// A player in a tournament.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(super) name: String,
    pub(super) player: Mover,
}

#[derive(Clone, Debug)]
pub(super) enum Mover {
    BuiltIn(BotKind),
    Own(BotMaker),
    Program(Program),
}

type Make = dyn Fn(Rng) -> Box<dyn Bot> + Send + Sync;

#[derive(Clone)]
pub(super) struct BotMaker(pub(super) Arc<Make>);

impl fmt::Debug for BotMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BotMaker")
    }
}

impl Entrant {
    /// A bot that plays inside this process.
    pub fn built_in(kind: BotKind) -> Self {
        Self { name: kind.to_string(), player: Mover::BuiltIn(kind) }
    }

    /// A program in a process of its own.
    pub fn program(name: &str, program: Program) -> Self {
        Self { name: printable(name, LONGEST_NAME), player: Mover::Program(program) }
    }

    /// A bot of your own. `make` gives a fresh one for each game, and is handed that seat's random numbers.
    pub fn bot(name: &str, make: impl Fn(Rng) -> Box<dyn Bot> + Send + Sync + 'static) -> Self {
        Self { name: printable(name, LONGEST_NAME), player: Mover::Own(BotMaker(Arc::new(make))) }
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Self {
        Self { name: printable(name, LONGEST_NAME), ..self }
    }
}
