//! `deduce clue` and its subcommands, with the flags that they share.

mod announcer;
mod arena;
mod coach;
mod compare;
mod conditions;
mod moves;
mod notepad;
mod play;
mod replay;
mod serve;
mod test_bot;

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use deduce_clue::{Board, BotKind, Variant};

use super::Timeout;
use super::map::Map;
use super::quantity::seconds;

#[derive(Subcommand)]
pub enum Clue {
    /// Connect to a server and race to visit every room
    Play(play::Play),
    /// Referee room races over TCP
    Serve(serve::Serve),
    /// Watch our client race five built-in players on this machine
    Demo(serve::Demo),
    /// Run a tournament between built-in bots and your own programs
    Arena(arena::Arena),
    /// Find out whether one player is really better than another, given the same luck
    Compare(compare::Compare),
    /// Test your program in tricky positions
    TestBot(test_bot::TestBot),
    /// Show a game of a log on the board, or check them all
    Replay(replay::Replay),
    /// Show what a notepad proves, the exact odds of everything else, and what to do next
    Notepad(notepad::Read),
    /// Make puzzles: work out what's in the envelope from your hand and a few turns
    Puzzle(super::puzzles::Puzzles),
    /// Review how one player did in a logged game
    Review(coach::Review),
    /// Play Speed Clue as a client of the contest's protocol
    Speed(play::Speed),
    /// Print the default map
    Map,
    /// List every legal destination
    Moves(moves::List),
    /// Check one move: exit 0 if it is legal, else 1 and the reason
    Check(moves::Check),
}

impl Clue {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Demo(command) => command.run(),
            Self::Arena(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::TestBot(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Notepad(command) => command.run(),
            Self::Puzzle(flags) => coach::puzzles(&flags),
            Self::Review(command) => command.run(),
            Self::Speed(command) => command.run(),
            Self::Map => {
                say!("{}", Board::classic().to_string().trim_end());
                Ok(())
            }
            Self::Moves(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Pace {
    /// Seconds that each move is shown for [default: 0.4 on a terminal, else 0]
    #[arg(long, value_name = "SECS", value_parser = |text: &str| seconds(text, 0.0))]
    pace: Option<Duration>,
}

impl Pace {
    fn get(&self) -> Duration {
        self.pace.unwrap_or(Duration::from_millis(if crate::output::is_screen() { 400 } else { 0 }))
    }
}

fn bot_name(variant: Variant) -> impl TypedValueParser<Value = BotKind> {
    let names = PossibleValuesParser::new(
        BotKind::ALL.iter().filter(|kind| kind.plays(variant)).map(|kind| kind.name()),
    );
    names.try_map(|name| BotKind::named(&name).ok_or("no such bot"))
}

fn variant() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| Variant::named(&name).ok_or("no such game"))
}

fn game_count() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}
