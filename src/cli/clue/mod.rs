//! `deduce clue` and its subcommands, with the flags that they share.

mod announcer;
mod arena;
mod log;
mod moves;
mod notepad;
mod play;
mod replay;
mod results;
mod serve;
mod test_bot;

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use deduce_clue::{BotKind, Variant};

use super::map::Map;

#[derive(Subcommand)]
pub enum Clue {
    /// Connect to a server and race to visit every room
    Play(play::Play),
    /// Referee room races over TCP
    Serve(serve::Serve),
    /// Watch our client race five sensible players over a loopback connection
    Demo(serve::Demo),
    /// Run a tournament between built-in bots and your own programs
    Arena(arena::Arena),
    /// Tell whether one player is really better than another, on paired games
    Compare(arena::Compare),
    /// Take your program through the awkward positions
    TestBot(test_bot::TestBot),
    /// Check a log's games, and show one on the board
    Replay(replay::Replay),
    /// What a notepad's entries prove, the exact odds of the rest, and advice
    Notepad(notepad::Read),
    /// Play Speed Clue as a client of the contest's protocol
    Speed(play::Speed),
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
            Self::Speed(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Timeout {
    /// Seconds that a program has for each reply
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = |text: &str| seconds(text, 0.001))]
    timeout: Duration,
}

#[derive(Args)]
struct Pace {
    /// Seconds that each move is shown for [default: 0.4 on a terminal, else 0]
    #[arg(long, value_name = "SECS", value_parser = |text: &str| seconds(text, 0.0))]
    pace: Option<Duration>,
}

impl Pace {
    fn get(&self) -> Duration {
        self.pace.unwrap_or(Duration::from_millis(if crate::terminal::is_screen() { 400 } else { 0 }))
    }
}

fn seconds(text: &str, least: f64) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (least..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("give a number of seconds from {least} to 86400"))
}

fn bot_name(variant: Variant) -> impl TypedValueParser<Value = BotKind> {
    let names = PossibleValuesParser::new(
        BotKind::ALL.iter().filter(|kind| kind.plays(variant)).map(|kind| kind.name()),
    );
    names.try_map(|name| BotKind::named(&name).ok_or("no such bot"))
}

fn game_count() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}
