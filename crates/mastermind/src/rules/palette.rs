//! The names of the colours, and reading a code as a person types it.

use std::str::FromStr;

use deduce_words::Phrase;

use crate::rules::code::{color_of, digit_of};
use crate::{Board, Code, CodeError, MAX_COLORS};

const DEFAULT: &str = "red,orange,yellow,green,blue,purple,white,cyan,magenta,tan";
const LONGEST_NAME: usize = 20;
/// What people type for a hole that is left empty.
const BLANKS: [&str; 5] = ["_", "-", "blank", "empty", "hole"];

/// What is inside a list as programs print it, such as `[1, 2]`.
pub(crate) fn without_brackets(text: &str) -> &str {
    let text = text.trim();
    let inside = |[open, close]: [char; 2]| text.strip_prefix(open)?.strip_suffix(close);
    [['[', ']'], ['(', ')'], ['{', '}']].into_iter().find_map(inside).map_or(text, str::trim)
}

/// The names of the colours, in order.
///
/// ```
/// use deduce_mastermind::Palette;
///
/// let palette: Palette = "white,black,pink".parse()?;
/// assert_eq!(palette.read_any("pink, white")?, palette.read_any("PW")?);
/// assert_eq!(palette.read_any("pink, white")?.to_string(), "31");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    names: Vec<String>,
    /// By colour, the letter that stands for it, in lowercase. Almost always there is one.
    letters: Vec<Option<char>>,
    from_zero: bool,
}

/// A list of names that cannot be a palette.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum PaletteError {
    Size(usize),
    Name(String),
    Twice(String),
}

impl PaletteError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Size(found) => crate::BoardError::Colors(*found).phrase(),
            Self::Name(name) => {
                Phrase::new("refusal.color_name").text("name", name).number("most", LONGEST_NAME)
            }
            Self::Twice(name) => Phrase::new("refusal.color_named_twice").text("name", name),
        }
    }
}

impl Default for Palette {
    fn default() -> Self {
        DEFAULT.parse().expect("ten names")
    }
}

/// Reads names with commas between them. `black=k` also chooses the colour's letter.
impl FromStr for Palette {
    type Err = PaletteError;

    fn from_str(text: &str) -> Result<Self, PaletteError> {
        let (names, chosen): (Vec<String>, Vec<Option<char>>) = text.split(',').map(name_and_letter).unzip();
        for (index, name) in names.iter().take(MAX_COLORS).enumerate() {
            let is_word =
                name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || c == '-');
            if !is_word || name.chars().count() > LONGEST_NAME {
                return Err(PaletteError::Name(name.clone()));
            } else if names[..index].contains(name) {
                return Err(PaletteError::Twice(name.clone()));
            } else if let Some(letter) =
                chosen[index].filter(|&letter| chosen[..index].contains(&Some(letter)))
            {
                return Err(PaletteError::Twice(letter.into()));
            }
        }
        if names.len() > MAX_COLORS {
            Err(PaletteError::Size(names.len()))
        } else {
            Ok(Self { letters: distinct_letters(&names, chosen), names, from_zero: false })
        }
    }
}

fn name_and_letter(entry: &str) -> (String, Option<char>) {
    let entry = entry.trim().to_lowercase();
    let chosen =
        entry.split_once('=').and_then(|(name, letter)| Some((name.trim(), letter.trim().parse().ok()?)));
    match chosen.filter(|(_, letter): &(_, char)| letter.is_alphabetic()) {
        Some((name, letter)) => (name.into(), Some(letter)),
        None => (entry, None),
    }
}

/// Gives each colour without a chosen letter its initial. An initial that colours share stands for none of them, so
/// that it is never misread, and they get other letters: `k` for black, as printers do, or else one of their names.
fn distinct_letters(names: &[String], mut letters: Vec<Option<char>>) -> Vec<Option<char>> {
    let initials: Vec<_> =
        names.iter().zip(&letters).map(|(name, chosen)| chosen.or(name.chars().next())).collect();
    for (letter, initial) in letters.iter_mut().zip(&initials) {
        *letter =
            letter.or(initial.filter(|_| initials.iter().filter(|&other| other == initial).count() == 1));
    }
    for (color, name) in names.iter().enumerate() {
        let is_taken = |letter: &char| letters.contains(&Some(*letter));
        // With `e` as a letter, `re` would be two pegs, and no longer the start of red.
        let spells_a_start = |letter: char| {
            names.iter().any(|name| name.chars().find(|other| !is_taken(other)) == Some(letter))
        };
        let is_free = |letter: &char| {
            letter.is_alphabetic()
                && !is_taken(letter)
                && !initials.contains(&Some(*letter))
                && !spells_a_start(*letter)
        };
        let is_own = |letter: &char| {
            !names.iter().any(|other| {
                other != name
                    && other.starts_with(name.chars().next().unwrap_or_default())
                    && other.contains(*letter)
            })
        };
        let wishes = (name == "black").then_some('k').into_iter().chain(name.chars().filter(is_own));
        letters[color] =
            letters[color].or_else(|| wishes.chain(name.chars()).chain(('a'..='z').rev()).find(is_free));
    }
    letters
}

