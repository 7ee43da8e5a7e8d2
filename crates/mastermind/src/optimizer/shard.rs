//! One *shard* of a proof, and what it finds. The command calls it a part, which in this crate is a set of candidates.

use std::fmt;
use std::str::FromStr;

const MOST_SHARDS: u32 = 100_000;

/// Shard `K` of the `N` that make up a proof, counted from 1.
///
/// ```
/// use deduce_mastermind::Shard;
///
/// assert_eq!("3/16".parse::<Shard>()?.to_string(), "3/16");
/// assert!("0/16".parse::<Shard>().is_err());
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) number: u32,
    pub(super) of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, of) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), of.trim().parse()) {
            (Ok(number @ 1..), Ok(of @ ..=MOST_SHARDS)) if number <= of => Ok(Self { number, of }),
            _ => Err("write K/N, such as 3/16: K counts from 1 up to N, which is at most 100,000"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[derive(Clone)]
pub(super) struct ShardBounds {
    /// A hash of all sets, targets and guesses, which shards must agree on to have covered every guess.
    pub(super) layout: String,
    /// For each set, an entry of the memo that holds for this shard's guesses alone.
    pub(super) entries: Vec<[u64; 3]>,
}
