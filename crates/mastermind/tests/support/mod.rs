//! The rules, written as plainly as can be, for the tests to compare with.

#![allow(dead_code, reason = "each test file uses only some")]

use std::collections::{BTreeMap, HashMap};

use deduce_mastermind::{Board, Code, Reply, ReplyKind, Rules};

/// Under the classic rules.
pub fn score(secret: Code, guess: Code) -> Reply {
    Rules::classic(Board::new(secret.pegs(), 10, true).unwrap()).reply(secret, guess)
}

/// The reply as it is typed, by crossing off pegs as a person does.
pub fn plain_reply(rules: Rules, secret: Code, guess: Code) -> String {
    let mut spare: Vec<u8> =
        secret.colors().zip(guess.colors()).filter(|(a, b)| a != b).map(|(held, _)| held).collect();
    let mark = |(held, guessed): (u8, u8)| match spare.iter().position(|&color| color == guessed) {
        _ if held == guessed => 'B',
        Some(place) => {
            spare.remove(place);
            'W'
        }
        None => '-',
    };
    let marks: String = secret.colors().zip(guess.colors()).map(mark).collect();
    match rules.variant().replies {
        ReplyKind::Counts => format!("{},{}", marks.matches('B').count(), marks.matches('W').count()),
        ReplyKind::Black => marks.matches('B').count().to_string(),
        ReplyKind::Positions => marks,
    }
}

pub fn parts(rules: Rules, secrets: &[Code], guess: Code) -> BTreeMap<String, Vec<Code>> {
    let mut parts = BTreeMap::<_, Vec<Code>>::new();
    for &secret in secrets.iter().filter(|&&secret| secret != guess) {
        parts.entry(plain_reply(rules, secret, guess)).or_default().push(secret);
    }
    parts
}

pub fn legal_guesses(rules: Rules, secrets: &[Code]) -> Vec<Code> {
    if rules.variant().hard { secrets.to_vec() } else { rules.guesses().codes().collect() }
}

pub type Known = HashMap<(Vec<Code>, u8), Option<u64>>;

/// The least total that begins with `guess`, as it is defined: with no cut and no symmetry.
pub fn unpruned_after(
    rules: Rules,
    secrets: &[Code],
    guess: Code,
    left: u8,
    known: &mut Known,
) -> Option<u64> {
    let left = left.checked_sub(1)?;
    let cost =
        |part: Vec<Code>| if part.len() < secrets.len() { unpruned(rules, part, left, known) } else { None };
    Some(secrets.len() as u64 + parts(rules, secrets, guess).into_values().map(cost).sum::<Option<u64>>()?)
}

pub fn unpruned(rules: Rules, secrets: Vec<Code>, left: u8, known: &mut Known) -> Option<u64> {
    let left = left.min(secrets.len() as u8);
    if let Some(&total) = known.get(&(secrets.clone(), left)) {
        return total;
    }
    let after = |guess| unpruned_after(rules, &secrets, guess, left, known);
    let best = legal_guesses(rules, &secrets).into_iter().filter_map(after).min();
    known.insert((secrets, left), best);
    best
}
