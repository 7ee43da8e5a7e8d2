//! The protocol of the Speed Clue contest: the words that both ends use.

mod client;
mod seat;

use deduce_clue::{Action, Card, Theory};

pub use self::client::SpeedRecord;
#[cfg(fuzzing)]
pub(crate) use self::client::fuzz;
pub(crate) use self::seat::SpeedSeat;
use crate::text::quoted;
use crate::wire::Wire;
use crate::{Cause, Fault};

/// In the order of [`Card::all`].
const CODES: [&str; 21] = [
    "Sc", "Mu", "Wh", "Gr", "Pe", "Pl", "Ca", "Kn", "Pi", "Re", "Ro", "Wr", "Ki", "Ba", "Co", "Di", "Bi",
    "Li", "Lo", "Ha", "St",
];

fn write_cards(cards: &[Card]) -> String {
    cards.iter().map(|card| CODES[card.index()]).collect::<Vec<_>>().join(" ")
}

fn read_cards(words: &[&str]) -> Option<Vec<Card>> {
    words.iter().map(|word| Card::all().find(|card| CODES[card.index()].eq_ignore_ascii_case(word))).collect()
}

fn read_theory(words: &[&str]) -> Option<Theory> {
    Theory::new(&read_cards(words)?).ok()
}

fn write_action(action: Action) -> String {
    match action {
        Action::Suggest(theory) => format!("suggest {}", write_cards(&theory.cards())),
        Action::Show(card) => format!("show {}", write_cards(&[card])),
        Action::Accuse(theory) => format!("accuse {}", write_cards(&theory.cards())),
        _ => "-".into(),
    }
}

fn read_action(words: &[&str]) -> Option<Action> {
    match words {
        ["suggest", cards @ ..] => read_theory(cards).map(Action::Suggest),
        ["accuse", cards @ ..] => read_theory(cards).map(Action::Accuse),
        ["show", card] => Some(Action::Show(read_cards(&[card])?[0])),
        ["-"] => Some(Action::Pass),
        _ => None,
    }
}

/// Messages have no terminator, so one is whole when `read` makes sense of it.
fn receive<T>(wire: &mut Wire, expected: &str, read: impl Fn(&[&str]) -> Option<T>) -> Result<T, Fault> {
    let parse =
        |text: &str| read(&text.to_lowercase().replace('\0', " ").split_whitespace().collect::<Vec<_>>());
    let text = wire.burst(|text| parse(text).is_some())?;
    parse(&text).ok_or_else(|| {
        Fault::new(Cause::Nonsense, format!("sent {}: expected {expected}", quoted(&text.replace('\0', ""))))
    })
}
