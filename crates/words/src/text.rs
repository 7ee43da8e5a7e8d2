//! Other people's text, made safe to show.

/// `text` with control and direction-changing characters replaced, cut to `longest` characters.
///
/// ```
/// assert_eq!(deduce_words::printable("\x1b[2Jclear", 4), "\u{fffd}[2J…");
/// ```
pub fn printable(text: &str, longest: usize) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe: String =
        text.chars().take(longest).map(|c| if is_hidden(c) { '\u{fffd}' } else { c }).collect();
    if text.chars().nth(longest).is_some() {
        safe.push('…');
    }
    safe
}
