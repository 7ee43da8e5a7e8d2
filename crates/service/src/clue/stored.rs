//! A table as lines of JSON: the table, its match if it has one, and its earlier games as in a log.

use deduce_clue::Variant;
use deduce_play::{LogError, LogReader, Match, check_version, read_keys};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::chair::{Chair, Claim, Key};
use super::table::{EARLIER_GAMES_KEPT, Table};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct FirstLine {
    version: u64,
    game: String,
    host: Option<Key>,
    chairs: Vec<Chair>,
    has_begun: bool,
    holds_back: bool,
    revision: u32,
    /// Releases without it kept the last [`EARLIER_GAMES_KEPT`].
    #[serde(default)]
    earlier_games: Option<EarlierGames>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    claims: Vec<Claim>,
}

#[derive(Serialize, Deserialize)]
struct EarlierGames {
    played: u64,
    kept: usize,
}

/// Whether `whole` has every key and item of `part`. Later releases write more keys.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| holds(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| holds(whole, part))
        }
        _ => whole == part,
    }
}

impl Table {
    pub(super) fn write(&self) -> String {
        let first = FirstLine {
            version: VERSION,
            game: self.variant.name().into(),
            host: self.host.clone(),
            chairs: self.chairs.clone(),
            has_begun: self.game.is_some(),
            holds_back: self.holds_back,
            revision: self.revision,
            earlier_games: Some(EarlierGames { played: self.number(), kept: self.earlier.len() }),
            claims: self.claims.clone(),
        };
        let mut lines = vec![serde_json::to_string(&first).expect("plain data")];
        lines.extend(self.game.as_ref().map(Match::to_json));
        lines.extend_from_slice(&self.earlier);
        lines.join("\n") + "\n"
    }

    /// Also gives how many of its earlier games are cut off or damaged.
    pub(super) fn read(text: &str) -> Result<(Self, usize), LogError> {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        let first = lines.next().unwrap_or_default();
        check_version(first)?;
        let FirstLine { game, host, chairs, has_begun, holds_back, revision, earlier_games, claims, .. } =
            read_keys(first)?;
        let variant =
            Variant::named(&game).ok_or_else(|| LogError::of_key("game", "expected race, full or speed"))?;
        let game = has_begun.then(|| Match::from_json(lines.next().unwrap_or_default())).transpose()?;
        let table = match game {
            Some(game) if chairs.is_empty() => Self::watched(game),
            Some(game) if game.names().len() != chairs.len() => {
                return Err(LogError::of_key("chairs", "there is not one for each player"));
            }
            _ => {
                let seated = Self::gathering(variant, host, chairs);
                Self {
                    game,
                    ..seated.map_err(|refusal| {
                        LogError::of_key("chairs", format_args!("they cannot be played: {refusal:?}"))
                    })?
                }
            }
        };
        let mut reader = LogReader::default();
        let earlier: Vec<String> =
            lines.filter(|line| reader.replay(line, &mut |_| {}).is_ok()).map(String::from).collect();
        let EarlierGames { played, kept } = earlier_games.unwrap_or_else(|| {
            let played = if table.host.is_some() { table.number() } else { 0 };
            EarlierGames { played, kept: played.min(EARLIER_GAMES_KEPT as u64) as usize }
        });
        let (forgotten, lost) = (
            played.min(u64::from(u32::MAX)).saturating_sub(earlier.len() as u64),
            kept.saturating_sub(earlier.len()),
        );
        Ok((Self { holds_back, revision, earlier: earlier.into(), forgotten, claims, ..table }, lost))
    }

    /// Whether reading `text` as this table has left nothing out: no line, and no misspelt key.
    pub(super) fn has_all_of(&self, text: &str) -> bool {
        let (written, mut reader) = (self.write(), LogReader::default());
        let own_lines = written.lines().take(1 + usize::from(self.game.is_some())).map(String::from);
        let earlier =
            self.earlier.iter().filter_map(|line| Some(reader.replay(line, &mut |_| {}).ok()?.log_line()));
        let parse = |line: &str| line.parse::<Value>().unwrap_or_default();
        let kept: Vec<Value> = own_lines.chain(earlier).map(|line| parse(&line)).collect();
        holds(&kept.into(), &text.lines().map(parse).collect())
    }
}
