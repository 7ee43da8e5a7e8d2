//! The codes of a board, their replies, and relabellings.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::iter::zip;

/// A code, by its place among the board's codes in rising order.
pub type Code = u16;

/// The digit of each colour, and of each peg.
const DIGITS: &str = "1234567890";

/// What a guess is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replies {
    /// The correct and the misplaced pegs, numbered `(pegs + 1) * correct + misplaced`, or `pegs * correct + shared`.
    Counts,
    /// The correct pegs, numbered so.
    Black,
    /// A mark for each peg, as the digits of a number in base 3: 0 for absent, 1 for misplaced and 2 for correct.
    Positions,
}

/// The game that a proof is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The length of a code.
    pub pegs: usize,
    /// The colours in play.
    pub colors: usize,
    /// Whether a secret may have a colour twice.
    pub repeats: bool,
    /// What a guess is told.
    pub replies: Replies,
    /// Whether every guess has to be one of the secrets that are left.
    pub hard: bool,
    /// Whether a guess may have a colour twice even if a secret may not.
    pub free_guesses: bool,
}

/// Every code is a guess, and with free guesses only some are secrets.
pub struct Board {
    /// What it is made from.
    pub rules: Rules,
    /// Each reply as a proof writes it, by its number.
    pub replies: Vec<String>,
    /// In rising order, with a byte for each peg. Those past the last are 0.
    colors: Vec<[u8; 8]>,
    /// Each code, at the [`number`] of its colours.
    by_number: Vec<Code>,
    /// The members of a family are each other's anagrams.
    pub(crate) families: Vec<Vec<Code>>,
    pub(crate) family_of: Vec<usize>,
    /// For any two families, how many colours their codes share, counting repeats.
    pub(crate) shared: Vec<Vec<u8>>,
}

/// A reordering of the pegs and a renaming of the colours. Both count from 0.
#[derive(Clone, Debug)]
pub struct Relabelling {
    /// For each peg, the one that it is taken from.
    pub pegs: Vec<usize>,
    /// For each colour, the one that it becomes.
    pub colors: Vec<usize>,
}

/// Reads a list of colours as digits in the base `count`.
fn number(colors: impl Iterator<Item = usize>, count: usize) -> usize {
    colors.fold(0, |number, color| number * count + color)
}

/// The numbers that `text` writes, from 0.
pub(crate) fn undigits(text: &str) -> Option<Vec<usize>> {
    text.chars().map(|digit| DIGITS.find(digit)).collect()
}

/// Those of `secrets` whose one of `replies` is `wanted`. A branch for each would be too hard to predict.
pub(crate) fn part(secrets: &[Code], replies: &[u16], wanted: usize) -> Vec<Code> {
    let (mut part, mut size) = (secrets.to_vec(), 0);
    for (&secret, &reply) in secrets.iter().zip(replies) {
        (part[size], size) = (secret, size + usize::from(usize::from(reply) == wanted));
    }
    part.truncate(size);
    part
}

impl Board {
    /// There is none with over 8 pegs or 10 colours, or without 1 to 65,535 codes.
    pub fn new(rules: Rules) -> Option<Self> {
        let (pegs, colors, repeats) = (rules.pegs, rules.colors, rules.repeats || rules.free_guesses);
        if !(1..=8).contains(&pegs) || !(1..=10).contains(&colors) || !rules.repeats && colors < pegs {
            return None;
        }
        let mut codes: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..pegs {
            let longer = |start: Vec<usize>| (0..colors).map(move |color| [&start[..], &[color]].concat());
            let is_allowed =
                |code: &Vec<usize>| repeats || !code[..code.len() - 1].contains(&code[code.len() - 1]);
            codes = codes.into_iter().flat_map(longer).filter(is_allowed).collect();
            Code::try_from(codes.len()).ok().filter(|&count| count > 0)?;
        }
        let mut by_counts: BTreeMap<Vec<usize>, Vec<Code>> = BTreeMap::new();
        let mut by_number = vec![0; colors.pow(pegs as u32)];
        for (place, code) in codes.iter().enumerate() {
            by_number[number(code.iter().copied(), colors)] = place as Code;
            let counts = (0..colors).map(|color| code.iter().filter(|&&peg| peg == color).count());
            by_counts.entry(counts.collect()).or_default().push(place as Code);
        }
        let mut family_of = vec![0; codes.len()];
        for (family, members) in by_counts.values().enumerate() {
            members.iter().for_each(|&code| family_of[usize::from(code)] = family);
        }
        let common =
            |one: &[usize], other: &[usize]| one.iter().zip(other).map(|(a, b)| *a.min(b) as u8).sum();
        let shared =
            by_counts.keys().map(|one| by_counts.keys().map(|other| common(one, other)).collect()).collect();
        let bytes = |code: &Vec<usize>| from_fn(|peg| code.get(peg).map_or(0, |&color| color as u8));
        let marks = |number: usize| {
            (0..pegs as u32).rev().map(|power| ['-', 'W', 'B'][number / 3usize.pow(power) % 3]).collect()
        };
        let base = pegs + 1;
        let replies = match rules.replies {
            Replies::Counts => (0..=base * pegs).map(|at| format!("{} {}", at / base, at % base)).collect(),
            Replies::Black => (0..=pegs).map(|number| number.to_string()).collect(),
            Replies::Positions => (0..3usize.pow(pegs as u32)).map(marks).collect(),
        };
        let (colors, families) = (codes.iter().map(bytes).collect(), by_counts.into_values().collect());
        Some(Self { rules, replies, colors, by_number, families, family_of, shared })
    }

