//! Answering with codes written the way that the question wrote them.

use deduce_mastermind::{Code, Palette};

use crate::terminal::pegs;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Notation {
    Digits,
    Letters,
    #[default]
    Names,
}

impl Notation {
    /// That of the last of some codes or rows, as they were typed.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        let Some(code) = texts.last().and_then(|text| text.as_ref().split('=').next()) else {
            return Self::Names;
        };
        let words: Vec<&str> =
            code.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect();
        if !code.contains(char::is_alphabetic) {
            Self::Digits
        } else if words.len() == 1 || words.iter().all(|word| word.chars().count() == 1) {
            Self::Letters
        } else {
            Self::Names
        }
    }

    /// The palette whose names a sentence is to use.
    pub fn for_sentences(self, palette: &Palette) -> Palette {
        if self == Self::Digits { palette.clone().named_by_digits() } else { palette.clone() }
    }

    /// As one word, for lists.
    pub fn short(self, palette: &Palette, code: Code) -> String {
        if self == Self::Digits { palette.digits(code) } else { pegs::symbols(palette, code) }
    }

    /// In this notation, and then in the other two.
    pub fn in_full(self, palette: &Palette, code: Code) -> String {
        let (digits, letters, names) =
            (palette.digits(code), pegs::symbols(palette, code), pegs::code(palette, code));
        match self {
            Self::Digits => format!("{digits} ({names}, or {letters})"),
            Self::Letters => format!("{letters} ({names}, or {digits})"),
            Self::Names => format!("{names} ({letters}, or {digits})"),
        }
    }
}
