//! `--turns`: how many guesses a game allows.

use std::str::FromStr;

/// `None` for no limit.
#[derive(Clone, Copy)]
pub struct Turns(pub Option<usize>);

impl FromStr for Turns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(turns @ 1..) => Ok(Self(Some(turns))),
            _ if text.eq_ignore_ascii_case("unlimited") => Ok(Self(None)),
            _ => Err("give a number from 1 up, or unlimited"),
        }
    }
}
