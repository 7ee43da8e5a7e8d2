//! Who can play in a tournament.

use std::fmt;
use std::sync::Arc;

use deduce_clue::{Bot, BotKind, Rng};
use deduce_play::printable;
use deduce_referee::Program;

const LONGEST_NAME: usize = 200;

/// A player in a tournament.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(super) name: String,
    pub(super) player: Player,
}

#[derive(Clone, Debug)]
pub(super) enum Player {
    BuiltIn(BotKind),
    Own(BotMaker),
    Program(Program),
}

type Make = dyn Fn(Rng) -> Box<dyn Bot> + Send + Sync;

#[derive(Clone)]
pub(super) struct BotMaker(pub(super) Arc<Make>);

// An `Entrant` was released as unwind safe, and any state in the function is its caller's own.
impl std::panic::UnwindSafe for BotMaker {}
impl std::panic::RefUnwindSafe for BotMaker {}

impl fmt::Debug for BotMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BotMaker")
    }
}

impl Entrant {
    /// A bot that plays inside this process.
    pub fn built_in(kind: BotKind) -> Self {
        Self { name: kind.to_string(), player: Player::BuiltIn(kind) }
    }

    /// A program in a process of its own.
    pub fn program(name: &str, program: Program) -> Self {
        Self { name: printable(name, LONGEST_NAME), player: Player::Program(program) }
    }

    /// A bot of your own. `make` gives a fresh one for each game, and is handed that seat's random numbers.
    ///
    /// ```
    /// use deduce_clue::{Action, Board, Bot, Prompt, View};
    /// # use deduce_grading::clue::{Arena, Entrant};
    ///
    /// struct Hasty;
    ///
    /// impl Bot for Hasty {
    ///     fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
    ///         view.choices(prompt)[0]
    ///     }
    /// }
    ///
    /// let hasty = Entrant::bot("hasty", |_| Box::new(Hasty));
    /// let standings = Arena::new(Board::classic(), 7, 60).run(&[hasty], &mut |_| Ok(()))?;
    /// assert!(standings[0].forfeits.is_empty() && standings[0].wins < 10);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn bot(name: &str, make: impl Fn(Rng) -> Box<dyn Bot> + Send + Sync + 'static) -> Self {
        Self { name: printable(name, LONGEST_NAME), player: Player::Own(BotMaker(Arc::new(make))) }
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Self {
        Self { name: printable(name, LONGEST_NAME), ..self }
    }
}
