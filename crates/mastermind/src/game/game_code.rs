//! Game codes such as `4x6-K7QF2M`, which give everybody the same Mastermind secret.

use std::fmt;
use std::str::FromStr;

use deduce_words::Phrase;

use crate::{Board, BoardError, Code, CodeError, Game, MAX_COLORS, ReplyKind, Rules, Variant};

/// For no repeats, free guesses, black pegs, positions, hard and dodging.
const LETTERS: [char; 6] = ['n', 'f', 'b', 'p', 'h', 'd'];

/// Among those letters, it says that two check letters come before the seed.
const CHECKED: char = 'c';
/// None of them looks like another letter or digit.
const CHECK_LETTERS: &[u8; 19] = b"3479ACDEFHJKMNPRTWX";
/// The seed of a day's game is this, and then the date.
const DAILY: &str = "D";

/// Pegs, `x`, colours, a letter for each other rule, a dash, and the seed in base 36. A secret that a person chose
/// adds a dash and its shift. Each game is written in one way.
///
/// ```
/// let code: deduce_mastermind::GameCode = "4x6-7".parse()?;
/// assert_eq!(code.game(Some(10))?.secret().to_string(), "1354");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameCode {
    /// Those of the game.
    pub rules: Rules,
    /// Whether the codemaker dodges. The seed then only tells one game from another.
    pub dodges: bool,
    /// The secret is the first of this seed, shifted.
    pub seed: u64,
    /// Its digits, in the base of the number of colours, are added to the pegs, the lowest to the first.
    shift: u64,
}

impl GameCode {
    /// The code of a chosen secret. With a random `seed` the secret cannot be read off it, though any
    /// program can work it out.
    pub fn hiding(rules: Rules, secret: Code, seed: u64) -> Result<Self, CodeError> {
        let board = rules.secrets;
        board.check(secret)?;
        let colors = board.colors() as u64;
        let pairs: Vec<(u8, u8)> = secret.colors().zip(board.secret(seed, 0).colors()).collect();
        let step = |&(chosen, drawn): &(u8, u8)| (colors + u64::from(chosen) - u64::from(drawn)) % colors;
        Ok(Self {
            rules,
            dodges: false,
            seed,
            shift: pairs.iter().rev().fold(0, |shift, pair| shift * colors + step(pair)),
        })
    }

    /// The game that everybody gets on a `date`, such as 20261231. Other rules have another secret.
    pub fn daily(rules: Rules, dodges: bool, date: u32) -> Self {
        let day =
            u64::from_str_radix(&format!("{DAILY}{:08}", date % 100_000_000), 36).expect("nine digits fit");
        let code = Self { rules, dodges, seed: day, shift: 0 };
        let size = (rules.pegs() * (MAX_COLORS + 1) + rules.secrets.colors()) as u64;
        let way =
            code.letters_that_apply().into_iter().fold(size, |way, applies| 2 * way + u64::from(applies));
        if code.size() == "4x6" { code } else { Self { seed: day * 36u64.pow(3) + way, ..code } }
    }

    /// The spelling to pass on: if it is cut short it is refused, and nearly always if it is mistyped.
    pub fn with_check(self) -> String {
        let (size, numbers) = (self.size(), self.numbers());
        // The count is prime, so any one wrong character changes the sum, unless by a multiple of it.
        let sum = format!("{size}{numbers}")
            .bytes()
            .fold(0, |sum, byte| (2 * sum + usize::from(byte)) % CHECK_LETTERS.len());
        let [length, sum] =
            [numbers.len() % CHECK_LETTERS.len(), sum].map(|at| char::from(CHECK_LETTERS[at]));
        format!("{size}{CHECKED}-{length}{sum}{numbers}")
    }

    fn letters_that_apply(self) -> [bool; LETTERS.len()] {
        let Variant { replies, hard, free_guesses } = self.rules.variant();
        let repeats = self.rules.secrets.repeats();
        [
            !repeats,
            free_guesses,
            replies == ReplyKind::Black,
            replies == ReplyKind::Positions,
            hard,
            self.dodges,
        ]
    }

    /// All before the first dash.
    fn size(self) -> String {
        let letters = LETTERS.into_iter().zip(self.letters_that_apply());
        let letters: String = letters.filter_map(|(letter, applies)| applies.then_some(letter)).collect();
        format!("{}x{}{letters}", self.rules.pegs(), self.rules.secrets.colors())
    }

    /// All after it.
    fn numbers(self) -> String {
        let seed = in_base_36(self.seed);
        if self.shift == 0 { seed } else { format!("{seed}-{}", in_base_36(self.shift)) }
    }

    /// Its game, with so many guesses.
    pub fn game(self, turns: Option<usize>) -> Result<Game, CodeError> {
        if self.dodges {
            Ok(Game::dodging(self.rules, turns))
        } else {
            Game::new(self.rules, self.secret()?, turns)
        }
    }

    /// Fails only if `rules` or `seed` was changed so that the secret repeats a colour where none may.
    pub fn secret(self) -> Result<Code, CodeError> {
        let colors = self.rules.secrets.colors() as u64;
        let shifted =
            |(peg, drawn): (u32, u8)| ((self.shift / colors.pow(peg) + u64::from(drawn)) % colors) as u8;
        let secret = Code::new(
            &(0..).zip(self.rules.secrets.secret(self.seed, 0).colors()).map(shifted).collect::<Vec<_>>(),
        )?;
        self.rules.secrets.check(secret).map(|_| secret)
    }
}