impl Palette {
    /// The names, in lowercase.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The same colours, with digits that count from 0. Otherwise they count from 1, and 0 is the tenth.
    pub fn counting_from_zero(self) -> Self {
        Self { from_zero: true, ..self }
    }

    /// The same colours, each with its digit for a name.
    pub fn named_by_digits(self) -> Self {
        Self { names: (0..self.names.len() as u8).map(|color| self.digit_of(color).into()).collect(), ..self }
    }

    /// Whether its first colour is the digit 0.
    pub fn counts_from_zero(&self) -> bool {
        self.from_zero
    }

    /// `code` in this palette's digits.
    pub fn digits(&self, code: Code) -> String {
        code.colors().map(|color| self.digit_of(color)).collect()
    }

    fn digit_of(&self, color: u8) -> char {
        if self.from_zero { char::from_digit(color.into(), 10).unwrap_or('?') } else { digit_of(color) }
    }

    fn color_of(&self, digit: char) -> Option<u8> {
        if self.from_zero { digit.to_digit(10).map(|color| color as u8) } else { color_of(digit) }
    }

    /// The character that stands for `color`: a letter of its own, mostly its initial.
    pub fn symbol(&self, color: u8) -> char {
        match self.letters.get(usize::from(color)).copied().flatten() {
            Some(letter) => letter.to_uppercase().next().unwrap_or(letter),
            None => self.digit_of(color),
        }
    }

    /// Reads a code for `board`.
    pub fn read(&self, text: &str, board: Board) -> Result<Code, CodeError> {
        // Where the pegs are all there, a last comma can be no blank.
        let without_last_comma = text.trim_end().strip_suffix(',').and_then(|text| self.read_any(text).ok());
        let complete = without_last_comma.filter(|code| code.pegs() == board.pegs());
        let code = complete.map_or_else(|| self.read_any(text), Ok).map_err(|error| match error {
            CodeError::Size(found) => CodeError::Length { found, wanted: board.pegs() },
            other => other,
        })?;
        board.check(code).map(|()| code)
    }

    /// Reads a code of any size: names, initials or digits in any letter case, with spaces or commas
    /// between them. Initials and digits need nothing between, and names may be cut short. It may be a list as
    /// programs print one: `[1, 5, 3, 2]` or `('red', 'blue')`.
    pub fn read_any(&self, text: &str) -> Result<Code, CodeError> {
        let text = without_brackets(text).to_lowercase().replace(['\'', '"'], "");
        let mut colors = Vec::new();
        for field in text.split(',') {
            if field.trim().is_empty() && text.contains(',') {
                return Err(CodeError::Blank { peg: colors.len() });
            }
            for word in field.split_whitespace() {
                match self.read_word(word) {
                    Err(_) if BLANKS.contains(&word) => return Err(CodeError::Blank { peg: colors.len() }),
                    read => colors.extend(read?),
                }
            }
        }
        Code::new(&colors)
    }

    /// A name, a run of initials and digits, or the start of a name, in that order.
    fn read_word(&self, word: &str) -> Result<Vec<u8>, CodeError> {
        if let Some(color) = self.names.iter().position(|name| name == word) {
            return Ok(vec![color as u8]);
        }
        let letters = word.chars().map(|c| {
            self.color_of(c).or(self.lettered(c)).map_or_else(|| self.starting_with(&c.to_string()), Ok)
        });
        letters.clone().collect::<Result<_, _>>().or_else(|letter_error| {
            // Initials with one odd letter among them are blamed on that, and any other word on the whole.
            let (known, length) = (letters.flatten().count(), word.chars().count());
            let is_run = known + 1 == length && known > 1;
            match self.starting_with(word) {
                Err(CodeError::Unknown(_)) if is_run || matches!(letter_error, CodeError::Ambiguous(_)) => {
                    Err(letter_error)
                }
                prefix => Ok(vec![prefix?]),
            }
        })
    }

    fn lettered(&self, letter: char) -> Option<u8> {
        self.letters.iter().position(|&own| own == Some(letter)).map(|color| color as u8)
    }

    fn starting_with(&self, prefix: &str) -> Result<u8, CodeError> {
        let mut colors = (0..).zip(&self.names).filter(|(_, name)| name.starts_with(prefix));
        let quoted = || prefix.chars().take(LONGEST_NAME + 1).collect();
        match (colors.next(), colors.next()) {
            (Some((color, _)), None) => Ok(color),
            (Some(_), Some(_)) => Err(CodeError::Ambiguous(quoted())),
            (None, _) => Err(CodeError::Unknown(quoted())),
        }
    }
}
