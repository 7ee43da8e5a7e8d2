//! Judges whole families of guesses by the colours that they share with each code, whatever the order of their pegs.
//!
//! As in [`super::generic`], no closure uses the lanes.

use std::ops::RangeInclusive;

use super::counter::Counter;
use super::generic::{each_reply, up_to_eight};
use super::lanes::Lanes;
use super::{Planes, Probe, REPLIES, slot};
use crate::Code;

/// Binary digits that hold any number of replies.
const DIGITS: usize = 6;

/// The words of a block of families.
const WORDS: usize = 8;

/// One bit for each family of a block.
pub(crate) type FamilyBits = [u64; WORDS];
#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedFamilyBits(FamilyBits);

/// What a block of families of guesses can do to the codes of a board. There is a bit for each of them.
pub(crate) struct Shares {
    /// For each family of codes, and in it for each number of colours from 0 to the pegs: those that share so many.
    /// After the last family is an empty one.
    sharing: Vec<AlignedFamilyBits>,
    /// At `slot(shared, k)`: those that can get more than `k` different replies with so many shared colours.
    pub(crate) replies: [FamilyBits; REPLIES],
    /// How many words have a family.
    words: usize,
}

impl Shares {
    /// The families in a block.
    pub(crate) const FAMILIES: usize = 64 * WORDS;

    /// From one of the `guesses` of each family of the block, and one of the `codes` of every family. It has no replies yet.
    pub(crate) fn new(guesses: &[Code], codes: &[Code]) -> Self {
        let (planes, pegs, words) = (Planes::new(guesses), codes[0].pegs(), guesses.len().div_ceil(64));
        let mut sharing = vec![AlignedFamilyBits([0; WORDS]); (codes.len() + 1) * (pegs + 1)];
        for (sharing, &code) in sharing.chunks_exact_mut(pegs + 1).zip(codes) {
            let colors = Probe::new(code).counts;
            for word in 0..words {
                // All start at none, and each colour of the code moves those that have it up by one.
                sharing[0].0[word] = planes.filled(word / 4)[word % 4];
                for (taken, &color) in colors[..pegs].iter().enumerate() {
                    let having = planes.blocks[word / 4].0[usize::from(color)][word % 4];
                    for shared in (0..=taken).rev() {
                        let moving = sharing[shared].0[word] & having;
                        sharing[shared].0[word] ^= moving;
                        sharing[shared + 1].0[word] |= moving;
                    }
                }
            }
        }
        Self { sharing, replies: [[0; WORDS]; REPLIES], words }
    }

    /// For each number of colours, those that share so many with the codes of a `family`.
    #[inline(always)]
    fn of<const P: usize>(&self, family: usize) -> &[AlignedFamilyBits] {
        &self.sharing[family * (P + 1)..(family + 1) * (P + 1)]
    }
}

/// For each family of a block, the most guesses that one of its own can save: one for each part, and two for a win.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Savings<const W: usize = WORDS>([[u64; W]; DIGITS]);

impl<const W: usize> Default for Savings<W> {
    fn default() -> Self {
        Self([[0; W]; DIGITS])
    }
}