/// Text that is no game code.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum GameCodeError {
    Form,
    Size(BoardError),
    Mistyped,
}

impl GameCodeError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Form => Phrase::new("refusal.game_code_form"),
            Self::Size(cause) => Phrase::new("refusal.game_code_size").because(cause.phrase()),
            Self::Mistyped => Phrase::new("refusal.game_code_mistyped"),
        }
    }
}

/// Also takes a link to a game, and passes over punctuation and quotes around it.
impl FromStr for GameCode {
    type Err = GameCodeError;

    fn from_str(text: &str) -> Result<Self, GameCodeError> {
        let text = text.to_lowercase().replace('×', "x").replace(['–', '—'], "-");
        let after_last_slash =
            text.trim_matches(|c: char| !c.is_alphanumeric()).rsplit('/').next().unwrap_or("");
        if let Some((size, numbers)) = after_last_slash.split_once(&format!("{CHECKED}-"))
            && size.ends_with(|last: char| last.is_ascii_digit() || LETTERS.contains(&last))
            && !size.contains('-')
        {
            let code = format!("{size}-{}", numbers.get(2..).unwrap_or_default()).parse::<Self>();
            let is_whole = |code: &Self| code.with_check().eq_ignore_ascii_case(after_last_slash);
            return code.ok().filter(is_whole).ok_or(GameCodeError::Mistyped);
        }
        let read = || {
            let (size, numbers) = after_last_slash.split_once('-')?;
            let (seed, shift) = numbers.split_once('-').unwrap_or((numbers, "0"));
            let (pegs, rest) = size.split_once('x')?;
            let (colors, letters) = rest.split_at(rest.trim_end_matches(LETTERS).len());
            let board = Board::new(pegs.parse().ok()?, colors.parse().ok()?, !letters.contains('n'));
            Some((board, letters, u64::from_str_radix(seed, 36).ok()?, u64::from_str_radix(shift, 36).ok()?))
        };
        let (board, letters, seed, shift) = read().ok_or(GameCodeError::Form)?;
        let board = board.map_err(GameCodeError::Size)?;
        let replies = match (letters.contains('b'), letters.contains('p')) {
            (false, false) => ReplyKind::Counts,
            (true, false) => ReplyKind::Black,
            (false, true) => ReplyKind::Positions,
            (true, true) => return Err(GameCodeError::Mistyped),
        };
        let variant = Variant { replies, hard: letters.contains('h'), free_guesses: letters.contains('f') };
        let rules = Rules::new(board, variant).map_err(|_| GameCodeError::Mistyped)?;
        let code = Self { rules, dodges: letters.contains('d'), seed, shift };
        let is_in_range = shift < (board.colors() as u64).pow(board.pegs() as u32);
        if is_in_range && code.secret().is_ok() { Ok(code) } else { Err(GameCodeError::Mistyped) }
    }
}

fn in_base_36(number: u64) -> String {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let lowest_first: Vec<char> = rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    String::from_iter(lowest_first.into_iter().rev()).to_uppercase()
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.size(), self.numbers())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chosen_secret_comes_back_from_its_written_code() {
        for (pegs, colors, repeats) in [(1, 1, true), (4, 6, true), (5, 5, false), (8, 10, true)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            for seed in 0..200 {
                let secret = board.secret(seed, 1);
                let written = GameCode::hiding(Rules::classic(board), secret, seed).unwrap().to_string();
                assert_eq!(written.parse::<GameCode>().unwrap().secret().unwrap(), secret, "{written}");
            }
        }
    }

    #[test]
    fn a_checked_code_is_its_game_and_no_start_of_it_is_a_game() {
        let rules = Rules::classic(Board::new(4, 6, true).unwrap());
        for seed in (0..500).map(|number| number * number * 7919) {
            let hidden = GameCode::hiding(rules, rules.board().secret(seed, 1), seed).unwrap();
            for code in [hidden, GameCode { shift: 0, ..hidden }] {
                let written = code.with_check();
                assert_eq!(written.parse::<GameCode>().unwrap(), code);
                assert!(
                    (0..written.len()).all(|end| written[..end].parse::<GameCode>().is_err()),
                    "{written}"
                );
            }
        }
    }

    #[test]
    fn each_way_to_play_has_its_own_daily_secret_and_classic_keeps_its_code() {
        let daily = |size: &str, date| {
            GameCode::daily(format!("{size}-0").parse::<GameCode>().unwrap().rules, false, date)
        };
        assert_eq!(daily("4x6", 20261225).to_string(), "4x6-D20261225");
        let ends_alike = |date: &u32| {
            let [classic, hard, junior] =
                ["4x6", "4x6h", "3x6p"].map(|size| daily(size, *date).secret().unwrap().to_string());
            classic == hard || classic.ends_with(&junior)
        };
        assert!((20270101..=20270131).filter(ends_alike).count() <= 1);
    }

    #[test]
    fn a_shift_that_gives_no_secret_is_refused() {
        // The first makes both pegs the same colour, and the second is 6 to the power of 4.
        for text in ["2x2n-7-1", "4x6-7-100"] {
            assert!(matches!(text.parse::<GameCode>(), Err(GameCodeError::Mistyped)), "{text}");
        }
    }
}
