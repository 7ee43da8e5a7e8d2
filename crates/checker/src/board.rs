//! The codes of a board, their replies, and relabellings.

use std::collections::BTreeMap;

/// A code, by its place among the board's codes in rising order.
pub type Code = u16;

/// The digit of each colour, and of each peg.
const DIGITS: &str = "1234567890";
/// Replies are numbered `9 * correct + misplaced`.
pub const REPLIES: usize = 81;

/// Every code is both a secret and a guess.
pub struct Board {
    /// The length of a code.
    pub pegs: usize,
    /// The colours in play.
    pub colors: usize,
    /// In rising order, with four bits for each peg, of which the first is the highest.
    packed: Vec<u32>,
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

fn pack(colors: &[usize]) -> u32 {
    colors.iter().fold(0, |packed, &color| packed << 4 | color as u32)
}

/// The numbers that `text` writes, from 0.
pub(crate) fn undigits(text: &str) -> Option<Vec<usize>> {
    text.chars().map(|digit| DIGITS.find(digit)).collect()
}

impl Board {
    /// There is none with over 8 pegs or 10 colours, or without 1 to 65,535 codes.
    pub fn new(pegs: usize, colors: usize, repeats: bool) -> Option<Self> {
        if !(1..=8).contains(&pegs) || !(1..=10).contains(&colors) {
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
        for (place, code) in codes.iter().enumerate() {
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
        let packed = codes.iter().map(|code| pack(code)).collect();
        Some(Self { pegs, colors, packed, families: by_counts.into_values().collect(), family_of, shared })
    }

    /// All of them, in rising order.
    pub fn codes(&self) -> Vec<Code> {
        (0..self.packed.len() as Code).collect()
    }

    /// The colour of a code's peg.
    pub fn color(&self, code: Code, peg: usize) -> usize {
        (self.packed[usize::from(code)] >> (4 * (self.pegs - 1 - peg)) & 15) as usize
    }

    /// As a proof writes it.
    pub fn digits(&self, code: Code) -> String {
        (0..self.pegs).map(|peg| &DIGITS[self.color(code, peg)..][..1]).collect()
    }

    /// The code with these colours, if the board has it.
    pub fn code(&self, colors: &[usize]) -> Option<Code> {
        let place = self.packed.binary_search(&pack(colors)).ok()?;
        (colors.len() == self.pegs).then_some(place as Code)
    }

    /// The number of the reply that `guess` gets.
    #[inline(always)]
    pub fn reply(&self, secret: Code, guess: Code) -> usize {
        let (secret, guess) = (usize::from(secret), usize::from(guess));
        let unlike = self.packed[secret] ^ self.packed[guess];
        // The lowest of each peg's four bits says whether it differs. The product sums those in the top four.
        let differs = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & 0x1111_1111;
        let correct = self.pegs - (differs.wrapping_mul(0x1111_1111) >> 28) as usize;
        let shared = usize::from(self.shared[self.family_of[guess]][self.family_of[secret]]);
        9 * correct + (shared - correct)
    }

    /// The parts that `guess` splits `secrets` into, each in rising order, by rising reply. The win is left out.
    pub fn split(&self, secrets: &[Code], guess: Code) -> Vec<(usize, Vec<Code>)> {
        let mut parts = [const { Vec::new() }; REPLIES];
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            parts[self.reply(secret, guess)].push(secret);
        }
        parts.into_iter().enumerate().filter(|(_, part)| !part.is_empty()).collect()
    }

    /// The image of `code`, under a relabelling that [`Self::is_symmetry`] has passed.
    pub(crate) fn relabel(&self, code: Code, Relabelling { pegs, colors }: &Relabelling) -> Code {
        let image = pegs.iter().fold(0, |packed, &peg| packed << 4 | colors[self.color(code, peg)] as u32);
        self.packed.binary_search(&image).expect("the image of a code is a code") as Code
    }

    /// Whether it is a relabelling of this board, and maps `secrets`, which are in rising order, onto themselves.
    pub fn is_symmetry(&self, relabelling: &Relabelling, secrets: &[Code]) -> bool {
        let permutes =
            |list: &[usize], count| list.len() == count && (0..count).all(|item| list.contains(&item));
        permutes(&relabelling.pegs, self.pegs)
            && permutes(&relabelling.colors, self.colors)
            && secrets.iter().all(|&secret| secrets.binary_search(&self.relabel(secret, relabelling)).is_ok())
    }
}
