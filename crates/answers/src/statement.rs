//! What an entry of a notepad says, as phrases.

use deduce_clue::Notepad;
use deduce_clue::notepad::{NamedHolder, ShownCard, Source, Statement};
use deduce_words::{Phrase, Value, english};

/// How an entry is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// To the notepad's owner, who is "you".
    ToOwner,
    /// With everybody's name.
    ByName,
}

/// A phrase for each sentence. There are none of an entry that does not count.
pub fn phrases(notepad: &Notepad, source: Source, voice: Voice) -> Option<Vec<Phrase>> {
    let you = notepad.me().filter(|_| voice == Voice::ToOwner).map(|me| &notepad.holders()[me]);
    let by = |kind: &str, name: String| {
        let person = if Some(&name) == you { "you" } else { "player" };
        Phrase::new(format!("statement.{kind}.{person}")).with("name", Value::Holders(vec![name]))
    };
    let of = |kind: &str, holder: NamedHolder, cards: Vec<String>| {
        let phrase = match holder {
            NamedHolder::Player { name } => by(kind, name),
            NamedHolder::Leftovers => Phrase::new(format!("statement.{kind}.leftovers")),
            NamedHolder::Envelope => Phrase::new(format!("statement.{kind}.envelope")),
        };
        vec![phrase.number("count", cards.len()).with("cards", Value::Cards(cards))]
    };
    Some(match notepad.statement(source)? {
        Statement::Holds { holder, cards } => of("holds", holder, cards),
        Statement::Lacks { holder, card } => of("lacks", holder, vec![card]),
        Statement::HoldsOneOf { holder, cards } => of("holds_one_of", holder, cards),
        Statement::WrongAccusation { by, cards } => {
            of("wrong_accusation", NamedHolder::Player { name: by }, cards)
        }
        Statement::Suggestion { by: name, cards, passed, showings } => {
            let mut phrases = of("suggested", NamedHolder::Player { name }, cards);
            // In turn order, with the owner in a sentence of their own.
            let passes = passed.chunk_by(|one, next| Some(one) != you && Some(next) != you);
            phrases.extend(passes.map(|names| {
                match names {
                    [own] if Some(own) == you => Phrase::new("statement.you_passed"),
                    _ => Phrase::new("statement.passed")
                        .number("count", names.len())
                        .with("names", Value::Holders(names.to_vec())),
                }
            }));
            phrases.extend(showings.into_iter().map(|ShownCard { player, card }| match card {
                Some(card) => by("showed", player).with("card", Value::Cards(vec![card])),
                None => by("showed_unseen", player),
            }));
            phrases
        }
    })
}

/// In English, as one sentence.
pub fn describe(notepad: &Notepad, source: Source) -> Option<String> {
    let clause = |phrase: &Phrase| english().say(phrase).strip_suffix('.').map(str::to_owned);
    Some(crate::english::join(phrases(notepad, source, Voice::ByName)?.iter().filter_map(clause), "; ") + ".")
}
