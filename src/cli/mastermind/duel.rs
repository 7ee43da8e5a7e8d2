//! Two people at one terminal, who take turns to hide a code and to break it.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::count;
use deduce_mastermind::{Board, Code, Game, Palette};

use super::round::Round;
use super::setup::Setup;
use crate::output::{BOLD, paint};
use crate::terminal::input::Input;
use crate::terminal::pegs;

#[derive(Args)]
pub struct Duel {
    /// The first codemaker
    #[arg(default_value = "Player 1", value_parser = read_name)]
    first: String,
    /// The first codebreaker
    #[arg(default_value = "Player 2", value_parser = read_name)]
    second: String,
    #[command(flatten)]
    setup: Setup,
}

fn read_name(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.trim().is_empty() && !text.contains(char::is_control);
    is_plain
        .then(|| text.trim().into())
        .ok_or("a name needs at least one letter, and can't have control characters")
}

/// A refusal does not quote the code, as the rival is looking on.
fn ask_for_secret(input: &mut Input, hider: &str, board: Board, palette: &Palette) -> Result<Option<Code>> {
    say!("\n{}", pegs::legend(palette, board));
    while let Some(text) = input.ask_unseen(&format!("{hider}, type your code. It is not shown:"))? {
        if let Ok(secret) = palette.read(&text, board) {
            return Ok(Some(secret));
        }
        let repeats = if board.repeats() { "" } else { ", all different" };
        tell!("That isn't a code. Type {} from those above{repeats}.", count(board.pegs(), "colour"));
    }
    Ok(None)
}

impl Duel {
    pub fn run(self) -> Result<()> {
        let mut input = Input::new();
        let rules =
            if self.setup.is_given() { Some(self.setup.rules()?) } else { self.setup.ask(&mut input)? };
        let Some(rules) = rules else { return Ok(()) };
        let palette = self.setup.palette();
        let names = [&self.first, &self.second];
        let mut scores = [0; 2];
        tell!(
            "The codemaker scores a point for each guess, or {} if the code isn't cracked. Type quit to stop.",
            rules.unbroken_code_points()
        );
        for (number, hider) in [0, 1].into_iter().cycle().enumerate() {
            let Some(secret) = ask_for_secret(&mut input, names[hider], rules.board(), &palette)? else {
                break;
            };
            say!("{}, crack the code.", names[1 - hider]);
            let game = Game::new(rules, secret, Some(rules.usual_turns()))?;
            let mut round = Round { game, palette: &palette, input: &mut input };
            if !round.play(number == 0)? {
                break;
            }
            scores[hider] += round.game.hider_points();
            say!("{}", paint(BOLD, format_args!("{} {}, {} {}", names[0], scores[0], names[1], scores[1])));
        }
        tell!("Thanks for playing!");
        Ok(())
    }
}
