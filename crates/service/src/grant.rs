//! What a link invites another device to.

/// What somebody was invited to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grant {
    /// By its id.
    Table(String),
    /// Mastermind for two. A match is all in its link, so the service cannot tell one from another.
    Duel,
    /// By its name in its link.
    Puzzle(String),
}

impl Grant {
    /// For an address from its `#` on. Other pages cannot be shared.
    pub fn of_page(page: &str) -> Option<Self> {
        let (kind, name) = page.strip_prefix("#/")?.split_once('/')?;
        // A seat's keys may follow a table's id.
        let name = name.split_once('/').filter(|_| kind == "clue").map_or(name, |(table, _)| table);
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        match kind {
            "duel" => Some(Self::Duel),
            "clue" if is_plain => Some(Self::Table(name.into())),
            "puzzles" if is_plain => Some(Self::Puzzle(name.into())),
            _ => None,
        }
    }
}
