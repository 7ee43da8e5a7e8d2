//! Other people's text, made safe to show.

const LONGEST_NAME: usize = 32;

/// `text` with control and direction-changing characters replaced, cut to `longest` characters.
pub fn printable(text: &str, longest: usize) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe: String =
        text.chars().take(longest).map(|c| if is_hidden(c) { '\u{fffd}' } else { c }).collect();
    safe.extend(text.chars().nth(longest).map(|_| '…'));
    safe
}

pub(crate) fn player_name(text: &str) -> String {
    match text.trim() {
        "" => "unnamed".into(),
        name => printable(name, LONGEST_NAME),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text.trim(), 80))
}
