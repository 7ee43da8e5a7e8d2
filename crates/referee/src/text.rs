//! What the other end of a connection sent, made fit for a message.

use deduce_words::printable;

const LONGEST_NAME: usize = 32;

pub(crate) fn player_name(text: &str) -> String {
    match text.trim() {
        "" => "unnamed".into(),
        name => printable(name, LONGEST_NAME),
    }
}

/// In backticks, cut short and safe to show.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(text.trim(), 80))
}
