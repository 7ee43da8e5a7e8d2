//! Lines from a server that are no part of the protocol. Servers that are not ours may send any.

/// Starts of words that blame the client. Our own server's fouls all list what was `Legal`.
const BLAMING: [&str; 12] = [
    "illegal",
    "legal",
    "invalid",
    "error",
    "bad",
    "cheat",
    "disqualif",
    "forfeit",
    "foul",
    "timeout",
    "timed",
    "slow",
];
const CLOSING: [&str; 16] = [
    "win", "wins", "winner", "won", "lose", "lost", "over", "gameover", "end", "ends", "ended", "finished",
    "done", "bye", "goodbye", "thanks",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remark {
    Complaint,
    /// The game is over.
    Closing,
    Chatter,
}

impl Remark {
    pub(super) fn of(line: &str) -> Self {
        let lowercase = line.to_lowercase();
        let words: Vec<&str> = lowercase.split(|c: char| !c.is_alphanumeric()).collect();
        if words.iter().any(|word| BLAMING.iter().any(|blaming| word.starts_with(blaming))) {
            Self::Complaint
        } else if words.iter().any(|word| CLOSING.contains(word)) {
            Self::Closing
        } else if line.starts_with(';') {
            // That is how our own server says why it sends a client away.
            Self::Complaint
        } else {
            Self::Chatter
        }
    }
}