impl<const W: usize> Savings<W> {
    /// Fills in one piece from a register for each saving. Their number is a multiple of four.
    #[inline(always)]
    pub(super) fn count<L: Lanes>(&mut self, savings: &[L], piece: usize) {
        let mut counter = Counter::<L, DIGITS>::until(1 << DIGITS);
        for four in savings.chunks_exact(4) {
            counter.add([four[0], four[1], four[2], four[3]]);
        }
        for (digit, bits) in counter.digits.into_iter().zip(&mut self.0) {
            digit.store(bits, piece);
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(super) fn most<L: Lanes>(&self) -> usize {
        let (mut most, mut leading) = (0, [L::zero().not(); W]);
        let leading = &mut leading[..W / L::WORDS];
        for digit in self.0.iter().rev() {
            let mut ahead = L::zero();
            for (piece, leading) in leading.iter().enumerate() {
                ahead = ahead.or(leading.and(L::load(digit, piece)));
            }
            let is_set = ahead.has_any();
            most = 2 * most + usize::from(is_set);
            // Without a branch, which could not be predicted.
            let spared = L::load(&[u64::from(is_set).wrapping_sub(1); WORDS], 0);
            for (piece, leading) in leading.iter_mut().enumerate() {
                *leading = leading.and(L::load(digit, piece).or(spared));
            }
        }
        most
    }

    /// From now on, these families save nothing.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(crate) fn clear(&mut self, families: [u64; W]) {
        self.0 = self.0.map(|digit| std::array::from_fn(|word| digit[word] & !families[word]));
    }

    /// How many families save at least so many.
    pub(crate) fn reaching(&self, saved: usize) -> usize {
        let mut reaching = [!0; W];
        for (place, digit) in self.0.iter().enumerate() {
            // From the lowest digit up, each that differs overrules those below.
            let is_set = saved >> place & 1 == 1;
            let with_digit = |word: usize| {
                if is_set { reaching[word] & digit[word] } else { reaching[word] | digit[word] }
            };
            reaching = std::array::from_fn(with_digit);
        }
        reaching.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The families that save just so many.
    pub(crate) fn equal_to(&self, saved: usize) -> [u64; W] {
        let mut equal = [!0; W];
        for (place, digit) in self.0.iter().enumerate() {
            let flip = (saved as u64 >> place & 1).wrapping_sub(1);
            equal = std::array::from_fn(|word| equal[word] & (digit[word] ^ flip));
        }
        equal
    }
}

/// Numbers the replies that have equally many shared colours, from 0. Before the win is one that cannot be given.
#[inline(always)]
const fn rank<const P: usize>(correct: usize) -> usize {
    if correct == P { P - 1 } else { correct }
}

/// For each bit of a register, a small number of codes. Counting them in pairs takes fewer steps than one by one.
#[derive(Clone, Copy)]
struct Count<L> {
    is_odd: L,
    /// At `k`: it has more than `k` pairs.
    pairs: [L; 4],
}

impl<L: Lanes> Count<L> {
    #[inline(always)]
    fn new(first: L) -> Self {
        Self { is_odd: first, pairs: [L::zero(); 4] }
    }

    /// It is right up to `most`, which is the same in every call.
    #[inline(always)]
    fn add(&mut self, [one, other]: [L; 2], most: usize) {
        if most == 1 {
            self.is_odd = self.is_odd.or(one).or(other);
            return;
        }
        let pair;
        (self.is_odd, pair) = self.is_odd.add(one, other);
        // From the highest down, so that each builds on the count before these codes.
        up_to_eight!(k, {
            if 2 * k < most {
                self.pairs[k] = self.pairs[k].or(pair.and(self.pairs[k - 1]));
            }
        }, 3 2 1);
        self.pairs[0] = self.pairs[0].or(pair);
    }

    #[inline(always)]
    fn more_than(&self, codes: usize) -> L {
        let by_pairs = self.pairs[codes / 2];
        match codes {
            0 => by_pairs.or(self.is_odd),
            _ if codes % 2 == 1 => by_pairs,
            _ => by_pairs.or(self.is_odd.and(self.pairs[codes / 2 - 1])),
        }
    }
}

/// Counts the codes of `pairs` by the colours that they share with each family, for the `wanted` numbers of those.
#[inline(always)]
fn add_pairs<L: Lanes, const P: usize>(
    counts: &mut [Count<L>; 9],
    wanted: RangeInclusive<usize>,
    guesses: &Shares,
    pairs: &[[u16; 2]],
    piece: usize,
) {
    for &[one, other] in pairs {
        let (one, other) = (guesses.of::<P>(one.into()), guesses.of::<P>(other.into()));
        up_to_eight!(shared, {
            if wanted.contains(&shared) {
                let both = [L::load(&one[shared].0, piece), L::load(&other[shared].0, piece)];
                counts[shared].add(both, rank::<P>(shared) + 1);
            }
        });
    }
}

/// `codes` are given by their families. Those that share so many colours with a guess fall into no more parts than
/// there are of them, nor than there are replies for them.
#[inline(always)]
pub(super) fn savings<L: Lanes, const P: usize>(guesses: &Shares, codes: &[u16]) -> Savings {
    let mut savings = Savings::default();
    let (odd, pairs) = codes.as_rchunks::<2>();
    let no_family = guesses.sharing.len() / (P + 1) - 1;
    let odd = guesses.of::<P>(odd.first().map_or(no_family, |&code| code.into()));
    for piece in 0..guesses.words.div_ceil(L::WORDS) {
        let mut counts = [Count::new(L::zero()); 9];
        up_to_eight!(shared, {
            if shared <= P {
                counts[shared] = Count::new(L::load(&odd[shared].0, piece));
            }
        });
        // Only AVX-512 has registers for all the counts of many pegs.
        if P <= 4 || L::WORDS == WORDS {
            add_pairs::<L, P>(&mut counts, 0..=P, guesses, pairs, piece);
        } else {
            add_pairs::<L, P>(&mut counts, 0..=3, guesses, pairs, piece);
            add_pairs::<L, P>(&mut counts, 4..=P, guesses, pairs, piece);
        }
        // At `slot(shared, k)`: the families that share so many colours with more than `k` codes.
        let mut more_than = [L::zero(); (REPLIES + 1).next_multiple_of(4)];
        each_reply!(shared, correct, {
            more_than[slot(shared, rank::<P>(correct))] = counts[shared].more_than(rank::<P>(correct));
        });
        let can_win = more_than[slot(P, 0)];
        each_reply!(shared, correct, {
            let index = slot(shared, rank::<P>(correct));
            more_than[index] = more_than[index].and(L::load(&guesses.replies[index], piece));
        });
        more_than[slot(P, P)] = can_win;
        savings.count(&more_than[..(slot(P, P) + 1).next_multiple_of(4)], piece);
    }
    savings
}