    /// The codes that can be the secret, in rising order.
    pub fn secrets(&self) -> Vec<Code> {
        let repeats = |code: [u8; 8]| (0..self.rules.pegs).any(|peg| code[..peg].contains(&code[peg]));
        let places = (0..=Code::MAX).zip(&self.colors);
        places.filter(|(_, code)| self.rules.repeats || !repeats(**code)).map(|(place, _)| place).collect()
    }

    /// The colour of a code's peg.
    pub fn color(&self, code: Code, peg: usize) -> usize {
        self.colors[usize::from(code)][peg].into()
    }

    /// As a proof writes it.
    pub fn digits(&self, code: Code) -> String {
        (0..self.rules.pegs).map(|peg| &DIGITS[self.color(code, peg)..][..1]).collect()
    }

    /// The code with these colours, if the board has it.
    pub fn code(&self, colors: &[usize]) -> Option<Code> {
        let code = *self.by_number.get(number(colors.iter().take(8).copied(), self.rules.colors))?;
        (0..self.rules.pegs).map(|peg| self.color(code, peg)).eq(colors.iter().copied()).then_some(code)
    }

    /// A function that gives the number of a guess's reply for each of `secrets`. Guesses of one family share some work.
    pub(crate) fn scorer(&self, secrets: &[Code]) -> impl FnMut(Code, &mut Vec<u16>) {
        let column = |peg| secrets.iter().map(|&secret| self.color(secret, peg) as u16).collect();
        let columns: Vec<Vec<u16>> = (0..self.rules.pegs).map(column).collect();
        let (mut family, mut shared, mut step) = (usize::MAX, vec![0; secrets.len()], 1);
        move |guess, replies| {
            let own = self.family_of[usize::from(guess)];
            if self.rules.replies == Replies::Positions {
                return *replies = secrets.iter().map(|&secret| self.marks(secret, guess) as u16).collect();
            } else if self.rules.replies == Replies::Counts && family != own {
                let common = |&code: &Code| u16::from(self.shared[own][self.family_of[usize::from(code)]]);
                (family, shared, step) = (own, secrets.iter().map(common).collect(), columns.len() as u16);
            }
            replies.clone_from(&shared);
            for (colors, guessed) in zip(&columns, self.colors[usize::from(guess)].map(u16::from)) {
                zip(&mut *replies, colors).for_each(|(sum, &held)| *sum += step * u16::from(held == guessed));
            }
        }
    }

    fn marks(&self, secret: Code, guess: Code) -> usize {
        let pairs = (0..self.rules.pegs).map(|peg| (self.color(secret, peg), self.color(guess, peg)));
        let mut unmatched = [0u8; 16];
        pairs.clone().for_each(|(held, guessed)| unmatched[held] += u8::from(held != guessed));
        pairs.fold(0, |number, (held, guessed)| {
            let is_misplaced = held != guessed && unmatched[guessed] > 0;
            unmatched[guessed] -= u8::from(is_misplaced);
            3 * number + 2 * usize::from(held == guessed) + usize::from(is_misplaced)
        })
    }

    /// The parts that `guess` splits `secrets` into, each in rising order, by rising reply. The win is left out.
    pub fn split(&self, secrets: &[Code], guess: Code) -> Vec<(usize, Vec<Code>)> {
        let (mut parts, mut replies) = (vec![Vec::new(); self.replies.len()], Vec::new());
        self.scorer(secrets)(guess, &mut replies);
        for (&secret, reply) in secrets.iter().zip(replies).filter(|&(&secret, _)| secret != guess) {
            parts[usize::from(reply)].push(secret);
        }
        parts.into_iter().enumerate().filter(|(_, part)| !part.is_empty()).collect()
    }

    /// The image of `code`, under a relabelling that [`Self::is_symmetry`] has passed.
    pub(crate) fn relabel(&self, code: Code, Relabelling { pegs, colors }: &Relabelling) -> Code {
        self.by_number[number(pegs.iter().map(|&peg| colors[self.color(code, peg)]), self.rules.colors)]
    }

    /// Whether it is a relabelling of this board, and maps `secrets`, which are in rising order, onto themselves.
    pub fn is_symmetry(&self, relabelling: &Relabelling, secrets: &[Code]) -> bool {
        let permutes =
            |list: &[usize], count| list.len() == count && (0..count).all(|item| list.contains(&item));
        permutes(&relabelling.pegs, self.rules.pegs)
            && permutes(&relabelling.colors, self.rules.colors)
            && secrets.iter().all(|&secret| secrets.binary_search(&self.relabel(secret, relabelling)).is_ok())
    }
}
