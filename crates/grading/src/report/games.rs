//! All that settles the games of a report but their seed. One row can be replaced only by a run of the same games.

use std::fmt;

use deduce_answers::english::{count, join};
use deduce_mastermind::{Board, ReplyKind, Rules, Variant};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The games that each entrant of a report played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Games {
    /// What was played.
    #[serde(flatten)]
    pub setting: GameSetting,
    /// How many were played, or which one alone.
    #[serde(flatten)]
    pub extent: Extent,
    /// The players whose results are the marks 0 and 100.
    pub marks: Vec<String>,
    /// How many of the 100 are for the drills.
    #[serde(default)]
    pub legal_share: u8,
}

/// What was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the fields are the keys in `docs/storage.md`")]
pub enum GameSetting {
    Clue {
        game: String,
        gauntlet: bool,
        rivals: Vec<String>,
        map: String,
    },
    Mastermind {
        #[serde(flatten)]
        rules: Rules,
        turns: usize,
    },
}

/// How much was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    /// So many games.
    Games(u64),
    /// The game of this number alone.
    Only(u64),
}

/// Version 1 had a space between names, and so could not tell "a b" from "a" and "b". Neither do later ones.
fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().flat_map(str::split_whitespace).map(str::to_owned).collect()
}

impl GameSetting {
    /// For a game of Clue against `rivals`.
    pub fn clue<'a>(
        arena: &crate::clue::Arena,
        gauntlet: bool,
        rivals: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let map = Sha256::digest(arena.board.to_string().replace([' ', '#'], ".").replace('\n', ""));
        Self::Clue {
            game: arena.variant.name().into(),
            gauntlet,
            rivals: names(rivals),
            map: format!("{map:.8x}"),
        }
    }
}

impl Games {
    /// Reads the sentence that version 1 of a report has in their place. Its words are those of that release for good.
    pub(super) fn from_version_1(text: &str) -> Option<Self> {
        let (before, after) = text.rsplit_once(", marks [")?;
        let (marks, map) = after.split_once(']')?;
        let number = |text: &str| text.replace(',', "").split(' ').find_map(|word| word.parse::<u64>().ok());
        let (setting, extent) = match map.strip_prefix(", map ") {
            Some(map) => {
                let (before, rivals) = before.split_once(", rivals [")?;
                let (game, extent) = before.split_once(", ")?;
                let (game, kind) = game.split_once(' ')?;
                let rivals = names([rivals.strip_suffix(']')?]);
                (
                    GameSetting::Clue {
                        game: game.into(),
                        gauntlet: kind == "gauntlet",
                        rivals,
                        map: map.into(),
                    },
                    extent,
                )
            }
            None => {
                let parts: Vec<&str> = before.split(", ").collect();
                let [pegs, colors, .., extent, turns] = parts[..] else { return None };
                let has = |words| before.contains(words);
                let kinds =
                    [("black pegs only", ReplyKind::Black), ("each peg marked", ReplyKind::Positions)];
                let replies = kinds
                    .into_iter()
                    .find_map(|(words, kind)| has(words).then_some(kind))
                    .unwrap_or_default();
                let variant = Variant { replies, hard: has(", hard"), free_guesses: has(" in the secret") };
                let [pegs, colors, turns] =
                    [number(pegs)?, number(colors)?, number(turns)?].map(|whole| whole as usize);
                let rules = Rules::new(Board::new(pegs, colors, !has("no repeats")).ok()?, variant).ok()?;
                (GameSetting::Mastermind { rules, turns }, extent)
            }
        };
        let extent = if extent.starts_with("only") { Extent::Only } else { Extent::Games }(number(extent)?);
        Some(Self { setting, extent, marks: names([marks]), legal_share: 0 })
    }
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = |noun| match self.extent {
            Extent::Games(games) => count(games, noun),
            Extent::Only(number) => format!("only game {number}"),
        };
        let share = (self.legal_share > 0).then(|| format!("with {}% for legal play", self.legal_share));
        let marks = join(self.marks.iter().chain(&share), " ");
        match &self.setting {
            GameSetting::Clue { game, gauntlet, rivals, map } => {
                let (kind, rivals) = (if *gauntlet { "gauntlet" } else { "round robin" }, rivals.join(" "));
                write!(f, "{game} {kind}, {}, rivals [{rivals}], marks [{marks}], map {map}", extent("game"))
            }
            GameSetting::Mastermind { rules, turns } => {
                write!(f, "{rules}, {}, {turns} turns, marks [{marks}]", extent("secret"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_sentence_of_version_1_gives_its_fields() {
        for (sentence, fields) in [
            (
                "speed round robin, 1,200 games, rivals [tracker a, marks [b], marks [], map 0123abcd",
                r#"{"game":"speed","gauntlet":false,"rivals":["tracker","a,","marks","[b"],"map":"0123abcd","games":1200,"marks":[]}"#,
            ),
            (
                "1 peg, 10 colours, no repeats in the secret, black pegs only, only game 7, 20 turns, marks [first-consistent knuth]",
                r#"{"pegs":1,"colors":10,"repeats":false,"replies":"black","free_guesses":true,"turns":20,"only":7,"marks":["first-consistent","knuth"]}"#,
            ),
            (
                "4 pegs, 6 colours, each peg marked, hard, 1,296 secrets, 9 turns, marks []",
                r#"{"pegs":4,"colors":6,"repeats":true,"replies":"positions","hard":true,"turns":9,"games":1296,"marks":[]}"#,
            ),
        ] {
            assert_eq!(Games::from_version_1(sentence), Some(serde_json::from_str(fields).unwrap()));
        }
    }
}
