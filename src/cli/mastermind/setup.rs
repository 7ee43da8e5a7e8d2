//! The flags that describe a board, shared by every Mastermind command.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::count;
use deduce_mastermind::{Board, Code, CodeError, Palette, ReplyKind, Rules, Variant};

use super::spelling;
use crate::cli::wrong_call;
use crate::terminal::input::Input;

const USUAL_COLORS: usize = 6;
const USUAL_PEGS: usize = 4;

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct Setup {
    /// Colours in play, 1 to 10 [default: 6]
    #[arg(long, visible_alias = "colours", value_name = "N")]
    colors: Option<usize>,
    /// Pegs in a code, 1 to 8 [default: 4]
    #[arg(long, value_name = "N")]
    pegs: Option<usize>,
    /// No colour twice in a secret or a guess
    #[arg(long)]
    no_repeats: bool,
    /// The kind of reply: counts (1,2), only the black pegs (1), or a mark for each peg (BW--) [default: counts]
    #[arg(long, value_name = "counts|black|positions")]
    replies: Option<ReplyKind>,
    /// Every guess has to fit all earlier replies
    #[arg(long)]
    hard: bool,
    /// With --no-repeats: a guess may repeat a colour, and the secret does not
    #[arg(long, requires = "no_repeats", conflicts_with = "hard")]
    free_guesses: bool,
    /// The colours of your own set, such as white,black,red,green,blue,yellow. black=k also chooses its letter
    #[arg(long, value_name = "NAMES")]
    palette: Option<Palette>,
    /// Digits count from 0, in what you type and what is printed. Otherwise 1 is the first colour and 0 the tenth
    #[arg(long)]
    from_zero: bool,
}

impl Setup {
    pub fn is_given(&self) -> bool {
        self.colors.is_some()
            || self.pegs.is_some()
            || self.no_repeats
            || self.palette.is_some()
            || !self.variant().is_classic()
    }

    fn variant(&self) -> Variant {
        Variant {
            replies: self.replies.unwrap_or_default(),
            hard: self.hard,
            free_guesses: self.free_guesses,
        }
    }

    /// Whether the codes, and not a flag, gave `board` more colours than usual.
    pub fn grew(&self, board: Board) -> bool {
        !self.gives_colors() && board.colors() > USUAL_COLORS
    }

    pub fn gives_colors(&self) -> bool {
        self.colors.is_some() || self.palette.is_some()
    }

    pub fn palette(&self) -> Palette {
        let palette = self.palette.clone().unwrap_or_default();
        if self.from_zero { palette.counting_from_zero() } else { palette }
    }

    /// The rules that the flags alone give.
    pub fn rules(&self) -> Result<Rules> {
        Ok(self.read(&[])?.0)
    }

    /// The same, where `usual` has the size that they leave open.
    pub fn rules_or(&self, usual: Board) -> Result<Rules> {
        let named = self.palette.as_ref().map(|palette| palette.names().len());
        self.sized(self.pegs.unwrap_or(usual.pegs()), self.colors.or(named).unwrap_or(usual.colors()))
            .map_err(wrong_call)
    }

    /// Reads codes of any size.
    pub fn codes(&self, texts: &[&str]) -> Result<Vec<Code>> {
        let palette = self.palette();
        texts
            .iter()
            .map(|text| palette.read_any(text).map_err(|error| self.refusal(text, texts, &error)))
            .collect()
    }

