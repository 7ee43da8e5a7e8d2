//! `deduce mastermind` and its subcommands.

mod arena;
mod coach;
mod dialogue;
mod duel;
mod hint;
mod lengths;
mod name;
mod notation;
mod optimize;
mod out;
mod play;
mod player;
mod proof;
mod rank;
mod review;
mod round;
mod rows;
mod setup;
mod show;
mod solve;
mod spelling;
mod strategy;
mod test_bot;
mod turns;
mod verify;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::json;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Mastermind {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Two people take turns as codemaker and codebreaker
    Duel(duel::Duel),
    /// Print the reply that a guess gets
    Score(Score),
    /// Think of a code, and the program guesses it
    Solve(solve::Solve),
    /// The best next guess in a game played elsewhere
    Hint(hint::Hint),
    /// Explain what some guesses and replies tell you, step by step
    Explain(coach::Explain),
    /// Make puzzles: work out the code from a few rows
    Puzzle(coach::Make),
    /// Grade each guess of a finished game
    Review(review::Review),
    /// Play every secret with a strategy, and count the guesses
    Strategy(strategy::Build),
    /// Rank the possible guesses by how well they do with perfect play
    Rank(rank::Rank),
    /// Check a proof that a strategy is optimal
    Check(proof::Check),
    /// Replay a saved strategy against every secret
    Verify(verify::Verify),
    /// Draw a saved strategy as a tree, in text or for Graphviz
    Show(show::Show),
    /// Grade strategies and your own solvers on the same secrets
    Arena(arena::Arena),
    /// Test your solver on tricky secrets
    TestBot(test_bot::TestBot),
}

impl Mastermind {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => self.play.run(),
            Some(Command::Duel(command)) => command.run(),
            Some(Command::Score(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Hint(command)) => command.run(),
            Some(Command::Explain(command)) => command.run(),
            Some(Command::Puzzle(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Strategy(command)) => command.run(),
            Some(Command::Rank(command)) => command.run(),
            Some(Command::Check(command)) => command.run(),
            Some(Command::Verify(command)) => command.run(),
            Some(Command::Show(command)) => command.run(),
            Some(Command::Arena(command)) => command.run(),
            Some(Command::TestBot(command)) => command.run(),
        }
    }
}

#[derive(Args)]
struct Score {
    /// The hidden code, such as 1234, royg or red,orange,yellow,green
    secret: String,
    /// A code of the same length
    guess: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: setup::Setup,
}

impl Score {
    fn run(self) -> Result<()> {
        let texts = [self.secret.as_str(), &self.guess];
        let codes = self.setup.codes(&texts)?;
        let secret = codes[0];
        let guess = codes[1];
        if secret.pegs() != guess.pegs() {
            return Err(super::wrong_call(format!(
                "the codes must be equally long, and have {} and {} pegs",
                secret.pegs(),
                guess.pegs()
            )));
        }
        let (rules, _) = self.setup.read(&texts)?;
        self.setup.check_secret(rules, secret, &self.secret)?;
        let reply = rules.reply(secret, guess);
        match self.json {
            true => say!("{}", json!(deduce_answers::mastermind::ReplyJson::of(reply))),
            false => say!("{reply}"),
        }
        Ok(())
    }
}