    /// Reads guesses, and the rules that the flags give. A size that they leave open grows to fit the codes.
    pub fn read(&self, texts: &[&str]) -> Result<(Rules, Vec<Code>)> {
        let codes = self.codes(texts)?;
        let highest =
            codes.iter().flat_map(|code| code.colors()).max().map_or(0, |color| usize::from(color) + 1);
        let usual = self.palette.as_ref().map_or(USUAL_COLORS.max(highest), |palette| palette.names().len());
        let pegs = self.pegs.or(codes.first().map(|code| code.pegs())).unwrap_or(USUAL_PEGS);
        let rules = self.sized(pegs, self.colors.unwrap_or(usual)).map_err(wrong_call)?;
        let board = rules.board();
        for (text, &code) in texts.iter().zip(&codes) {
            rules.guesses().check(code).map_err(|error| self.refusal(text, texts, &error))?;
        }
        if self.grew(board) && spelling::has_zero_for_ten(&texts.concat(), &self.palette()) {
            note!(
                "0 was read as the tenth colour, which makes it {board}. If your colours count from 0, add --from-zero."
            );
        }
        Ok((rules, codes))
    }

    /// Refuses a secret that repeats a colour, where only guesses may.
    pub fn check_secret(&self, rules: Rules, secret: Code, text: &str) -> Result<()> {
        rules.board().check(secret).map_err(|error| self.refusal(text, &[text], &error))
    }

    /// Reads guesses for rules that are given otherwise, and that the flags must not contradict.
    pub fn read_for(&self, rules: Rules, texts: &[&str]) -> Result<Vec<Code>> {
        let (board, variant) = (rules.board(), rules.variant());
        let agrees = self.pegs.is_none_or(|pegs| pegs == board.pegs())
            && self.colors.is_none_or(|colors| colors == board.colors())
            && !(self.no_repeats && board.repeats())
            && self.replies.is_none_or(|replies| replies == variant.replies)
            && (variant.hard || !self.hard)
            && (variant.free_guesses || !self.free_guesses)
            && self.palette().names().len() >= board.colors();
        if !agrees {
            return Err(wrong_call("your flags give a different size or different rules; leave them out"));
        }
        let palette = self.palette();
        texts
            .iter()
            .map(|text| {
                palette.read(text, rules.guesses()).map_err(|error| self.refusal(text, texts, &error))
            })
            .collect()
    }

    fn refusal(&self, text: &str, all_texts: &[&str], error: &CodeError) -> anyhow::Error {
        let palette = self.palette();
        let mut message = format!("in the code {text:?}: {error}");
        if matches!(error, CodeError::Unknown(_) | CodeError::Ambiguous(_) | CodeError::Size(_)) {
            message += &format!("; type names, initials or digits, from {}", palette.names().join(", "));
        }
        if let Some(advice) =
            spelling::advice(all_texts, error, &palette, self.colors.unwrap_or(USUAL_COLORS))
        {
            message += &format!("\n{advice}");
        }
        wrong_call(message)
    }

    /// Refuses more colours than the palette names.
    pub fn sized(&self, pegs: usize, colors: usize) -> Result<Rules, String> {
        let board = Board::new(pegs, colors, !self.no_repeats).map_err(|error| error.to_string())?;
        match self.palette().names().len() {
            named if named < colors => {
                Err(format!("--palette names only {}, not {colors}", count(named, "colour")))
            }
            _ => Rules::new(board, self.variant()).map_err(|error| error.to_string()),
        }
    }

    /// Asks for the colours, then the pegs.
    pub fn ask(&self, input: &mut Input) -> Result<Option<Rules>> {
        let mut number = |what: &str, most: usize, usual: usize| {
            let usual = usual.min(most);
            input.choose(&format!("How many {what}? (1-{most}, Enter for {usual})"), |answer| {
                match answer.parse() {
                    Ok(number) if (1..=most).contains(&number) => Ok(number),
                    _ if answer.is_empty() => Ok(usual),
                    _ => Err(format!("Type a number from 1 to {most}, or press Enter for {usual}.")),
                }
            })
        };
        let Some(colors) = number("colours", self.palette().names().len(), USUAL_COLORS)? else {
            return Ok(None);
        };
        let most = deduce_mastermind::MAX_PEGS.min(if self.no_repeats { colors } else { usize::MAX });
        number("pegs", most, USUAL_PEGS)?.map(|pegs| self.sized(pegs, colors).map_err(wrong_call)).transpose()
    }
}
